package dev.sinew.core.snapshot;

import dev.sinew.core.clip.ClipEvent;
import dev.sinew.core.clip.RootPath;
import dev.sinew.core.support.Names;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What the clip ids in a character's snapshots mean, without any keys: enough to animate, compare,
 * interpolate and encode, whether or not the clips are loaded. Immutable.
 */
public final class ClipTable {
    /**
     * One clip id.
     *
     * @param name unique in the table
     * @param duration in seconds; 0 for a pose
     * @param looping whether the clip wraps, or else holds its last frame
     * @param events marks on the clip, in seconds from its start
     * @param layer above 0, the clip is an overlay in whichever slot holds it, and lies over those of lower layers. At 0
     *     it is an overlay in the overlay slot, and part of the base in the others
     * @param path where it carries the character, or null for nowhere
     * @param wholeBody whether as an overlay it replaces the whole pose, and so the root motion too
     */
    public record Entry(
            String name,
            float duration,
            boolean looping,
            List<ClipEvent> events,
            int layer,
            @Nullable RootPath path,
            boolean wholeBody) {
        /** Refuses a negative or non-finite duration, and a layer outside 0 to 255. */
        public Entry {
            if (!(duration >= 0 && Float.isFinite(duration))) {
                throw new IllegalArgumentException("clip " + name + " cannot last " + duration + " s");
            }
            requireLayer(name, layer);
            events = List.copyOf(events);
        }

        /** An entry of layer 0, without root motion. */
        public Entry(String name, float duration, boolean looping, List<ClipEvent> events) {
            this(name, duration, looping, events, 0, null, false);
        }

        /** An entry without events. */
        public Entry(String name, float duration, boolean looping) {
            this(name, duration, looping, List.of());
        }
    }

    private static final int MAX_LAYER = 255;

    private final List<Entry> entries;
    private final int size;
    private final IntPredicate loops;

    /** By id from 0 to 255, or empty if every clip is of layer 0. */
    private final int[] layers;

    /** Gives each entry its index as its id. There may be at most 255. */
    public ClipTable(List<Entry> entries) {
        if (entries.size() > AnimSlot.NO_CLIP) {
            throw new IllegalArgumentException("a snapshot can name 255 clips, but there are " + entries.size());
        }
        this.entries = List.copyOf(entries);
        size = entries.size();
        Set<String> names = new HashSet<>();
        boolean[] looping = new boolean[AnimSlot.NO_CLIP + 1];
        for (int id = 0; id < entries.size(); id++) {
            if (!names.add(entry(id).name())) {
                throw new IllegalArgumentException(
                        "two clips are named " + entry(id).name());
            }
            looping[id] = entry(id).looping();
        }
        loops = id -> looping[id];
        layers = entries.stream().anyMatch(entry -> entry.layer > 0)
                ? Arrays.copyOf(entries.stream().mapToInt(Entry::layer).toArray(), looping.length)
                : new int[0];
    }

    static void requireLayer(String clip, int layer) {
        if (layer < 0 || layer > MAX_LAYER) {
            throw new IllegalArgumentException("the layer of clip " + clip + " must be from 0 to 255, not " + layer);
        }
    }

    /** The number of clips. */
    public int size() {
        return size;
    }

    /** The clip with an id. */
    public Entry entry(int id) {
        return entries.get(id);
    }

    /**
     * The id of a clip.
     *
     * @throws IllegalArgumentException for an unknown name, listing the nearest ones
     */
    public int id(String name) {
        return Names.indexOf("clip", name, entries.stream().map(Entry::name).toList());
    }

    /** Says which ids from 0 to 255 loop, for {@link Snapshots#delta} and interpolation. */
    public IntPredicate loops() {
        return loops;
    }

    /** The {@linkplain Entry#layer layer} of an id from 0 to 255, which is 0 if no clip has that id. */
    public int layer(int id) {
        return layers.length == 0 ? 0 : layers[id];
    }

    /** Whether a slot plays a clip as part of the base pose. */
    boolean isBase(PackedSnapshot snapshot, int slot) {
        return slot != AnimSnapshot.OVERLAY && snapshot.isActive(slot) && layer(snapshot.clip(slot)) == 0;
    }

    /** The slot of the overlay that lies next above the one in a slot, or above the base for -1. At the top it is -1. */
    int nextOverlay(PackedSnapshot snapshot, int below) {
        if (layers.length == 0) {
            return below < 0 && snapshot.isActive(AnimSnapshot.OVERLAY) ? AnimSnapshot.OVERLAY : -1;
        }
        int floor = below < 0 ? -1 : rank(snapshot, below);
        int next = Integer.MAX_VALUE;
        for (int slot = 0; slot < AnimSnapshot.SLOTS; slot++) {
            if (snapshot.isActive(slot) && !isBase(snapshot, slot) && rank(snapshot, slot) > floor) {
                next = Math.min(next, rank(snapshot, slot));
            }
        }
        return next == Integer.MAX_VALUE ? -1 : next % AnimSnapshot.SLOTS;
    }

    private int rank(PackedSnapshot snapshot, int slot) {
        return layers[snapshot.clip(slot)] * AnimSnapshot.SLOTS + slot;
    }

    /** Whether every active slot of a snapshot names a clip of this table. */
    public boolean knows(PackedSnapshot snapshot) {
        return snapshot.hasClipsBelow(size);
    }
}
