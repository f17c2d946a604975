package dev.sinew.bench.soft;

import dev.sinew.soft.body.Cut;
import dev.sinew.soft.body.SoftBody;
import java.util.Arrays;
import java.util.function.DoubleSupplier;

/**
 * The times of the frames of a stroke, against other work with which they take turns in one JVM, for the reason that
 * {@link Turns} gives. The means are the medians of some rounds, each a stroke through a whole body.
 *
 * @param millis a frame
 * @param otherMillis the other work
 * @param ratio the first over the second
 * @param least the lowest ratio of any round
 * @param most the highest
 * @param slowRatio the 99th percentile of all frames, each over the other work's mean in its turn
 */
record StrokeTimes(double millis, double otherMillis, double ratio, double least, double most, double slowRatio) {
    private static final int WARM_UP_ROUNDS = 8;

    /** Long enough that a body stays in the cache, as it would if it were alone. */
    private static final int FRAMES_A_TURN = 10;

    /** A cut, a step and the surface, against a step of the uncut body. */
    static StrokeTimes ofFrames(Patient patient, int rounds) {
        SoftBody uncut = patient.settled();
        return take(rounds, frames(patient), () -> millis(() -> uncut.step(Patient.FRAME)));
    }

    /** The cut alone, against the same in another body. */
    static StrokeTimes ofCuts(Patient patient, Patient other, int rounds) {
        return take(rounds, cuts(patient), cuts(other));
    }

    private static DoubleSupplier frames(Patient patient) {
        Stroke stroke = new Stroke(patient, true);
        return () -> {
            Cut move = stroke.next();
            return millis(() -> {
                stroke.body.cut(move);
                stroke.body.step(Patient.FRAME);
                stroke.body.surface();
            });
        };
    }

    private static DoubleSupplier cuts(Patient patient) {
        Stroke stroke = new Stroke(patient, false);
        return () -> {
            Cut move = stroke.next();
            stroke.body.step(Patient.FRAME);
            return millis(() -> stroke.body.cut(move));
        };
    }

    /** Each side does a frame's work, and returns the milliseconds of the part that counts. */
    private static StrokeTimes take(int rounds, DoubleSupplier side, DoubleSupplier other) {
        for (int frame = 0; frame < WARM_UP_ROUNDS * Patient.FRAMES; frame++) {
            double unused = side.getAsDouble() + other.getAsDouble();
        }
        double[] means = new double[rounds];
        double[] otherMeans = new double[rounds];
        double[] frames = new double[rounds * Patient.FRAMES];
        for (int first = 0; first < frames.length; first += FRAMES_A_TURN) {
            for (int frame = first; frame < first + FRAMES_A_TURN; frame++) {
                frames[frame] = side.getAsDouble();
            }
            double otherSum = 0;
            for (int i = 0; i < FRAMES_A_TURN; i++) {
                otherSum += other.getAsDouble();
            }
            otherMeans[first / Patient.FRAMES] += otherSum / Patient.FRAMES;
            for (int frame = first; frame < first + FRAMES_A_TURN; frame++) {
                means[first / Patient.FRAMES] += frames[frame] / Patient.FRAMES;
                frames[frame] /= otherSum / FRAMES_A_TURN;
            }
        }
        double[] ratios = new double[rounds];
        Arrays.setAll(ratios, round -> means[round] / otherMeans[round]);
        return new StrokeTimes(
                quantile(means, 0.5),
                quantile(otherMeans, 0.5),
                quantile(ratios, 0.5),
                quantile(ratios, 0),
                quantile(ratios, 1),
                quantile(frames, 0.99));
    }

    private static double quantile(double[] values, double share) {
        Arrays.sort(values);
        return values[Math.min(values.length - 1, (int) (share * values.length))];
    }

    private static double millis(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }

    /** A stroke under way. When it ends, another begins in a whole body. */
    private static final class Stroke {
        SoftBody body;

        private final Patient patient;
        private final Cut[] moves;
        private int frame;

        /** The patient's own procedure, or else an incision. */
        Stroke(Patient patient, boolean procedure) {
            this.patient = patient;
            body = patient.settled();
            moves = procedure ? patient.procedure(body) : patient.incision(body);
        }

        Cut next() {
            if (frame == moves.length) {
                body = patient.settled();
                frame = 0;
            }
            return moves[frame++];
        }
    }
}
