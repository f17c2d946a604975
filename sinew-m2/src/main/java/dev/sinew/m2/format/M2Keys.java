package dev.sinew.m2.format;

import java.util.Objects;

/**
 * The keys of one track in one sequence: an immutable view that decodes the packed bytes on each call. It stays valid
 * after its sequence is unloaded, and any thread may read it.
 *
 * <p>Times are milliseconds from the start of the sequence or global loop. Files before version 264 share one timeline
 * between sequences, so their first and last keys may lie outside the sequence.
 */
public final class M2Keys {
    /** How values between two keys are found. */
    public enum Interpolation {
        /** The earlier key holds. */
        STEP,
        /** A straight blend, normalised afterwards for rotations. */
        LINEAR,
        /** A cubic whose tangents are control points. Cameras only. */
        BEZIER,
        /** A cubic whose tangents are slopes per segment. Cameras only. */
        HERMITE
    }

    /** What all of a track's slots have in common. {@code loopMillis} is -1 for a track that follows the sequence. */
    record Format(KeyType type, Interpolation interpolation, float fallback, int timeBytes, int loopMillis) {}

    private final Format format;
    private final FileBlock block;
    private final int size;
    private final int times;
    private final int values;
    private final int start;

    M2Keys(Format format, FileBlock block, int size, int times, int values, int start) {
        this.format = format;
        this.block = block;
        this.size = size;
        this.times = times;
        this.values = values;
        this.start = start;
    }

    /** Returns the number of keys. With none, the track has its default value. */
    public int size() {
        return size;
    }

    /** Returns the numbers in a value: 0 for events, 3 for vectors, 4 for rotations (x, y, z, w). */
    public int components() {
        return format.type.components;
    }

    /** Returns how values between keys are found. */
    public Interpolation interpolation() {
        return format.interpolation;
    }

    /** Returns the length in milliseconds of the global loop that these keys run on, or -1 if they follow a sequence. */
    public int loopMillis() {
        return format.loopMillis;
    }

    /** Returns a key's time in milliseconds. */
    public int time(int key) {
        int at = times + Objects.checkIndex(key, size) * format.timeBytes;
        return format.timeBytes == 2 ? block.u16(at) : block.i32(at) - start;
    }

    /** Returns one component of a key's value. Rotations are as stored, so only nearly of unit length. */
    public float value(int key, int component) {
        return read(key, Objects.checkIndex(component, components()));
    }

    /** Returns one component of a camera key's incoming tangent; 0 on other tracks. */
    public float inTangent(int key, int component) {
        return format.type.isSpline() ? read(key, components() + Objects.checkIndex(component, components())) : 0;
    }

    /** Returns one component of a camera key's outgoing tangent; 0 on other tracks. */
    public float outTangent(int key, int component) {
        return format.type.isSpline() ? read(key, 2 * components() + Objects.checkIndex(component, components())) : 0;
    }

    private float read(int key, int component) {
        return format.type.read(block, values + Objects.checkIndex(key, size) * format.type.bytes, component);
    }

    /**
     * Samples the track as the game does. The first and last keys hold outside the keyed span.
     *
     * @param millis the time in the sequence or, for a global loop, on the clock, which is wrapped here
     * @param dest receives {@link #components()} numbers
     * @return {@code dest}
     */
    public float[] sample(double millis, float[] dest) {
        int components = components();
        if (size == 0) {
            for (int c = 0; c < components; c++) {
                dest[c] = c == 3 ? 1 : format.fallback;
            }
            return dest;
        }
        int loop = format.loopMillis;
        double time = loop < 0 ? millis : loop == 0 ? 0 : millis - Math.floor(millis / loop) * loop;
        int key = lastKeyAtOrBefore(time);
        boolean held = key == size - 1 || time <= time(key) || format.interpolation == Interpolation.STEP;
        float u = held ? 0 : (float) ((time - time(key)) / ((double) time(key + 1) - time(key)));
        float sign = !held && format.type.isRotation() && dot(key, key + 1) < 0 ? -1 : 1;
        for (int c = 0; c < components; c++) {
            dest[c] = held ? value(key, c) : blend(key, c, u, sign);
        }
        return format.type.isRotation() ? normalise(dest) : dest;
    }

    private int lastKeyAtOrBefore(double time) {
        int low = 0;
        int high = size - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (time(middle) <= time) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    private float blend(int key, int c, float u, float sign) {
        float from = value(key, c);
        float to = sign * value(key + 1, c);
        float v = 1 - u;
        return switch (format.interpolation) {
            case STEP, LINEAR -> v * from + u * to;
            case BEZIER ->
                v * v * v * from + 3 * u * v * (v * outTangent(key, c) + u * inTangent(key + 1, c)) + u * u * u * to;
            case HERMITE ->
                v * v * (1 + 2 * u) * from
                        + u * v * (v * outTangent(key, c) - u * inTangent(key + 1, c))
                        + u * u * (1 + 2 * v) * to;
        };
    }

    private float dot(int a, int b) {
        float sum = 0;
        for (int c = 0; c < 4; c++) {
            sum += value(a, c) * value(b, c);
        }
        return sum;
    }

    private static float[] normalise(float[] q) {
        float length = (float) Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
        for (int c = 0; c < 4; c++) {
            q[c] = length == 0 ? (c == 3 ? 1 : 0) : q[c] / length;
        }
        return q;
    }
}
