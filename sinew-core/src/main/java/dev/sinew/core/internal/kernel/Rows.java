package dev.sinew.core.internal.kernel;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * A clip as the kernels read it: rows of bit fields on one timeline. Immutable.
 *
 * <p>Every number of the locals that moves has a field of 1 to 24 bits in each row, and no field crosses a word. It
 * decodes as {@code base + scale * (float) (word << shift)}. The fields below it are not masked off: the packer knows
 * them and picks the field's value to make up for them. One int holds the rest of what a lane needs: the word's index in
 * bits 0 to 3, the shift in bits 4 to 8, and the scale as a float whose low bits those replace. A lane that holds still
 * has a scale of 0, so a vector decodes with no masks and no branches.
 *
 * <p>The tables go by <i>strips</i>, the lanes that a kernel works on at once. The rows do not depend on that.
 */
public class Rows {
    static final int WORD_MASK = 15;
    static final int SHIFT_AT = 4;
    static final int SCALE_MASK = -1 << 9;

    final Layout layout;

    /** Lanes in a strip: that of the kernel which reads it. */
    final int width;

    /** Seconds, never decreasing; at least two. */
    final float[] times;

    /** The rows, {@link #stride} words each, and then padding for a vector's overreach. */
    final int[] words;

    final int stride;

    /** For each strip with a lane that moves, in order: its index in locals, and its first word in a row. */
    final int[] moving;

    /** One for each lane of each moving strip. */
    final int[] fields;

    final float[] bases;

    /** The indices in locals of the strips that hold still: all such rotations, and others that are not at rest. */
    final int[] still;

    final float[] constants;

    /** The indices in locals of the moving and still strips that are not rotations, in order. */
    final int[] linear;

    /** The indices in locals of the numbers that have a channel, even one that stays at rest. */
    final BitSet driven;

    /** For each equal slice of the timeline, the last row of the slices before it. */
    private final int[] seek;

    private final float slicesPerSecond;

    Rows(
            Layout layout,
            int width,
            float[] times,
            int[] words,
            int stride,
            int[] moving,
            int[] fields,
            float[] bases,
            int[] still,
            float[] constants,
            BitSet driven) {
        this.driven = driven;
        this.layout = layout;
        this.width = width;
        this.times = times;
        this.words = words;
        this.stride = stride;
        this.moving = moving;
        this.fields = fields;
        this.bases = bases;
        this.still = still;
        this.constants = constants;
        linear = IntStream.concat(IntStream.range(0, moving.length / 2).map(g -> moving[2 * g]), Arrays.stream(still))
                .filter(at -> !layout.isRotation(at))
                .sorted()
                .toArray();
        float rate = (times.length - 1) / times[times.length - 1];
        slicesPerSecond = Float.isFinite(rate) ? rate : 0;
        seek = new int[slice(times[times.length - 1]) + 2];
        for (int slice = 1, row = 0; slice < seek.length; slice++) {
            while (row < times.length - 2 && slice(times[row + 1]) < slice) {
                row++;
            }
            seek[slice] = row;
        }
    }

    /** Lets the public clip be its rows, so that posing follows one reference less. */
    protected Rows(Rows rows) {
        this(
                rows.layout,
                rows.width,
                rows.times,
                rows.words,
                rows.stride,
                rows.moving,
                rows.fields,
                rows.bases,
                rows.still,
                rows.constants,
                rows.driven);
    }

    /** How many of the moving strips lie before an index in locals. */
    final int movingBefore(int limit) {
        return before(limit, moving, 2);
    }

    final int stillBefore(int limit) {
        return before(limit, still, 1);
    }

    /** A number of the locals that is in no moving strip. */
    final float constant(int at) {
        int lane = at & (width - 1);
        int strip = Arrays.binarySearch(still, at - lane);
        return strip >= 0 ? constants[strip * width + lane] : layout.rest[at];
    }

    /** From the end, because most poses want every strip. */
    private static int before(int limit, int[] table, int step) {
        int strips = table.length / step;
        while (strips > 0 && table[step * (strips - 1)] >= limit) {
            strips--;
        }
        return strips;
    }

    private int slice(float seconds) {
        return (int) (seconds * slicesPerSecond);
    }

    /** The row that starts the span holding a time, which must be on the timeline. */
    final int rowAt(float seconds) {
        int slice = slice(seconds);
        int low = seek[slice];
        int high = seek[slice + 1];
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
        long numbers = (long) times.length
                + words.length
                + moving.length
                + fields.length
                + bases.length
                + still.length
                + constants.length
                + linear.length
                + seek.length;
        int arrayHeaders = 9 * 20;
        return 4 * numbers + arrayHeaders + driven.size() / 8;
    }
}
