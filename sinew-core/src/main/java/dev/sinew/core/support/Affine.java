package dev.sinew.core.support;

/** An immutable affine map in doubles, for set-up code; see {@link Vec}. */
public final class Affine {
    public static final Affine IDENTITY = new Affine(new Vec(1, 0, 0), new Vec(0, 1, 0), new Vec(0, 0, 1), new Vec());

    private final Vec x;
    private final Vec y;
    private final Vec z;
    private final Vec origin;

    /** Takes over its axes and origin. */
    public Affine(Vec x, Vec y, Vec z, Vec origin) {
        this.x = x;
        this.y = y;
        this.z = z;
        this.origin = origin;
    }

    /** From 16 floats, column-major. */
    public static Affine of(float[] matrix, int at) {
        return new Affine(
                new Vec().set(matrix, at),
                new Vec().set(matrix, at + 4),
                new Vec().set(matrix, at + 8),
                new Vec().set(matrix, at + 12));
    }

    /** Maps a direction in place. */
    public Vec direction(Vec v) {
        return v.set(
                x.x * v.x + y.x * v.y + z.x * v.z,
                x.y * v.x + y.y * v.y + z.y * v.z,
                x.z * v.x + y.z * v.y + z.z * v.z);
    }

    /** Maps a point in place. */
    public Vec point(Vec v) {
        return direction(v).add(1, origin);
    }

    /** The map that applies {@code first} and then this one. */
    public Affine after(Affine first) {
        return new Affine(
                direction(first.x.copy()), direction(first.y.copy()), direction(first.z.copy()), point(first.origin()));
    }

    /** The factor by which it scales volumes, negative if it mirrors. */
    public double determinant() {
        return y.copy().cross(z).dot(x);
    }

    /** The inverse, or the identity for a map that flattens space. */
    public Affine inverse() {
        double determinant = determinant();
        if (determinant == 0) {
            return IDENTITY;
        }
        Vec a = y.copy().cross(z).scale(1 / determinant);
        Vec b = z.copy().cross(x).scale(1 / determinant);
        Vec c = x.copy().cross(y).scale(1 / determinant);
        return new Affine(
                new Vec(a.x, b.x, c.x),
                new Vec(a.y, b.y, c.y),
                new Vec(a.z, b.z, c.z),
                new Vec(-a.dot(origin), -b.dot(origin), -c.dot(origin)));
    }

    /** A scale by one factor per axis, followed by a translation. */
    public static Affine scaling(double x, double y, double z, Vec translation) {
        return new Affine(new Vec(x, 0, 0), new Vec(0, y, 0), new Vec(0, 0, z), translation);
    }

    /** A copy of where it takes (0, 0, 0). */
    public Vec origin() {
        return origin.copy();
    }

    /** The length of its longest axis. */
    public double scale() {
        return Math.max(x.length(), Math.max(y.length(), z.length()));
    }
}
