package dev.sinew.jme;

import com.jme3.math.Transform;
import org.joml.Matrix3f;
import org.joml.Matrix4fc;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Writes JOML's values to jMonkeyEngine's transforms. An instance is scratch space for one thread. */
final class Transforms {
    private final Vector3f translation = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();
    private final Vector3f scale = new Vector3f();
    private final Matrix3f axes = new Matrix3f();

    static void copy(dev.sinew.core.skeleton.Transform source, Transform dest) {
        set(source.translation(), source.rotation(), source.scale(), dest);
    }

    static void set(Vector3fc translation, Quaternionfc rotation, Vector3fc scale, Transform dest) {
        dest.getTranslation().set(translation.x(), translation.y(), translation.z());
        dest.getRotation().set(rotation.x(), rotation.y(), rotation.z(), rotation.w());
        dest.getScale().set(scale.x(), scale.y(), scale.z());
    }

    /** Drops any shear. A matrix that flattens an axis, as clips do to hide a part, gets no rotation. */
    void decompose(Matrix4fc matrix, Transform dest) {
        matrix.getScale(scale);
        if (matrix.determinant3x3() < 0) {
            scale.x = -scale.x;
        }
        matrix.get3x3(axes).scale(1 / scale.x, 1 / scale.y, 1 / scale.z);
        if (!rotation.setFromNormalized(axes).normalize().isFinite()) {
            rotation.identity();
        }
        set(matrix.getTranslation(translation), rotation, scale, dest);
    }
}
