package dev.sinew.soft.body;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3fc;

/**
 * A surface to {@linkplain SoftBody#cut cut} along. It parts two tets when it passes between their
 * centres. Immutable; lengths are metres.
 */
public final class Cut {
    /** A part of a plane. */
    private record Sheet(Vector3d point, Vector3d normal, Predicate<Vector3d> covers) {}

    private final List<Sheet> sheets;

    private Cut(List<Sheet> sheets) {
        this.sheets = sheets;
    }

    /** A whole plane. */
    public static Cut plane(Vector3fc point, Vector3fc normal) {
        Vector3d at = new Vector3d(Arguments.finite(point, "point"));
        return new Cut(List.of(new Sheet(at, Arguments.unit(normal, "normal"), crossing -> true)));
    }

    /** A disc, as of a circular saw. */
    public static Cut disc(Vector3fc centre, Vector3fc normal, float radius) {
        Vector3d at = new Vector3d(Arguments.finite(centre, "centre"));
        Arguments.notNegative(radius, "radius");
        Predicate<Vector3d> covers = crossing -> crossing.distance(at) <= radius;
        return new Cut(List.of(new Sheet(at, Arguments.unit(normal, "normal"), covers)));
    }

    /**
     * The area that a straight blade sweeps as its heel and tip move from one place to another. For a
     * stroke drawn on a screen, both heels are the eye and the tips lie beyond the body.
     */
    public static Cut blade(Vector3fc heelFrom, Vector3fc tipFrom, Vector3fc heelTo, Vector3fc tipTo) {
        Vector3d a = new Vector3d(Arguments.finite(heelFrom, "heelFrom"));
        Vector3d b = new Vector3d(Arguments.finite(tipFrom, "tipFrom"));
        Vector3d c = new Vector3d(Arguments.finite(tipTo, "tipTo"));
        Vector3d d = new Vector3d(Arguments.finite(heelTo, "heelTo"));
        List<Sheet> sheets = new ArrayList<>();
        addTriangle(a, b, c, sheets);
        addTriangle(a, c, d, sheets);
        return new Cut(List.copyOf(sheets));
    }

    void sever(Tissue tissue) {
        Topology topology = tissue.topology;
        float[] height = new float[tissue.particles.count()];
        float[] side = new float[topology.tetCount()];
        Vector3d a = new Vector3d();
        Vector3d b = new Vector3d();
        for (Sheet sheet : sheets) {
            for (int particle = 0; particle < height.length; particle++) {
                height[particle] =
                        (float) tissue.position(particle, a).sub(sheet.point).dot(sheet.normal);
            }
            for (int corner = 0; corner < 4 * side.length; corner += 4) {
                side[corner >> 2] = height[topology.particleAt(corner)]
                        + height[topology.particleAt(corner + 1)]
                        + height[topology.particleAt(corner + 2)]
                        + height[topology.particleAt(corner + 3)];
            }
            for (int face = 0; face < 4 * side.length; face++) {
                int other = topology.joinedTo(face);
                float here = side[face >> 2];
                if (here > 0 && other >= 0 && side[other >> 2] <= 0) {
                    double share = here / ((double) here - side[other >> 2]);
                    tissue.centroid(face >> 2, a).lerp(tissue.centroid(other >> 2, b), share);
                    if (sheet.covers.test(a)) {
                        topology.sever(face);
                    }
                }
            }
        }
    }

    private static void addTriangle(Vector3d a, Vector3d b, Vector3d c, List<Sheet> sheets) {
        Vector3d normal = new Vector3d(b).sub(a).cross(new Vector3d(c).sub(a));
        if (normal.lengthSquared() > 0) {
            normal.normalize();
            sheets.add(new Sheet(
                    a, normal, leftOf(a, b, normal).and(leftOf(b, c, normal)).and(leftOf(c, a, normal))));
        }
    }

    /** With a little to spare, so that triangles which share an edge leave no thread uncut. */
    private static Predicate<Vector3d> leftOf(Vector3d from, Vector3d to, Vector3d normal) {
        Vector3d inward = new Vector3d(normal).cross(new Vector3d(to).sub(from)).normalize();
        double edge = inward.dot(from) - 1e-6 * from.distance(to);
        return point -> inward.dot(point) >= edge;
    }
}
