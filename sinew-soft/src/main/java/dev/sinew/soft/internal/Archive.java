package dev.sinew.soft.internal;

import dev.sinew.core.BadInputException;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The values of a saved session, on their way into the file or out of it.
 *
 * <p>Each part of a world has one {@code transfer(Archive)} method that does both, so the two cannot disagree: {@code
 * count = archive.count(count)}. When writing, a method stores its argument and returns it. When reading, it returns
 * what was stored, having checked any count against the bytes that are left. A world is read into parts that are newly
 * made from its meshes.
 */
public final class Archive {
    private final @Nullable String source;
    private ByteBuffer bytes;

    private Archive(@Nullable String source, ByteBuffer bytes) {
        this.source = source;
        this.bytes = bytes.order(ByteOrder.LITTLE_ENDIAN);
    }

    public static Archive writing() {
        return new Archive(null, ByteBuffer.allocate(1 << 16));
    }

    /** Reads the remaining bytes of a buffer. The source names the file in messages. */
    public static Archive reading(String source, ByteBuffer bytes) {
        return new Archive(source, bytes);
    }

    public boolean isReading() {
        return source != null;
    }

    /** What has been written. */
    public byte[] toBytes() {
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    /** Refuses the file that is being read, unless a condition holds. The fault ends "is damaged: ...". */
    public void require(boolean holds, String fault) {
        if (!holds && source != null) {
            throw new BadInputException(source, "is damaged: " + fault);
        }
    }

    public boolean flag(boolean value) {
        return integer(value ? 1 : 0, 0, 2) == 1;
    }

    public int integer(int value) {
        ByteBuffer at = next(1, Integer.BYTES);
        return isReading() ? at.getInt() : at.putInt(value).getInt(at.position() - Integer.BYTES);
    }

    /** A number from {@code least} up to but not including {@code bound}. */
    public int integer(int value, int least, int bound) {
        int stored = integer(value);
        require(stored >= least && stored < bound, "an index is out of range");
        return stored;
    }

    /** A number of things that follow, each of at least four bytes. */
    public int count(int value) {
        int stored = integer(value);
        require(stored >= 0 && stored <= bytes.remaining() / Integer.BYTES, "a count exceeds the file's size");
        return stored;
    }

    private long wide(long value) {
        return (long) integer((int) (value >> 32)) << 32 | Integer.toUnsignedLong(integer((int) value));
    }

    public float number(float value) {
        return Float.intBitsToFloat(integer(Float.floatToRawIntBits(value)));
    }

    public float finite(float value) {
        float stored = number(value);
        require(Float.isFinite(stored), "a number is not finite");
        return stored;
    }

    public byte[] blob(byte[] value) {
        int size = integer(value.length);
        ByteBuffer at = next(size, 1);
        if (!isReading()) {
            at.put(value);
            return value;
        }
        byte[] stored = new byte[size];
        at.get(stored);
        return stored;
    }

    public String text(String value) {
        return new String(blob(value.getBytes(StandardCharsets.UTF_8)), StandardCharsets.UTF_8);
    }

    public double number(double value) {
        return Double.longBitsToDouble(wide(Double.doubleToRawLongBits(value)));
    }

    /** A constant by its place, so add new ones last. */
    @SuppressWarnings("EnumOrdinal")
    public <E extends Enum<E>> E choice(E value) {
        E[] all = value.getDeclaringClass().getEnumConstants();
        return all[integer(value.ordinal(), 0, all.length)];
    }

    /** Transfers a vector in place, and returns it. */
    public Vec vec(Vec v) {
        return v.set(number(v.x), number(v.y), number(v.z));
    }

    /** Transfers a rotation in place, and returns it. */
    public Quat quat(Quat q) {
        return q.set(number(q.x), number(q.y), number(q.z), number(q.w));
    }

    /** The first {@code used} values, in place. Reading returns a longer copy of an array that is too short for them. */
    public int[] ints(int[] values, int used) {
        return ints(values, used, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    /** As {@link #ints(int[], int)}, with each from {@code least} up to but not including {@code bound}. */
    public int[] ints(int[] values, int used, int least, int bound) {
        next(used, Integer.BYTES);
        int[] result = values.length < used ? Arrays.copyOf(values, used) : values;
        for (int i = 0; i < used; i++) {
            result[i] = integer(result[i], least, bound);
        }
        return result;
    }

    /** As {@link #ints(int[], int)}. */
    public float[] floats(float[] values, int used) {
        next(used, Float.BYTES);
        float[] result = values.length < used ? Arrays.copyOf(values, used) : values;
        for (int i = 0; i < used; i++) {
            result[i] = number(result[i]);
        }
        return result;
    }

    /** As {@link #ints(int[], int)}. */
    public double[] doubles(double[] values, int used) {
        next(used, Double.BYTES);
        double[] result = values.length < used ? Arrays.copyOf(values, used) : values;
        for (int i = 0; i < used; i++) {
            result[i] = number(result[i]);
        }
        return result;
    }

    /** Transfers a list in place, with each value from {@code least} up to but not including {@code bound}. */
    public void list(IntList values, int least, int bound) {
        int size = count(values.size());
        int[] stored = ints(values.toArray(), size, least, bound);
        values.clear();
        for (int i = 0; i < size; i++) {
            values.add(stored[i]);
        }
    }

    /**
     * Transfers linked lists that end in -1, in place.
     *
     * @param listOf the list that each of the items is on, or -1
     */
    public void chains(int[] heads, int lists, int[] next, int items, IntUnaryOperator listOf) {
        BitSet missing = new BitSet();
        for (int item = 0; item < items; item++) {
            missing.set(item, listOf.applyAsInt(item) >= 0);
        }
        if (isReading()) {
            Arrays.fill(heads, -1);
        }
        for (int list = 0; list < lists; list++) {
            heads[list] = integer(heads[list], -1, items);
            for (int item = heads[list]; item >= 0; item = next[item]) {
                require(missing.get(item) && listOf.applyAsInt(item) == list, "a list is tangled");
                missing.clear(item);
                next[item] = integer(next[item], -1, items);
            }
        }
        require(missing.isEmpty(), "a list is incomplete");
    }

    /** Transfers a list that has, once each, just those numbers below a bound that pass a test. */
    public void members(IntList values, int bound, IntPredicate belongs) {
        list(values, 0, bound);
        require(
                Arrays.equals(
                        IntStream.of(values.toArray()).sorted().toArray(),
                        IntStream.range(0, bound).filter(belongs).toArray()),
                "a list is incomplete");
    }

    /**
     * Transfers a list in place. The function is given each member to write; or null, and then reads one and returns
     * it.
     */
    public <T> void objects(List<T> members, Member<T> member) {
        int size = count(members.size());
        if (isReading()) {
            members.clear();
        }
        for (int i = 0; i < size; i++) {
            if (isReading()) {
                members.add(member.transfer(null));
            } else {
                member.transfer(members.get(i));
            }
        }
    }

    /** Writes an object and returns it, or is given null and reads one. */
    public interface Member<T> {
        T transfer(@Nullable T written);
    }

    /** The buffer, with so many values left in it to read, or room for them. */
    private ByteBuffer next(int count, int bytesEach) {
        long size = (long) count * bytesEach;
        require(count >= 0 && size <= bytes.remaining(), "it ends too soon");
        if (size > bytes.remaining()) {
            bytes = ByteBuffer.allocate(Math.toIntExact((bytes.position() + size) * 3 / 2))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(bytes.flip());
        }
        return bytes;
    }
}
