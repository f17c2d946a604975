package dev.sinew.core.pose;

import static dev.sinew.core.internal.kernel.Layout.MATRIX;

import dev.sinew.core.internal.kernel.Layout;
import dev.sinew.core.skeleton.Attachment;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import java.util.Arrays;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Every joint's model-space matrix, and the morph weights. A {@link Poser} fills it; the caller owns it. Any number of
 * threads may read it while none fills it. Reading makes no garbage.
 */
public final class Pose {
    final Layout layout;
    final float[] matrices;
    final float[] morphWeights;
    private final Skeleton skeleton;

    /** The rest pose. */
    public Pose(Skeleton skeleton) {
        this.skeleton = skeleton;
        layout = Layout.of(skeleton);
        matrices = layout.restPose.clone();
        morphWeights = Arrays.copyOfRange(layout.rest, layout.morph(0), layout.morph(layout.morphs));
    }

    /** Every joint's model-space matrix at rest, in a new array. */
    public static Matrix4f[] restMatrices(Skeleton skeleton) {
        Pose rest = new Pose(skeleton);
        Matrix4f[] matrices = new Matrix4f[skeleton.jointCount()];
        Arrays.setAll(matrices, joint -> rest.matrix(joint, new Matrix4f()));
        return matrices;
    }

    /** The skeleton that it is a pose of. */
    public Skeleton skeleton() {
        return skeleton;
    }

    /** Writes a joint's matrix, and returns {@code dest}. */
    public Matrix4f matrix(int joint, Matrix4f dest) {
        float[] m = matrices;
        int at = layout.lanes[joint] * MATRIX;
        return dest.set(
                m[at],
                m[at + 1],
                m[at + 2],
                0,
                m[at + 4],
                m[at + 5],
                m[at + 6],
                0,
                m[at + 8],
                m[at + 9],
                m[at + 10],
                0,
                m[at + 12],
                m[at + 13],
                m[at + 14],
                1);
    }

    /** Writes a joint's matrix as 16 floats, column-major, from {@code offset} on. */
    public void matrix(int joint, float[] dest, int offset) {
        System.arraycopy(matrices, layout.lanes[joint] * MATRIX, dest, offset, MATRIX);
        dest[offset + 3] = 0;
        dest[offset + 7] = 0;
        dest[offset + 11] = 0;
        dest[offset + 15] = 1;
    }

    /** Writes an attachment point's matrix, and returns {@code dest}. */
    public Matrix4f matrix(Attachment attachment, Matrix4f dest) {
        Transform offset = attachment.offset();
        float x = offset.rotation().x();
        float y = offset.rotation().y();
        float z = offset.rotation().z();
        float w = offset.rotation().w();
        Vector3fc scale = offset.scale();
        Vector3fc shift = offset.translation();
        int at = layout.lanes[attachment.joint()] * MATRIX;
        // Not JOML's products, whose rounding depends on its version and options.
        for (int row = 0; row < 3; row++) {
            float a = matrices[at + row];
            float b = matrices[at + 4 + row];
            float c = matrices[at + 8 + row];
            dest.set(0, row, (a + 2 * (b * (x * y + w * z) + c * (x * z - w * y) - a * (y * y + z * z))) * scale.x());
            dest.set(1, row, (b + 2 * (a * (x * y - w * z) + c * (y * z + w * x) - b * (x * x + z * z))) * scale.y());
            dest.set(2, row, (c + 2 * (a * (x * z + w * y) + b * (y * z - w * x) - c * (x * x + y * y))) * scale.z());
            dest.set(3, row, a * shift.x() + b * shift.y() + c * shift.z() + matrices[at + 12 + row]);
        }
        return dest.m03(0).m13(0).m23(0).m33(1).determineProperties();
    }

    /** Writes a joint's origin, and returns {@code dest}. */
    public Vector3f position(int joint, Vector3f dest) {
        int at = layout.lanes[joint] * MATRIX;
        return dest.set(matrices[at + 12], matrices[at + 13], matrices[at + 14]);
    }

    /** Takes a point from a joint's space to model space, with the same bits on every machine, and returns {@code dest}. */
    public Vector3f transformPoint(int joint, float x, float y, float z, Vector3f dest) {
        float[] m = matrices;
        int at = layout.lanes[joint] * MATRIX;
        return dest.set(
                m[at] * x + m[at + 4] * y + m[at + 8] * z + m[at + 12],
                m[at + 1] * x + m[at + 5] * y + m[at + 9] * z + m[at + 13],
                m[at + 2] * x + m[at + 6] * y + m[at + 10] * z + m[at + 14]);
    }

    /** A morph weight, by its index in the skeleton. */
    public float morphWeight(int morph) {
        return morphWeights[morph];
    }

    /** A hash of the bits of every matrix and morph weight, for checking that two machines agree. Not cryptographic. */
    public long hash() {
        long hash = 0;
        for (int lane : layout.lanes) {
            for (int i = 0; i < MATRIX; i++) {
                hash = i % 4 == 3 ? hash : mix(hash, matrices[lane * MATRIX + i]);
            }
        }
        for (float weight : morphWeights) {
            hash = mix(hash, weight);
        }
        return hash;
    }

    private static long mix(long hash, float value) {
        return Long.rotateLeft((hash + Float.floatToIntBits(value)) * 0x9E3779B97F4A7C15L, 29);
    }
}
