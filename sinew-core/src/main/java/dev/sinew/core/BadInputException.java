package dev.sinew.core;

import dev.sinew.core.support.IoFailures;
import dev.sinew.core.support.Printable;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file or message that cannot be used. The text names it, the cause and, where there is one, the way out. Control
 * characters in the text are escaped, so it is safe to print or log.
 */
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
        this(Printable.line(file + ": " + reason), cause, file, reason);
    }

    private BadInputException(String message, @Nullable Throwable cause, String file, String reason) {
        super(message, cause);
        this.file = file;
        this.reason = reason;
    }

    /** Creates one that says in words why a file could not be read. */
    public BadInputException(Path file, IOException cause) {
        this(file.toString(), IoFailures.describe(cause), cause);
    }

    /** A copy whose message goes on, in a line of its own, with the way out. */
    public BadInputException withRemedy(String remedy) {
        return new BadInputException(
                getMessage() + "\n" + Printable.line(remedy), getCause(), file, reason + " " + remedy);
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
