package dev.sinew.core.support;

import org.joml.Vector3fc;

/** A mutable vector in doubles, for code whose bits must not depend on which JOML is on the class path. */
public final class Vec {
    public double x;
    public double y;
    public double z;

    public Vec() {}

    public Vec(double x, double y, double z) {
        set(x, y, z);
    }

    public static Vec of(Vector3fc v) {
        return new Vec(v.x(), v.y(), v.z());
    }

    public Vec set(double x, double y, double z) {
        this.x = x;
        this.y = y;
        this.z = z;
        return this;
    }

    public Vec set(Vec v) {
        return set(v.x, v.y, v.z);
    }

    public Vec set(float[] values, int at) {
        return set(values[at], values[at + 1], values[at + 2]);
    }

    public void store(float[] values, int at) {
        values[at] = (float) x;
        values[at + 1] = (float) y;
        values[at + 2] = (float) z;
    }

    public Vec copy() {
        return new Vec(x, y, z);
    }

    /** A new vector, as are {@link #minus} and {@link #times}. Every other operation changes this one. */
    public Vec plus(Vec v) {
        return copy().add(1, v);
    }

    public Vec minus(Vec v) {
        return copy().sub(v);
    }

    public Vec times(double factor) {
        return copy().scale(factor);
    }

    /** Adds {@code times * v}. */
    public Vec add(double times, Vec v) {
        return set(x + times * v.x, y + times * v.y, z + times * v.z);
    }

    public Vec sub(Vec v) {
        return add(-1, v);
    }

    public Vec scale(double by) {
        return set(x * by, y * by, z * by);
    }

    /** Becomes {@code this x v}. */
    public Vec cross(Vec v) {
        return set(y * v.z - z * v.y, z * v.x - x * v.z, x * v.y - y * v.x);
    }

    public double dot(Vec v) {
        return x * v.x + y * v.y + z * v.z;
    }

    public double length() {
        return Math.sqrt(dot(this));
    }

    /** Scales to unit length; zero stays zero. */
    public Vec normalise() {
        double length = length();
        return length > 0 ? scale(1 / length) : this;
    }
}
