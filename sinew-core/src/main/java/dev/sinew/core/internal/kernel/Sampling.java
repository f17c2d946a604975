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
        float end = rows.times[rows.times.length - 1];
        float time = seconds > 0 ? (seconds < end ? seconds : end) : 0;
        int row = rows.rowAt(time);
        float from = rows.times[row];
        float span = rows.times[row + 1] - from;
        kernel.decode(rows, row, span > 0 ? (time - from) / span : 1, locals, limit);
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

    /** Sets the numbers that a clip has channels for, with {@code sample} as scratch. */
    public static void replaceChannels(
            PoseKernel kernel, Rows rows, float seconds, float[] sample, float[] locals, int limit) {
        for (int at = rows.driven.nextSetBit(0); at >= 0; at = rows.driven.nextSetBit(at + 1)) {
            sample[at] = rows.layout.rest[at];
        }
        sample(kernel, rows, seconds, sample, limit);
        for (int at = rows.driven.nextSetBit(0); at >= 0; at = rows.driven.nextSetBit(at + 1)) {
            locals[at] = sample[at];
        }
    }
}
