package dev.sinew.soft.internal.geometry;

import dev.sinew.soft.mesh.TriangleSurface;
import org.joml.Vector3d;

/** One triangle of a surface at a time, to measure points against. Reusable scratch. */
public final class Triangle {
    private final TriangleSurface surface;
    private final Vector3d[] corners = {new Vector3d(), new Vector3d(), new Vector3d()};
    private final Vector3d normal = new Vector3d();
    private final Vector3d a = new Vector3d();
    private final Vector3d b = new Vector3d();
    private final Vector3d c = new Vector3d();
    private final double[] weights = new double[3];

    public Triangle(TriangleSurface surface) {
        this.surface = surface;
    }

    /** Becomes one of the surface's triangles. */
    public Triangle at(int index) {
        for (int i = 0; i < 3; i++) {
            corners[i].set(
                    surface.coordinate(index, i, 0), surface.coordinate(index, i, 1), surface.coordinate(index, i, 2));
        }
        corners[1].sub(corners[0], normal).cross(corners[2].sub(corners[0], a));
        return this;
    }

    public Vector3d corner(int corner) {
        return corners[corner];
    }

    /** The normal, as long as twice the area. */
    public Vector3d normal() {
        return normal;
    }

    /** A corner's barycentric weight in the nearest point that {@link #distanceSquared} last found. */
    public double weight(int corner) {
        return weights[corner];
    }

    public double distanceSquared(Vector3d point) {
        double area = normal.lengthSquared();
        if (area > 0) {
            corners[0].sub(point, a);
            corners[1].sub(point, b);
            corners[2].sub(point, c);
            double height = a.dot(normal);
            weights[0] = volume(b, c, normal) / area;
            weights[1] = volume(c, a, normal) / area;
            weights[2] = 1 - weights[0] - weights[1];
            if (weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0) {
                return height * height / area;
            }
        }
        double least = Double.POSITIVE_INFINITY;
        for (int from = 0; from < 3; from++) {
            int to = (from + 1) % 3;
            double length = corners[to].sub(corners[from], a).lengthSquared();
            double along = point.sub(corners[from], b).dot(a);
            double share = along <= 0 ? 0 : along >= length ? 1 : along / length;
            double distance = b.fma(-share, a).lengthSquared();
            if (distance < least) {
                least = distance;
                weights[from] = 1 - share;
                weights[to] = share;
                weights[(from + 2) % 3] = 0;
            }
        }
        return least;
    }

    boolean boxMeets(int index, Vector3d low, Vector3d high) {
        for (int axis = 0; axis < 3; axis++) {
            float first = surface.coordinate(index, 0, axis);
            float second = surface.coordinate(index, 1, axis);
            float third = surface.coordinate(index, 2, axis);
            if (Math.min(first, Math.min(second, third)) > high.get(axis)
                    || Math.max(first, Math.max(second, third)) < low.get(axis)) {
                return false;
            }
        }
        return true;
    }

    /** 1 if a ray along +x from a point passes out through a triangle, -1 if in, and 0 if it misses. */
    int crossing(int index, Vector3d point) {
        int side = sideOfEdge(index, 0, 1, point);
        if (side == 0 || side != sideOfEdge(index, 1, 2, point) || side != sideOfEdge(index, 2, 0, point)) {
            return 0;
        }
        return side * at(index).corners[0].sub(point, a).dot(normal) > 0 ? side : 0;
    }

    /** The two triangles of an edge always get opposite signs, so a ray that meets the edge passes through just one. */
    private int sideOfEdge(int index, int from, int to, Vector3d point) {
        double fromY = surface.coordinate(index, from, 1) - point.y;
        double fromZ = surface.coordinate(index, from, 2) - point.z;
        double toY = surface.coordinate(index, to, 1) - point.y;
        double toZ = surface.coordinate(index, to, 2) - point.z;
        double turn = fromY * toZ - fromZ * toY;
        return (int) Math.signum(turn != 0 ? turn : fromZ != toZ ? fromZ - toZ : toY - fromY);
    }

    /** The signed solid angle seen from a point (Van Oosterom and Strackee). */
    double solidAngle(Vector3d point) {
        double la = corners[0].sub(point, a).length();
        double lb = corners[1].sub(point, b).length();
        double lc = corners[2].sub(point, c).length();
        return 2 * StrictMath.atan2(volume(a, b, c), la * lb * lc + a.dot(b) * lc + b.dot(c) * la + c.dot(a) * lb);
    }

    private static double volume(Vector3d u, Vector3d v, Vector3d w) {
        return (u.y * v.z - u.z * v.y) * w.x + (u.z * v.x - u.x * v.z) * w.y + (u.x * v.y - u.y * v.x) * w.z;
    }
}
