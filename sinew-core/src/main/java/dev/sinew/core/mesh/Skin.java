package dev.sinew.core.mesh;

import dev.sinew.core.support.Require;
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
        return new Skin(new int[] {joint}, new float[] {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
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
        float[] m = inverseBinds;
        int at = 16 * slot;
        // JOML's own array methods go through sun.misc.Unsafe, of which newer JDKs warn.
        return dest.set(
                m[at],
                m[at + 1],
                m[at + 2],
                m[at + 3],
                m[at + 4],
                m[at + 5],
                m[at + 6],
                m[at + 7],
                m[at + 8],
                m[at + 9],
                m[at + 10],
                m[at + 11],
                m[at + 12],
                m[at + 13],
                m[at + 14],
                m[at + 15]);
    }

    /** Writes a slot's inverse bind matrix as 16 floats, column-major, from {@code offset} on. */
    public void inverseBind(int slot, float[] dest, int offset) {
        System.arraycopy(inverseBinds, 16 * slot, dest, offset, 16);
    }
}
