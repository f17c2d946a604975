package dev.sinew.core.support;

/** Formulas on vectors and rotations that leave their arguments alone, for set-up code that may make garbage. */
public final class Spatial {
    private Spatial() {}

    public static Vec between(Vec from, Vec to) {
        return plus(to, -1, from);
    }

    /** The unit vector from one point to another, or zero if they coincide. */
    public static Vec heading(Vec from, Vec to) {
        return between(from, to).normalise();
    }

    public static double distance(Vec a, Vec b) {
        return between(a, b).length();
    }

    /** {@code a + times * b}. */
    public static Vec plus(Vec a, double times, Vec b) {
        return new Vec().set(a).add(times, b);
    }

    public static Vec scaled(Vec v, double by) {
        return new Vec().set(v).scale(by);
    }

    public static Vec mix(Vec from, Vec to, double share) {
        return plus(from, share, between(from, to));
    }

    public static Vec cross(Vec a, Vec b) {
        return new Vec().set(a).cross(b);
    }

    /** The part of a vector that is square to a unit axis. */
    public static Vec across(Vec v, Vec axis) {
        return plus(v, -v.dot(axis), axis);
    }

    /** The unit vector along X, Y or Z, either way, that lies nearest to a direction. */
    public static Vec nearestAxis(Vec v) {
        if (Math.abs(v.y) >= Math.max(Math.abs(v.x), Math.abs(v.z))) {
            return new Vec(0, v.y < 0 ? -1 : 1, 0);
        }
        return Math.abs(v.z) >= Math.abs(v.x) ? new Vec(0, 0, Math.signum(v.z)) : new Vec(Math.signum(v.x), 0, 0);
    }

    /** The angle between two vectors in degrees; 0 if either is zero. */
    public static double degrees(Vec a, Vec b) {
        return StrictMath.atan2(cross(a, b).length(), a.dot(b)) * (180 / Math.PI);
    }

    /** How far a rotation turns, from 0 to 180. */
    public static double degrees(Quat turn) {
        return StrictMath.atan2(new Vec(turn.x, turn.y, turn.z).length(), Math.abs(turn.w)) * (360 / Math.PI);
    }

    /** 0 at one value, 1 at another, a straight line between them and level beyond. */
    public static double ramp(double value, double zeroAt, double oneAt) {
        return Math.max(0, Math.min(1, (value - zeroAt) / (oneAt - zeroAt)));
    }

    /** The product of rotations: the last is applied first. */
    public static Quat product(Quat... turns) {
        Quat product = new Quat();
        for (Quat turn : turns) {
            product.mul(turn);
        }
        return product;
    }

    public static Quat inverse(Quat turn) {
        return new Quat().set(turn).invert();
    }

    public static Quat mix(Quat from, Quat to, double share) {
        return product(from, product(inverse(from), to).fade(share));
    }

    public static Vec turned(Quat turn, Vec v) {
        return turn.rotate(new Vec().set(v));
    }

    /** A turn about a unit axis. */
    public static Quat about(Vec axis, double degrees) {
        double half = degrees * (Math.PI / 360);
        double sine = StrictMath.sin(half);
        return new Quat().set(axis.x * sine, axis.y * sine, axis.z * sine, StrictMath.cos(half));
    }

    /** The shortest turn from one direction to another; none if either is zero. */
    public static Quat swing(Vec from, Vec to) {
        return new Quat().arc(scaled(from, 1).normalise(), scaled(to, 1).normalise());
    }

    /** The turn about a unit axis that brings one direction nearest to another. */
    public static Quat roll(Vec axis, Vec from, Vec to) {
        double angle = degrees(across(from, axis), across(to, axis));
        return about(axis, cross(from, to).dot(axis) < 0 ? -angle : angle);
    }

    /** The turn that takes +X to {@code x}, and +Y as near to {@code y} as it then can. */
    public static Quat axes(Vec x, Vec y) {
        Vec a = scaled(x, 1).normalise();
        Vec c = cross(a, y).normalise();
        Vec b = cross(c, a);
        // Each row is the quaternion times one of its parts. That of the largest part loses least.
        double trace = a.x + b.y + c.z;
        Quat turn = new Quat();
        if (trace >= 0) {
            turn.set(b.z - c.y, c.x - a.z, a.y - b.x, 1 + trace);
        } else if (a.x >= b.y && a.x >= c.z) {
            turn.set(1 + 2 * a.x - trace, a.y + b.x, c.x + a.z, b.z - c.y);
        } else if (b.y >= c.z) {
            turn.set(a.y + b.x, 1 + 2 * b.y - trace, b.z + c.y, c.x - a.z);
        } else {
            turn.set(c.x + a.z, b.z + c.y, 1 + 2 * c.z - trace, a.y - b.x);
        }
        return turn.normalise();
    }

    /** A frame's rotation. One that mirrors is read as a rotation and a scale of -1 on every axis. */
    public static Quat rotation(Affine frame) {
        Vec x = frame.direction(new Vec(1, 0, 0));
        Vec y = frame.direction(new Vec(0, 1, 0));
        double sign = cross(x, y).dot(frame.direction(new Vec(0, 0, 1))) < 0 ? -1 : 1;
        return axes(x.scale(sign), y.scale(sign));
    }

    /** The turn, in their common space, that takes one frame's axes to another's. */
    public static Quat turn(Affine from, Affine to) {
        return product(rotation(to), rotation(from).invert());
    }
}
