package dev.sinew.core.internal.kernel;

import dev.sinew.core.support.KernelChoice;

/** The hot loops of posing, over arrays laid out as {@link Layout} says. Every implementation gives the same bits.
 * Where a method takes a number of {@code joints}, it may also work on the lanes after them in their last strip. */
public interface PoseKernel {
    /** The plain kernel. */
    PoseKernel PLAIN = new PlainPoseKernel();

    /** The kernel that this JVM runs. */
    PoseKernel CHOSEN = KernelChoice.pick(PoseKernel.class, "VectorPoseKernel", PLAIN);

    /** Floats worked on at once. */
    int lanes();

    /**
     * Decodes {@link Strips#turning} and mixes {@code weight} times each rotation into the locals.
     *
     * @param start the first word of a row
     * @param share how far to go from that row to the next
     * @param first whether to replace the locals' rotations; if not, each is added in the hemisphere of the sum so far
     * @param wide whether to bring the rotations that move to unit length first: see {@link Rows#wide}
     * @param scratch as long as the locals
     */
    void mixTurning(
            Rows rows,
            int start,
            float share,
            float weight,
            boolean first,
            boolean wide,
            float[] locals,
            int limit,
            float[] scratch);

    /** The same for a table like {@link Strips#held}, from the record that starts at {@code from}. */
    void mixHeld(int[] table, int from, float weight, boolean first, float[] locals, int limit);

    /**
     * Decodes {@link Strips#sliding}, and adds {@code weight} times each number's distance from rest.
     *
     * @param alone whether to write the number itself instead
     */
    void mixSliding(Rows rows, int start, float share, float weight, boolean alone, float[] locals, int limit);

    /** Moves each lane toward the sample by {@code weight} times its entry in {@code mask}. */
    void override(float[] sample, float[] mask, float weight, float[] locals, int joints);

    /** Writes the rotations at unit length. */
    void normalise(float[] locals, float[] dest, int joints);

    /** Does whatever {@link #follow} needs done first. */
    void prepare(float[] locals, LocalMatrices scratch, int joints, int scaledEnd);

    /**
     * Computes the matrices of a run of lanes from their parents'.
     *
     * @param scaledEnd the lane from which on every scale is known to be 1
     */
    void follow(
            float[] locals, LocalMatrices scratch, int[] parents, int from, int to, int scaledEnd, float[] matrices);
}
