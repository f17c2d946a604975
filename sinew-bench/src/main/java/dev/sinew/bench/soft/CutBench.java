package dev.sinew.bench.soft;

import dev.sinew.bench.Jmh;
import dev.sinew.soft.body.SoftBody;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sinew bench cut}. */
@Command(name = "cut", sortOptions = false, description = "Time cutting a liver and a skin pad, and check the cuts.")
public final class CutBench implements Runnable {
    private static final int CUTS = 50;
    private static final int TIMES = 10;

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

    @Mixin
    Jmh jmh = new Jmh();

    @Override
    public void run() {
        for (String body : List.of(liver, "pad")) {
            if (parts.contains(Part.FRAME) || parts.contains(Part.AFTER)) {
                compareWithUncutStep(body);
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

    private void compareWithUncutStep(String body) {
        double uncut = jmh.run(CutWork.class, "step", Map.of("body", body)).nanos();
        print("%s: an uncut step takes %.3f ms", body, uncut / 1e6);
        if (parts.contains(Part.FRAME)) {
            Jmh.Spread frame = jmh.sample(CutWork.class, "frame", Map.of("body", body));
            print(
                    "  a frame of cutting, with its step and surface: %.3f ms, %.2fx; 99th percentile %.3f ms, %.2fx",
                    frame.mean() / 1e6, frame.mean() / uncut, frame.p99() / 1e6, frame.p99() / uncut);
        }
        if (parts.contains(Part.AFTER)) {
            double after = jmh.run(CutWork.class, "step", Map.of("body", body, "cuts", String.valueOf(CUTS)))
                    .nanos();
            Patient patient = Patient.open(body, 1);
            SoftBody scored = patient.settled();
            patient.score(scored, CUTS);
            print(
                    "  a step after %d cuts: %.3f ms, %.2fx, for %.2fx the tets",
                    CUTS,
                    after / 1e6,
                    after / uncut,
                    (double) scored.simulatedTets() / patient.specimen().tetCount());
        }
    }

    private void compareSizes(String body) {
        double small = jmh.sample(CutWork.class, "cut", Map.of("body", body)).mean();
        double large = jmh.sample(CutWork.class, "cut", Map.of("body", body, "times", String.valueOf(TIMES)))
                .mean();
        print(
                "%s: a frame's cut takes %.3f ms, and in a body %d times the size %.3f ms, %.2fx",
                body, small / 1e6, TIMES, large / 1e6, large / small);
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
