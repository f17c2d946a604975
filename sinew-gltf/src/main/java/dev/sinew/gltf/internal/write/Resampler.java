package dev.sinew.gltf.internal.write;

import dev.sinew.core.clip.Curve;
import dev.sinew.core.support.Quaternions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;

/** Follows a value through time with keys that glTF interpolates linearly, or for a rotation, spherically. */
final class Resampler {
    /** A span between knots is cut into at most 2 to this power. */
    private static final int MAX_DEPTH = 8;

    private final Signal signal;
    private final boolean rotation;
    private final float tolerance;
    private final List<Float> times = new ArrayList<>();
    private final List<float[]> values = new ArrayList<>();

    /** A value over time. */
    @FunctionalInterface
    interface Signal {
        float[] at(float seconds);
    }

    /** @param knots rising times, between which the signal is smooth; it may jump at them */
    Resampler(Signal signal, boolean rotation, float tolerance, float[] knots) {
        this.signal = signal;
        this.rotation = rotation;
        this.tolerance = tolerance;
        add(knots[0], signal.at(knots[0]));
        for (int k = 1; k < knots.length; k++) {
            // glTF allows no two keys at one time, so a jump takes the least time that a float can tell.
            float before = Math.nextDown(knots[k]);
            if (before > knots[k - 1] && distance(signal.at(before), signal.at(knots[k])) > tolerance) {
                reach(before, 0);
            }
            reach(knots[k], 0);
        }
    }

    /** The distinct times among some keys, clamped to a clip. */
    static float[] knots(List<float[]> keyTimes, float duration) {
        TreeSet<Float> knots = new TreeSet<>();
        for (float[] times : keyTimes) {
            for (float seconds : times) {
                knots.add(Math.min(Math.max(seconds, 0), duration));
            }
        }
        return array(knots);
    }

    float[] times() {
        return array(times);
    }

    float[] values() {
        int width = values.get(0).length;
        float[] flat = new float[width * values.size()];
        for (int k = 0; k < values.size(); k++) {
            System.arraycopy(values.get(k), 0, flat, k * width, width);
        }
        return flat;
    }

    /** The furthest that a key lies from a value. */
    float departureFrom(float[] value) {
        return (float)
                values.stream().mapToDouble(key -> distance(key, value)).max().orElseThrow();
    }

    private void reach(float end, int depth) {
        float start = times.get(times.size() - 1);
        float middle = start + (end - start) / 2;
        float[] value = signal.at(end);
        if (depth < MAX_DEPTH && middle > start && middle < end && !fits(start, end, value)) {
            reach(middle, depth + 1);
            reach(end, depth + 1);
        } else {
            add(end, value);
        }
    }

    /** Tests the quarters too: a normalised lerp agrees with a slerp at the middle. */
    private boolean fits(float start, float end, float[] to) {
        float[] from = values.get(values.size() - 1);
        for (int quarter = 1; quarter < 4; quarter++) {
            float seconds = start + (end - start) * quarter / 4;
            if (distance(between(from, to, (seconds - start) / (end - start)), signal.at(seconds)) > tolerance) {
                return false;
            }
        }
        return true;
    }

    private float[] between(float[] from, float[] to, float share) {
        float[] value = new float[from.length];
        if (rotation) {
            float[] ends = Arrays.copyOf(from, 2 * from.length);
            System.arraycopy(to, 0, ends, from.length, to.length);
            new Curve(Curve.Interpolation.SLERP, from.length, new float[] {0, 1}, ends).sample(share, value, 0);
        } else {
            for (int c = 0; c < value.length; c++) {
                value[c] = from[c] + share * (to[c] - from[c]);
            }
        }
        return value;
    }

    /** Keeps a rotation in the hemisphere of the last, for the players that do not take the short way themselves. */
    private void add(float seconds, float[] value) {
        float[] kept = value.clone();
        if (rotation && !values.isEmpty() && Quaternions.dot(kept, 0, values.get(values.size() - 1), 0) < 0) {
            for (int c = 0; c < kept.length; c++) {
                kept[c] = -kept[c];
            }
        }
        times.add(seconds);
        values.add(kept);
    }

    private float distance(float[] a, float[] b) {
        float sign = rotation && Quaternions.dot(a, 0, b, 0) < 0 ? -1 : 1;
        float furthest = 0;
        for (int c = 0; c < a.length; c++) {
            furthest = Math.max(furthest, Math.abs(a[c] - sign * b[c]));
        }
        return furthest;
    }

    private static float[] array(Collection<Float> numbers) {
        float[] array = new float[numbers.size()];
        int i = 0;
        for (float number : numbers) {
            array[i++] = number;
        }
        return array;
    }
}
