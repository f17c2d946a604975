package dev.sinew.core.internal.kernel;

import java.util.BitSet;

/**
 * A clip as the kernels read it: rows of bit fields on one timeline, and the {@link Strips} that say how to decode them.
 * Immutable. The rows are the same at every vector width.
 */
public class Rows {
    /** The bytes of an array besides its items, on average. */
    static final int ARRAY_HEADER = 20;

    final Layout layout;
    final Strips strips;

    /** Seconds, never decreasing; at least two. */
    final float[] times;

    /** The rows, {@link #stride} words each, and then padding for a vector's overreach. */
    final int[] words;

    final int stride;

    /** The rows from which a joint turns so far to the next that a blend must normalise its rotation. */
    final BitSet wide;

    /** The indices in locals of the numbers that have a channel, even one that stays at rest. */
    final BitSet driven;

    /** For each equal slice of the timeline, the last row of the slices before it, shifted right to fit. */
    private final char[] seek;

    private final int seekShift;

    private final float slicesPerSecond;

    Rows(Strips strips, float[] times, int[] words, int stride, BitSet wide, BitSet driven) {
        layout = strips.layout;
        this.strips = strips;
        this.times = times;
        this.words = words;
        this.stride = stride;
        this.wide = wide;
        this.driven = layout.shared.share(driven);
        float rate = (times.length - 1) / times[times.length - 1];
        slicesPerSecond = Float.isFinite(rate) ? rate : 0;
        seekShift = Integer.SIZE - Integer.numberOfLeadingZeros(times.length >>> Character.SIZE);
        seek = new char[slice(times[times.length - 1]) + 2];
        for (int slice = 1, row = 0; slice < seek.length; slice++) {
            while (row < times.length - 2 && slice(times[row + 1]) < slice) {
                row++;
            }
            seek[slice] = (char) (row >>> seekShift);
        }
    }

    /** Lets the public clip be its rows, so that posing follows one reference less. */
    protected Rows(Rows rows) {
        this(rows.strips, rows.times, rows.words, rows.stride, rows.wide, rows.driven);
    }

    private int slice(float seconds) {
        return (int) (seconds * slicesPerSecond);
    }

    /** The row that starts the span holding a time, which must be on the timeline. */
    final int rowAt(float seconds) {
        int slice = slice(seconds);
        // Most slices start one row. Whether the time is past it cannot be predicted, so it is not a branch.
        int low = seek[slice] << seekShift;
        low += ~(Float.floatToRawIntBits(seconds) - Float.floatToRawIntBits(times[low + 1])) >>> 31;
        return low < times.length - 1 && seconds < times[low + 1] ? low : search(seconds, slice);
    }

    private int search(float seconds, int slice) {
        int low = seek[slice] << seekShift;
        int high = Math.min((seek[slice + 1] + 1) << seekShift, times.length - 1) - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (times[middle] <= seconds) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    final long heapBytes() {
        long numbers = (long) times.length + words.length + seek.length / 2;
        return 4 * numbers + 5 * ARRAY_HEADER + strips.heapBytes() + (wide.size() + driven.size()) / 8;
    }
}
