package dev.sinew.soft.body;

import dev.sinew.soft.uv.WedgeUvLayout;
import java.util.Optional;
import org.joml.Intersectiond;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Where a ray meets a body.
 *
 * @param tet the tet that was hit
 * @param faceSlot which of its faces, as in {@link WedgeUvLayout}
 * @param point where, in metres
 * @param distance metres from the ray's origin
 */
public record Pick(int tet, int faceSlot, Vector3fc point, float distance) {
    static Optional<Pick> first(Tissue tissue, Vector3d origin, Vector3d direction) {
        Topology topology = tissue.topology;
        Vector3d a = new Vector3d();
        Vector3d b = new Vector3d();
        Vector3d c = new Vector3d();
        double nearest = Double.POSITIVE_INFINITY;
        int hit = -1;
        for (int i = 0; i < topology.openedFaces().size(); i++) {
            int face = topology.openedFaces().get(i);
            if (topology.exists(face >> 2)) {
                tissue.position(topology.faceParticle(face, 0), a);
                tissue.position(topology.faceParticle(face, 1), b);
                tissue.position(topology.faceParticle(face, 2), c);
                double distance = Intersectiond.intersectRayTriangle(origin, direction, a, b, c, 1e-24);
                if (distance >= 0 && distance < nearest) {
                    nearest = distance;
                    hit = face;
                }
            }
        }
        if (hit < 0) {
            return Optional.empty();
        }
        Vector3f point = new Vector3f().set(origin.fma(nearest, direction, a));
        return Optional.of(new Pick(hit >> 2, hit & 3, point, (float) nearest));
    }
}
