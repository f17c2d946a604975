package dev.sinew.rewind.hitbox;

/**
 * A segment in the world, or with a radius, a sphere swept along one. Any numbers are accepted, so
 * that a client's ray can be handed to a referee, which refuses one that is not {@link #isValid}.
 *
 * @param origin in metres
 * @param direction scaled to unit length here; one that already has it keeps its bits
 * @param length how far the ray reaches, in metres
 * @param radius of the swept sphere, in metres; 0 for a thin ray
 */
public record Ray(Point origin, Point direction, double length, double radius) {
    /** Scales the direction to unit length. */
    public Ray {
        double size = direction.distance(Point.ZERO);
        if (Math.abs(size - 1) > 1e-12) {
            direction = new Point(direction.x() / size, direction.y() / size, direction.z() / size);
        }
    }

    /** A thin ray. */
    public Ray(Point origin, Point direction, double length) {
        this(origin, direction, length, 0);
    }

    /** A thin ray from an origin through another point, and on to its length. */
    public static Ray through(Point origin, Point at, double length) {
        return new Ray(origin, new Point(at.x() - origin.x(), at.y() - origin.y(), at.z() - origin.z()), length);
    }

    /** This ray as a swept sphere. */
    public Ray withRadius(double radius) {
        return new Ray(origin, direction, length, radius);
    }

    /** The point at a distance along the ray. */
    public Point at(double distance) {
        return new Point(
                origin.x() + direction.x() * distance,
                origin.y() + direction.y() * distance,
                origin.z() + direction.z() * distance);
    }

    /** Whether every number is finite, there is a direction, and no size is negative. */
    public boolean isValid() {
        return origin.isFinite()
                && Math.abs(direction.distance(Point.ZERO) - 1) < 1e-9
                && Double.isFinite(length)
                && Double.isFinite(radius)
                && length >= 0
                && radius >= 0;
    }

    /**
     * How far along the ray it first touches a ball: 0 if it starts in contact, and infinity if it
     * never does within its length.
     */
    public double distanceToBall(double x, double y, double z, double ballRadius) {
        double distance = Geometry.toBall(
                origin.x() - x,
                origin.y() - y,
                origin.z() - z,
                direction.x(),
                direction.y(),
                direction.z(),
                ballRadius + radius);
        return distance <= length ? distance : Geometry.MISS;
    }

    /** Likewise for a box along the world's axes, given by its least and its greatest corner. */
    public double distanceToBox(double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
        double distance = Geometry.toBox(
                origin.x() - (minX + maxX) / 2,
                origin.y() - (minY + maxY) / 2,
                origin.z() - (minZ + maxZ) / 2,
                direction.x(),
                direction.y(),
                direction.z(),
                (maxX - minX) / 2,
                (maxY - minY) / 2,
                (maxZ - minZ) / 2,
                radius);
        return distance <= length ? distance : Geometry.MISS;
    }

    /** Likewise for a line between two ends, which only a ray with a radius can be expected to touch. */
    public double distanceToSegment(Point from, Point to) {
        double distance = Geometry.toCapsule(
                origin.x() - (from.x() + to.x()) / 2,
                origin.y() - (from.y() + to.y()) / 2,
                origin.z() - (from.z() + to.z()) / 2,
                direction.x(),
                direction.y(),
                direction.z(),
                (to.x() - from.x()) / 2,
                (to.y() - from.y()) / 2,
                (to.z() - from.z()) / 2,
                radius);
        return distance <= length ? distance : Geometry.MISS;
    }
}
