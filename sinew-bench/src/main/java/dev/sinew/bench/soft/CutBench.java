package dev.sinew.bench.soft;

import dev.sinew.core.BadInputException;
import dev.sinew.soft.body.SoftBody;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sinew bench cut}. */
@Command(name = "cut", sortOptions = false, description = "Time cutting a liver and a skin pad, and check the cuts.")
public final class CutBench implements Runnable {
    private static final int CUTS = 50;
    private static final int TIMES = 10;
    private static final int STEPS_A_TURN = 10;

    enum Part {
        FRAME,
        AFTER,
        SCALE,
        PATHS,
        SWEEPS;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Parameters(
            paramLabel = "LIVER",
            arity = "0..1",
            description = "A liver's tet mesh in metres (default: a generated one, which scale always uses).")
    String liver = "liver";

    @Option(names = "--only", split = ",", paramLabel = "PART", description = "Some of: ${COMPLETION-CANDIDATES}.")
    Set<Part> parts = EnumSet.allOf(Part.class);

    @Option(names = "--tries", paramLabel = "N", description = "Sweeps to make (default: ${DEFAULT-VALUE}).")
    int tries = 100;

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description = "Rounds in which a comparison's two sides take turns (default: ${DEFAULT-VALUE}).")
    int rounds = 9;

    @Override
    public void run() {
        if (rounds < 1) {
            throw new BadInputException("--rounds", "must be at least 1, not " + rounds);
        }
        for (String body : List.of(liver, "pad")) {
            if (parts.contains(Part.FRAME)) {
                timeFrames(body);
            }
            if (parts.contains(Part.AFTER)) {
                timeScoredStep(body);
            }
        }
        if (parts.contains(Part.SCALE)) {
            List.of("liver", "pad").forEach(this::compareSizes);
        }
        if (parts.contains(Part.PATHS)) {
            measurePaths(Patient.open(liver, 1));
        }
        if (parts.contains(Part.SWEEPS)) {
            Patient patient = Patient.open(liver, 1);
            SplittableRandom random = new SplittableRandom(1);
            long clean = IntStream.range(0, tries)
                    .filter(i -> SweepTrials.cutsInTwo(patient, random))
                    .count();
            print("%d of %d sweeps through a moving liver gave two pieces with all the mass", clean, tries);
        }
    }

    private void timeFrames(String body) {
        StrokeTimes times = StrokeTimes.ofFrames(Patient.open(body, 1), rounds);
        print(
                "%s: a frame of cutting, with its step and surface, takes %.2f ms, and an uncut step %.2f ms",
                body, times.millis(), times.otherMillis());
        print("  %s; 99th percentile %.2fx", ratio(times.ratio(), times.least(), times.most()), times.slowRatio());
    }

    private void timeScoredStep(String body) {
        Patient patient = Patient.open(body, 1);
        SoftBody uncut = patient.settled();
        SoftBody scored = patient.settled();
        patient.score(scored, CUTS);
        Turns times = Turns.take(rounds, steps(scored), steps(uncut));
        print(
                "%s: a step after %d cuts takes %.2f ms, and an uncut step %.2f ms",
                body, CUTS, times.first() / STEPS_A_TURN, times.second() / STEPS_A_TURN);
        print(
                "  %s, for %.2fx the tets and %.2fx the particles",
                ratio(times.ratio(), times.least(), times.most()),
                (double) scored.simulatedTets() / patient.specimen().tetCount(),
                (double) scored.particleCount() / uncut.particleCount());
    }

    private static Runnable steps(SoftBody body) {
        return () -> {
            for (int step = 0; step < STEPS_A_TURN; step++) {
                body.step(Patient.FRAME);
            }
        };
    }

    private void compareSizes(String body) {
        StrokeTimes times = StrokeTimes.ofCuts(Patient.open(body, TIMES), Patient.open(body, 1), rounds);
        print(
                "%s: a frame's cut takes %.3f ms, and in a body %d times the size %.3f ms, %s",
                body, times.otherMillis(), TIMES, times.millis(), ratio(times.ratio(), times.least(), times.most()));
    }

    private static String ratio(double median, double least, double most) {
        return String.format(Locale.ROOT, "%.2fx (%.2f to %.2f)", median, least, most);
    }

    private static void measurePaths(Patient patient) {
        measurePath(patient, "a line", t -> flat(0.24 * (t - 0.5), 0.18 * (t - 0.5)));
        measurePath(patient, "a wave of 10 mm", t -> flat(0.3 * (t - 0.5), 0.01 * Math.sin(18 * t)));
        measurePath(patient, "a circle of 30 mm radius", t -> flat(0.03 * Math.cos(6.5 * t), 0.03 * Math.sin(6.5 * t)));
        measurePath(patient, "a circle of 10 mm radius", t -> flat(0.01 * Math.cos(6.5 * t), 0.01 * Math.sin(6.5 * t)));
        measurePath(patient, "a right angle", t -> flat(0.3 * Math.min(0, t - 0.5), 0.3 * Math.max(0, t - 0.5)));
    }

    private static void measurePath(Patient patient, String name, DoubleFunction<Vector3f> path) {
        print("walls stray %.2f mm at most from %s", 1e3 * SweepTrials.stray(patient, 200, path), name);
    }

    private static Vector3f flat(double x, double z) {
        return new Vector3f((float) x, 0, (float) z);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static void print(String pattern, Object... values) {
        System.out.println(String.format(Locale.ROOT, pattern, values));
    }
}
