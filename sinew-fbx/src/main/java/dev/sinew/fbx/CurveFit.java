package dev.sinew.fbx;

import dev.sinew.core.clip.Curve;
import dev.sinew.core.support.Budget;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Turns a signal into straight keys. A file keys Euler angles and single axes, each at its own times, which no curve of
 * vectors or quaternions follows exactly. So the signal is sampled at every key, and between keys where it bends:
 * first at whole frames, which keeps those exact and lets all joints share their times.
 */
final class CurveFit {
    /** The error, as a share of a value's size, that earns a key at a whole frame; and one between frames. */
    private static final double FRAME_TOLERANCE = 1e-5;

    private static final double FINE_TOLERANCE = 2e-4;
    private static final double FINEST_SHARE_OF_FRAME = 0.3;

    /** In a take of more frames than this, keys between frames would cost more than they are worth. */
    private static final int MOST_FRAMES_REFINED = 600;

    /**
     * Keys at most this far apart were sampled by an exporter, and what lies between them means nothing: their angles
     * may flip from one to the next while the rotation hardly changes.
     */
    private static final double SAMPLED_SECONDS = 1 / 19.5;

    /** Keys closer than this are at one time. */
    private static final double INSTANT_SECONDS = 1e-6;

    /** A jump is moved this far from its key, so that a time rounded to a float still shows the key's own value. */
    private static final double JUMP_MARGIN_SECONDS = 1e-5;

    /** Uneven, so that no whole number of turns can hide between them. */
    private static final double[] PROBES = {0.5, 0.211, 0.787, 0.043, 0.961};

    private static final int STEPS_PER_SAMPLE = 2;

    private final Signal<double[]> signal;
    private final int width;
    private final TakeSpan span;
    private final FileClock clock;
    private final WorkAllowance allowance;
    private final Budget.Place place;
    private float[] times = new float[16];
    private float[] values;
    private int count;

    private CurveFit(Signal<double[]> signal, TakeSpan span, FileClock clock, WorkAllowance allowance) {
        this.signal = signal;
        this.span = span;
        this.clock = clock;
        this.allowance = allowance;
        place = span.take().field();
        width = sample(span.start()).length;
        values = new float[width * times.length];
    }

    static Curve ofVectors(Signal<Vec> signal, TakeSpan span, FileClock clock, WorkAllowance allowance) {
        return new CurveFit(signal.map(v -> new double[] {v.x, v.y, v.z}), span, clock, allowance).fit();
    }

    static Curve ofRotations(Signal<Quat> signal, TakeSpan span, FileClock clock, WorkAllowance allowance) {
        return new CurveFit(signal.map(q -> new double[] {q.x, q.y, q.z, q.w}), span, clock, allowance).fit();
    }

    static Curve ofWeights(Signal<Double> signal, TakeSpan span, FileClock clock, WorkAllowance allowance) {
        return new CurveFit(signal.map(weight -> new double[] {weight}), span, clock, allowance).fit();
    }

    private Curve fit() {
        double instant = INSTANT_SECONDS * clock.ticksPerSecond();
        List<KeyCurve> curves = signal.curves();
        boolean jumps = curves.stream().anyMatch(curve -> curve.jumps(instant));
        boolean lengthy = span.stop() - span.start() > MOST_FRAMES_REFINED * clock.ticksPerFrame();
        double previous = span.start();
        double[] leaving = sample(previous);
        add(previous, 0, leaving);
        if (jumps) {
            leaving = leave(previous, leaving, 2 * instant);
        }
        for (double corner : corners(curves)) {
            if (corner - previous < instant) {
                continue;
            }
            double[] value = sample(corner);
            double[] arriving = jumps ? sample(corner - 2 * instant) : value;
            boolean jump = !near(arriving, value, FINE_TOLERANCE);
            boolean framesOnly = lengthy || clock.seconds(corner - previous) <= SAMPLED_SECONDS;
            refine(previous, leaving, corner, jump ? arriving : value, framesOnly);
            if (jump) {
                add(corner, -1, arriving);
            }
            add(corner, jump ? -1 : 0, value);
            leaving = jumps ? leave(corner, value, 2 * instant) : value;
            previous = corner;
        }
        return new Curve(
                width == 4 ? Curve.Interpolation.SLERP : Curve.Interpolation.LINEAR,
                width,
                Arrays.copyOf(times, count),
                Arrays.copyOf(values, width * count));
    }

    /** The curves' key times inside the take, and its end, in order. */
    private double[] corners(List<KeyCurve> curves) {
        DoubleStream.Builder corners = DoubleStream.builder();
        for (KeyCurve curve : curves) {
            curve.corners(span.start(), span.stop(), time -> {
                allowance.work(place, 2 * STEPS_PER_SAMPLE);
                if (time > span.start() && time < span.stop()) {
                    allowance.hold(place, 2);
                    corners.add(time);
                }
            });
        }
        if (signal.moves()) {
            corners.add(span.stop());
        }
        return corners.build().sorted().toArray();
    }

    /** Adds the jump just after a key, if there is one, and returns the value that the next span starts from. */
    private double[] leave(double time, double[] value, double moment) {
        double[] after = sample(time + moment);
        if (near(value, after, FINE_TOLERANCE) || time >= span.stop()) {
            return value;
        }
        add(time, 1, value);
        add(time, 1, after);
        return after;
    }

    /** Adds the keys that are needed strictly between two. */
    private void refine(double from, double[] start, double to, double[] end, boolean framesOnly) {
        double middle = clock.nearestFrame((from + to) / 2);
        double margin = 1e-3 * clock.ticksPerFrame();
        double tolerance = FRAME_TOLERANCE;
        if (middle < from + margin || middle > to - margin) {
            if (framesOnly || to - from < FINEST_SHARE_OF_FRAME * clock.ticksPerFrame()) {
                return;
            }
            middle = (from + to) / 2;
            tolerance = FINE_TOLERANCE;
        }
        for (double share : PROBES) {
            if (!near(sample(from + share * (to - from)), between(start, end, share), tolerance)) {
                double[] value = sample(middle);
                refine(from, start, middle, value, framesOnly);
                add(middle, 0, value);
                refine(middle, value, to, end, framesOnly);
                return;
            }
        }
    }

    private double[] sample(double time) {
        allowance.work(place, STEPS_PER_SAMPLE * (signal.cost() + 1));
        double[] value = signal.at(time);
        for (double number : value) {
            if (!Float.isFinite((float) number)) {
                throw place.bad("has a value that is not finite at " + (float) clock.seconds(time) + " s");
            }
        }
        return value;
    }

    private double[] between(double[] a, double[] b, double share) {
        if (width == 4) {
            Quat q = new Quat().set(a[0], a[1], a[2], a[3]).slerp(new Quat().set(b[0], b[1], b[2], b[3]), share);
            return new double[] {q.x, q.y, q.z, q.w};
        }
        double[] mixed = new double[width];
        Arrays.setAll(mixed, i -> a[i] + share * (b[i] - a[i]));
        return mixed;
    }

    private boolean near(double[] a, double[] b, double tolerance) {
        // Weights and rotations are of size 1. Among vectors, a millionth of a metre is noise.
        double size = width == 3 ? 1e-3 : 1;
        double apart = 0;
        double opposite = 0;
        for (int i = 0; i < width; i++) {
            size = Math.max(size, Math.abs(a[i]));
            apart = Math.max(apart, Math.abs(a[i] - b[i]));
            opposite = Math.max(opposite, Math.abs(a[i] + b[i]));
        }
        return (width == 4 ? Math.min(apart, opposite) : apart) <= tolerance * size;
    }

    /** Adds a key at a time or, with a side of -1 or 1, just before or after it. */
    private void add(double time, int side, double[] value) {
        if (count == times.length) {
            allowance.hold(place, (1L + width) * count);
            times = Arrays.copyOf(times, 2 * count);
            values = Arrays.copyOf(values, 2 * count * width);
        }
        float seconds = (float) clock.seconds(time - span.start());
        seconds += side * (float) Math.max(JUMP_MARGIN_SECONDS, 4 * Math.ulp(seconds));
        times[count] = Math.max(seconds, count == 0 ? 0 : times[count - 1]);
        for (int i = 0; i < width; i++) {
            values[width * count + i] = (float) value[i];
        }
        count++;
    }
}
