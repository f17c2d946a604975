package dev.sinew.rewind.hitbox;

/** A solid that a ray can hit. Its frame and unit are those of whatever holds it. */
public sealed interface Shape {
    /** The middle of the shape. */
    Point centre();

    /** The distance from the centre to the farthest point of the shape. */
    double reach();

    /** The points within a radius of a centre. */
    record Sphere(Point centre, double radius) implements Shape {
        /** Refuses numbers that are not finite, and a negative radius. */
        public Sphere {
            check(centre, radius);
        }

        @Override
        public double reach() {
            return radius;
        }
    }

    /** The points within a radius of the segment between two ends. */
    record Capsule(Point from, Point to, double radius) implements Shape {
        /** Refuses numbers that are not finite, and a negative radius. */
        public Capsule {
            check(from, radius);
            check(to, radius);
        }

        @Override
        public Point centre() {
            return new Point((from.x() + to.x()) / 2, (from.y() + to.y()) / 2, (from.z() + to.z()) / 2);
        }

        @Override
        public double reach() {
            return from.distance(to) / 2 + radius;
        }
    }

    /**
     * A box turned about its centre.
     *
     * @param centre the middle
     * @param halfSize half its length along each of its own axes
     * @param rotation takes its own axes to those of its frame
     */
    record Box(Point centre, Point halfSize, Rotation rotation) implements Shape {
        /** Refuses numbers that are not finite, and a negative size. */
        public Box {
            check(centre, halfSize.x());
            check(centre, halfSize.y());
            check(centre, halfSize.z());
        }

        /** A box along the axes of its frame. */
        public Box(Point centre, Point halfSize) {
            this(centre, halfSize, Rotation.NONE);
        }

        @Override
        public double reach() {
            return halfSize.distance(Point.ZERO);
        }
    }

    /** A quaternion, in glTF's order. It need not have unit length. */
    record Rotation(double x, double y, double z, double w) {
        /** The rotation that turns nothing. */
        public static final Rotation NONE = new Rotation(0, 0, 0, 1);

        /** Refuses zero, and numbers that are not finite. */
        public Rotation {
            double squared = x * x + y * y + z * z + w * w;
            if (!(squared > 1e-12 && Double.isFinite(squared))) {
                throw new IllegalArgumentException("a rotation must be a finite quaternion other than 0");
            }
        }
    }

    private static void check(Point place, double size) {
        if (!(place.isFinite() && Double.isFinite(size) && size >= 0)) {
            throw new IllegalArgumentException(
                    "a shape needs a finite place and a size of 0 or more, not " + place + " and " + size);
        }
    }
}
