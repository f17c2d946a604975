package dev.sinew.core.internal.kernel;

import dev.sinew.core.support.KernelChoice;
import org.jspecify.annotations.Nullable;

/**
 * Takes a <i>squad</i> of characters to model space together, one in each lane of a vector, with {@link Hierarchy}'s bits.
 * Alone, a character uses three lanes, and each of its joints waits for its parent.
 *
 * <p>A squad's matrices share one array. For each lane of the {@link Layout}, and then the identity, it has twelve
 * numbers, column-major, and each number is there for every member in turn.
 */
public interface SquadKernel {
    /** Characters in a squad. With more, reading one of them would overflow the nearest cache. */
    int SIZE = 8;

    /** From a number of a matrix to the one on its right. */
    int COLUMN = 3 * SIZE;

    /** From one lane's matrix to the next's. */
    int MATRIX = 4 * COLUMN;

    /** Floats of scratch. */
    int SCRATCH = SIZE * MATRIX;

    /** The kernel that poses squads of this skeleton, or null for narrow kernels, and where a joint ignores its parent. */
    static @Nullable SquadKernel of(Layout layout) {
        boolean follows = true;
        for (byte ignored : layout.ignored) {
            follows &= ignored == 0;
        }
        return follows && PoseKernel.CHOSEN.lanes() >= SIZE
                ? KernelChoice.loadVector(SquadKernel.class, "VectorSquadKernel")
                : null;
    }

    /** A squad's matrices at rest. */
    static float[] atRest(Layout layout) {
        float[] matrices = new float[(layout.joints + 1) * MATRIX];
        for (int member = 0; member < SIZE; member++) {
            put(layout.restPose, layout.joints + 1, matrices, member);
        }
        return matrices;
    }

    /** Copies so many lanes from one character's own matrices to its place in a squad's. */
    static void put(float[] own, int lanes, float[] matrices, int member) {
        for (int column = 0; column < 4 * lanes; column++) {
            for (int row = 0; row < 3; row++) {
                matrices[column * COLUMN + row * SIZE + member] = own[4 * column + row];
            }
        }
    }

    /**
     * Computes the matrices of the lanes before {@code end}.
     *
     * @param locals by member
     * @param movedEnd the lane from which on every member's translations are at rest
     * @param scaledEnd the lane from which on their scales are 1
     */
    void walk(Layout layout, float[][] locals, int end, int movedEnd, int scaledEnd, float[] scratch, float[] matrices);
}
