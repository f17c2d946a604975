package dev.sinew.formats;

import dev.sinew.core.BadInputException;
import dev.sinew.core.format.AssetSource;
import dev.sinew.core.format.Folder;
import dev.sinew.core.format.ImportOptions;
import dev.sinew.mpq.Archives;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Opens the places where a game keeps its files, for {@link ImportOptions#withRoots}. */
public final class Roots {
    private Roots() {}

    /**
     * Opens an MPQ archive, a client's folder of them, or a folder of loose files. Where a folder has both, its loose
     * files come first.
     *
     * @throws BadInputException if it is none of those, or an archive is damaged
     */
    public static List<AssetSource> open(Path place) {
        if (!Files.isDirectory(place)) {
            return List.of(Archives.open(place));
        }
        return Stream.<AssetSource>concat(Stream.of(Folder.of(place)), Archives.in(place).stream())
                .toList();
    }

    /** The path of every file in some roots, once each and in order. */
    public static List<String> paths(List<? extends AssetSource> roots) {
        TreeSet<String> paths = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        roots.forEach(root -> paths.addAll(root.followingLinks().paths()));
        return List.copyOf(paths);
    }
}
