package dev.sinew.core.sample;

/** A point or direction. Not JOML's, whose results change with its system properties. */
record Vec(double x, double y, double z) {
    static final Vec ZERO = new Vec(0, 0, 0);

    Vec plus(Vec other) {
        return new Vec(x + other.x, y + other.y, z + other.z);
    }

    Vec minus(Vec other) {
        return new Vec(x - other.x, y - other.y, z - other.z);
    }

    Vec times(double factor) {
        return new Vec(x * factor, y * factor, z * factor);
    }

    Vec cross(Vec other) {
        return new Vec(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
    }

    double length() {
        return Math.sqrt(x * x + y * y + z * z);
    }

    Vec unit() {
        return times(1 / length());
    }

    void write(float[] dest, int at) {
        dest[at] = (float) x;
        dest[at + 1] = (float) y;
        dest[at + 2] = (float) z;
    }
}
