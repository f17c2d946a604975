package dev.sinew.core.internal.kernel;

/** Scratch for the joints' local matrices on their way to model space. For one thread. */
public final class LocalMatrices {
    /** Floats in one row of a block's matrices: a group for each column. */
    static final int ROW = 4 * Layout.GROUP;

    /** Floats in a block's matrices. */
    static final int BLOCK_ENTRIES = 3 * ROW;

    /** Block by block, then row by row. */
    final float[] groups;

    /** The rows again, with four columns for each lane, and padding for a vector's overreach. */
    final float[] first;

    final float[] second;
    final float[] third;

    /** Room for a skeleton. */
    public LocalMatrices(Layout layout) {
        groups = new float[layout.blocks * BLOCK_ENTRIES];
        first = new float[layout.blocks * ROW + Layout.GROUP];
        second = first.clone();
        third = first.clone();
    }
}
