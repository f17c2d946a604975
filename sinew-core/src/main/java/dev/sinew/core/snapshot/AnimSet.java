package dev.sinew.core.snapshot;

import dev.sinew.core.clip.Clip;
import dev.sinew.core.clip.ClipEvent;
import dev.sinew.core.pose.AimChain;
import dev.sinew.core.pose.JointMask;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.skeleton.Skeleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that turns a snapshot into a pose: a skeleton, the clip behind each id, the global
 * loops and the aim chain. It holds its clips, so they stay loaded while it is in use. Immutable.
 */
public final class AnimSet {
    /**
     * What a clip id stands for. The mask and the additive mode apply in the overlay slot; in a base
     * slot every clip blends over the whole skeleton.
     *
     * @param name unique in the set
     * @param clip the keys
     * @param looping whether it wraps
     * @param mask the joints that it affects as an overlay, or null for all
     * @param additive whether as an overlay it adds to the base pose, or else replaces it
     * @param events marks on the clip, for the animator
     */
    public record Entry(
            String name,
            Clip clip,
            boolean looping,
            @Nullable JointMask mask,
            boolean additive,
            List<ClipEvent> events) {
        /** Copies the events. */
        public Entry {
            events = List.copyOf(events);
        }

        /** A looping clip, with its own name and events. */
        public static Entry loop(Clip clip) {
            return new Entry(clip.name(), clip, true, null, false, clip.events());
        }

        /** A clip that plays once, with its own name and events. */
        public static Entry once(Clip clip) {
            return new Entry(clip.name(), clip, false, null, false, clip.events());
        }

        /** This entry, affecting only some joints as an overlay. */
        public Entry masked(JointMask joints) {
            return new Entry(name, clip, looping, joints, additive, events);
        }

        /** This entry, adding to the base pose as an overlay. */
        public Entry asAdditive() {
            return new Entry(name, clip, looping, mask, true, events);
        }
    }

    /**
     * A joint's part in aiming.
     *
     * @param joint an index in the skeleton
     * @param share its part of the turn; a set's shares are scaled to sum to 1
     */
    public record AimShare(int joint, float share) {}

    private final Skeleton skeleton;
    private final List<Entry> entries;
    private final ClipTable table;
    private final Clip[] clips;
    private final JointMask everyJoint;
    private final Clip[] globalLoops;
    private final List<AimShare> aimShares;
    private final @Nullable AimChain aim;

    /** A set without global loops or aim. Each entry's index is its clip id. */
    public AnimSet(Skeleton skeleton, List<Entry> entries) {
        this(skeleton, entries, List.of(), List.of());
    }

    /**
     * A set of at most 255 clips. Each entry's index is its clip id.
     *
     * @param globalLoops clips that run on the clock, whatever the snapshot
     * @param aim the joints that turn with the aim angles, each below the one before; none to ignore the angles
     */
    public AnimSet(Skeleton skeleton, List<Entry> entries, List<Clip> globalLoops, List<AimShare> aim) {
        this.skeleton = skeleton;
        this.entries = List.copyOf(entries);
        this.globalLoops = globalLoops.toArray(Clip[]::new);
        aimShares = List.copyOf(aim);
        float[] shares = new float[aim.size()];
        for (int i = 0; i < shares.length; i++) {
            shares[i] = aim.get(i).share;
        }
        this.aim = aim.isEmpty()
                ? null
                : new AimChain(skeleton, aim.stream().mapToInt(AimShare::joint).toArray(), shares);
        table = new ClipTable(entries.stream()
                .map(e -> new ClipTable.Entry(e.name, e.clip.duration(), e.looping, e.events))
                .toList());
        clips = entries.stream().map(Entry::clip).toArray(Clip[]::new);
        everyJoint = JointMask.all(skeleton);
    }

    /** The skeleton that the clips move. */
    public Skeleton skeleton() {
        return skeleton;
    }

    /** The clips, by id. */
    public List<Entry> entries() {
        return entries;
    }

    /** The clips' names, lengths and events, for an animator or a codec. */
    public ClipTable table() {
        return table;
    }

    /** The clips that run on the clock. */
    public List<Clip> globalLoops() {
        return List.of(globalLoops);
    }

    /** The joints that turn with the aim angles. */
    public List<AimShare> aim() {
        return aimShares;
    }

    /**
     * Loads a poser with a snapshot, the global loops and the aim. Finish with {@link Poser#into}.
     * Allocates nothing, and may be called from several threads, each with its own poser.
     *
     * @param aimYaw in radians, as for {@link Poser#aim}
     * @param aimPitch in radians, likewise
     * @param clock in seconds, for the global loops
     * @return the poser
     * @throws IllegalArgumentException if the snapshot names a clip that is not in the set
     */
    public Poser apply(PackedSnapshot snapshot, float aimYaw, float aimPitch, double clock, Poser poser) {
        if (!table.knows(snapshot)) {
            throw new IllegalArgumentException(
                    "snapshot " + snapshot + " names a clip beyond the " + clips.length + " of this set");
        }
        for (int slot = 0; slot < AnimSnapshot.SLOTS; slot++) {
            if (!snapshot.isActive(slot)) {
                continue;
            }
            Clip clip = clips[snapshot.clip(slot)];
            float seconds = snapshot.timeRatio(slot) * clip.duration();
            if (slot != AnimSnapshot.OVERLAY) {
                poser.layer(clip, seconds, snapshot.weight(slot));
                continue;
            }
            Entry entry = entries.get(snapshot.clip(slot));
            JointMask mask = entry.mask == null ? everyJoint : entry.mask;
            if (entry.additive) {
                poser.additive(clip, seconds, snapshot.weight(slot), mask);
            } else {
                poser.override(clip, seconds, snapshot.weight(slot), mask);
            }
        }
        for (Clip loop : globalLoops) {
            poser.loop(loop, clock);
        }
        return aim == null ? poser : poser.aim(aim, aimYaw, aimPitch);
    }
}
