package dev.sinew.core.internal.kernel;

/** The hot loop of skinning. Every implementation gives the same bits. */
public interface SkinKernel {
    /** The plain kernel. */
    SkinKernel PLAIN = new PlainSkinKernel();

    /** The kernel that this JVM runs. */
    SkinKernel CHOSEN = KernelChoice.pick(SkinKernel.class, "VectorSkinKernel", PLAIN);

    /** Writes x, y and z for each of the first {@code count} vertices to both outputs. */
    void skin(SkinnedVertices vertices, int count, float[] positions, float[] normals);
}
