package dev.sinew.core.internal.kernel;

import static dev.sinew.core.internal.kernel.Layout.GROUP;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Gives each moving number of a clip as few bits as it needs, and packs {@link Rows}. */
public final class RowPacker {
    private static final int MAX_BITS = 24;

    /** A narrower range would need a subnormal scale. */
    private static final double LEAST_RANGE = 1e-25;

    private final Layout layout;
    private final float[] times;

    /** By index in locals. A number with 0 bits holds still at its base. */
    private final int[] bits;

    private final int[] word;
    private final int[] shift;
    private final float[] base;
    private final float[] scale;

    /** The indices with bits, in order. */
    private final int[] packed;

    private final int stride;
    private final int[] words;

    /**
     * Lays out rows. The other arrays are by index in locals.
     *
     * @param step the widest gap allowed between two values that a number can take
     */
    public RowPacker(Layout layout, float[] times, float[] low, float[] high, double[] step) {
        this.layout = layout;
        this.times = times;
        int count = layout.rest.length;
        bits = new int[count];
        word = new int[count];
        shift = new int[count];
        base = new float[count];
        scale = new float[count];
        for (int i = 0; i < count; i++) {
            double range = (double) high[i] - low[i];
            while (range > LEAST_RANGE && bits[i] < MAX_BITS && range > step[i] * Math.max((1 << bits[i]) - 1, 0.25)) {
                bits[i]++;
            }
            // Exporters key every channel, with rounding noise. Snapping that to rest lets whole groups be left out.
            boolean atRest = Math.max(high[i] - layout.rest[i], layout.rest[i] - low[i]) <= step[i] / 16;
            base[i] = atRest ? layout.rest[i] : layout.denoised(i, (float) (low[i] + range / 2));
        }
        packed = IntStream.range(0, count).filter(i -> bits[i] > 0).toArray();
        int next = 0;
        for (int first = 0; first < packed.length; next++) {
            first = fillWord(next, first);
        }
        stride = next;
        for (int i : packed) {
            float exact = (float) (((double) high[i] - low[i]) / ((1 << bits[i]) - 1) / (1L << (32 - bits[i])));
            scale[i] = Float.intBitsToFloat((Float.floatToIntBits(exact) - Rows.SCALE_MASK) & Rows.SCALE_MASK);
        }
        words = new int[times.length * stride + GROUP];
    }

    /** Puts as many fields as fit in one word, shares its spare bits among them, and returns the first left over. */
    private int fillWord(int index, int first) {
        int end = first;
        int spare = Integer.SIZE;
        while (end < packed.length && bits[packed[end]] <= spare) {
            spare -= bits[packed[end++]];
        }
        int used = 0;
        for (int f = first; f < end; f++) {
            int i = packed[f];
            int extra = Math.min(spare / (end - f), MAX_BITS - bits[i]);
            bits[i] += extra;
            spare -= extra;
            word[i] = index;
            shift[i] = used;
            used += bits[i];
        }
        return end;
    }

    /** Stores one row, from locals within the ranges given. */
    public void put(int row, float[] locals) {
        for (int f = packed.length - 1; f >= 0; f--) {
            int i = packed[f];
            int at = row * stride + word[i];
            int below = words[at] << shift[i];
            long limit = 1L << (bits[i] - 1);
            long field = Math.round((((double) locals[i] - base[i]) / scale[i] - below) / (1L << (32 - bits[i])));
            words[at] |= (int) Math.max(-limit, Math.min(field, limit - 1)) << (32 - bits[i]) >>> shift[i];
        }
    }

    /** The rows for a kernel of so many lanes, once each has been put. */
    public Rows finish(BitSet driven, int width) {
        int[] strips =
                IntStream.range(0, bits.length / width).map(s -> s * width).toArray();
        int[] moving = Arrays.stream(strips).filter(at -> moves(at, width)).toArray();
        int[] still = Arrays.stream(strips)
                .filter(at -> !moves(at, width)
                        && (layout.holdsRotation(at)
                                || !Arrays.equals(base, at, at + width, layout.rest, at, at + width)))
                .toArray();
        int[] heads = new int[2 * moving.length];
        int[] fields = new int[width * moving.length];
        for (int s = 0; s < moving.length; s++) {
            int at = moving[s];
            int[] used =
                    IntStream.range(at, at + width).filter(i -> bits[i] > 0).toArray();
            heads[2 * s] = at;
            heads[2 * s + 1] = word[used[0]];
            for (int i : used) {
                fields[s * width + i - at] =
                        Float.floatToIntBits(scale[i]) | shift[i] << Rows.SHIFT_AT | (word[i] - word[used[0]]);
            }
        }
        return new Rows(
                layout,
                width,
                times,
                words,
                stride,
                heads,
                fields,
                basesOf(moving, width),
                still,
                basesOf(still, width),
                driven);
    }

    private boolean moves(int strip, int width) {
        return Arrays.stream(bits, strip, strip + width).anyMatch(count -> count > 0);
    }

    private float[] basesOf(int[] strips, int width) {
        float[] values = new float[strips.length * width];
        for (int g = 0; g < strips.length; g++) {
            System.arraycopy(base, strips[g], values, g * width, width);
        }
        return values;
    }
}
