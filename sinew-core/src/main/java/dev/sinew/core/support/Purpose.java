package dev.sinew.core.support;

import dev.sinew.core.BadInputException;
import java.nio.file.Path;
import java.util.function.Predicate;

/**
 * What an output is for, which decides the files that it may replace.
 *
 * @param description ends the sentence "it exists, and is not ..."
 * @param earlier whether a file is Sinew's earlier output for this purpose. It may throw {@link BadInputException}
 *     for no, and what it reads does not count as input
 */
public record Purpose(String description, Predicate<Path> earlier) {
    /** For a format that Sinew always begins with the same text. */
    public static Purpose startingWith(String description, String start) {
        return new Purpose(description, file -> InputFiles.opening(file).startsWith(start));
    }

    /** Whether a file is there, and is an earlier output for this purpose. */
    public boolean recognises(Path file) {
        try {
            return InputLog.during(() -> earlier.test(file));
        } catch (BadInputException e) {
            return false;
        }
    }
}
