package dev.sinew.m2.files;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Where one model's other files come from. {@link M2Folder} reads them from disk; implement this to read an archive.
 * Sequences stream in the background, so an implementation must be safe on any thread.
 */
@FunctionalInterface
public interface M2Files {
    /**
     * Returns a file's bytes, or null if there is no such file.
     *
     * @throws IOException if it exists but cannot be read
     */
    byte @Nullable [] read(Sibling sibling) throws IOException;

    /** Returns whether the file exists. It is asked about textures; override it where that is cheaper than reading. */
    default boolean contains(Sibling sibling) {
        try {
            return read(sibling) != null;
        } catch (IOException unreadable) {
            return false;
        }
    }
}
