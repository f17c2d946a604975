package dev.sinew.bench.soft;

import dev.sinew.soft.body.RenderSurface;
import org.joml.Intersectiond;
import org.joml.Matrix3d;
import org.joml.Matrix3dc;
import org.joml.Vector3d;
import org.joml.Vector3f;

/** Measures how deep points are in a drawn surface, triangle by triangle and with none of the code for contact. */
final class Depths {
    private static final int SAMPLES_ON_AN_EDGE = 4;

    /** Everything is turned, so that no ray runs along a wall or a floor that the body lies against. */
    private static final Matrix3dc ASKEW = new Matrix3d().rotationXYZ(0.31, 0.17, 0.23);

    private final Vector3d[] corners;
    private final Vector3d direction = new Vector3d(0, 1, 0);

    Depths(RenderSurface surface) {
        corners = new Vector3d[3 * surface.triangleCount()];
        for (int i = 0; i < corners.length; i++) {
            int at = 3 * surface.triangles()[i];
            corners[i] = new Vector3d(surface.positions()[at], surface.positions()[at + 1], surface.positions()[at + 2])
                    .mul(ASKEW);
        }
    }

    /** Metres; 0 outside. */
    double of(Vector3f point) {
        return of(new Vector3d(point).mul(ASKEW));
    }

    double deepestEdgeOf(RenderSurface other) {
        Vector3d[] ends = new Depths(other).corners;
        double deepest = 0;
        for (int i = 0; i < ends.length; i++) {
            Vector3d next = ends[i % 3 == 2 ? i - 2 : i + 1];
            // The triangle on the edge's other side has the other half.
            for (int k = 0; k <= SAMPLES_ON_AN_EDGE / 2; k++) {
                deepest = Math.max(deepest, of(ends[i].lerp(next, (double) k / SAMPLES_ON_AN_EDGE, new Vector3d())));
            }
        }
        return deepest;
    }

    private double of(Vector3d point) {
        if (!isInside(point)) {
            return 0;
        }
        Vector3d foot = new Vector3d();
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < corners.length; i += 3) {
            Intersectiond.findClosestPointOnTriangle(corners[i], corners[i + 1], corners[i + 2], point, foot);
            least = Math.min(least, foot.distance(point));
        }
        return least;
    }

    /** Counts the triangles straight above a point: up for those that face up, and down for the others. */
    private boolean isInside(Vector3d point) {
        int winding = 0;
        for (int i = 0; i < corners.length; i += 3) {
            Vector3d a = corners[i];
            Vector3d b = corners[i + 1];
            Vector3d c = corners[i + 2];
            boolean aside = (a.x > point.x) == (b.x > point.x) && (a.x > point.x) == (c.x > point.x);
            if (!aside && Intersectiond.intersectRayTriangle(point, direction, a, b, c, 1e-24) > 0) {
                winding += (b.z - a.z) * (c.x - a.x) > (b.x - a.x) * (c.z - a.z) ? 1 : -1;
            }
        }
        return winding > 0;
    }
}
