package dev.sinew.soft.body;

import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;

/** Checks at the API's edge: one NaN let in would spread to every particle within a step. */
final class Arguments {
    private Arguments() {}

    static Vector3fc finite(Vector3fc vector, String name) {
        if (!vector.isFinite()) {
            throw new IllegalArgumentException(
                    "%s is not finite: %s, %s, %s".formatted(name, vector.x(), vector.y(), vector.z()));
        }
        return vector;
    }

    static Vec unit(Vector3fc direction, String name) {
        Vec unit = Vec.of(finite(direction, name));
        if (unit.length() == 0) {
            throw new IllegalArgumentException(name + " has no length");
        }
        return unit.normalise();
    }

    /** Stores a rotation, scaled to unit length. */
    static Quat rotation(Quaternionfc rotation, Quat dest) {
        boolean zero = rotation.x() == 0 && rotation.y() == 0 && rotation.z() == 0 && rotation.w() == 0;
        if (zero || !rotation.isFinite()) {
            throw new IllegalArgumentException("The rotation is zero or not finite");
        }
        return dest.set(rotation.x(), rotation.y(), rotation.z(), rotation.w()).normalise();
    }

    static float notNegative(float value, String name) {
        if (!(value >= 0) || Float.isInfinite(value)) {
            throw new IllegalArgumentException(name + " must be finite and 0 or more, not " + value);
        }
        return value;
    }
}
