package dev.sinew.cli.net;

import dev.sinew.core.BadInputException;
import dev.sinew.core.support.Text;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The join secret. It has no option of its own, because other users can see a command line. */
final class SecretOption {
    static final String VARIABLE = "SINEW_SECRET";

    @Option(
            names = "--secret-file",
            paramLabel = "FILE",
            description = "A file whose one line is the join secret. Or set " + VARIABLE + ".")
    @Nullable
    Path file;

    /** The secret without the space around it; empty if none is given. */
    String read() {
        if (file == null) {
            return Objects.requireNonNullElse(System.getenv(VARIABLE), "").strip();
        }
        String secret = Text.readShort(file).strip();
        if (secret.indexOf('\uFFFD') >= 0) {
            throw new BadInputException(file.toString(), "is not UTF-8 text. openssl rand -hex 16 makes a secret.");
        }
        if (secret.lines().count() != 1) {
            throw new BadInputException(
                    file.toString(),
                    (secret.isEmpty() ? "is empty" : "has several lines")
                            + ". It must hold the join secret alone: openssl rand -hex 16 makes one.");
        }
        return secret;
    }
}
