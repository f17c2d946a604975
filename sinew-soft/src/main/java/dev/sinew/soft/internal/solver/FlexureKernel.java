package dev.sinew.soft.internal.solver;

/**
 * The passes that a {@link Flexure} takes over the particles that {@linkplain Share#takesPart take part} in it.
 * Implementations do the same operations in the same order, and so give the same bits.
 */
interface FlexureKernel {
    /** Finds the share's {@linkplain Share#loads loads} from the forces that its piece's rigid acceleration leaves. */
    void load(float[] rows, Share share);

    /** Adds the forces that will move the particles by the gains. */
    void flex(float[] rows, Share share, float[] gains);
}
