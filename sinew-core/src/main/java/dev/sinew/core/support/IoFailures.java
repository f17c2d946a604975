package dev.sinew.core.support;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Words for why a file could not be read or written. */
public final class IoFailures {
    private IoFailures() {}

    /** The cause of an I/O failure in words: the JDK's message for the common ones is just the path. */
    public static String describe(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        return String.valueOf(failure instanceof FileSystemException e ? e.getReason() : failure.getMessage());
    }
}
