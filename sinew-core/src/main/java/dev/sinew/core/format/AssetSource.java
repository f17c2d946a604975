package dev.sinew.core.format;

import dev.sinew.core.BadInputException;
import java.util.List;
import java.util.Optional;

/**
 * Files by name under one root: a {@link Folder}, or an archive. A path is relative to the root, has either kind of
 * slash and matches in any letter case. Clips and textures are read late, so a source must be safe on any thread.
 */
public interface AssetSource {
    /**
     * Looks for a file without reading it.
     *
     * @return a path for {@link #read} that is the same for every spelling of this file; empty if there is no such file
     *     inside the root
     */
    Optional<String> find(String path);

    /**
     * A file's bytes, which the caller may keep.
     *
     * @throws BadInputException if it is missing or cannot be read
     */
    byte[] read(String path);

    /** The names of the files directly in a folder, sorted; none if there is no such folder. The root is "". */
    List<String> list(String folder);

    /** The path of every file, in any order and with forward slashes. A source that cannot tell gives those of its root. */
    default List<String> paths() {
        return list("");
    }

    /** How messages name a path, such as {@code art.mpq/Creature/Wolf.m2}. */
    String label(String path);

    /** Whether {@link #find} refuses a path because it leads out of the root. */
    default boolean leadsOutside(String path) {
        return false;
    }

    /** The same files, and those that symbolic links among them lead to. For paths that no model chose. */
    default AssetSource followingLinks() {
        return this;
    }
}
