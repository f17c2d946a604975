package dev.sinew.soft.internal.cut;

import dev.sinew.core.support.Vec;

/** Four corners in some space, and the measures of a point against them. Reusable scratch. */
final class Simplex {
    /** The slots at the ends of the six edges. */
    static final int[] FROM = {0, 0, 0, 1, 1, 2};

    static final int[] TO = {1, 2, 3, 2, 3, 3};

    final Vec[] corners = {new Vec(), new Vec(), new Vec(), new Vec()};

    private final Vec a = new Vec();
    private final Vec b = new Vec();
    private final Vec c = new Vec();
    private final Vec d = new Vec();

    static double triple(Vec u, Vec v, Vec w) {
        return (u.y * v.z - u.z * v.y) * w.x + (u.z * v.x - u.x * v.z) * w.y + (u.x * v.y - u.y * v.x) * w.z;
    }

    static double least(double[] weights) {
        return Math.min(Math.min(weights[0], weights[1]), Math.min(weights[2], weights[3]));
    }

    /** Raises negative weights to zero, and scales all to add up to one. */
    static void clamp(double[] weights) {
        double sum = 0;
        for (int slot = 0; slot < 4; slot++) {
            weights[slot] = Math.max(0, weights[slot]);
            sum += weights[slot];
        }
        for (int slot = 0; slot < 4; slot++) {
            weights[slot] /= sum;
        }
    }

    /** The share of a segment, given the weights of its ends, at which it enters. It misses unless it leaves later. */
    static double enters(double[] from, double[] to) {
        double enters = 0;
        for (int slot = 0; slot < 4; slot++) {
            if (from[slot] < 0) {
                enters = Math.max(enters, to[slot] < 0 ? 1 : from[slot] / (from[slot] - to[slot]));
            }
        }
        return enters;
    }

    static double leaves(double[] from, double[] to) {
        return 1 - enters(to, from);
    }

    Vec blend(double[] weights, Vec dest) {
        dest.set(0, 0, 0);
        for (int slot = 0; slot < 4; slot++) {
            dest.add(weights[slot], corners[slot]);
        }
        return dest;
    }

    /** Stores the barycentric weights of a point. Returns false if the corners enclose no volume. */
    boolean weigh(Vec point, double[] dest) {
        a.set(corners[1]).sub(corners[0]);
        b.set(corners[2]).sub(corners[0]);
        c.set(corners[3]).sub(corners[0]);
        d.set(point).sub(corners[0]);
        double volume = triple(a, b, c);
        dest[1] = triple(d, b, c) / volume;
        dest[2] = triple(a, d, c) / volume;
        dest[3] = triple(a, b, d) / volume;
        dest[0] = 1 - dest[1] - dest[2] - dest[3];
        return Double.isFinite(dest[0]);
    }

    /** Stores the weights of a point's shadow on the plane of a face. Returns false if the face has no area. */
    boolean weighOnFace(int slot, Vec point, double[] dest) {
        a.set(corners[slot ^ 2]).sub(corners[slot ^ 1]);
        b.set(corners[slot ^ 3]).sub(corners[slot ^ 1]);
        c.set(a).cross(b);
        d.set(point).sub(corners[slot ^ 1]);
        dest[slot] = 0;
        dest[slot ^ 2] = triple(d, b, c) / c.dot(c);
        dest[slot ^ 3] = triple(a, d, c) / c.dot(c);
        dest[slot ^ 1] = 1 - dest[slot ^ 2] - dest[slot ^ 3];
        return Double.isFinite(dest[slot ^ 1]);
    }

    /** Stores the weights of the place a share of the way along an edge. */
    static void weighOnEdge(int edge, double along, double[] dest) {
        for (int slot = 0; slot < 4; slot++) {
            dest[slot] = slot == FROM[edge] ? 1 - along : slot == TO[edge] ? along : 0;
        }
    }

    /** How far from one end of a segment to the other its nearest place to a point is, from 0 to 1. */
    static double nearestShare(Vec from, Vec to, Vec point) {
        double x = to.x - from.x;
        double y = to.y - from.y;
        double z = to.z - from.z;
        double along = (point.x - from.x) * x + (point.y - from.y) * y + (point.z - from.z) * z;
        double squared = x * x + y * y + z * z;
        return along <= 0 ? 0 : along >= squared ? 1 : along / squared;
    }

    static Vec between(Vec from, Vec to, double share, Vec dest) {
        return dest.set(
                from.x + share * (to.x - from.x), from.y + share * (to.y - from.y), from.z + share * (to.z - from.z));
    }

    static double distance(Vec from, Vec to) {
        double x = to.x - from.x;
        double y = to.y - from.y;
        double z = to.z - from.z;
        return Math.sqrt(x * x + y * y + z * z);
    }
}
