package dev.sinew.rewind.history;

import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Skinner;
import dev.sinew.core.support.Spatial;
import dev.sinew.core.support.Vec;
import dev.sinew.rewind.hitbox.PlacedShape;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.Ray;
import dev.sinew.rewind.hitbox.Shape;
import java.nio.IntBuffer;
import java.util.List;

/** Makes the trees of a level's triangles and of its shapes. */
final class FixedWalls {
    /** In barycentric units. Triangles overlap by this much, so that no ray slips between two that share an edge. */
    private static final double SEAM = 1e-9;

    private FixedWalls() {}

    static Walls ofShapes(List<? extends Shape> shapes) {
        double[] bounds = new double[6 * shapes.size()];
        PlacedShape[] placed = shapes.stream().map(PlacedShape::new).toArray(PlacedShape[]::new);
        for (int i = 0; i < placed.length; i++) {
            Point centre = shapes.get(i).centre();
            double[] middle = {centre.x(), centre.y(), centre.z()};
            for (int axis = 0; axis < 3; axis++) {
                bounds[6 * i + axis] = middle[axis] - shapes.get(i).reach();
                bounds[6 * i + 3 + axis] = middle[axis] + shapes.get(i).reach();
            }
        }
        return new WallTree(bounds, (piece, ray) -> placed[piece].distanceAlong(ray));
    }

    static Walls ofModel(Model level, double scale) {
        List<MeshPart> parts = level.parts().stream().filter(MeshPart::visible).toList();
        int count = parts.stream().mapToInt(part -> part.triangles().limit()).sum();
        double[] corners = new double[3 * count];
        Pose rest = new Pose(level.skeleton());
        int filled = 0;
        for (MeshPart part : parts) {
            float[] positions = new float[3 * part.vertexCount()];
            new Skinner(part).skin(rest, positions);
            IntBuffer triangles = part.triangles();
            for (int i = 0; i < 3 * triangles.limit(); i++) {
                corners[filled++] = positions[3 * triangles.get(i / 3) + i % 3] * scale;
            }
        }
        double[] bounds = new double[2 * count];
        for (int i = 0; i < count; i++) {
            int at = 9 * (i / 3) + i % 3;
            bounds[6 * (i / 3) + i % 3] = Math.min(corners[at], Math.min(corners[at + 3], corners[at + 6]));
            bounds[6 * (i / 3) + 3 + i % 3] = Math.max(corners[at], Math.max(corners[at + 3], corners[at + 6]));
        }
        return new WallTree(bounds, (piece, ray) -> toTriangle(corners, 9 * piece, ray));
    }

    /** Both sides stop a ray. A swept sphere meets the face lifted by its radius, or else an edge. */
    private static double toTriangle(double[] corners, int at, Ray ray) {
        Point a = new Point(corners[at], corners[at + 1], corners[at + 2]);
        Point b = new Point(corners[at + 3], corners[at + 4], corners[at + 5]);
        Point c = new Point(corners[at + 6], corners[at + 7], corners[at + 8]);
        Vec first = between(a, b);
        Vec second = between(a, c);
        Vec normal = Spatial.cross(first, second);
        Vec start = between(a, ray.origin());
        Vec direction = between(Point.ZERO, ray.direction());
        double area = normal.length();
        double height = start.dot(normal) / area;
        double closing = -Math.signum(height) * direction.dot(normal) / area;
        double distance = Math.abs(height) <= ray.radius() ? 0 : (Math.abs(height) - ray.radius()) / closing;
        if (distance >= 0 && distance <= ray.length()) {
            Vec there = start.add(distance, direction);
            double u = Spatial.cross(there, second).dot(normal) / (area * area);
            double v = Spatial.cross(first, there).dot(normal) / (area * area);
            if (u >= -SEAM && v >= -SEAM && u + v <= 1 + SEAM) {
                return distance;
            }
        }
        return ray.radius() == 0
                ? Double.POSITIVE_INFINITY
                : Math.min(
                        ray.distanceToSegment(a, b),
                        Math.min(ray.distanceToSegment(b, c), ray.distanceToSegment(c, a)));
    }

    private static Vec between(Point from, Point to) {
        return new Vec(to.x() - from.x(), to.y() - from.y(), to.z() - from.z());
    }
}
