package dev.sinew.core.support;

import dev.sinew.core.BadInputException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** Writes files whole or not at all. */
public final class OutputFiles {
    private OutputFiles() {}

    /** Produces a file's bytes. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /**
     * Writes a temporary file beside the target and moves it into place, so a failure leaves the old file as it was.
     *
     * @throws BadInputException if the target cannot be written
     */
    public static void write(Path target, Content content) {
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new BadInputException(target.toString(), "cannot be written: it is a folder or a device, not a file");
        }
        try {
            // Moving onto a symbolic link would replace the link, and not the file that it names.
            Path file = Files.exists(target) ? target.toRealPath() : target;
            Path temporary = file.resolveSibling(".sinew-" + UUID.randomUUID() + ".tmp");
            try {
                try (OutputStream out =
                        new BufferedOutputStream(Files.newOutputStream(temporary, StandardOpenOption.CREATE_NEW))) {
                    content.writeTo(out);
                }
                Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(temporary);
            }
        } catch (IOException e) {
            throw new BadInputException(target.toString(), "cannot be written: " + InputFiles.describe(e), e);
        }
    }
}
