package dev.sinew.cli.model;

import dev.sinew.cli.common.KernelNotice;
import dev.sinew.cli.common.ModelOptions;
import dev.sinew.cli.common.Output;
import dev.sinew.cli.common.Progress;
import dev.sinew.cli.common.Table;
import dev.sinew.core.clip.Clip;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Crowd;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.skeleton.Skeleton;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sinew crowd}. */
@Command(
        name = "crowd",
        description = "Pose a crowd of blended characters, and time it.",
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  sinew crowd",
            "  sinew crowd Knight.glb --characters 50000 --threads 4",
            "  sinew crowd Knight.glb --clips Walking_A,Running_A,Idle --random-times"
        })
public final class CrowdCommand implements Runnable {
    private static final int MAX_THREADS = 1024;
    private static final int MAX_TICKS = 1_000_000;

    @Parameters(
            arity = "0..1",
            paramLabel = "MODEL",
            description = "A glTF or M2 file (default: the built-in mannequin).")
    @Nullable
    Path file;

    @Option(names = "--characters", paramLabel = "N", description = "How many to pose (default: ${DEFAULT-VALUE}).")
    int characters = 10_000;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "How many threads pose them (default: ${DEFAULT-VALUE}).")
    int threads = 1;

    @Option(
            names = "--clips",
            paramLabel = "CLIP",
            split = ",",
            description =
                    "The clips to blend, by index or name (default: a walk, a run and an idle). Three weigh 0.5, 0.3 and 0.2; any other number weigh the same.")
    List<String> clipNames = new ArrayList<>();

    @Option(names = "--random-times", description = "Seek to a random time on every tick instead of playing.")
    boolean randomTimes;

    @Option(
            names = "--ticks",
            paramLabel = "N",
            description = "How many ticks of 1/60 s to time, after warming up (default: ${DEFAULT-VALUE}).")
    int ticks = 240;

    @Option(
            names = "--warm-up",
            paramLabel = "SECONDS",
            description = "How long the JIT compiler gets before timing starts (default: ${DEFAULT-VALUE}).")
    double warmUp = 3;

    @Mixin
    Output output = new Output();

    @Mixin
    ModelOptions models = new ModelOptions();

    @Override
    public void run() {
        output.require(characters >= 1, "--characters must be at least 1");
        output.require(threads >= 1 && threads <= MAX_THREADS, "--threads must be from 1 to " + MAX_THREADS);
        output.require(ticks >= 1 && ticks <= MAX_TICKS, "--ticks must be from 1 to " + MAX_TICKS);
        output.require(warmUp >= 0 && warmUp <= 600, "--warm-up must be from 0 to 600");
        Model model = models.open(file);
        long fit = Runtime.getRuntime().maxMemory()
                / 2
                / (64L * (model.skeleton().jointCount() + 2)
                        + 4L * model.skeleton().morphs().size());
        output.require(
                characters <= fit,
                "the heap has room for " + fit + " of these characters; give it more with SINEW_OPTS=-Xmx...");
        List<Integer> chosen = clipNames.isEmpty()
                ? CrowdScene.defaultClips(model)
                : clipNames.stream()
                        .map(name -> ModelOptions.clipIndex(model, name.strip()))
                        .toList();
        List<Clip> clips = chosen.stream().map(model::clip).toList();
        CrowdScene scene = new CrowdScene(clips, model.globalLoops(), randomTimes);
        warmUp(model.skeleton(), scene);
        Crowd crowd = new Crowd(model.skeleton(), characters);
        double nanos = medianTick(crowd, scene);
        long hash = 0;
        for (int i = 0; i < characters; i++) {
            hash = 31 * hash + crowd.get(i).hash();
        }
        report(model, clips, nanos, HexFormat.of().toHexDigits(hash));
    }

    private void warmUp(Skeleton skeleton, CrowdScene scene) {
        Crowd few = new Crowd(skeleton, 64);
        long start = System.nanoTime();
        for (int tick = 0; System.nanoTime() - start < warmUp * 1e9; tick++) {
            few.pose(scene.at(tick));
        }
    }

    private double medianTick(Crowd crowd, CrowdScene scene) {
        long[] nanos = new long[ticks];
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try (Progress progress = new Progress("Posing", ticks)) {
            for (int tick = 0; tick < ticks; tick++) {
                long start = System.nanoTime();
                crowd.pose(scene.at(tick), pool, threads);
                nanos[tick] = System.nanoTime() - start;
                progress.step();
            }
        } finally {
            pool.shutdown();
        }
        Arrays.sort(nanos);
        return (double) nanos[ticks / 2];
    }

    private void report(Model model, List<Clip> clips, double tickNanos, String hash) {
        List<String> names = clips.stream().map(Clip::name).toList();
        long bytes = clips.stream().distinct().mapToLong(Clip::bytes).sum();
        int joints = model.skeleton().jointCount();
        output.print(
                Output.fields(
                        "model",
                        model.name(),
                        "joints",
                        joints,
                        "characters",
                        characters,
                        "threads",
                        threads,
                        "clips",
                        names,
                        "clipBytes",
                        bytes,
                        "kernel",
                        KernelNotice.name(),
                        "nsPerCharacter",
                        tickNanos / characters,
                        "msPerTick",
                        tickNanos / 1e6,
                        "poseHash",
                        hash),
                () -> new Table()
                        .row("Model", model.name() + ", " + joints + " joints")
                        .row(
                                "Clips",
                                names.isEmpty()
                                        ? "none: the rest pose"
                                        : Table.format("%s (%.1f kB)", String.join(", ", names), bytes / 1e3))
                        .row("Kernel", Poser.kernel())
                        .row(
                                "Crowd",
                                Table.format(
                                        "%,d characters on %d thread%s", characters, threads, threads == 1 ? "" : "s"))
                        .row("Tick", Table.format("%.2f ms (the median of %d)", tickNanos / 1e6, ticks))
                        .row(
                                "Character",
                                Table.format(
                                        "%.0f ns, so %,.0f would fill a tick at 60 Hz",
                                        tickNanos / characters, 1e9 / 60 / tickNanos * characters))
                        .row("Pose hash", hash)
                        .toString());
    }
}
