package dev.sinew.core.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.pose.Pose;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Assertions on positions. */
public final class Points {
    private Points() {}

    public static void assertNear(Vector3fc got, double x, double y, double z) {
        assertThat(new Vector3d(got).distance(x, y, z))
                .as("(%s, %s, %s) from (%s, %s, %s)", got.x(), got.y(), got.z(), x, y, z)
                .isLessThan(2e-4);
    }

    public static void assertAt(Pose pose, int joint, double x, double y, double z) {
        assertNear(pose.position(joint, new Vector3f()), x, y, z);
    }
}
