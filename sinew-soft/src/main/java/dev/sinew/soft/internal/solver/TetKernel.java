package dev.sinew.soft.internal.solver;

/**
 * Finds the forces of Neo-Hookean tets (Smith, de Goes and Kim 2018), whose energy for each unit of volume is
 *
 * <pre>
 * μ/2 (I - 3) - μ (J - 1) + (λ + μ)/2 (J - 1)²
 * </pre>
 *
 * with {@code I} the sum of the squared stretches and {@code J} the volume over the volume at rest. It is defined for
 * flat and inverted tets too.
 *
 * <p>A strained tet is stiffer than one at rest. With {@code d = I - 3 + 2 max(0, 1 - J)} it is so by a share of at
 * most about {@code d (LINEAR + SQUARED d)}, which the kernel can sum beside the forces. Implementations do the same
 * operations in the same order, and so give the same bits.
 */
interface TetKernel {
    float LINEAR = 3.5f;
    float SQUARED = 1;

    /**
     * Past this stiffening, at nearly four times its length, a tet's pressure is scaled down instead. Its shear is linear
     * springs, which then pull it back promptly from any shape.
     */
    float MOST_STIFFENING = 200;

    /** Unused floats at each end of a scratch, so that it shares no cache line with what other threads use. */
    int PADDING = 32;

    /** The floats of scratch that a block of so many steps needs. */
    static int scratchFor(int steps) {
        return (steps + 3) * Block.STEP + 2 * PADDING;
    }

    /**
     * Adds the forces of a block's tets to their particles' {@link Quads}. With {@code gauge} it adds their stiffening too;
     * without, it may add anything in its place.
     */
    void addForces(Block block, float[] arms, float[] forces, boolean gauge, float[] scratch);
}
