package dev.sinew.core.snapshot;

import dev.sinew.core.clip.ClipEvent;
import dev.sinew.core.support.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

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
     */
    public record Entry(String name, float duration, boolean looping, List<ClipEvent> events) {
        /** Refuses a negative or non-finite duration. */
        public Entry {
            if (!(duration >= 0 && Float.isFinite(duration))) {
                throw new IllegalArgumentException("clip " + name + " cannot last " + duration + " s");
            }
            events = List.copyOf(events);
        }

        /** An entry without events. */
        public Entry(String name, float duration, boolean looping) {
            this(name, duration, looping, List.of());
        }
    }

    private final List<Entry> entries;
    private final int size;
    private final IntPredicate loops;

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

    /** Whether every active slot of a snapshot names a clip of this table. */
    public boolean knows(PackedSnapshot snapshot) {
        return snapshot.highestClip() < size;
    }
}
