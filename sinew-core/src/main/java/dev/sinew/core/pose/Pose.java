package dev.sinew.core.pose;

import dev.sinew.core.internal.kernel.Layout;
import dev.sinew.core.internal.kernel.SquadKernel;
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

    /** Where its numbers start in {@link #matrices}, which the poses of a squad share. */
    final int member;

    /** Whether it is laid out as {@link SquadKernel} says, and not as {@link Layout} does. */
    final boolean inSquad;

    /** The rest pose. */
    public Pose(Skeleton skeleton) {
        this(skeleton, Layout.of(skeleton).restPose.clone(), 0);
    }

    /** A pose in an array of its own, or a member of the squad whose array it is. */
    Pose(Skeleton skeleton, float[] matrices, int member) {
        this.skeleton = skeleton;
        this.matrices = matrices;
        this.member = member;
        layout = Layout.of(skeleton);
        inSquad = matrices.length > layout.restPose.length;
        morphWeights = Arrays.copyOfRange(layout.rest, layout.morph(0), layout.morph(layout.morphs));
    }

    /** Where a joint's matrix starts. */
    private int start(int joint) {
        return layout.lanes[joint] * (inSquad ? SquadKernel.MATRIX : Layout.MATRIX) + member;
    }

    /** A number of the matrix that starts at {@code at}. Constant strides spare most checks of bounds. */
    private float get(int at, int column, int row) {
        return inSquad
                ? matrices[at + column * SquadKernel.COLUMN + row * SquadKernel.SIZE]
                : matrices[at + 4 * column + row];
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
        int at = start(joint);
        return dest.set(
                get(at, 0, 0),
                get(at, 0, 1),
                get(at, 0, 2),
                0,
                get(at, 1, 0),
                get(at, 1, 1),
                get(at, 1, 2),
                0,
                get(at, 2, 0),
                get(at, 2, 1),
                get(at, 2, 2),
                0,
                get(at, 3, 0),
                get(at, 3, 1),
                get(at, 3, 2),
                1);
    }

    /** Writes a joint's matrix as 16 floats, column-major, from {@code offset} on. */
    public void matrix(int joint, float[] dest, int offset) {
        int at = start(joint);
        for (int column = 0; column < 4; column++) {
            dest[offset + 4 * column] = get(at, column, 0);
            dest[offset + 4 * column + 1] = get(at, column, 1);
            dest[offset + 4 * column + 2] = get(at, column, 2);
            dest[offset + 4 * column + 3] = column == 3 ? 1 : 0;
        }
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
        int at = start(attachment.joint());
        // Not JOML's products, whose rounding depends on its version and options.
        for (int row = 0; row < 3; row++) {
            float a = get(at, 0, row);
            float b = get(at, 1, row);
            float c = get(at, 2, row);
            dest.set(0, row, (a + 2 * (b * (x * y + w * z) + c * (x * z - w * y) - a * (y * y + z * z))) * scale.x());
            dest.set(1, row, (b + 2 * (a * (x * y - w * z) + c * (y * z + w * x) - b * (x * x + z * z))) * scale.y());
            dest.set(2, row, (c + 2 * (a * (x * z + w * y) + b * (y * z - w * x) - c * (x * x + y * y))) * scale.z());
            dest.set(3, row, a * shift.x() + b * shift.y() + c * shift.z() + get(at, 3, row));
        }
        return dest.m03(0).m13(0).m23(0).m33(1).determineProperties();
    }

    /** Writes a joint's origin, and returns {@code dest}. */
    public Vector3f position(int joint, Vector3f dest) {
        int at = start(joint);
        return dest.set(get(at, 3, 0), get(at, 3, 1), get(at, 3, 2));
    }

    /** Takes a point from a joint's space to model space, with the same bits on every machine, and returns {@code dest}. */
    public Vector3f transformPoint(int joint, float x, float y, float z, Vector3f dest) {
        int at = start(joint);
        return dest.set(
                get(at, 0, 0) * x + get(at, 1, 0) * y + get(at, 2, 0) * z + get(at, 3, 0),
                get(at, 0, 1) * x + get(at, 1, 1) * y + get(at, 2, 1) * z + get(at, 3, 1),
                get(at, 0, 2) * x + get(at, 1, 2) * y + get(at, 2, 2) * z + get(at, 3, 2));
    }

    /** A morph weight, by its index in the skeleton. */
    public float morphWeight(int morph) {
        return morphWeights[morph];
    }

    /** A hash of the bits of every matrix and morph weight, for checking that two machines agree. Not cryptographic. */
    public long hash() {
        long hash = 0;
        for (int joint = 0; joint < layout.joints; joint++) {
            for (int i = 0; i < 12; i++) {
                hash = mix(hash, get(start(joint), i / 3, i % 3));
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
