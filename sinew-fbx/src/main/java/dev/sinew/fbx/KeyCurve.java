package dev.sinew.fbx;

import java.util.function.DoubleConsumer;

/** One number over time, as the file keys it. Times are in ticks. */
final class KeyCurve {
    private final double[] ticks;
    private final float[] values;
    private final Tangents tangents;
    private final FileClock clock;
    private final Extension before;
    private final Extension after;

    /**
     * How the curve goes on outside its keys.
     *
     * @param type K keeps the slope, R repeats, M repeats to and fro, A repeats from where it got to, and others hold
     */
    private record Extension(long type, double repeats) {
        static Extension of(FbxField field) {
            long repeats = field.child("Repetition").integer(0, -1);
            return new Extension(field.child("Type").integer(0, 0), repeats < 0 ? Double.MAX_VALUE : (double) repeats);
        }

        boolean cycles() {
            return (type == 'R' || type == 'M' || type == 'A') && repeats > 0;
        }
    }

    KeyCurve(FbxField curve, FbxScene scene, WorkAllowance allowance) {
        clock = scene.clock();
        ticks = curve.child("KeyTime").array(allowance).doubles();
        values = curve.child("KeyValueFloat").array(allowance).floats();
        if (ticks.length != values.length) {
            throw curve.bad("has " + ticks.length + " key times, but " + values.length + " values");
        }
        for (int key = 0; key < ticks.length; key++) {
            if (!Float.isFinite(values[key]) || !(Math.abs(ticks[key]) <= 0x1p63)) {
                throw curve.bad("has a key, number " + key + ", that is not finite");
            }
            if (key > 0 && ticks[key] < ticks[key - 1]) {
                throw curve.bad("has a key, number " + key + ", that comes before the one ahead of it");
            }
        }
        tangents = new Tangents(curve, ticks, values, scene, allowance);
        before = Extension.of(curve.child("Pre-Extrapolation"));
        after = Extension.of(curve.child("Post-Extrapolation"));
    }

    boolean isEmpty() {
        return values.length == 0;
    }

    /** False if it has one value at all times. */
    boolean moves() {
        for (int key = 1; key < values.length; key++) {
            if (values[key] != values[0] || tangents.slopeOut[key - 1] != 0 || tangents.slopeIn[key] != 0) {
                return true;
            }
        }
        return false;
    }

    /** Whether its value may jump at one of its {@link #corners}, taking keys closer than {@code instant} as a jump. */
    boolean jumps(double instant) {
        for (int key = 0; key + 1 < ticks.length; key++) {
            Tangents.Span span = tangents.spans[key];
            if (span == Tangents.Span.HOLD || span == Tangents.Span.LEAP || ticks[key + 1] - ticks[key] < instant) {
                return true;
            }
        }
        return before.cycles() || after.cycles();
    }

    /** Gives the times of its keys, and of their repeats, from {@code from} to {@code to}; and some outside. */
    void corners(double from, double to, DoubleConsumer sink) {
        double period = period();
        double lowest = 0;
        double highest = 0;
        if (period >= 1) {
            lowest = Math.max(Math.floor((from - ticks[0]) / period) - 1, before.cycles() ? -before.repeats : 0);
            highest = Math.min(Math.floor((to - ticks[0]) / period), after.cycles() ? after.repeats : 0);
        }
        for (double cycle = lowest; cycle <= highest; cycle++) {
            boolean backwards = (cycle < 0 ? before : after).type == 'M' && cycle % 2 != 0;
            for (double key : ticks) {
                sink.accept(cycle * period + (backwards ? ticks[0] + ticks[ticks.length - 1] - key : key));
            }
        }
    }

    double at(double time) {
        int last = ticks.length - 1;
        if (last > 0 && time < ticks[0]) {
            return outside(before, 0, time - ticks[0], tangents.slopeOut[0]);
        }
        if (last > 0 && time > ticks[last]) {
            return outside(after, last, time - ticks[last], tangents.slopeIn[last]);
        }
        return inside(time);
    }

    private double period() {
        return ticks[ticks.length - 1] - ticks[0];
    }

    /** The value at a distance from the first or last key: negative from the first. */
    private double outside(Extension extension, int edge, double distance, double slope) {
        double period = period();
        if (!extension.cycles() || period < 1) {
            return values[edge] + (extension.type == 'K' ? slope * clock.seconds(distance) : 0);
        }
        double done = Math.min(Math.floor(Math.abs(distance) / period), extension.repeats - 1);
        double into = Math.min(Math.abs(distance) - done * period, period);
        boolean backwards = (distance < 0) != (extension.type == 'M' && done % 2 == 0);
        double gained = extension.type == 'A' ? (done + 1) * ((double) values[ticks.length - 1] - values[0]) : 0;
        return inside(ticks[0] + (backwards ? period - into : into)) + Math.signum(distance) * gained;
    }

    private double inside(double time) {
        int key = 0;
        for (int end = ticks.length; key + 1 < end; ) {
            int middle = (key + end) >>> 1;
            if (ticks[middle] <= time) {
                key = middle;
            } else {
                end = middle;
            }
        }
        if (key == ticks.length - 1 || time <= ticks[key]) {
            return values[key];
        }
        double share = (time - ticks[key]) / (ticks[key + 1] - ticks[key]);
        return switch (tangents.spans[key]) {
            case HOLD -> values[key];
            case LEAP -> values[key + 1];
            case LINE -> values[key] + share * ((double) values[key + 1] - values[key]);
            case CUBIC -> cubic(key, share);
        };
    }

    /** A Bezier segment in time and value. With weighted tangents, its time does not run evenly. */
    private double cubic(int key, double share) {
        double out = tangents.weightOut[key];
        double in = tangents.weightIn[key + 1];
        double along = share;
        if (out != Tangents.THIRD || in != Tangents.THIRD) {
            along = 0.5;
            for (double step = 0.25; step > 1e-9; step /= 2) {
                along += bezier(0, out, 1 - in, 1, along) < share ? step : -step;
            }
        }
        double seconds = clock.seconds(ticks[key + 1] - ticks[key]);
        return bezier(
                values[key],
                values[key] + seconds * out * tangents.slopeOut[key],
                values[key + 1] - seconds * in * tangents.slopeIn[key + 1],
                values[key + 1],
                along);
    }

    private static double bezier(double a, double b, double c, double d, double along) {
        double left = 1 - along;
        return left * left * (left * a + 3 * along * b) + along * along * (3 * left * c + along * d);
    }
}
