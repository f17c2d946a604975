package dev.sinew.core.snapshot;

import static dev.sinew.core.snapshot.AnimSnapshot.OVERLAY;
import static dev.sinew.core.snapshot.AnimSnapshot.SLOTS;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A reusable snapshot that holds exactly what the wire holds. Client and server pose from this
 * form, so they agree to the bit. Only the conversions to text and to {@link AnimSnapshot}
 * allocate.
 *
 * <p>An inactive slot always reads as clip 255 at time 0 and weight 0. Not thread-safe.
 */
public final class PackedSnapshot {
    // The base slots go in pairs, the earlier in the lower half, so that one operation serves two.
    private long low = SlotWord.pair(SlotWord.INACTIVE, SlotWord.INACTIVE);
    private long high = low;
    private int overlay = SlotWord.INACTIVE;

    /** Creates a snapshot with five inactive slots, which is the rest pose. */
    public PackedSnapshot() {}

    /**
     * Parses the 40 hex digits that {@link #toString} gives, in either case.
     *
     * @throws IllegalArgumentException for any other text
     */
    public static PackedSnapshot parse(String hex) {
        if (hex.length() != 2 * Snapshots.WIRE_SIZE) {
            throw new IllegalArgumentException(
                    "a snapshot is 40 hex digits, but this has " + hex.length() + " characters");
        }
        return new PackedSnapshot().read(HexFormat.of().parseHex(hex), 0);
    }

    /** The clip id in a slot, or {@link AnimSlot#NO_CLIP}. */
    public int clip(int slot) {
        return SlotWord.clip(word(slot));
    }

    /** How far through its clip a slot is, from 0 to 1. */
    public float timeRatio(int slot) {
        return SlotWord.timeRatio(word(slot));
    }

    /** A slot's weight, from 0 to 1. */
    public float weight(int slot) {
        return SlotWord.weightRatio(word(slot));
    }

    /** Whether a slot plays a clip. */
    public boolean isActive(int slot) {
        return word(slot) != SlotWord.INACTIVE;
    }

    /** A slot's four wire bytes as a little-endian int, for keeping snapshots in int arrays. */
    public int word(int slot) {
        long pair = Objects.checkIndex(slot, SLOTS) < 2 ? low : slot < OVERLAY ? high : overlay;
        return (int) (pair >>> (Integer.SIZE * (slot & 1)));
    }

    /** Sets a slot from its four wire bytes, as {@link #word} gives them. Any value is accepted. */
    public PackedSnapshot setWord(int slot, int word) {
        int canonical = SlotWord.canonical(word);
        if (Objects.checkIndex(slot, SLOTS) < 2) {
            low = SlotWord.withHalf(low, slot, canonical);
        } else if (slot < OVERLAY) {
            high = SlotWord.withHalf(high, slot - 2, canonical);
        } else {
            overlay = canonical;
        }
        return this;
    }

    /** Sets all five slots, each as {@link #setWord} does. */
    public PackedSnapshot setWords(int word0, int word1, int word2, int word3, int word4) {
        low = SlotWord.canonicalPair(SlotWord.pair(word0, word1));
        high = SlotWord.canonicalPair(SlotWord.pair(word2, word3));
        overlay = SlotWord.canonical(word4);
        return this;
    }

    /** Quantises values into a slot, by the rules of {@link AnimSlot}. */
    public PackedSnapshot set(int slot, int clip, float timeRatio, float weight) {
        SlotWord.check(clip, timeRatio, weight);
        return setWord(slot, SlotWord.quantise(clip, timeRatio, weight));
    }

    /** Moves an active slot to another time, keeping its clip and weight. */
    public PackedSnapshot setTimeRatio(int slot, float timeRatio) {
        return setTimeRatios(1 << Objects.checkIndex(slot, SLOTS), timeRatio);
    }

    /** Moves several active slots to one time, as for the clips of a blend. Bit n of {@code slots} stands for slot n. */
    public PackedSnapshot setTimeRatios(int slots, float timeRatio) {
        int time = SlotWord.timeSteps(timeRatio);
        if ((slots & 0xF) != 0) {
            low = SlotWord.retimePair(low, time, slots);
            high = SlotWord.retimePair(high, time, slots >> 2);
        }
        if ((slots & 1 << OVERLAY) != 0 && overlay != SlotWord.INACTIVE) {
            overlay = SlotWord.withTime(overlay, time);
        }
        return this;
    }

    /** Copies another snapshot. */
    public PackedSnapshot set(PackedSnapshot other) {
        low = other.low;
        high = other.high;
        overlay = other.overlay;
        return this;
    }

    /** Quantises a snapshot. */
    public PackedSnapshot set(AnimSnapshot snapshot) {
        for (int slot = 0; slot < SLOTS; slot++) {
            setWord(slot, SlotWord.of(snapshot.slot(slot)));
        }
        return this;
    }

    /** Makes a slot inactive. */
    public PackedSnapshot clear(int slot) {
        return setWord(slot, SlotWord.INACTIVE);
    }

    /** Reads 20 bytes at an offset. */
    public PackedSnapshot read(byte[] source, int offset) {
        Objects.checkFromIndexSize(offset, Snapshots.WIRE_SIZE, source.length);
        for (int slot = 0; slot < SLOTS; slot++) {
            setWord(slot, Snapshots.getWord(source, offset + 4 * slot));
        }
        return this;
    }

    /** Reads the next 20 bytes, whatever the buffer's byte order. */
    public PackedSnapshot read(ByteBuffer source) {
        Snapshots.requireReadable(source);
        for (int slot = 0; slot < SLOTS; slot++) {
            setWord(slot, Snapshots.getWord(source));
        }
        return this;
    }

    /** Writes 20 bytes at an offset. */
    public void write(byte[] dest, int offset) {
        Objects.checkFromIndexSize(offset, Snapshots.WIRE_SIZE, dest.length);
        for (int slot = 0; slot < SLOTS; slot++) {
            Snapshots.putWord(word(slot), dest, offset + 4 * slot);
        }
    }

    /** Appends 20 bytes, whatever the buffer's byte order. */
    public void write(ByteBuffer dest) {
        Snapshots.requireWritable(dest);
        for (int slot = 0; slot < SLOTS; slot++) {
            Snapshots.putWord(word(slot), dest);
        }
    }

    /** Whether every active slot's clip id is below a count. */
    boolean hasClipsBelow(int count) {
        return SlotWord.areClipsBelow(count, low, high, overlay);
    }

    /** Whether each slot has the clip and the weight that it has in another snapshot. */
    boolean differsInTimeAlone(PackedSnapshot other) {
        long differences = (low ^ other.low) | (high ^ other.high) | (overlay ^ other.overlay);
        return (differences & ~SlotWord.TIMES) == 0;
    }

    /** An immutable copy. Quantising it gives these bits again. */
    public AnimSnapshot toSnapshot() {
        return new AnimSnapshot(IntStream.range(0, SLOTS)
                .mapToObj(slot -> SlotWord.toSlot(word(slot)))
                .toList());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PackedSnapshot that && low == that.low && high == that.high && overlay == that.overlay;
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(new int[] {word(0), word(1), word(2), word(3), overlay});
    }

    /** The wire form as 40 lower-case hex digits. */
    @Override
    public String toString() {
        byte[] bytes = new byte[Snapshots.WIRE_SIZE];
        write(bytes, 0);
        return HexFormat.of().formatHex(bytes);
    }
}
