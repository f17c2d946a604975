package dev.sinew.bench.formats;

import dev.sinew.bench.Jmh;
import dev.sinew.formats.Models;
import dev.sinew.gltf.Gltf;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sinew bench open}. */
@Command(name = "open", description = "Times opening a model, warm, beside the GLB that sinew convert makes of it.")
@SuppressWarnings("NullAway.Init")
public final class OpenBench implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Parameters(paramLabel = "MODEL", description = "A model, such as a Mixamo .fbx.")
    Path file;

    @Mixin
    Jmh jmh = new Jmh();

    @Override
    public Integer call() throws IOException {
        Path folder = Files.createTempDirectory("sinew-bench");
        Path glb = folder.resolve("export.glb");
        try {
            Gltf.write(Models.open(file), glb);
            PrintWriter out = command.commandLine().getOut();
            out.printf(Locale.ROOT, "%s: %,d bytes; its GLB: %,d%n%n", file, Files.size(file), Files.size(glb));
            out.printf(Locale.ROOT, "%-26s %13s %13s %8s%n", "", "The file", "Its GLB", "Ratio");
            compare(out, "Open", "open", glb);
            compare(out, "Open and bake every clip", "openAndBake", glb);
            return 0;
        } finally {
            Files.deleteIfExists(glb);
            Files.delete(folder);
        }
    }

    private void compare(PrintWriter out, String label, String workload, Path glb) {
        double own = millis(workload, file);
        double exported = millis(workload, glb);
        out.printf(Locale.ROOT, "%-26s %10.2f ms %10.2f ms %7.2fx%n", label, own, exported, own / exported);
    }

    private double millis(String workload, Path model) {
        return jmh.run(OpenWorkloads.class, workload, Map.of("file", model.toString()))
                        .nanos()
                / 1e6;
    }
}
