package dev.sinew.core.internal.kernel;

import dev.sinew.core.support.KernelChoice;

/** The hot loops of posing, over arrays laid out as {@link Layout} says. Every implementation gives the same bits.
 * Where a method takes a number of {@code joints}, it may also work on the lanes after them in their last strip. */
public interface PoseKernel {
    /** The plain kernel. */
    PoseKernel PLAIN = new PlainPoseKernel();

    /** The kernel that this JVM runs. */
    PoseKernel CHOSEN = KernelChoice.pick(PoseKernel.class, "VectorPoseKernel", PLAIN);

    /** For {@link #addRotations}: the locals hold a weighted sum already. */
    float AS_THEY_ARE = -1;

    /** Floats worked on at once. */
    int lanes();

    /** Writes a clip's strips before {@code limit}, at a share of the way from one row to the next. */
    void decode(Rows rows, int row, float share, float[] locals, int limit);

    /**
     * Adds {@code weight} times each rotation of the sample, normalised and taken in the same hemisphere, to the locals'.
     *
     * @param length what the locals' rotations are scaled to first, or {@link #AS_THEY_ARE}
     */
    void addRotations(float[] sample, float weight, float length, float[] locals, int joints);

    /** Adds {@code weight * (sample - rest)} to the listed strips that lie before {@code limit}. */
    void addLinear(int[] strips, float[] sample, float[] rest, float weight, float[] locals, int limit);

    /** Moves each lane toward the sample by {@code weight} times its entry in {@code mask}. */
    void override(float[] sample, float[] mask, float weight, float[] locals, int joints);

    /** Does whatever {@link #follow} needs done first. */
    void prepare(float[] locals, LocalMatrices scratch, int joints);

    /** Computes the matrices of a run of lanes from their parents'. */
    void follow(float[] locals, LocalMatrices scratch, int[] parents, int from, int to, float[] matrices);
}
