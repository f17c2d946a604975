package dev.sinew.soft.internal.geometry;

import java.util.Arrays;

/** Sorts indices by a float each, without boxing, and with ties in the order of the indices. */
public final class SortKeys {
    private SortKeys() {}

    public static long of(float value, int index) {
        int bits = Float.floatToIntBits(value);
        return (long) (bits ^ ((bits >> 31) >>> 1)) << 32 | index;
    }

    /** Sorts a range of keys, and writes their indices to the same range of {@code indices}. */
    public static void sort(long[] keys, int from, int to, int[] indices) {
        Arrays.sort(keys, from, to);
        for (int i = from; i < to; i++) {
            indices[i] = (int) keys[i];
        }
    }
}
