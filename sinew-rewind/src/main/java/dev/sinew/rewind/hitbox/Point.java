package dev.sinew.rewind.hitbox;

/** A position, or an offset, in double precision. */
public record Point(double x, double y, double z) {
    /** The point (0, 0, 0). */
    public static final Point ZERO = new Point(0, 0, 0);

    /** The distance to another point. */
    public double distance(Point other) {
        return Geometry.length(x - other.x, y - other.y, z - other.z);
    }

    /** Whether no coordinate is NaN or infinite. */
    public boolean isFinite() {
        return Double.isFinite(x) && Double.isFinite(y) && Double.isFinite(z);
    }
}
