package dev.sinew.core.snapshot;

import static dev.sinew.core.snapshot.AnimSnapshot.SLOTS;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.BufferOverflowException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The wire form of snapshots, the drift between two, and the states between two.
 *
 * <p>A slot is four bytes: the clip id (0xFF when inactive), the time ratio as 0 to 65535,
 * little-endian, and the weight as 0 to 255. A buffer's own byte order is ignored and left alone.
 * The methods that take {@link PackedSnapshot}s allocate nothing.
 */
public final class Snapshots {
    /** The bytes in a packed snapshot. */
    public static final int WIRE_SIZE = 20;

    /** The usual largest {@link #delta} at which a client's view is accepted. */
    public static final float DEFAULT_THRESHOLD = 0.10f;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private static final ClipTable NO_LAYERS = new ClipTable(List.of());

    private Snapshots() {}

    /** Writes a slot's four bytes at an offset, rounding to the nearest step, halves up. */
    public static void pack(AnimSlot slot, byte[] dest, int offset) {
        putWord(SlotWord.of(slot), dest, offset);
    }

    /** Appends a slot's four bytes. */
    public static void pack(AnimSlot slot, ByteBuffer dest) {
        putWord(SlotWord.of(slot), dest);
    }

    /** Reads a slot at an offset. Any four bytes are a slot. */
    public static AnimSlot unpack(byte[] source, int offset) {
        return SlotWord.toSlot(getWord(source, offset));
    }

    /** Reads the next slot. */
    public static AnimSlot unpack(ByteBuffer source) {
        return SlotWord.toSlot(getWord(source));
    }

    /** A snapshot's 20 bytes. */
    public static byte[] packSnapshot(AnimSnapshot snapshot) {
        byte[] bytes = new byte[WIRE_SIZE];
        packSnapshot(snapshot, bytes, 0);
        return bytes;
    }

    /** Writes a snapshot's 20 bytes at an offset, or nothing if they do not fit. */
    public static void packSnapshot(AnimSnapshot snapshot, byte[] dest, int offset) {
        new PackedSnapshot().set(snapshot).write(dest, offset);
    }

    /** Appends a snapshot's 20 bytes, or nothing if they do not fit. */
    public static void packSnapshot(AnimSnapshot snapshot, ByteBuffer dest) {
        new PackedSnapshot().set(snapshot).write(dest);
    }

    /** Reads a snapshot at an offset. Any 20 bytes are a snapshot. */
    public static AnimSnapshot unpackSnapshot(byte[] source, int offset) {
        return unpackSnapshot(ByteBuffer.wrap(source, offset, WIRE_SIZE));
    }

    /** Reads the next snapshot, or nothing if fewer than 20 bytes remain. */
    public static AnimSnapshot unpackSnapshot(ByteBuffer source) {
        requireReadable(source);
        return new AnimSnapshot(
                IntStream.range(0, SLOTS).mapToObj(slot -> unpack(source)).toList());
    }

    /** The drift between two snapshots when no clip loops. */
    public static float delta(AnimSnapshot a, AnimSnapshot b) {
        return delta(a, b, clip -> false);
    }

    /**
     * The cost of moving one blend's weight onto the other's, summed over the slots: weight that
     * stays on a clip costs its change of phase, and any other weight costs 1. It is 0 for the same
     * state, at most 5, symmetric, and obeys the triangle inequality.
     *
     * @param loops says which clip ids loop; their phase is measured the short way round
     */
    public static float delta(AnimSnapshot a, AnimSnapshot b, IntPredicate loops) {
        double sum = 0;
        for (int slot = 0; slot < SLOTS; slot++) {
            AnimSlot x = a.slot(slot);
            AnimSlot y = b.slot(slot);
            double phase = (double) unit(x.timeRatio()) - unit(y.timeRatio());
            sum += cost(x.clip(), y.clip(), weight(x), weight(y), phase, loops);
        }
        return (float) sum;
    }

    /** The drift between two packed snapshots when no clip loops. */
    public static float delta(PackedSnapshot a, PackedSnapshot b) {
        return delta(a, b, clip -> false);
    }

    /** As {@link #delta(AnimSnapshot, AnimSnapshot, IntPredicate)}, for packed snapshots. */
    public static float delta(PackedSnapshot a, PackedSnapshot b, IntPredicate loops) {
        double sum = 0;
        for (int slot = 0; slot < SLOTS; slot++) {
            double phase = (double) a.timeRatio(slot) - b.timeRatio(slot);
            sum += cost(a.clip(slot), b.clip(slot), a.weight(slot), b.weight(slot), phase, loops);
        }
        return (float) sum;
    }

    /**
     * The state between two snapshots, quantised again. A looping clip goes the short way round its
     * wrap, so the two must be less than half a cycle apart. A clip that only one of them plays fades
     * at its known time, and so does a one-shot that was restarted. Where one slot holds two such
     * clips they crossfade through a free base slot, or else swap half-way. Every clip is taken for one of layer 0.
     *
     * @param fraction from 0, which gives {@code from}, to 1, which gives {@code to}
     * @param dest may be neither input
     * @return dest
     */
    public static PackedSnapshot interpolate(
            PackedSnapshot from, PackedSnapshot to, double fraction, IntPredicate loops, PackedSnapshot dest) {
        return interpolate(from, to, fraction, loops, NO_LAYERS, dest);
    }

    /**
     * As {@link #interpolate(PackedSnapshot, PackedSnapshot, double, IntPredicate, PackedSnapshot)}, with the loops and
     * the layers of a table. Clips of different layers fade apart from each other, even where they share a slot.
     */
    public static PackedSnapshot interpolate(
            PackedSnapshot from, PackedSnapshot to, double fraction, ClipTable clips, PackedSnapshot dest) {
        return interpolate(from, to, fraction, clips.loops(), clips, dest);
    }

    private static PackedSnapshot interpolate(
            PackedSnapshot from,
            PackedSnapshot to,
            double fraction,
            IntPredicate loops,
            ClipTable layers,
            PackedSnapshot dest) {
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new IllegalArgumentException("fraction " + fraction + " is outside 0 to 1");
        }
        if (fraction == 0 || fraction == 1) {
            return dest.set(fraction == 0 ? from : to);
        }
        Interpolation.between(from, to, fraction, loops, layers, dest);
        return dest;
    }

    private static double cost(int clipA, int clipB, double weightA, double weightB, double shift, IntPredicate loops) {
        double kept = clipA == clipB ? Math.min(weightA, weightB) : 0;
        double phase = Math.abs(shift);
        if (kept > 0 && loops.test(clipA)) {
            phase = Math.min(phase, 1 - phase);
        }
        return kept * phase + (Math.max(weightA, weightB) - kept);
    }

    private static float weight(AnimSlot slot) {
        return slot.isActive() ? unit(slot.weight()) : 0;
    }

    private static float unit(float value) {
        return Math.max(0, Math.min(1, value));
    }

    static void requireReadable(ByteBuffer source) {
        if (source.remaining() < WIRE_SIZE) {
            throw new BufferUnderflowException();
        }
    }

    static void requireWritable(ByteBuffer dest) {
        if (dest.remaining() < WIRE_SIZE) {
            throw new BufferOverflowException();
        }
    }

    static int getWord(byte[] source, int offset) {
        return (int) WORDS.get(source, offset);
    }

    static int getWord(ByteBuffer source) {
        return littleEndian(source.getInt(), source);
    }

    static void putWord(int word, byte[] dest, int offset) {
        WORDS.set(dest, offset, word);
    }

    static void putWord(int word, ByteBuffer dest) {
        dest.putInt(littleEndian(word, dest));
    }

    private static int littleEndian(int word, ByteBuffer buffer) {
        return buffer.order() == ByteOrder.LITTLE_ENDIAN ? word : Integer.reverseBytes(word);
    }
}
