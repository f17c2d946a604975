package dev.sinew.soft.internal.solver;

import dev.sinew.core.support.KernelChoice;

/**
 * Projects block Neo-Hookean constraints (Ton-That, Kry and Andrews 2022) once.
 *
 * <p>The constraints are {@code r = sqrt(tr(FᵀF))} and {@code det F - γ}, solved together. With
 * {@code g = r∇r}, {@code n} the gradient of the edges' determinant {@code d}, and {@code W} the
 * mobilities, the correction is {@code W(g s + n t)} where
 *
 * <pre>
 * (gWg + shear r²) s +          gWn t = -r²
 *              gWn s + (nWn + bulk) t = target - d
 * </pre>
 *
 * which is the usual system with its first row and unknown scaled by {@code r}, and needs no square
 * root. Implementations do the same operations in the same order, and so give the same bits.
 */
public interface TetKernel {
    /** Keeps the system's determinant positive when rounding cancels it, as in a sliver. */
    float MARGIN = 1.000004f;

    /** Keeps the determinant from zero where a slot is empty or a tet has shrunk to a point. */
    float TINY = 1e-30f;

    /** Unused floats at each end of a scratch, so that it shares no cache line with what other threads read. */
    int PADDING = 32;

    /** The floats of scratch that each thread must bring. */
    int SCRATCH = 32 * Batches.WIDTH + 2 * PADDING;

    /** The fastest kernel for this JVM. */
    TetKernel BEST = KernelChoice.pick(TetKernel.class, "VectorTetKernel", new PlainTetKernel());

    /** Adds the corrections of the batches from {@code from} up to {@code to} to the motions. */
    void solve(Batches batches, int from, int to, Particles particles, float[] scratch);
}
