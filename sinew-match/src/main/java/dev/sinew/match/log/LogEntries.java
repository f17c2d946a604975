package dev.sinew.match.log;

import dev.sinew.core.BadInputException;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a log before each line that starts with a brace. An entry is thus one line, or several if a tool such as jq has
 * indented the log.
 */
final class LogEntries {
    /** Sixty times a shot among 1,024 players. */
    private static final int MAX_CHARS = 16 << 20;

    private final Path file;
    private final Reader text;
    private final char[] buffer = new char[1 << 16];
    private int at;
    private int end;
    private long firstLine;
    private long nextLine = 1;

    LogEntries(Path file, Reader text) {
        this.file = file;
        this.text = text;
    }

    /** The next entry, or null at the end. */
    @Nullable
    String next() throws IOException {
        firstLine = nextLine;
        StringBuilder entry = new StringBuilder();
        char previous = 0;
        while (fill() && !(previous == '\n' && buffer[at] == '{')) {
            previous = buffer[at++];
            nextLine += previous == '\n' ? 1 : 0;
            if (entry.append(previous).length() > MAX_CHARS) {
                throw new BadInputException(
                        file.toString(), "line " + firstLine + " is over 16 MiB, too long for a shot");
            }
        }
        return entry.isEmpty() ? null : entry.toString();
    }

    /** The line, from 1, on which the last entry started. */
    long line() {
        return firstLine;
    }

    private boolean fill() throws IOException {
        if (at == end) {
            at = 0;
            end = text.read(buffer);
        }
        return at < end;
    }
}
