package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;

/** Where a point lies over a triangle. Reusable scratch. */
final class Footing {
    /** A triangle thinner than this share of its length has no normal to speak of. */
    private static final double NEEDLE = 1e-4;

    final Vec a = new Vec();
    final Vec b = new Vec();
    final Vec c = new Vec();
    final Vec normal = new Vec();

    /** The barycentric weights of the point's foot, negative where it falls beside the triangle. */
    final double[] weights = new double[3];

    int triangle;
    double height;

    /** From the point to the triangle, and the part of that which is level. Set by {@link #clampToTriangle}. */
    double distance;

    double aside;

    private double uu;
    private double uv;
    private double vv;
    private double wu;
    private double wv;
    private double ww;
    private double areaSquared;

    /** Returns false for a needle, and then sets only a lower bound on the {@link #distance}. */
    boolean measure(Shell shell, int triangle, Vec point) {
        this.triangle = triangle;
        shell.position(shell.pointAt(3 * triangle), a);
        shell.position(shell.pointAt(3 * triangle + 1), b);
        shell.position(shell.pointAt(3 * triangle + 2), c);
        double ux = b.x - a.x;
        double uy = b.y - a.y;
        double uz = b.z - a.z;
        double vx = c.x - a.x;
        double vy = c.y - a.y;
        double vz = c.z - a.z;
        double wx = point.x - a.x;
        double wy = point.y - a.y;
        double wz = point.z - a.z;
        uu = ux * ux + uy * uy + uz * uz;
        uv = ux * vx + uy * vy + uz * vz;
        vv = vx * vx + vy * vy + vz * vz;
        wu = wx * ux + wy * uy + wz * uz;
        wv = wx * vx + wy * vy + wz * vz;
        ww = wx * wx + wy * wy + wz * wz;
        areaSquared = normal.set(uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx)
                .dot(normal);
        if (!(areaSquared > NEEDLE * NEEDLE * (uu + vv) * (uu + vv))) {
            distance = Math.sqrt(ww) - Math.sqrt(uu + vv);
            return false;
        }
        double inverse = 1 / areaSquared;
        normal.scale(Math.sqrt(inverse));
        height = wx * normal.x + wy * normal.y + wz * normal.z;
        weights[1] = (vv * wu - uv * wv) * inverse;
        weights[2] = (uu * wv - uv * wu) * inverse;
        weights[0] = 1 - weights[1] - weights[2];
        return true;
    }

    /** The weight of the corner opposite edge 0 to 2. */
    double across(int edge) {
        return weights[edge == 0 ? 2 : edge - 1];
    }

    /** Whether the foot is beyond edge 0 to 2, or within a distance of it. */
    boolean isNear(int edge, double within) {
        double lengthSquared = edge == 0 ? uu : edge == 1 ? uu - 2 * uv + vv : vv;
        return across(edge) < 0 || across(edge) * across(edge) * areaSquared < within * within * lengthSquared;
    }

    double size() {
        return Math.sqrt(uu);
    }

    /** Moves the foot to the nearest point of the triangle, and returns the {@link #distance}. */
    double clampToTriangle() {
        double towardB = weights[1];
        double towardC = weights[2];
        if (weights[0] >= 0 && towardB >= 0 && towardC >= 0) {
            aside = 0;
            distance = Math.abs(height);
            return distance;
        }
        // The nearest point of the outline is on an edge opposite a negative weight.
        double onAb = clamp(wu / uu);
        double onAc = clamp(wv / vv);
        if (weights[0] < 0 && (towardC >= 0 || onAb == 1) && (towardB >= 0 || onAc == 1)) {
            towardC = clamp((wv - wu - uv + uu) / (uu - 2 * uv + vv));
            towardB = 1 - towardC;
        } else {
            boolean alongAb = towardC < 0 && (towardB >= 0 || onAb > 0);
            towardB = alongAb ? onAb : 0;
            towardC = alongAb ? 0 : onAc;
        }
        double shiftB = towardB - weights[1];
        double shiftC = towardC - weights[2];
        double level = Math.max(0, shiftB * shiftB * uu + 2 * shiftB * shiftC * uv + shiftC * shiftC * vv);
        weights[0] = 1 - towardB - towardC;
        weights[1] = towardB;
        weights[2] = towardC;
        aside = Math.sqrt(level);
        distance = Math.sqrt(level + height * height);
        return distance;
    }

    /** Whether the point is over the triangle, but for rounding that is small beside a length. Clamp the foot first. */
    boolean isOver(double length) {
        return aside <= 0.01 * length;
    }

    /** Whether the point is no farther beside the triangle than it could be under a shallow crease at its edge. */
    boolean isUnderCrease() {
        return aside <= Math.abs(height);
    }

    /** Makes a spot of the foot. */
    void mark(Shell shell, Touch.Spot spot) {
        spot.clear()
                .add(shell.pointAt(3 * triangle), weights[0], a)
                .add(shell.pointAt(3 * triangle + 1), weights[1], b)
                .add(shell.pointAt(3 * triangle + 2), weights[2], c);
    }

    static double clamp(double share) {
        return share < 0 ? 0 : share > 1 ? 1 : share;
    }
}
