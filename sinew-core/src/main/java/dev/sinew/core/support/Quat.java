package dev.sinew.core.support;

/** A mutable rotation in doubles; see {@link Vec}. */
public final class Quat {
    public double x;
    public double y;
    public double z;
    public double w = 1;

    public Quat set(double x, double y, double z, double w) {
        this.x = x;
        this.y = y;
        this.z = z;
        this.w = w;
        return this;
    }

    public Quat set(Quat q) {
        return set(q.x, q.y, q.z, q.w);
    }

    /** Reads x, y, z and w, which lie {@code stride} floats apart. */
    public Quat set(float[] values, int at, int stride) {
        return set(values[at], values[at + stride], values[at + 2 * stride], values[at + 3 * stride]);
    }

    public void store(float[] values, int at, int stride) {
        values[at] = (float) x;
        values[at + stride] = (float) y;
        values[at + 2 * stride] = (float) z;
        values[at + 3 * stride] = (float) w;
    }

    /** Becomes {@code this * q}: the rotation that applies {@code q} first. */
    public Quat mul(Quat q) {
        return set(
                w * q.x + x * q.w + y * q.z - z * q.y,
                w * q.y - x * q.z + y * q.w + z * q.x,
                w * q.z + x * q.y - y * q.x + z * q.w,
                w * q.w - x * q.x - y * q.y - z * q.z);
    }

    /** Becomes {@code q * this}: the rotation that applies {@code q} last. */
    public Quat premul(Quat q) {
        return set(
                q.w * x + q.x * w + q.y * z - q.z * y,
                q.w * y - q.x * z + q.y * w + q.z * x,
                q.w * z + q.x * y - q.y * x + q.z * w,
                q.w * w - q.x * x - q.y * y - q.z * z);
    }

    /** Becomes this rotation after a turn about one axis: 0, 1 or 2 for X, Y or Z. */
    public Quat turn(int axis, double degrees) {
        double half = degrees * (Math.PI / 360);
        double sine = StrictMath.sin(half);
        return mul(
                new Quat().set(axis == 0 ? sine : 0, axis == 1 ? sine : 0, axis == 2 ? sine : 0, StrictMath.cos(half)));
    }

    /** Turns a vector by this unit rotation, in place, and returns it. */
    public Vec rotate(Vec v) {
        double tx = 2 * (y * v.z - z * v.y);
        double ty = 2 * (z * v.x - x * v.z);
        double tz = 2 * (x * v.y - y * v.x);
        return v.set(
                v.x + w * tx + (y * tz - z * ty), v.y + w * ty + (z * tx - x * tz), v.z + w * tz + (x * ty - y * tx));
    }

    public double dot(Quat q) {
        return x * q.x + y * q.y + z * q.z + w * q.w;
    }

    public Quat invert() {
        return set(-x, -y, -z, w);
    }

    /** Scales to unit length; zero becomes the identity. */
    public Quat normalise() {
        double length = Math.sqrt(x * x + y * y + z * z + w * w);
        return length > 0 ? set(x / length, y / length, z / length, w / length) : set(0, 0, 0, 1);
    }

    /** Keeps a share of a unit rotation, 0 to 1, the short way round. */
    public Quat fade(double share) {
        double signed = w < 0 ? -share : share;
        return set(x * signed, y * signed, z * signed, w * signed + (1 - share)).normalise();
    }

    /** Moves a share of the way to another unit rotation, at constant speed and the short way round. */
    public Quat slerp(Quat to, double share) {
        double cosine = dot(to);
        double kept = 1 - share;
        double taken = share;
        if (Math.abs(cosine) < 0.99995) {
            double angle = StrictMath.acos(Math.abs(cosine));
            kept = StrictMath.sin(kept * angle);
            taken = StrictMath.sin(taken * angle);
        }
        taken = cosine < 0 ? -taken : taken;
        return set(kept * x + taken * to.x, kept * y + taken * to.y, kept * z + taken * to.z, kept * w + taken * to.w)
                .normalise();
    }

    /** Becomes the shortest rotation from one unit vector to another. */
    public Quat arc(Vec from, Vec to) {
        double scalar = 1 + from.dot(to);
        if (scalar < 1e-12) {
            // Opposite: half a turn about any perpendicular, an upright one where there is one.
            return Math.abs(from.y) < 0.9
                    ? set(-from.y * from.x, 1 - from.y * from.y, -from.y * from.z, 0)
                            .normalise()
                    : set(0, from.z, -from.y, 0).normalise();
        }
        return set(from.y * to.z - from.z * to.y, from.z * to.x - from.x * to.z, from.x * to.y - from.y * to.x, scalar)
                .normalise();
    }

    /** Becomes a turn about +Y, by any number of radians. */
    public Quat yaw(double angle) {
        return yawPitch(shortWay(angle), 0);
    }

    /** The same angle within plus or minus pi. */
    public static double shortWay(double angle) {
        return angle - 2 * Math.PI * Math.rint(angle / (2 * Math.PI));
    }

    /** Becomes a yaw about +Y after a pitch that lifts +Z. Radians, each within plus or minus pi. */
    public Quat yawPitch(double yaw, double pitch) {
        double sinYaw = sine(yaw / 2);
        double cosYaw = sine((Math.PI - Math.abs(yaw)) / 2);
        double sinPitch = sine(-pitch / 2);
        double cosPitch = sine((Math.PI - Math.abs(pitch)) / 2);
        return set(cosYaw * sinPitch, sinYaw * cosPitch, -sinYaw * sinPitch, cosYaw * cosPitch);
    }

    /** Taylor's series, good to 1e-11 within a quarter turn. StrictMath.sin allocates on newer JDKs. */
    private static double sine(double angle) {
        double square = angle * angle;
        double sum = 1.0 / 6227020800L - square * (1.0 / 1307674368000L);
        sum = 1.0 / 362880 - square * (1.0 / 39916800 - square * sum);
        sum = 1.0 / 120 - square * (1.0 / 5040 - square * sum);
        return angle * (1 - square * (1.0 / 6 - square * sum));
    }
}
