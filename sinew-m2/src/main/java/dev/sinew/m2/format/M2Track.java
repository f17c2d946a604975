package dev.sinew.m2.format;

import dev.sinew.m2.format.FileBlock.Span;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One animated property, with a slot of keys for each sequence or a single set on a global loop. A track holds only
 * where its keys are: there is no object per key or per slot.
 */
public final class M2Track {
    private final Place place;
    private final M2Keys.Format format;
    private final int globalLoop;
    private final Span ranges;
    private final Span times;
    private final Span values;
    private final @Nullable M2Track inherited;

    /** Where a set of tracks lives. {@code chunk} is the part of a chunked {@code .anim} that holds its keys. */
    record Place(Residency residency, SequenceTable table, FileBlock block, AnimChunk chunk, boolean allInBlock) {
        boolean holds(int slot) {
            return allInBlock || table.inModel(slot);
        }
    }

    /** From version 264 on, {@code times} and {@code values} are the outer arrays, and there are no ranges. */
    M2Track(
            Place place,
            M2Keys.Format format,
            int globalLoop,
            Span ranges,
            Span times,
            Span values,
            @Nullable M2Track inherited) {
        this.place = place;
        this.format = format;
        this.globalLoop = globalLoop;
        this.ranges = ranges;
        this.times = times;
        this.values = values;
        this.inherited = inherited;
    }

    /** Returns the index in {@link M2#globalLoops()} of the loop that drives this track, or -1. */
    public int globalLoop() {
        return globalLoop;
    }

    /**
     * Returns the keys that play during a sequence. They are empty while the sequence is pending or missing. A track
     * on a global loop gives the same keys for every index.
     *
     * @param sequence an index into {@link M2#sequences()}; 0 is allowed in a model without sequences
     */
    public M2Keys keys(int sequence) {
        return keys(sequence, place.residency::resident);
    }

    M2Keys keys(int sequence, IntFunction<@Nullable StreamedKeys> streamed) {
        if (globalLoop >= 0) {
            return place.table.old() ? flat(0, count(), 0) : inModel(0);
        }
        Residency residency = place.residency;
        if (residency.table(sequence) == place.table) {
            int slot = residency.slot(sequence);
            return place.table.old() ? window(slot) : slot(slot, sequence, streamed);
        }
        if (inherited != null) {
            return inherited.keys(sequence, streamed);
        }
        // The sequence is a parent skeleton's, for which only a constant of this track has a meaning.
        return format.type() == KeyType.NONE ? none() : slot(count(), sequence, streamed);
    }

    private M2Keys slot(int wanted, int sequence, IntFunction<@Nullable StreamedKeys> streamed) {
        int slot = wanted < count() ? wanted : 0;
        if (place.holds(slot)) {
            return inModel(slot);
        }
        int owner = slot == wanted ? sequence : place.residency.firstSequence(place.table);
        StreamedKeys keys = owner < 0 || keyCount(slot) == 0 ? null : streamed.apply(owner);
        StreamedKeys.Runs runs = keys == null ? null : keys.runs(place.chunk);
        if (runs == null) {
            return none();
        }
        return new M2Keys(
                format, runs.block(), keyCount(slot), runs.moved(timesAt(slot)), runs.moved(valuesAt(slot)), 0);
    }

    private M2Keys inModel(int slot) {
        return keyCount(slot) == 0
                ? none()
                : new M2Keys(format, place.block, keyCount(slot), timesAt(slot), valuesAt(slot), 0);
    }

    private M2Keys window(int slot) {
        int start = place.table.start(slot);
        if (format.type() == KeyType.NONE) {
            return eventsBetween(start, place.table.durationMillis(slot));
        }
        if (slot < ranges.count()) {
            int first = place.block.i32(ranges.at(slot));
            int last = Math.min(place.block.i32(ranges.at(slot) + 4), count() - 1);
            if (first >= 0 && first <= last) {
                return flat(first, last - first + 1, start);
            }
        }
        return flat(0, count(), start);
    }

    private M2Keys flat(int first, int count, int start) {
        return new M2Keys(format, place.block, count, times.at(first), values.at(first), start);
    }

    /** Old event ranges point past their keys, and converted files leave the times unsorted, so both are ignored. */
    private M2Keys eventsBetween(int start, int duration) {
        int[] inside = IntStream.range(0, count())
                .map(key -> place.block.i32(times.at(key)) - start)
                .filter(time -> time >= 0 && time <= duration)
                .sorted()
                .toArray();
        ByteBuffer packed = ByteBuffer.allocate(4 * inside.length).order(ByteOrder.LITTLE_ENDIAN);
        packed.asIntBuffer().put(inside);
        return new M2Keys(format, new FileBlock(place.block.file(), packed.array()), inside.length, 0, 0, 0);
    }

    private M2Keys none() {
        return new M2Keys(format, place.block, 0, 0, 0, 0);
    }

    /** Slots from version 264 on; keys before it. */
    int count() {
        return Math.min(times.count(), values.count());
    }

    /** Unsigned, and unchecked for an external slot until its file is read. */
    int keyCount(int slot) {
        if (slot >= count()) {
            return 0;
        }
        int timeCount = place.block.i32(times.at(slot));
        int valueCount = place.block.i32(values.at(slot));
        return Integer.compareUnsigned(timeCount, valueCount) < 0 ? timeCount : valueCount;
    }

    int timesAt(int slot) {
        return place.block.i32(times.at(slot) + 4);
    }

    int valuesAt(int slot) {
        return place.block.i32(values.at(slot) + 4);
    }

    int valueBytes() {
        return format.type().bytes;
    }

    AnimChunk chunk() {
        return place.chunk;
    }

    /** A slot's keys where they lie in {@code holder}, which {@link #require} has checked. */
    M2Keys keysIn(int slot, FileBlock holder) {
        return new M2Keys(format, holder, keyCount(slot), timesAt(slot), valuesAt(slot), 0);
    }

    KeyType type() {
        return format.type();
    }

    /** Checks that {@code holder} has all of a slot's keys. */
    void require(int slot, FileBlock holder, String what) {
        int count = keyCount(slot);
        if (count != 0) {
            holder.require(count, timesAt(slot), 4, what);
            holder.require(count, valuesAt(slot), valueBytes(), what);
        }
    }
}
