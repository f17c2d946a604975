package dev.sinew.core.clip;

import dev.sinew.core.support.Quaternions;
import dev.sinew.core.support.Require;
import java.util.Arrays;

/** Keys of one animated value. It holds its first and last values outside the keyed span. Immutable. */
public final class Curve {
    /** How a curve passes from one key to the next. */
    public enum Interpolation {
        /** Holds each key until the next. */
        STEP,
        /** A straight line; not for rotations. */
        LINEAR,
        /** A rotation at constant speed, the short way round. */
        SLERP,
        /** A rotation along a normalised straight line, the short way round. */
        NLERP,
        /** A Hermite spline. Each key is an in-tangent, a value and an out-tangent; tangents are per second. */
        CUBIC
    }

    private static final int ROTATION = 4;

    private final Interpolation interpolation;
    private final int width;
    private final float[] times;
    private final float[] values;

    /**
     * Copies the keys.
     *
     * @param width numbers per value: 1 for a weight, 3 for a vector, 4 for a quaternion (x, y, z, w)
     * @param times seconds, never decreasing; two keys at one time are a jump, and the later holds at that time
     * @param values {@code width} numbers per key, or three times as many for {@link Interpolation#CUBIC}
     * @throws IllegalArgumentException if there is no key, or one is non-finite or out of order
     */
    public Curve(Interpolation interpolation, int width, float[] times, float[] values) {
        this.interpolation = interpolation;
        this.width = width;
        this.times = times.clone();
        this.values = values.clone();
        boolean spherical = interpolation == Interpolation.SLERP || interpolation == Interpolation.NLERP;
        if (width == ROTATION ? interpolation == Interpolation.LINEAR : spherical || (width != 1 && width != 3)) {
            throw new IllegalArgumentException(interpolation + " does not suit values of " + width + " numbers");
        }
        if (times.length == 0) {
            throw new IllegalArgumentException("a curve has no keys");
        }
        Require.length(
                "a curve of " + times.length + " keys",
                values.length,
                (long) times.length * width * (interpolation == Interpolation.CUBIC ? 3 : 1));
        Require.finite("a key time", this.times);
        Require.finite("a key value", this.values);
        for (int k = 1; k < times.length; k++) {
            if (this.times[k] < this.times[k - 1]) {
                throw new IllegalArgumentException(
                        "key times are out of order: " + times[k] + " s follows " + times[k - 1] + " s");
            }
        }
        for (int at = 0;
                width == ROTATION && interpolation != Interpolation.CUBIC && at < values.length;
                at += ROTATION) {
            Quaternions.normalise(this.values, at);
        }
    }

    /** A curve that always has one value. */
    public static Curve constant(float... value) {
        return new Curve(Interpolation.STEP, value.length, new float[] {0}, value);
    }

    /** How it passes from key to key. */
    public Interpolation interpolation() {
        return interpolation;
    }

    /** Numbers per value. */
    public int width() {
        return width;
    }

    /** The number of keys, at least 1. */
    public int keyCount() {
        return times.length;
    }

    /** A copy of the key times, in seconds. */
    public float[] times() {
        return times.clone();
    }

    /** A copy of the key values, laid out as the constructor takes them. */
    public float[] values() {
        return values.clone();
    }

    /** Writes the value at a time to {@code dest} from {@code offset} on. A rotation comes out at unit length. */
    public void sample(float seconds, float[] dest, int offset) {
        sample(seconds, false, dest, offset);
    }

    /** As {@link #sample}; with {@code before}, at a jump, the value that the curve arrives with. */
    void sample(float seconds, boolean before, float[] dest, int offset) {
        int next = keysPassed(seconds, before);
        int key = Math.max(next - 1, 0);
        if (next == 0 || next == times.length || interpolation == Interpolation.STEP || seconds == times[key]) {
            copyKey(key, dest, offset);
        } else if (seconds == times[next]) {
            copyKey(next, dest, offset);
        } else if (interpolation == Interpolation.CUBIC) {
            for (int c = 0; c < width; c++) {
                dest[offset + c] = hermite(key, seconds, c);
            }
        } else {
            mix(key, seconds, dest, offset);
        }
        if (width == ROTATION) {
            Quaternions.normalise(dest, offset);
        }
    }

    /** One number of the value at a time, with no array to write to; not for rotations. */
    float component(float seconds, int component) {
        int next = keysPassed(seconds, false);
        int key = Math.max(next - 1, 0);
        float held = values[valueOf(key) + component];
        if (next == 0 || next == times.length || interpolation == Interpolation.STEP) {
            return held;
        }
        return interpolation == Interpolation.CUBIC
                ? hermite(key, seconds, component)
                : held
                        + (values[valueOf(next) + component] - held)
                                * ((seconds - times[key]) / (times[next] - times[key]));
    }

    /** False if it certainly has one value throughout. */
    boolean moves() {
        return times.length > 1
                && (interpolation == Interpolation.CUBIC
                        || !Arrays.equals(values, 0, values.length - width, values, width, values.length));
    }

    private int valueOf(int key) {
        return (interpolation == Interpolation.CUBIC ? 3 * key + 1 : key) * width;
    }

    private int keysPassed(float seconds, boolean before) {
        int low = 0;
        int high = times.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (before ? times[middle] < seconds : times[middle] <= seconds) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private void copyKey(int key, float[] dest, int offset) {
        System.arraycopy(values, valueOf(key), dest, offset, width);
    }

    private void mix(int key, double seconds, float[] dest, int offset) {
        int at = key * width;
        double to = (seconds - times[key]) / ((double) times[key + 1] - times[key]);
        double from = 1 - to;
        if (width == ROTATION) {
            double cosine = Quaternions.dot(values, at, values, at + width);
            // Closer than this, slerp and nlerp agree to a float's precision.
            if (interpolation == Interpolation.SLERP && Math.abs(cosine) < 0.99995) {
                double angle = StrictMath.acos(Math.abs(cosine));
                from = StrictMath.sin(from * angle) / angle;
                to = StrictMath.sin(to * angle) / angle;
            }
            to = cosine < 0 ? -to : to;
        }
        for (int c = 0; c < width; c++) {
            dest[offset + c] = (float) (from * values[at + c] + to * values[at + width + c]);
        }
    }

    private float hermite(int key, double seconds, int component) {
        double span = (double) times[key + 1] - times[key];
        double u = (seconds - times[key]) / span;
        double to = u * u * (3 - 2 * u);
        int at = (3 * key + 1) * width + component;
        return (float) ((1 - to) * values[at]
                + span * u * (1 - u) * (1 - u) * values[at + width]
                + span * u * u * (u - 1) * values[at + 2 * width]
                + to * values[at + 3 * width]);
    }
}
