package dev.sinew.core.sample;

import dev.sinew.core.support.Vec;

/** A rotation as a unit quaternion, with the same bits on every JVM. Angles are degrees. */
record Turn(double x, double y, double z, double w) {
    static final Turn NONE = new Turn(0, 0, 0, 1);

    /** About X: a positive angle bows the trunk forward, points the toes down and swings a hanging limb back. */
    static Turn pitch(double degrees) {
        return about(1, 0, 0, degrees);
    }

    /** About Y: a positive angle turns to the left. */
    static Turn yaw(double degrees) {
        return about(0, 1, 0, degrees);
    }

    /** About Z: a positive angle lifts the left side. */
    static Turn roll(double degrees) {
        return about(0, 0, 1, degrees);
    }

    /** A roll, then a pitch, then a yaw. */
    static Turn of(double yaw, double pitch, double roll) {
        return yaw(yaw).times(pitch(pitch)).times(roll(roll));
    }

    /** The least turn that points a hanging limb along a unit direction, which must not be straight up. */
    static Turn hangingAlong(Vec direction) {
        double length = Math.sqrt(2 - 2 * direction.y);
        return new Turn(-direction.z / length, 0, direction.x / length, length / 2);
    }

    private static Turn about(double x, double y, double z, double degrees) {
        double half = degrees * (Math.PI / 360);
        double sine = StrictMath.sin(half);
        return new Turn(x * sine, y * sine, z * sine, StrictMath.cos(half));
    }

    /** The other turn, then this one. */
    Turn times(Turn other) {
        return new Turn(
                w * other.x + x * other.w + y * other.z - z * other.y,
                w * other.y - x * other.z + y * other.w + z * other.x,
                w * other.z + x * other.y - y * other.x + z * other.w,
                w * other.w - x * other.x - y * other.y - z * other.z);
    }

    Turn inverse() {
        return new Turn(-x, -y, -z, w);
    }

    Vec apply(Vec point) {
        Vec axis = new Vec(x, y, z);
        Vec swept = axis.copy().cross(point).times(2);
        return point.plus(swept.times(w)).plus(axis.copy().cross(swept));
    }

    void write(float[] dest, int at) {
        new Vec(x, y, z).store(dest, at);
        dest[at + 3] = (float) w;
    }
}
