package dev.sinew.cli.soft;

import dev.sinew.cli.common.Output;
import dev.sinew.core.BadInputException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code inspect} does with a tet mesh. */
public class TetInspection {
    @Option(names = "--uv", paramLabel = "FILE", description = "A .tetuv sidecar to check against a tet mesh.")
    @Nullable
    Path sidecar;

    /** Reports on a file that is neither glTF nor M2. */
    public void inspect(Path file, Output output) {
        throw new BadInputException(file.toString(), "tet meshes cannot be read yet");
    }
}
