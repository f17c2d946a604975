package dev.sinew.soft.internal.cut;

import static dev.sinew.soft.internal.cut.Simplex.triple;

import dev.sinew.core.support.Vec;

/** Finds when four points in steady motion lie in one plane, as they do when two edges cross or a point meets a face. */
final class Coplanarity {
    /** Time runs from 0 to 1 with this much to spare, so that no crossing is lost between one frame and the next. */
    private static final double SPARE = 1e-4;

    private final Vec[] spans = {new Vec(), new Vec(), new Vec()};
    private final Vec[] changes = {new Vec(), new Vec(), new Vec()};
    private final double[] times = new double[3];
    private int count;
    private double c0;
    private double c1;
    private double c2;
    private double c3;

    /** Returns how many such times there are, for the points at the start and at the end. */
    int solve(Vec[] from, Vec[] to) {
        for (int i = 0; i < 3; i++) {
            spans[i].set(from[i + 1]).sub(from[0]);
            changes[i].set(to[i + 1]).sub(to[0]).sub(spans[i]);
        }
        c0 = triple(spans[0], spans[1], spans[2]);
        c1 = triple(changes[0], spans[1], spans[2])
                + triple(spans[0], changes[1], spans[2])
                + triple(spans[0], spans[1], changes[2]);
        c2 = triple(changes[0], changes[1], spans[2])
                + triple(changes[0], spans[1], changes[2])
                + triple(spans[0], changes[1], changes[2]);
        c3 = triple(changes[0], changes[1], changes[2]);
        count = 0;
        if (Math.abs(c0) > 1.001 * (Math.abs(c1) + Math.abs(c2) + Math.abs(c3))) {
            return 0;
        }
        // The volume is a cubic, which has at most one root between one turning point and the next.
        double q = -(c2 + Math.copySign(Math.sqrt(c2 * c2 - 3 * c3 * c1), c2));
        double first = within(q / (3 * c3));
        double second = within(c1 / q);
        bisect(-SPARE, Math.min(first, second));
        bisect(Math.min(first, second), Math.max(first, second));
        bisect(Math.max(first, second), 1 + SPARE);
        return count;
    }

    /** The times are in order. */
    double time(int index) {
        return times[index];
    }

    private static double within(double time) {
        return time > -SPARE && time < 1 + SPARE ? time : -SPARE;
    }

    private void bisect(double start, double end) {
        boolean rising = volume(start) < 0;
        if (rising == (volume(end) < 0)) {
            return;
        }
        double low = start;
        double high = end;
        for (int i = 0; i < 44; i++) {
            double middle = (low + high) / 2;
            if ((volume(middle) < 0) == rising) {
                low = middle;
            } else {
                high = middle;
            }
        }
        times[count++] = (low + high) / 2;
    }

    private double volume(double time) {
        return c0 + time * (c1 + time * (c2 + time * c3));
    }
}
