package dev.sinew.core.internal.kernel;

/** Reads {@link Rows}. These are not its methods because the public clip would inherit them. */
public final class Sampling {
    /** Room for the work on one skeleton's clips. For one thread. */
    public static final class Scratch {
        private final float[] decoded;
        private final int[] field = new int[3];

        public Scratch(Layout layout) {
            decoded = new float[layout.rest.length];
        }
    }

    private Sampling() {}

    /** The layout that the rows were baked for. */
    public static Layout layout(Rows rows) {
        return rows.layout;
    }

    /** The bytes that the rows take on the heap. */
    public static long bytes(Rows rows) {
        return rows.heapBytes();
    }

    /** A time brought onto the clip's timeline. */
    public static float clamped(Rows rows, float seconds) {
        float end = rows.times[rows.times.length - 1];
        return seconds > 0 ? (seconds < end ? seconds : end) : 0;
    }

    /** The row that starts the span holding a {@link #clamped} time. */
    public static int row(Rows rows, float time) {
        return rows.rowAt(time);
    }

    /** How far such a time is from its row to the next. */
    public static float share(Rows rows, int row, float time) {
        float from = rows.times[row];
        float span = rows.times[row + 1] - from;
        return span > 0 ? (time - from) / span : 1;
    }

    /** Writes a clip's pose at a time over locals that were at rest, or hold another of its poses. */
    public static void sample(PoseKernel kernel, Rows rows, float seconds, float[] locals, Scratch scratch) {
        float time = clamped(rows, seconds);
        int row = rows.rowAt(time);
        mix(kernel, rows, row, share(rows, row, time), 1, true, locals, locals.length, scratch);
    }

    /**
     * Mixes a clip into the numbers of a blend that lie before {@code limit}. Rotations are added in the hemisphere of the
     * sum so far, and other numbers by their distance from rest. The first clip at a weight of 1 gives its own pose, with
     * rotations close to unit length.
     *
     * @param first whether this starts the blend, in locals whose translations, scales and morph weights are at rest
     */
    public static void mix(
            PoseKernel kernel,
            Rows rows,
            int row,
            float share,
            float weight,
            boolean first,
            float[] locals,
            int limit,
            Scratch scratch) {
        Strips strips = rows.strips;
        int start = row * rows.stride;
        boolean alone = first && weight == 1;
        // First, so that these narrow stores have left the processor's queue before a vector loads them.
        mixSingles(rows, start, share, weight, alone, locals, limit);
        if (strips.sliding[0] < limit) {
            kernel.mixSliding(rows, start, share, weight, alone, locals, limit);
        }
        if (strips.turning[0] < limit) {
            boolean wide = !alone && rows.wide.get(row);
            kernel.mixTurning(rows, start, share, weight, first, wide, locals, limit, scratch.decoded);
        }
        if (strips.held[0] < limit) {
            kernel.mixHeld(strips.held, 0, weight, first, locals, limit);
        }
        if (strips.resting[strips.restingFrom] < limit) {
            kernel.mixHeld(strips.resting, strips.restingFrom, weight, first, locals, limit);
        }
    }

    private static void mixSingles(
            Rows rows, int start, float share, float weight, boolean alone, float[] locals, int limit) {
        int[] table = rows.strips.singles;
        int[] words = rows.words;
        float[] rest = rows.layout.rest;
        for (int r = 0; table[r] < limit; r += rows.strips.singleLength) {
            int at = table[r];
            int word = start + table[r + 1];
            float value = Fields.between(words[word], words[word + rows.stride], share, table[r + 2])
                    + Float.intBitsToFloat(table[r + 3]);
            locals[at] = alone ? value : locals[at] + (value - rest[at]) * weight;
        }
    }

    /** The table with which a kernel mixes in the rest pose: see {@link PoseKernel#mixHeld}. */
    public static int[] atRest(Layout layout, PoseKernel kernel) {
        return layout.shared.resting(layout, kernel.lanes());
    }

    /** Where in locals the last translation, scale or morph weight that a clip moves from rest ends. */
    public static int linearEnd(Rows rows) {
        return rows.strips.linearEnd;
    }

    /** Past the last lane whose scale a clip moves from rest. */
    public static int scaledEnd(Rows rows) {
        return rows.strips.scaledEnd;
    }

    /** Sets the numbers that a clip has channels for. A global loop has few, so they are decoded one at a time. */
    public static void replaceChannels(Rows rows, int row, float share, float[] locals, int limit, Scratch scratch) {
        int[] field = scratch.field;
        for (int at = rows.driven.nextSetBit(0); at >= 0 && at < limit; at = rows.driven.nextSetBit(at + 1)) {
            rows.strips.lookUp(at, field);
            int word = row * rows.stride + field[0];
            locals[at] = Fields.between(rows.words[word], rows.words[word + rows.stride], share, field[1])
                    + Float.intBitsToFloat(field[2]);
        }
    }
}
