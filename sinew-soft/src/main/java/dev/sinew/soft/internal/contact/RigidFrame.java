package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;

/** Where a rigid frame is. Its methods change the vector that they are given, and return it. */
final class RigidFrame {
    final Vec centre = new Vec();
    final Vec xAxis = new Vec(1, 0, 0);
    final Vec yAxis = new Vec(0, 1, 0);
    final Vec zAxis = new Vec(0, 0, 1);

    void set(RigidFrame other) {
        centre.set(other.centre);
        xAxis.set(other.xAxis);
        yAxis.set(other.yAxis);
        zAxis.set(other.zAxis);
    }

    void turnTo(Quat q) {
        xAxis.set(1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.w * q.z), 2 * (q.x * q.z - q.w * q.y));
        yAxis.set(2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.w * q.x));
        zAxis.set(2 * (q.x * q.z + q.w * q.y), 2 * (q.y * q.z - q.w * q.x), 1 - 2 * (q.x * q.x + q.y * q.y));
    }

    Vec toLocal(Vec point) {
        point.sub(centre);
        return point.set(point.dot(xAxis), point.dot(yAxis), point.dot(zAxis));
    }

    Vec toWorld(Vec point) {
        return directionToWorld(point).add(1, centre);
    }

    Vec directionToWorld(Vec v) {
        return v.set(
                xAxis.x * v.x + yAxis.x * v.y + zAxis.x * v.z,
                xAxis.y * v.x + yAxis.y * v.y + zAxis.y * v.z,
                xAxis.z * v.x + yAxis.z * v.y + zAxis.z * v.z);
    }
}
