package dev.sinew.core.internal.kernel;

import dev.sinew.core.support.KernelChoice;

/** The hot loop of skinning. Every implementation gives the same bits. */
public interface SkinKernel {
    /** The plain kernel. */
    SkinKernel PLAIN = new PlainSkinKernel();

    /** The kernel that this JVM runs. */
    SkinKernel CHOSEN = KernelChoice.pick(SkinKernel.class, "VectorSkinKernel", PLAIN);

    /** Writes x, y and z for each vertex to both outputs. Where the two are one array, the positions remain. */
    void skin(SkinnedVertices vertices, float[] positions, float[] normals);
}
