package dev.sinew.soft.internal;

import java.util.Arrays;

/** A list of ints that keeps its room when cleared, so that reuse makes no garbage. */
public final class IntList {
    private int[] values;
    private int size;

    public IntList() {
        this(64);
    }

    public IntList(int capacity) {
        values = new int[Math.max(1, capacity)];
    }

    public int size() {
        return size;
    }

    public int get(int index) {
        return values[index];
    }

    public void add(int value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, 2 * size);
        }
        values[size++] = value;
    }

    /** Adds the bits of a float, for {@link #toFloats}. */
    public void addFloat(float value) {
        add(Float.floatToRawIntBits(value));
    }

    /** Removes an entry by moving the last into its place. */
    public void swapRemove(int index) {
        values[index] = values[--size];
    }

    public int removeLast() {
        return values[--size];
    }

    public void clear() {
        size = 0;
    }

    public int[] toArray() {
        return Arrays.copyOf(values, size);
    }

    public float[] toFloats() {
        float[] floats = new float[size];
        for (int i = 0; i < size; i++) {
            floats[i] = Float.intBitsToFloat(values[i]);
        }
        return floats;
    }
}
