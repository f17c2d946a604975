package dev.sinew.bench.soft;

import com.sun.management.ThreadMXBean;
import dev.sinew.bench.Jmh;
import dev.sinew.bench.ReleaseLoader;
import dev.sinew.core.BadInputException;
import dev.sinew.core.support.KernelChoice;
import dev.sinew.soft.body.Measures;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.body.SolverThreads;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sinew bench soft}. */
@Command(
        name = "soft",
        sortOptions = false,
        description = "Time a soft body's step beside Jolt and release 0.1.0, and measure how right it is.")
public final class SoftBench implements Runnable {
    private static final int SETTLING_STEPS = 300;

    enum Part {
        STEP,
        CONTACT,
        CUT,
        SCALE,
        BAKE,
        ANSWERS;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "MESH",
            description = "A tet mesh, or the tets in a generated one (default: ${DEFAULT-VALUE}).")
    String small = "20000";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "LARGE",
            description = "A finer mesh of the same shape (default: ${DEFAULT-VALUE}).")
    String large = "200000";

    @Option(
            names = "--surface",
            paramLabel = "OBJ",
            description = "Their textured surface, without which baking is left out.")
    @Nullable
    Path surface;

    @Option(names = "--only", split = ",", paramLabel = "PART", description = "Some of: ${COMPLETION-CANDIDATES}.")
    Set<Part> parts = EnumSet.allOf(Part.class);

    @Option(
            names = "--liver",
            paramLabel = "MESH",
            description = "A mesh of an organ, in metres (default: ${DEFAULT-VALUE}).")
    String liver = "10000";

    @Option(
            names = "--release",
            paramLabel = "DIR",
            description = "A built checkout of release 0.1.0, to compare with.")
    @Nullable
    Path release;

    @Option(
            names = "--try",
            paramLabel = "MESH",
            description = "A further mesh to probe and to drop, among the answers.")
    List<String> tried = new ArrayList<>();

    @Option(
            names = "--body",
            split = ",",
            paramLabel = "BODY",
            description = "The steps to time, of: ${COMPLETION-CANDIDATES}.")
    Set<TimedBody> bodies = EnumSet.allOf(TimedBody.class);

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description =
                    "Rounds of half a second in which a comparison's two sides take turns (default: ${DEFAULT-VALUE}).")
    int rounds = 7;

    @Mixin
    Jmh jmh = new Jmh();

    @Override
    public void run() {
        if (rounds < 1) {
            throw new BadInputException("--rounds", "must be at least 1, not " + rounds);
        }
        print(
                "%s kernel, JDK %d",
                KernelChoice.softVector() ? "vector" : "scalar",
                Runtime.version().feature());
        parts.stream().sorted().forEach(this::run);
    }

    private void run(Part part) {
        switch (part) {
            case STEP -> steps();
            case CONTACT -> contact();
            case CUT -> cut();
            case SCALE -> threads();
            case BAKE -> bake();
            case ANSWERS -> RightAnswers.report(TimedBody.LIVER.specimen(small, liver), tried);
        }
    }

    private void steps() {
        Engine earlier = release == null ? null : ReleaseLoader.load(release, Engine.class, SinewEngine.class);
        for (TimedBody workload : EnumSet.copyOf(bodies)) {
            BodyRecipe specimen = workload.specimen(small, liver);
            print("%s, %d tets", workload.title, specimen.tetCount());
            switch (workload) {
                case FIRM_SPOT -> besideJolt(specimen);
                case LIVER -> atOneKilohertz(specimen);
                default -> besideRelease(specimen, earlier);
            }
        }
    }

    private void besideJolt(BodyRecipe specimen) {
        Runnable jolt = Scenes.settled(new JoltBody(SinewEngine.body(specimen))::step, specimen);
        Turns times = Turns.take(rounds, jolt, Scenes.frame(specimen));
        printStep("Sinew", times.second(), new SinewEngine(), specimen, new ForceProbe(specimen));
        print("  Jolt  %8.3f ms  %s times Sinew's", times.first(), ratio(times));
        compareShapes(specimen);
    }

    private void atOneKilohertz(BodyRecipe specimen) {
        Turns times = Turns.take(rounds, Scenes.frameAtOneKilohertz(specimen), Scenes.frame(specimen));
        printStep("Sinew", times.second(), new SinewEngine(), specimen, new ForceProbe(specimen));
        print("  a second at 1 kHz takes %.1f ms, %s times that at 60 Hz", 60 * times.first(), ratio(times));
    }

    private void besideRelease(BodyRecipe specimen, @Nullable Engine earlier) {
        Runnable released = earlier == null ? () -> {} : Scenes.released(earlier, specimen);
        Turns times = Turns.take(rounds, Scenes.frame(specimen), released);
        ForceProbe probe = new ForceProbe(specimen);
        printStep("Sinew", times.first(), new SinewEngine(), specimen, probe);
        if (earlier != null) {
            printStep("0.1.0", times.second(), earlier, specimen, probe);
            print("  Sinew takes %s of the release's time", ratio(times));
        }
    }

    private static String ratio(Turns times) {
        return String.format(Locale.ROOT, "%.3f (%.3f to %.3f)", times.ratio(), times.least(), times.most());
    }

    private static void printStep(String name, double millis, Engine engine, BodyRecipe specimen, ForceProbe probe) {
        print(
                "  %s %8.3f ms  %3d substeps, probe force %.3f of linear FEM's",
                name, millis, engine.substeps(specimen), probe.forceRatio(engine));
    }

    private void contact() {
        BodyRecipe specimen = TimedBody.LIVER.specimen(small, liver);
        Turns self = Turns.take(rounds, Scenes.frame(specimen), Scenes.withoutSelfCollision(specimen));
        print("liver with self-collision %8.3f ms  %s times the step without", self.first(), ratio(self));
        Turns two = Turns.take(rounds, Scenes.stacked(specimen), Scenes.sideBySide(specimen));
        print("two livers stacked        %8.3f ms  %s times their steps apart", two.first(), ratio(two));
    }

    private void cut() {
        double cut = millis("cut", Map.of("mesh", small));
        print("a plane cut               %8.3f ms  %.2f steps", cut, cut / millis("step", Map.of("mesh", small)));
    }

    private void threads() {
        BodyRecipe specimen = TimedBody.SPOT.specimen(large, liver);
        SoftBody body = SinewEngine.supported(specimen);
        try (SolverThreads threads = new SolverThreads(2)) {
            Runnable shared = Scenes.settled(() -> body.step(Engine.FRAME, threads), specimen);
            Turns times = Turns.take(rounds, Scenes.frame(specimen), shared);
            print("large, one thread         %8.3f ms  for %d tets", times.first(), specimen.tetCount());
            print("large, two threads        %8.3f ms  %s times as fast as one", times.second(), ratio(times));
        }
    }

    private void bake() {
        for (String work : surface == null ? List.<String>of() : List.of("bake", "readSidecar")) {
            double few = millis(work, Map.of("surface", String.valueOf(surface), "mesh", small));
            double many = millis(work, Map.of("surface", String.valueOf(surface), "mesh", large));
            print("%-25s %8.3f ms  large: %.1f ms, %.1fx", work, few, many, many / few);
        }
    }

    /** Times one of {@link SoftWork}'s methods. */
    private double millis(String work, Map<String, String> params) {
        return jmh.run(SoftWork.class, work, params).nanos() / 1e6;
    }

    private static void compareShapes(BodyRecipe specimen) {
        SoftBody ours = SinewEngine.supported(specimen);
        SoftBody twin = SinewEngine.body(specimen);
        JoltBody theirs = new JoltBody(twin);
        float start = ours.measure().centreOfMass().y();
        for (int step = 0; step < SETTLING_STEPS; step++) {
            ours.step(Engine.FRAME);
            theirs.step();
        }
        theirs.copyTo(twin);
        printShape("Sinew", start, ours.measure());
        printShape("Jolt", start, twin.measure());
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int step = 0; step < 100; step++) {
            ours.step(Engine.FRAME);
        }
        long garbage = threads.getCurrentThreadAllocatedBytes() - before;
        print("  %d bytes of garbage in 100 more steps", garbage);
    }

    private static void printShape(String engine, float start, Measures end) {
        print(
                "  after 5 s, %-5s   sag %.1f mm, volume %.1f%%, %d inverted tets",
                engine, 1000 * (start - end.centreOfMass().y()), 100 * end.volumeRatio(), end.invertedTets());
    }

    @SuppressWarnings("AnnotateFormatMethod")
    static void print(String pattern, Object... values) {
        System.out.println(String.format(Locale.ROOT, pattern, values));
    }
}
