package dev.sinew.core;

import dev.sinew.core.support.InputFiles;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file or message that cannot be used. The text names it, the cause and, where there is one, the way out. */
public final class BadInputException extends RuntimeException {
    private final String file;
    private final String reason;

    /**
     * Creates one whose message is {@code file: reason}.
     *
     * @param file the input as its user would name it
     */
    public BadInputException(String file, String reason) {
        this(file, reason, null);
    }

    /** Creates one that keeps the failure beneath it. */
    public BadInputException(String file, String reason, @Nullable Throwable cause) {
        super(file + ": " + reason, cause);
        this.file = file;
        this.reason = reason;
    }

    /** Creates one that says in words why a file could not be read. */
    public BadInputException(Path file, IOException cause) {
        this(file.toString(), InputFiles.describe(cause), cause);
    }

    /** The input as its user would name it. */
    public String file() {
        return file;
    }

    /** What is wrong, without the file's name. */
    public String reason() {
        return reason;
    }
}
