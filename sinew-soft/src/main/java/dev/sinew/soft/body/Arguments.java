package dev.sinew.soft.body;

import org.joml.Vector3d;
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

    static Vector3d unit(Vector3fc direction, String name) {
        Vector3d unit = new Vector3d(finite(direction, name));
        if (unit.lengthSquared() == 0) {
            throw new IllegalArgumentException(name + " has no length");
        }
        return unit.normalize();
    }

    static float notNegative(float value, String name) {
        if (!(value >= 0) || Float.isInfinite(value)) {
            throw new IllegalArgumentException(name + " must be finite and 0 or more, not " + value);
        }
        return value;
    }
}
