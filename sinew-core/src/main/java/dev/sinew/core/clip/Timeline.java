package dev.sinew.core.clip;

import dev.sinew.core.clip.ExactClip.Instant;
import java.util.ArrayList;
import java.util.List;

/** Chooses the instants that become a clip's rows, so that straight lines between them stay close to its curves. */
final class Timeline {
    /** Halvings of the span between two keys, after which a curve is taken to be as close as floats can follow it. */
    private static final int MAX_SPLITS = 10;

    /** Halvings that a span may have once the budget of rows is spent, which bounds the work on absurd keys. */
    private static final int FREE_SPLITS = 4;

    private static final int BUDGET = 8192;
    private static final int BUDGET_PER_KEY = 16;

    /** Where a span is tested. A normalised lerp strays most from a slerp near the first and last of these. */
    private static final float[] TESTED = {0.21f, 0.5f, 0.79f};

    private final ExactClip exact;
    private final ErrorGauge gauge;
    private final double tolerance;
    private final int maxRows;
    private final int budget;

    /** The keys and the instants added between them: the rows before any is dropped. */
    private final List<Instant> fine = new ArrayList<>();

    Timeline(ExactClip exact, ErrorGauge gauge, double tolerance, int maxRows) {
        this.exact = exact;
        this.gauge = gauge;
        this.tolerance = tolerance;
        this.maxRows = maxRows;
        List<Instant> keys = exact.keys();
        requireRoom(keys.size());
        budget = BUDGET + BUDGET_PER_KEY * keys.size();
        fine.add(keys.get(0));
        for (int k = 1; k < keys.size(); k++) {
            refine(keys.get(k - 1), keys.get(k), 0);
        }
    }

    private void requireRoom(int rows) {
        if (rows > maxRows) {
            throw new IllegalArgumentException(
                    "it needs more than " + maxRows + " rows, the limit for a skeleton of this size. Split the clip");
        }
    }

    private void refine(Instant from, Instant to, int splits) {
        Instant middle = between(from, to, 0.5f);
        if (splits < (fine.size() < budget ? MAX_SPLITS : FREE_SPLITS)
                && middle.seconds() > from.seconds()
                && middle.seconds() < to.seconds()
                && !fits(from, to, inside(from, to))) {
            refine(from, middle, splits + 1);
            refine(middle, to, splits + 1);
        } else {
            fine.add(to);
            requireRoom(fine.size());
        }
    }

    /** The rows that cannot be dropped; at least two. */
    List<Instant> rows() {
        List<Instant> rows = new ArrayList<>(List.of(fine.get(0)));
        int from = 0;
        do {
            from = farthest(from);
            rows.add(fine.get(from));
        } while (from < fine.size() - 1);
        return rows;
    }

    /** Every instant at which the finished clip is compared with its curves. */
    List<Instant> tested() {
        return tested(0, fine.size() - 1);
    }

    /** Gallops, then bisects, so that a long straight stretch costs n log n and not n squared. */
    private int farthest(int from) {
        int good = Math.min(from + 1, fine.size() - 1);
        int bad = fine.size();
        while (good + 1 < bad) {
            int to = bad == fine.size() ? Math.min(2 * good - from, bad - 1) : (good + bad) >>> 1;
            if (fits(fine.get(from), fine.get(to), tested(from, to))) {
                good = to;
            } else {
                bad = to;
            }
        }
        return good;
    }

    private List<Instant> tested(int from, int to) {
        List<Instant> instants = new ArrayList<>(fine.subList(from, to + 1));
        for (int k = from; k < to; k++) {
            instants.addAll(inside(fine.get(k), fine.get(k + 1)));
        }
        return instants;
    }

    private static List<Instant> inside(Instant from, Instant to) {
        List<Instant> instants = new ArrayList<>();
        for (float share : TESTED) {
            Instant instant = between(from, to, share);
            if (instant.seconds() > from.seconds() && instant.seconds() < to.seconds()) {
                instants.add(instant);
            }
        }
        return instants;
    }

    private static Instant between(Instant from, Instant to, float share) {
        return new Instant(from.seconds() + (to.seconds() - from.seconds()) * share, false);
    }

    private boolean fits(Instant from, Instant to, List<Instant> instants) {
        float[] start = exact.at(from);
        float[] end = exact.beside(start, to);
        float[] mixed = new float[start.length];
        for (Instant instant : instants) {
            if (!instant.equals(from) && !instant.equals(to)) {
                float share = (instant.seconds() - from.seconds()) / (to.seconds() - from.seconds());
                for (int i = 0; i < mixed.length; i++) {
                    mixed[i] = start[i] + (end[i] - start[i]) * share;
                }
                if (gauge.between(exact.at(instant), mixed) > tolerance) {
                    return false;
                }
            }
        }
        return true;
    }
}
