package dev.sinew.soft.internal.geometry;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.mesh.TriangleSurface;
import java.util.List;

/** A triangle in space, whose parts are {@link Polygon}s. */
public record Facet(Vec a, Vec b, Vec c) {
    public static Facet of(TriangleSurface surface, int triangle) {
        return new Facet(corner(surface, triangle, 0), corner(surface, triangle, 1), corner(surface, triangle, 2));
    }

    private static Vec corner(TriangleSurface surface, int triangle, int corner) {
        return new Vec(
                surface.coordinate(triangle, corner, 0),
                surface.coordinate(triangle, corner, 1),
                surface.coordinate(triangle, corner, 2));
    }

    /** The place at three barycentric weights. */
    public Vec at(Vec weights) {
        return a.times(weights.x).add(weights.y, b).add(weights.z, c);
    }

    /** The unit normal, or zero if there is no area. */
    public Vec normal() {
        return b.minus(a).cross(c.minus(a)).normalise();
    }

    /** The heights of the corners above the plane through a point, in units of the gradient's inverse. */
    public Vec heights(Vec point, Vec gradient) {
        double level = point.dot(gradient);
        return new Vec(a.dot(gradient) - level, b.dot(gradient) - level, c.dot(gradient) - level);
    }

    /**
     * Divides parts of this triangle along the plane of another.
     *
     * @param endless whether to divide also those that only the plane crosses, beyond the other's edges
     * @param unit about the size of a tet
     */
    public void split(List<Polygon> parts, Facet other, boolean endless, double unit) {
        Vec normal = other.normal().scale(1 / unit);
        Vec plane = heights(other.a, normal);
        for (int i = parts.size() - 1; i >= 0; i--) {
            Polygon part = parts.get(i);
            if (part.straddles(plane)
                    && (endless || part.within(fence(other, normal)).straddles(plane))) {
                parts.set(i, part.above(plane));
                parts.add(part.below(plane));
            }
        }
    }

    /** The planes that stand on the edges of another triangle, and face inward. */
    private Vec[] fence(Facet other, Vec normal) {
        return new Vec[] {
            heights(other.a, normal.copy().cross(other.b.minus(other.a).normalise())),
            heights(other.b, normal.copy().cross(other.c.minus(other.b).normalise())),
            heights(other.c, normal.copy().cross(other.a.minus(other.c).normalise()))
        };
    }
}
