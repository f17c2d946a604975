package dev.sinew.rewind.hitbox;

/**
 * Distances along a ray with a unit direction d from an origin o, which is given relative to the
 * shape. An origin inside gives 0. Only {@code + - * /} and {@code sqrt} are used.
 */
final class Geometry {
    static final double MISS = Double.POSITIVE_INFINITY;
    static final Point UP = new Point(0, 1, 0);

    private Geometry() {}

    static double length(double x, double y, double z) {
        return Math.sqrt(x * x + y * y + z * z);
    }

    static double toBall(double ox, double oy, double oz, double dx, double dy, double dz, double radius) {
        double closest = -(ox * dx + oy * dy + oz * dz);
        double px = ox + dx * closest;
        double py = oy + dy * closest;
        double pz = oz + dz * closest;
        double halfChordSquared = radius * radius - (px * px + py * py + pz * pz);
        if (!(halfChordSquared >= 0)) {
            return MISS;
        }
        double halfChord = Math.sqrt(halfChordSquared);
        return closest + halfChord < 0 ? MISS : Math.max(0, closest - halfChord);
    }

    /** The capsule runs from -h to +h. */
    static double toCapsule(
            double ox,
            double oy,
            double oz,
            double dx,
            double dy,
            double dz,
            double hx,
            double hy,
            double hz,
            double radius) {
        double ends = Math.min(
                toBall(ox - hx, oy - hy, oz - hz, dx, dy, dz, radius),
                toBall(ox + hx, oy + hy, oz + hz, dx, dy, dz, radius));
        double hh = hx * hx + hy * hy + hz * hz;
        if (hh == 0) {
            return ends;
        }
        // Seen along the axis, the side is a circle.
        double originAlong = (ox * hx + oy * hy + oz * hz) / hh;
        double stepAlong = (dx * hx + dy * hy + dz * hz) / hh;
        double ex = dx - hx * stepAlong;
        double ey = dy - hy * stepAlong;
        double ez = dz - hz * stepAlong;
        double px = ox - hx * originAlong;
        double py = oy - hy * originAlong;
        double pz = oz - hz * originAlong;
        double speed = length(ex, ey, ez);
        double side;
        if (speed < 1e-12) {
            side = length(px, py, pz) <= radius ? 0 : MISS;
        } else {
            side = toBall(px, py, pz, ex / speed, ey / speed, ez / speed, radius) / speed;
        }
        return side < ends && Math.abs(originAlong + stepAlong * side) <= 1 ? side : ends;
    }

    /** The box runs from -h to +h on each axis, and is rounded outwards by the radius. */
    static double toBox(
            double ox,
            double oy,
            double oz,
            double dx,
            double dy,
            double dz,
            double hx,
            double hy,
            double hz,
            double radius) {
        double outer = toSlabs(ox, oy, oz, dx, dy, dz, hx + radius, hy + radius, hz + radius);
        if (radius == 0 || outer == MISS) {
            return outer;
        }
        double best = toSlabs(ox, oy, oz, dx, dy, dz, hx + radius, hy, hz);
        best = Math.min(best, toSlabs(ox, oy, oz, dx, dy, dz, hx, hy + radius, hz));
        best = Math.min(best, toSlabs(ox, oy, oz, dx, dy, dz, hx, hy, hz + radius));
        for (int u = -1; u <= 1; u += 2) {
            for (int v = -1; v <= 1; v += 2) {
                best = Math.min(best, toCapsule(ox, oy + u * hy, oz + v * hz, dx, dy, dz, hx, 0, 0, radius));
                best = Math.min(best, toCapsule(ox + u * hx, oy, oz + v * hz, dx, dy, dz, 0, hy, 0, radius));
                best = Math.min(best, toCapsule(ox + u * hx, oy + v * hy, oz, dx, dy, dz, 0, 0, hz, radius));
            }
        }
        return best;
    }

    private static double toSlabs(
            double ox, double oy, double oz, double dx, double dy, double dz, double hx, double hy, double hz) {
        double enter = Math.max(enters(ox, dx, hx), Math.max(enters(oy, dy, hy), enters(oz, dz, hz)));
        double leave = -Math.max(enters(ox, -dx, hx), Math.max(enters(oy, -dy, hy), enters(oz, -dz, hz)));
        return enter <= leave && leave >= 0 ? Math.max(0, enter) : MISS;
    }

    private static double enters(double origin, double step, double half) {
        if (step == 0) {
            return Math.abs(origin) <= half ? -MISS : MISS;
        }
        return (-Math.copySign(half, step) - origin) / step;
    }
}
