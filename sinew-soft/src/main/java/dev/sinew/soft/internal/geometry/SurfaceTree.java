package dev.sinew.soft.internal.geometry;

import dev.sinew.soft.mesh.TriangleSurface;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** A tree of boxes over a surface, for nearest triangles and winding numbers. Not thread-safe. */
public final class SurfaceTree {
    private static final int LEAF = 4;

    /** A node counts as one dipole from this many of its radii away (Barill and others 2018). */
    private static final double FAR = 2.5;

    private final Triangle triangle;
    private final int[] order;
    private final Node root;
    private int nearest;
    private double nearestSquared;

    private static final class Node {
        final Vector3d min = new Vector3d(Double.POSITIVE_INFINITY);
        final Vector3d max = new Vector3d(Double.NEGATIVE_INFINITY);
        final Vector3d centre = new Vector3d();
        final Vector3d area = new Vector3d();
        double farSquared;
        int from;
        int to;

        @Nullable
        Node left;

        @Nullable
        Node right;

        double distanceSquared(Vector3d p) {
            double x = p.x < min.x ? min.x - p.x : p.x > max.x ? p.x - max.x : 0;
            double y = p.y < min.y ? min.y - p.y : p.y > max.y ? p.y - max.y : 0;
            double z = p.z < min.z ? min.z - p.z : p.z > max.z ? p.z - max.z : 0;
            return x * x + y * y + z * z;
        }
    }

    public SurfaceTree(TriangleSurface surface) {
        triangle = new Triangle(surface);
        order = IntStream.range(0, surface.triangleCount()).toArray();
        root = build(surface, 0, order.length, new long[order.length]);
    }

    /** The winding number of a closed surface: how often a ray along +x leaves it, less how often it enters. */
    public int crossings(Vector3d point) {
        return crossings(root, point);
    }

    private int crossings(Node node, Vector3d p) {
        if (p.y < node.min.y || p.y > node.max.y || p.z < node.min.z || p.z > node.max.z || p.x > node.max.x) {
            return 0;
        }
        if (node.left != null && node.right != null) {
            return crossings(node.left, p) + crossings(node.right, p);
        }
        int sum = 0;
        for (int i = node.from; i < node.to; i++) {
            sum += triangle.crossing(order[i], p);
        }
        return sum;
    }

    /** The generalised winding number: 1 inside a closed shell that faces outward, and 0 outside it. */
    public double winding(Vector3d point) {
        return solidAngle(root, point) / (4 * Math.PI);
    }

    /** Whether any triangle is nearer to a point than a distance. */
    public boolean isWithin(Vector3d point, double distance) {
        return isWithin(root, point, distance * distance);
    }

    private boolean isWithin(Node node, Vector3d point, double squared) {
        if (node.distanceSquared(point) >= squared) {
            return false;
        }
        if (node.left != null && node.right != null) {
            return isWithin(node.left, point, squared) || isWithin(node.right, point, squared);
        }
        for (int i = node.from; i < node.to; i++) {
            if (triangle.at(order[i]).distanceSquared(point) < squared) {
                return true;
            }
        }
        return false;
    }

    /** Visits every triangle whose own box meets a box. */
    void forEachNear(Vector3d low, Vector3d high, IntConsumer action) {
        forEachNear(root, low, high, action);
    }

    private void forEachNear(Node node, Vector3d low, Vector3d high, IntConsumer action) {
        for (int axis = 0; axis < 3; axis++) {
            if (node.min.get(axis) > high.get(axis) || node.max.get(axis) < low.get(axis)) {
                return;
            }
        }
        if (node.left != null && node.right != null) {
            forEachNear(node.left, low, high, action);
            forEachNear(node.right, low, high, action);
        } else {
            for (int i = node.from; i < node.to; i++) {
                if (triangle.boxMeets(order[i], low, high)) {
                    action.accept(order[i]);
                }
            }
        }
    }

    /** The nearest accepted triangle within a distance, or -1. */
    public int nearest(Vector3d point, double within, IntPredicate accept) {
        nearest = -1;
        nearestSquared = within * within;
        search(root, point, accept);
        return nearest;
    }

    private void search(Node node, Vector3d point, IntPredicate accept) {
        if (node.left == null || node.right == null) {
            for (int i = node.from; i < node.to; i++) {
                double distance = triangle.at(order[i]).distanceSquared(point);
                if (distance < nearestSquared && accept.test(order[i])) {
                    nearestSquared = distance;
                    nearest = order[i];
                }
            }
            return;
        }
        double left = node.left.distanceSquared(point);
        double right = node.right.distanceSquared(point);
        if (Math.min(left, right) < nearestSquared) {
            search(left <= right ? node.left : node.right, point, accept);
        }
        if (Math.max(left, right) < nearestSquared) {
            search(left <= right ? node.right : node.left, point, accept);
        }
    }

    private double solidAngle(Node node, Vector3d point) {
        double squared = node.centre.distanceSquared(point);
        if (squared > node.farSquared) {
            return (node.area.dot(node.centre) - node.area.dot(point)) / (squared * Math.sqrt(squared));
        }
        if (node.left != null && node.right != null) {
            return solidAngle(node.left, point) + solidAngle(node.right, point);
        }
        double sum = 0;
        for (int i = node.from; i < node.to; i++) {
            sum += triangle.at(order[i]).solidAngle(point);
        }
        return sum;
    }

    private Node build(TriangleSurface surface, int from, int to, long[] keys) {
        Node node = new Node();
        node.from = from;
        node.to = to;
        double total = 0;
        for (int i = from; i < to; i++) {
            double weight = triangle.at(order[i]).normal().length() + Double.MIN_NORMAL;
            node.area.fma(0.5, triangle.normal());
            for (int corner = 0; corner < 3; corner++) {
                node.min.min(triangle.corner(corner));
                node.max.max(triangle.corner(corner));
                node.centre.fma(weight, triangle.corner(corner));
                total += weight;
            }
        }
        node.centre.div(total);
        Vector3d reach = new Vector3d(node.max).sub(node.centre).max(new Vector3d(node.centre).sub(node.min));
        node.farSquared = FAR * FAR * reach.lengthSquared();
        if (to - from > LEAF) {
            int axis = node.max.sub(node.min, reach).maxComponent();
            for (int i = from; i < to; i++) {
                float sum = 0;
                for (int corner = 0; corner < 3; corner++) {
                    sum += surface.coordinate(order[i], corner, axis);
                }
                keys[i] = SortKeys.of(sum, order[i]);
            }
            SortKeys.sort(keys, from, to, order);
            int middle = (from + to) >>> 1;
            node.left = build(surface, from, middle, keys);
            node.right = build(surface, middle, to, keys);
        }
        return node;
    }
}
