package dev.sinew.core.mesh;

import dev.sinew.core.internal.Require;
import org.joml.Matrix4f;

/** The joints that move a mesh, each in a slot with its inverse bind matrix. Immutable; mesh parts may share one. */
public final class Skin {
    private final int[] joints;
    private final float[] inverseBinds;

    /**
     * Copies the arrays.
     *
     * @param joints per slot, an index in the skeleton
     * @param inverseBinds per slot, 16 floats, column-major, that take a vertex into the joint's space
     */
    public Skin(int[] joints, float[] inverseBinds) {
        Require.length("the list of inverse bind matrices", inverseBinds.length, 16L * joints.length);
        Require.finite("an inverse bind matrix", inverseBinds);
        this.joints = joints.clone();
        this.inverseBinds = inverseBinds.clone();
    }

    /** The skin of a rigid part, whose vertices are given in one joint's space. */
    public static Skin rigid(int joint) {
        return new Skin(new int[] {joint}, new Matrix4f().get(new float[16]));
    }

    /** The number of slots. */
    public int slotCount() {
        return joints.length;
    }

    /** A slot's joint, as an index in the skeleton. */
    public int joint(int slot) {
        return joints[slot];
    }

    /** Writes a slot's inverse bind matrix, and returns {@code dest}. */
    public Matrix4f inverseBind(int slot, Matrix4f dest) {
        return dest.set(inverseBinds, 16 * slot);
    }
}
