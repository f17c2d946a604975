package dev.sinew.gltf.internal;

import org.joml.Matrix4fc;

/** Matrices as 16 floats, column-major. JOML's own array methods load {@code sun.misc.Unsafe}, of which JDK 25 warns. */
public final class Matrices {
    private Matrices() {}

    /** Some identity matrices, end to end. */
    public static float[] identities(int count) {
        float[] matrices = new float[16 * count];
        for (int i = 0; i < matrices.length; i++) {
            matrices[i] = i % 16 % 5 == 0 ? 1 : 0;
        }
        return matrices;
    }

    /** A matrix with its last row made exactly 0, 0, 0, 1. */
    public static float[] affine(Matrix4fc m) {
        return new float[] {
            m.m00(), m.m01(), m.m02(), 0, m.m10(), m.m11(), m.m12(), 0, m.m20(), m.m21(), m.m22(), 0, m.m30(), m.m31(),
            m.m32(), 1
        };
    }
}
