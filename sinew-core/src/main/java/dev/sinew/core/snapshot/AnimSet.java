package dev.sinew.core.snapshot;

import dev.sinew.core.clip.Clip;
import dev.sinew.core.clip.ClipEvent;
import dev.sinew.core.clip.RootPath;
import dev.sinew.core.pose.JointMask;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.skeleton.Skeleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that turns a snapshot into a pose: a skeleton, the clip behind each id, the global
 * loops and the ways to aim. It holds its clips, so they stay loaded while it is in use. Immutable.
 */
public final class AnimSet {
    /**
     * What a clip id stands for. The mask and the additive mode apply when it is an overlay; as part of
     * the base, every clip blends over the whole skeleton.
     *
     * @param name unique in the set
     * @param clip the keys
     * @param looping whether it wraps
     * @param mask the joints that it affects as an overlay, or null for all
     * @param additive whether as an overlay it adds to the base pose, or else replaces it
     * @param events marks on the clip, for the animator
     * @param layer above 0, the clip is an overlay in whichever slot holds it, and lies over those of lower layers. At 0
     *     it is an overlay in the overlay slot, and part of the base in the others
     * @param path where it carries the character, for the animator's root motion; null for nowhere
     */
    public record Entry(
            String name,
            Clip clip,
            boolean looping,
            @Nullable JointMask mask,
            boolean additive,
            List<ClipEvent> events,
            int layer,
            @Nullable RootPath path) {
        /** Copies the events, and refuses a layer outside 0 to 255. */
        public Entry {
            ClipTable.requireLayer(name, layer);
            events = List.copyOf(events);
        }

        /** An entry of layer 0, without root motion. */
        public Entry(
                String name,
                Clip clip,
                boolean looping,
                @Nullable JointMask mask,
                boolean additive,
                List<ClipEvent> events) {
            this(name, clip, looping, mask, additive, events, 0, null);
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
            return new Entry(name, clip, looping, joints, additive, events, layer, path);
        }

        /** This entry, adding to the base pose as an overlay. */
        public Entry asAdditive() {
            return new Entry(name, clip, looping, mask, true, events, layer, path);
        }

        /** This entry as an overlay in a layer from 1 to 255, so that it can play together with those of other layers. */
        public Entry inLayer(int layer) {
            return new Entry(name, clip, looping, mask, additive, events, layer, path);
        }

        /** This entry, carrying the character along a path. */
        public Entry along(RootPath path) {
            return new Entry(name, clip, looping, mask, additive, events, layer, path);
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
    private final List<AimPoses> aimPoses;
    private final Aiming aiming;

    /** A set without global loops or aim. Each entry's index is its clip id. */
    public AnimSet(Skeleton skeleton, List<Entry> entries) {
        this(skeleton, entries, List.of(), List.of());
    }

    /** A set without aim poses. */
    public AnimSet(Skeleton skeleton, List<Entry> entries, List<Clip> globalLoops, List<AimShare> aim) {
        this(skeleton, entries, globalLoops, aim, List.of());
    }

    /**
     * A set of at most 255 clips. Each entry's index is its clip id.
     *
     * @param globalLoops clips that run on the clock, whatever the snapshot
     * @param aim the joints that turn by as much of the aim angles as no aim pose takes, each below the one before
     * @param aimPoses sets of poses that the aim angles blend; if there are several, each for other clips
     */
    public AnimSet(
            Skeleton skeleton,
            List<Entry> entries,
            List<Clip> globalLoops,
            List<AimShare> aim,
            List<AimPoses> aimPoses) {
        this.skeleton = skeleton;
        this.entries = List.copyOf(entries);
        this.globalLoops = globalLoops.toArray(Clip[]::new);
        aimShares = List.copyOf(aim);
        this.aimPoses = List.copyOf(aimPoses);
        table = new ClipTable(entries.stream()
                .map(e -> new ClipTable.Entry(
                        e.name, e.clip.duration(), e.looping, e.events, e.layer, e.path, e.mask == null && !e.additive))
                .toList());
        clips = entries.stream().map(Entry::clip).toArray(Clip[]::new);
        everyJoint = JointMask.all(skeleton);
        aiming = new Aiming(skeleton, entries, table, aim, aimPoses);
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

    /** The poses that the aim angles blend. */
    public List<AimPoses> aimPoses() {
        return aimPoses;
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
        for (int slot = 0; slot < AnimSnapshot.OVERLAY; slot++) {
            if (table.isBase(snapshot, slot)) {
                Clip clip = clips[snapshot.clip(slot)];
                poser.layer(clip, snapshot.timeRatio(slot) * clip.duration(), snapshot.weight(slot));
            }
        }
        for (int slot = table.nextOverlay(snapshot, -1); slot >= 0; slot = table.nextOverlay(snapshot, slot)) {
            Entry entry = entries.get(snapshot.clip(slot));
            Clip clip = entry.clip;
            float seconds = snapshot.timeRatio(slot) * clip.duration();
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
        return aiming.apply(snapshot, aimYaw, aimPitch, poser);
    }
}
