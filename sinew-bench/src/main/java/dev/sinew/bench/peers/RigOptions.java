package dev.sinew.bench.peers;

import dev.sinew.core.BadInputException;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.model.Model;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.gltf.Gltf;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that choose the model and the clips for the {@link Workload}. */
public final class RigOptions {
    @Parameters(paramLabel = "MODEL", arity = "0..1", description = "A skinned glTF file (default: the mannequin).")
    @Nullable
    Path file;

    @Option(
            names = "--clips",
            paramLabel = "A,B,C",
            description = "Three clips by name (default: the first three that move).")
    @Nullable
    String clips;

    /** A file that Sinew and the peers can all load, and three of its clips by their exact names. */
    public record Rig(Path file, Model model, List<String> clips) {
        /** Values for a benchmark's {@code model} and {@code clips} parameters. */
        public Map<String, String> params() {
            return Map.of("model", file.toString(), "clips", String.join(",", clips));
        }

        /** Two lines that say what is measured. */
        public String heading() {
            return model.name() + ", " + model.skeleton().jointCount() + " joints; " + String.join(", ", clips)
                    + "\nJDK " + Runtime.version();
        }
    }

    /**
     * Reads the model.
     *
     * @throws BadInputException if it or its clips cannot be used
     */
    public Rig open() {
        Path path = file == null ? exportMannequin() : file;
        Model model = Gltf.read(path);
        String chosen = clips != null
                ? clips
                : model.clips().stream()
                        .filter(clip -> clip.duration() > 0)
                        .limit(Workload.LAYERS)
                        .map(ClipInfo::name)
                        .collect(Collectors.joining(","));
        try {
            return new Rig(
                    path,
                    model,
                    Workload.clipNames(chosen).stream()
                            .map(name -> model.clip(name).name())
                            .toList());
        } catch (IllegalArgumentException e) {
            throw new BadInputException(path.toString(), String.valueOf(e.getMessage()), e);
        }
    }

    private static Path exportMannequin() {
        try {
            Path folder = Files.createTempDirectory("sinew");
            Path path = folder.resolve("Mannequin.glb");
            folder.toFile().deleteOnExit();
            path.toFile().deleteOnExit();
            Gltf.write(Mannequin.create(), path);
            return path;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
