package dev.sinew.bench.soft;

import static dev.sinew.bench.soft.SoftBench.print;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** Prints the results of all the {@link Trials}. */
final class RightAnswers {
    /** How many times the substeps a finely stepped run takes. */
    private static final int FINER = 4;

    private RightAnswers() {}

    /** Takes a mesh as soft as liver, and the names of others to probe and to drop. */
    static void report(BodyRecipe liver, List<String> meshes) {
        probe("liver", liver);
        for (String mesh : meshes) {
            BodyRecipe specimen = Specimens.of(Specimens.open(mesh));
            probe(mesh, specimen);
            print("  tets inverted by a drop: %d", Trials.invertedByDrop(specimen));
        }
        for (double poisson : new double[] {0.45, 0.49, 0.499}) {
            print(
                    "confined compression at a ratio of %s, over theory: %.4f",
                    poisson, Trials.confinedCompression(1e5, poisson));
        }
        print("hanging bar with thin layers, over theory: %.4f", Trials.layeredBar());
        print("one press at 60 Hz and at 1 kHz: %.4f and %.4f N", Trials.press(liver, 60), Trials.press(liver, 1000));
        print("shaking in a still hand: %.2f mm/s", 1000 * Trials.shakeInStillHand(liver));
        print("lag of a swung limb: %.2f degrees", Trials.lagOfSwungLimb());
        print(
                "error in sag over time: liver %.1f%%, stiff liver %.1f%%, cantilever %.1f%%",
                100 * Trials.sagError(liver, FINER),
                100 * Trials.sagError(liver.withYoungs(1e6), FINER),
                100 * Trials.sagError(Trials.cantilever(), FINER));
        print("jump when made 100 times as stiff: %.2f mm", 1000 * Trials.jumpOnFirming(liver));
    }

    private static void probe(String name, BodyRecipe specimen) {
        String ratios = DoubleStream.of(0.3, 0.45, 0.499)
                .mapToObj(poisson -> String.format(
                        Locale.ROOT,
                        "%.4f",
                        new ForceProbe(specimen.withPoisson(poisson)).forceRatio(new SinewEngine())))
                .collect(Collectors.joining(", "));
        print("%s%n  probe force over linear FEM at ratios of 0.3, 0.45 and 0.499: %s", name, ratios);
    }
}
