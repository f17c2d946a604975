package dev.sinew.core.skeleton;

import dev.sinew.core.support.Quaternions;
import dev.sinew.core.support.Require;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A scale, then a rotation, then a translation. Immutable: the parts are copied, and the rotation is normalised.
 *
 * @param translation in the model's units
 */
public record Transform(Vector3fc translation, Quaternionfc rotation, Vector3fc scale) {
    /** Changes nothing. */
    public static final Transform IDENTITY = translation(0, 0, 0);

    /** Refuses non-finite numbers. A rotation of all zeros, which some exporters write, is read as none. */
    public Transform {
        Require.finite("a translation", translation.x(), translation.y(), translation.z());
        Require.finite("a scale", scale.x(), scale.y(), scale.z());
        float[] q = {rotation.x(), rotation.y(), rotation.z(), rotation.w()};
        Require.finite("a rotation", q);
        Quaternions.normalise(q, 0);
        translation = new Vector3f(translation);
        rotation = new Quaternionf(q[0], q[1], q[2], q[3]);
        scale = new Vector3f(scale);
    }

    /** A translation alone. */
    public static Transform translation(float x, float y, float z) {
        return new Transform(new Vector3f(x, y, z), new Quaternionf(), new Vector3f(1, 1, 1));
    }

    /** Writes the transform as a matrix, and returns {@code dest}. */
    public Matrix4f matrix(Matrix4f dest) {
        return dest.translationRotateScale(translation, rotation, scale);
    }
}
