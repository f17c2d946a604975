package dev.sinew.bench.soft;

import com.sun.management.ThreadMXBean;
import dev.sinew.bench.Jmh;
import dev.sinew.core.support.KernelChoice;
import dev.sinew.soft.body.Measures;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.io.TetMeshFiles;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.meshing.SampleBody;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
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
        description = "Time a soft body's step beside Jolt, and cutting, threads and baking.")
public final class SoftBench implements Runnable {
    private static final int SETTLING_STEPS = 300;

    enum Part {
        STEP,
        CUT,
        SCALE,
        BAKE;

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

    @Mixin
    Jmh jmh = new Jmh();

    static TetMesh open(String name) {
        return name.matches("\\d{2,7}")
                ? SampleBody.melon(Integer.parseInt(name)).mesh()
                : TetMeshFiles.readWithoutUvs(Path.of(name));
    }

    @Override
    public void run() {
        TetMesh mesh = open(small);
        print(
                "%s: %d tets, %s kernel, JDK %d",
                small,
                mesh.tetCount(),
                KernelChoice.vector() ? "vector" : "scalar",
                Runtime.version().feature());
        Jmh.Score step = time("sinew", Map.of("mesh", small));
        print("step, Sinew        %8.3f ms", step.nanos() / 1e6);
        if (parts.contains(Part.STEP)) {
            double jolt = time("jolt", Map.of("mesh", small)).nanos();
            print("step, Jolt         %8.3f ms  Sinew is %.2fx as fast", jolt / 1e6, jolt / step.nanos());
            compareShapes(mesh);
        }
        if (parts.contains(Part.CUT)) {
            double cut = time("cut", Map.of("mesh", small)).nanos();
            print("cut                %8.3f ms  %.2f steps", cut / 1e6, cut / step.nanos());
        }
        if (parts.contains(Part.SCALE)) {
            int tets = open(large).tetCount();
            double one = time("sinew", Map.of("mesh", large)).nanos();
            print(
                    "large, one thread  %8.3f ms  %.2fx the time per tet, for %d tets",
                    one / 1e6, one / tets / (step.nanos() / mesh.tetCount()), tets);
            Jmh.Score two = time("sinew", Map.of("mesh", large, "threads", "2"));
            print("large, two threads %8.3f ms  %.2fx as fast as one", two.nanos() / 1e6, one / two.nanos());
        }
        if (parts.contains(Part.BAKE) && surface != null) {
            for (String work : List.of("bake", "readSidecar")) {
                double few = time(work, Map.of("mesh", small, "surface", surface.toString()))
                        .nanos();
                double many = time(work, Map.of("mesh", large, "surface", surface.toString()))
                        .nanos();
                print("%-18s %8.3f ms  large: %.1f ms, %.1fx", work, few / 1e6, many / 1e6, many / few);
            }
        }
    }

    private Jmh.Score time(String work, Map<String, String> params) {
        return jmh.run(SoftWork.class, work, params);
    }

    private static void compareShapes(TetMesh mesh) {
        SoftBody ours = SoftWork.resting(mesh);
        SoftBody twin = SoftWork.resting(mesh);
        JoltBody theirs = new JoltBody(twin);
        float start = ours.measure().centreOfMass().y();
        for (int step = 0; step < SETTLING_STEPS; step++) {
            ours.step(SoftWork.STEP);
            theirs.step();
        }
        theirs.copyTo(twin);
        printShape("Sinew", start, ours.measure());
        printShape("Jolt", start, twin.measure());
        // JMH's own allocations would hide a zero.
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int step = 0; step < 100; step++) {
            ours.step(SoftWork.STEP);
        }
        long garbage = threads.getCurrentThreadAllocatedBytes() - before;
        print("garbage            %8d bytes in 100 more steps", garbage);
    }

    private static void printShape(String engine, float start, Measures end) {
        print(
                "after 5 s, %-5s   sag %.1f mm, volume %.1f%%, %d inverted tets",
                engine, 1000 * (start - end.centreOfMass().y()), 100 * end.volumeRatio(), end.invertedTets());
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static void print(String pattern, Object... values) {
        System.out.println(String.format(Locale.ROOT, pattern, values));
    }
}
