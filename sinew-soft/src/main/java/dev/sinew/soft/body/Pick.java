package dev.sinew.soft.body;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.cut.MaterialPoint;
import dev.sinew.soft.internal.cut.Probe;
import dev.sinew.soft.uv.WedgeUvLayout;
import java.util.Optional;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Where a ray meets a body.
 *
 * @param tet the tet of the mesh that was hit
 * @param faceSlot which of its faces, as in {@link WedgeUvLayout}; for a wall that runs through it, the nearest
 * @param point where, in metres
 * @param distance metres from the ray's origin
 */
public record Pick(int tet, int faceSlot, Vector3fc point, float distance) {
    static Optional<Pick> first(Tissue tissue, Vec origin, Vec direction) {
        Probe.Hit hit = tissue.probe.cast(origin, direction);
        if (hit == null) {
            return Optional.empty();
        }
        Vec at = new Vec().set(origin).add(hit.distance(), direction);
        Vector3f point = new Vector3f((float) at.x, (float) at.y, (float) at.z);
        return Optional.of(new Pick(hit.meshTet(), hit.slot(), point, (float) hit.distance()));
    }

    /** Starts to follow the material that was hit. */
    MaterialPoint track(Tissue tissue) {
        return tissue.probe.track(tet, Vec.of(Arguments.finite(point, "point")));
    }
}
