package dev.sinew.soft.body;

import dev.sinew.soft.internal.geometry.SurfaceTree;
import dev.sinew.soft.internal.geometry.Triangle;
import dev.sinew.soft.mesh.TriangleSurface;
import java.util.Arrays;
import org.joml.Vector3d;
import org.joml.Vector3fc;

/** Measures how deep points are in a body's drawn surface, by winding numbers and not by the code for contact. */
final class Overlap {
    private final TriangleSurface surface;
    private final SurfaceTree tree;

    Overlap(SoftBody body) {
        RenderSurface drawn = body.surface();
        surface = new TriangleSurface(
                Arrays.copyOf(drawn.positions(), 3 * drawn.vertexCount()),
                Arrays.copyOf(drawn.triangles(), 3 * drawn.triangleCount()),
                new float[0]);
        tree = new SurfaceTree(surface);
    }

    static double between(SoftBody a, SoftBody b) {
        Overlap first = new Overlap(a);
        Overlap second = new Overlap(b);
        return Math.max(first.deepestEdgeOf(second), second.deepestEdgeOf(first));
    }

    /** Metres; 0 outside. */
    double depth(Vector3fc point) {
        return depth(new Vector3d(point));
    }

    private double depth(Vector3d point) {
        return tree.winding(point) < 0.5
                ? 0
                : Math.sqrt(new Triangle(surface)
                        .at(tree.nearest(point, 1, any -> true))
                        .distanceSquared(point));
    }

    private double deepestEdgeOf(Overlap other) {
        Triangle triangle = new Triangle(other.surface);
        double deepest = 0;
        for (int corner = 0; corner < 3 * other.surface.triangleCount(); corner++) {
            triangle.at(corner / 3);
            for (double share = 0; share < 1; share += 0.125) {
                Vector3d point =
                        triangle.corner(corner % 3).lerp(triangle.corner((corner + 1) % 3), share, new Vector3d());
                deepest = Math.max(deepest, depth(point));
            }
        }
        return deepest;
    }
}
