package dev.sinew.core.internal.kernel;

/** Reads {@link Rows}. These are not its methods because the public clip would inherit them. */
public final class Sampling {
    private Sampling() {}

    /** The layout that the rows were baked for. */
    public static Layout layout(Rows rows) {
        return rows.layout;
    }

    /** The bytes that the rows take on the heap. */
    public static long bytes(Rows rows) {
        return rows.heapBytes();
    }

    /**
     * Writes a clip's strips that lie before {@code limit} at a time, which is clamped. They include every rotation,
     * close to unit length. Strips that the clip leaves at rest are not written.
     */
    public static void sample(PoseKernel kernel, Rows rows, float seconds, float[] locals, int limit) {
        float time = clamped(rows, seconds);
        int row = rows.rowAt(time);
        kernel.decode(rows, row, share(rows, row, time), locals, limit);
    }

    private static float clamped(Rows rows, float seconds) {
        float end = rows.times[rows.times.length - 1];
        return seconds > 0 ? (seconds < end ? seconds : end) : 0;
    }

    private static float share(Rows rows, int row, float time) {
        float from = rows.times[row];
        float span = rows.times[row + 1] - from;
        return span > 0 ? (time - from) / span : 1;
    }

    /** Adds {@code weight} times a sample's distance from rest, for translations, scales and morph weights. */
    public static void addLinear(
            PoseKernel kernel, Rows rows, float[] sample, float weight, float[] locals, int limit) {
        kernel.addLinear(rows.linear, sample, rows.layout.rest, weight, locals, limit);
    }

    /** Where in locals the last translation, scale or morph weight that a clip moves from rest ends. */
    public static int linearEnd(Rows rows) {
        return rows.linear.length == 0 ? 0 : rows.linear[rows.linear.length - 1] + rows.width;
    }

    /** Sets the numbers that a clip has channels for. A global loop has few, so they are decoded one at a time. */
    public static void replaceChannels(Rows rows, float seconds, float[] locals, int limit) {
        float time = clamped(rows, seconds);
        int row = rows.rowAt(time);
        float share = share(rows, row, time);
        int[] moving = rows.moving;
        int s = 0;
        for (int at = rows.driven.nextSetBit(0); at >= 0 && at < limit; at = rows.driven.nextSetBit(at + 1)) {
            while (2 * s < moving.length && moving[2 * s] + rows.width <= at) {
                s++;
            }
            if (2 * s < moving.length && moving[2 * s] <= at) {
                int i = s * rows.width + at - moving[2 * s];
                int word = row * rows.stride + moving[2 * s + 1] + (rows.fields[i] & Rows.WORD_MASK);
                locals[at] =
                        PlainPoseKernel.between(rows.words[word], rows.words[word + rows.stride], share, rows.fields[i])
                                + rows.bases[i];
            } else {
                locals[at] = rows.constant(at);
            }
        }
    }
}
