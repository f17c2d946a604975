package dev.sinew.bench.m2;

import dev.sinew.bench.Jmh;
import dev.sinew.core.BadInputException;
import dev.sinew.core.model.Model;
import dev.sinew.m2.format.M2;
import dev.sinew.m2.model.M2Model;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sinew bench m2}. */
@Command(name = "m2", description = "Times opening an M2 lazily, and measures the memory that playing it keeps.")
@SuppressWarnings("NullAway.Init")
public final class M2Bench implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Parameters(paramLabel = "MODEL", description = "An .m2 with its .anim files beside it.")
    Path file;

    @Option(names = "--budget", paramLabel = "BYTES", description = "For clips (default: ${DEFAULT-VALUE}).")
    long budget = 256 << 10;

    @Mixin
    Jmh jmh = new Jmh();

    @Override
    public Integer call() throws IOException {
        if (budget < 0) {
            throw new ParameterException(command.commandLine(), "--budget must not be negative");
        }
        M2Model opened = M2Model.open(file);
        int clip = clipToPlay(opened.m2());
        Model model = opened.model();
        long size = Files.size(file);
        PrintWriter out = command.commandLine().getOut();
        out.printf(
                Locale.ROOT,
                "%s: %,d bytes; clip %s%n%n",
                file,
                size,
                model.clips().get(clip).name());

        Map<String, String> params = Map.of("file", file.toString(), "clip", String.valueOf(clip));
        double read = jmh.run(M2Workloads.class, "readBytes", params).nanos();
        out.printf(Locale.ROOT, "%-36s %10.1f us%n", "Files.readAllBytes", read / 1000);
        for (String[] row : new String[][] {
            {"lazyParse", "Lazy parse"},
            {"lazyModel", "Lazy open as a Model, with its mesh"},
            {"eagerParse", "Eager parse"},
            {"loadClip", "Read and bake the clip"}
        }) {
            double nanos = jmh.run(M2Workloads.class, row[0], params).nanos();
            out.printf(Locale.ROOT, "%-36s %10.1f us %8.1fx the read%n", row[1], nanos / 1000, nanos / read);
        }
        for (String[] row : new String[][] {{"pending", "sequenceKeysPending"}, {"request", "request, resident"}}) {
            Jmh.Score score = jmh.run(M2Workloads.class, row[0], params);
            out.printf(Locale.ROOT, "%-36s %10.1f ns %8.2f bytes of garbage%n", row[1], score.nanos(), score.bytes());
        }

        long one = Footprint.afterPlaying(file, new int[] {clip}, budget, 8);
        int[] all = IntStream.range(0, opened.m2().sequences().size()).toArray();
        long every = Footprint.afterPlaying(file, all, budget, 2);
        out.printf(Locale.ROOT, "%n%-36s %,10d B  %8.2fx the file%n", "Heap after the clip", one, (double) one / size);
        out.printf(
                Locale.ROOT,
                "%-36s %,10d B  %8.2fx the file, plus the budget of %,d%n",
                "Heap after every clip",
                every,
                (double) (every - budget) / size,
                budget);
        return 0;
    }

    /** The first streamed sequence whose file is there or, in a model without one, the first that it carries. */
    private int clipToPlay(M2 m2) {
        int count = m2.sequences().size();
        return IntStream.concat(IntStream.range(0, count).filter(m2::isSequenceExternal), IntStream.range(0, count))
                .filter(m2::loadSequence)
                .findFirst()
                .orElseThrow(() -> new BadInputException(file.toString(), "has no sequence that can be played"));
    }
}
