package dev.sinew.viewer.internal.soft;

import dev.sinew.soft.body.Anchor;
import dev.sinew.soft.body.Pick;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.body.SoftWorld;
import java.util.Comparator;
import java.util.Optional;
import org.joml.Vector3fc;

/** Where a ray meets one of a world's bodies. */
record Hit(SoftBody body, Pick pick) {
    static Optional<Hit> nearest(SoftWorld world, Vector3fc eye, Vector3fc direction) {
        return world.bodies().stream()
                .flatMap(body -> body.pick(eye, direction).map(pick -> new Hit(body, pick)).stream())
                .min(Comparator.comparingDouble(hit -> hit.pick.distance()));
    }

    Anchor anchor() {
        return body.anchor(pick);
    }
}
