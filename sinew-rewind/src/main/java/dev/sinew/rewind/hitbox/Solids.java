package dev.sinew.rewind.hitbox;

import java.util.List;

/**
 * Shapes as rows of doubles. A row is a centre, three half-axes and a radius. A box has no radius;
 * a capsule uses the first half-axis, and a sphere is a capsule without length.
 */
final class Solids {
    static final int AXES = 3;
    static final int RADIUS = 12;
    static final int STRIDE = 13;

    private Solids() {}

    static double[] of(List<Hitbox> hitboxes) {
        double[] rows = new double[hitboxes.size() * STRIDE];
        for (int i = 0; i < hitboxes.size(); i++) {
            put(hitboxes.get(i).shape(), rows, i * STRIDE);
        }
        return rows;
    }

    static void put(Shape shape, double[] rows, int at) {
        Point centre = shape.centre();
        set(rows, at, centre.x(), centre.y(), centre.z(), 1);
        if (shape instanceof Shape.Box box) {
            setAxes(rows, at + AXES, box);
        } else if (shape instanceof Shape.Capsule capsule) {
            Point to = capsule.to();
            set(rows, at + AXES, to.x() - centre.x(), to.y() - centre.y(), to.z() - centre.z(), 1);
            rows[at + RADIUS] = capsule.radius();
        } else {
            rows[at + RADIUS] = shape.reach();
        }
    }

    private static void setAxes(double[] rows, int at, Shape.Box box) {
        double x = box.rotation().x();
        double y = box.rotation().y();
        double z = box.rotation().z();
        double w = box.rotation().w();
        double s = 2 / (x * x + y * y + z * z + w * w);
        // A flat box keeps a trace of thickness, so that its axes still give its frame.
        double least = box.reach() * 1e-9;
        double hx = Math.max(least, box.halfSize().x());
        double hy = Math.max(least, box.halfSize().y());
        double hz = Math.max(least, box.halfSize().z());
        set(rows, at, 1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w), hx);
        set(rows, at + 3, s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w), hy);
        set(rows, at + 6, s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y), hz);
    }

    static void set(double[] rows, int at, double x, double y, double z, double times) {
        rows[at] = x * times;
        rows[at + 1] = y * times;
        rows[at + 2] = z * times;
    }

    static double dot(double[] rows, int at, double x, double y, double z) {
        return rows[at] * x + rows[at + 1] * y + rows[at + 2] * z;
    }

    static double length(double[] rows, int at) {
        return Geometry.length(rows[at], rows[at + 1], rows[at + 2]);
    }
}
