package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic on boxes that bound both where triangles are and which way they face. A box is {@link #BOX} floats from an index
 * in an array: low x, y, z and high x, y, z of positions, then the same of unit normals.
 */
final class FacingBoxes {
    static final int BOX = 12;

    /** From a low bound to its high one. */
    static final int HIGH = 3;

    /** From a bound of the positions to that of the normals. */
    static final int NORMALS = 6;

    /** The cosine under which two directions face each other. */
    private static final double FACING = -0.01;

    private FacingBoxes() {}

    /** Makes a box that holds nothing. */
    static void clear(float[] boxes, int box) {
        for (int axis = 0; axis < 3; axis++) {
            boxes[box + axis] = boxes[box + NORMALS + axis] = Float.POSITIVE_INFINITY;
            boxes[box + HIGH + axis] = boxes[box + NORMALS + HIGH + axis] = Float.NEGATIVE_INFINITY;
        }
    }

    /** Bounds the positions of a triangle whose corners start at three indices in {@code points}. */
    static void setPositions(float[] boxes, int box, float[] points, int a, int b, int c) {
        for (int axis = 0; axis < 3; axis++) {
            boxes[box + axis] = Math.min(points[a + axis], Math.min(points[b + axis], points[c + axis]));
            boxes[box + HIGH + axis] = Math.max(points[a + axis], Math.max(points[b + axis], points[c + axis]));
        }
    }

    /** Sets both bounds of the normals to that triangle's. */
    static void setNormal(float[] boxes, int box, float[] points, int a, int b, int c) {
        double ux = points[b] - points[a];
        double uy = points[b + 1] - points[a + 1];
        double uz = points[b + 2] - points[a + 2];
        double vx = points[c] - points[a];
        double vy = points[c + 1] - points[a + 1];
        double vz = points[c + 2] - points[a + 2];
        double x = uy * vz - uz * vy;
        double y = uz * vx - ux * vz;
        double z = ux * vy - uy * vx;
        double scale = 1 / Math.sqrt(x * x + y * y + z * z + Double.MIN_NORMAL);
        boxes[box + 6] = boxes[box + 9] = (float) (x * scale);
        boxes[box + 7] = boxes[box + 10] = (float) (y * scale);
        boxes[box + 8] = boxes[box + 11] = (float) (z * scale);
    }

    /** Sets a box round two: {@code first} in the same array, and {@code second} in {@code boxes}. */
    static void unite(float[] dest, int box, int first, float[] boxes, int second) {
        for (int axis = 0; axis < 3; axis++) {
            dest[box + axis] = Math.min(dest[first + axis], boxes[second + axis]);
            dest[box + 3 + axis] = Math.max(dest[first + 3 + axis], boxes[second + 3 + axis]);
            dest[box + 6 + axis] = Math.min(dest[first + 6 + axis], boxes[second + 6 + axis]);
            dest[box + 9 + axis] = Math.max(dest[first + 9 + axis], boxes[second + 9 + axis]);
        }
    }

    /** The sum of a box's three sides. */
    static float girth(float[] boxes, int i) {
        return boxes[i + 3] - boxes[i] + (boxes[i + 4] - boxes[i + 1]) + (boxes[i + 5] - boxes[i + 2]);
    }

    /** Whether a single triangle's box faces a unit direction. */
    static boolean faces(float[] boxes, int box, Vec direction) {
        int i = box + NORMALS;
        return boxes[i] * direction.x + boxes[i + 1] * direction.y + boxes[i + 2] * direction.z < FACING;
    }

    /** The widest gap along an axis between the first boxes of two arrays, or 0. */
    static float gap(float[] one, float[] other) {
        float widest = 0;
        for (int axis = 0; axis < 3; axis++) {
            widest = Math.max(widest, one[axis] - other[HIGH + axis]);
            widest = Math.max(widest, other[axis] - one[HIGH + axis]);
        }
        return widest;
    }

    /** The squared distance to a box, or infinity if nothing in it can both face the direction and reach a level along it. */
    static double reach(float[] boxes, int i, Vec centre, @Nullable Vec direction, double level) {
        if (direction != null) {
            int x = direction.x > 0 ? 0 : HIGH;
            int y = direction.y > 0 ? 0 : HIGH;
            int z = direction.z > 0 ? 0 : HIGH;
            double facing =
                    direction.x * boxes[i + 6 + x] + direction.y * boxes[i + 7 + y] + direction.z * boxes[i + 8 + z];
            double ahead =
                    direction.x * boxes[i + 3 - x] + direction.y * boxes[i + 4 - y] + direction.z * boxes[i + 5 - z];
            if (!(facing < FACING && ahead >= level)) {
                return Double.POSITIVE_INFINITY;
            }
        }
        return squaredDistance(boxes, i, centre);
    }

    static double squaredDistance(float[] boxes, int i, Vec point) {
        double x = positive(boxes[i] - point.x) + positive(point.x - boxes[i + 3]);
        double y = positive(boxes[i + 1] - point.y) + positive(point.y - boxes[i + 4]);
        double z = positive(boxes[i + 2] - point.z) + positive(point.z - boxes[i + 5]);
        return (x * x + y * y + z * z) / 4;
    }

    /** Twice the positive part, with no branch to mispredict. */
    private static double positive(double value) {
        return value + Math.abs(value);
    }
}
