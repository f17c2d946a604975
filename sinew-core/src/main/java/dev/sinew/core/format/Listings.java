package dev.sinew.core.format;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Resolves paths in any letter case. A folder is listed once, and again when it has changed. */
final class Listings {
    /** The coarsest step of a file system's clock (FAT). A listing younger than this may have missed a change. */
    private static final long CLOCK_STEP_MILLIS = 2000;

    private record Listing(long modified, Map<String, String> names) {}

    private final Map<Path, Listing> listings = new ConcurrentHashMap<>();
    private final Map<Path, Path> realPaths = new ConcurrentHashMap<>();

    /** A folder's real path, which is found once, for that asks the disk about every step of it. */
    Path realPath(Path folder) throws IOException {
        Path real = realPaths.get(folder);
        if (real == null) {
            real = folder.toRealPath();
            realPaths.put(folder, real);
        }
        return real;
    }

    /** What a path leads to, taking each step as it is spelled if there is such an entry. */
    @Nullable
    Path find(Path base, Path relative) {
        Path found = base;
        for (Path step : relative) {
            if (Files.exists(found.resolve(step))) {
                found = found.resolve(step);
                continue;
            }
            String name = names(found).get(step.toString().toLowerCase(Locale.ROOT));
            if (name == null) {
                return null;
            }
            found = found.resolve(name);
        }
        return found;
    }

    /** Maps the lower-case name of each entry to its own. Of names that differ only in case, the first in order wins. */
    Map<String, String> names(Path folder) {
        try {
            long modified = Files.getLastModifiedTime(folder).toMillis();
            Listing known = listings.get(folder);
            if (known != null && known.modified == modified) {
                return known.names;
            }
            boolean settled = Math.abs(System.currentTimeMillis() - modified) > CLOCK_STEP_MILLIS;
            Map<String, String> names = new HashMap<>();
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
                for (Path entry : entries) {
                    String name = entry.getFileName().toString();
                    names.merge(name.toLowerCase(Locale.ROOT), name, (a, b) -> a.compareTo(b) < 0 ? a : b);
                }
            }
            if (settled) {
                listings.put(folder, new Listing(modified, names));
            }
            return names;
        } catch (IOException | DirectoryIteratorException notAReadableFolder) {
            return Map.of();
        }
    }
}
