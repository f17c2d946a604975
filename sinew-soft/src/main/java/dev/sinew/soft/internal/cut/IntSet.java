package dev.sinew.soft.internal.cut;

import dev.sinew.soft.internal.IntList;
import java.util.Arrays;

/** A set of small numbers in the order of their adding. Clearing it costs as much as it holds, not as its range. */
public final class IntSet {
    private final IntList members = new IntList();
    private long[] bits = new long[16];

    /** Returns false if the number was there already. */
    public boolean add(int value) {
        if (contains(value)) {
            return false;
        }
        if (value >> 6 >= bits.length) {
            bits = Arrays.copyOf(bits, 2 * (value >> 6));
        }
        bits[value >> 6] |= 1L << value;
        members.add(value);
        return true;
    }

    public boolean contains(int value) {
        return value >> 6 < bits.length && (bits[value >> 6] & 1L << value) != 0;
    }

    public int size() {
        return members.size();
    }

    public int get(int index) {
        return members.get(index);
    }

    public void clear() {
        for (int i = 0; i < members.size(); i++) {
            bits[members.get(i) >> 6] = 0;
        }
        members.clear();
    }
}
