package dev.sinew.gltf.internal.read;

import dev.sinew.core.BadInputException;
import dev.sinew.core.support.InputFiles;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the bytes behind a model's URIs: data URIs, and files beside it. It never uses the network. Immutable. */
public final class Resources {
    private static final Pattern SCHEME = Pattern.compile("(?i)[a-z][a-z0-9+.-]+://");
    private static final Pattern LONE_PERCENT = Pattern.compile("%(?![0-9A-Fa-f]{2})");
    private static final int MAX_PATH = 4096;

    private final String model;
    private final @Nullable Path folder;
    private final boolean outsideAllowed;

    /**
     * Touches no file yet.
     *
     * @param model the model's file as its user named it
     * @param folder its absolute folder; null for a model in memory, which may name no file
     */
    public Resources(String model, @Nullable Path folder, boolean outsideAllowed) {
        this.model = model;
        this.folder = folder;
        this.outsideAllowed = outsideAllowed;
    }

    String model() {
        return model;
    }

    static boolean isData(String uri) {
        return uri.regionMatches(true, 0, "data:", 0, 5);
    }

    /** The bytes of a data URI or a file. */
    byte[] read(String uri) {
        return isData(uri) ? data(uri) : read(uri, locate(uri));
    }

    byte[] read(String uri, Path located) {
        try {
            return InputFiles.read(located);
        } catch (BadInputException e) {
            throw needs(uri, "but that " + e.reason());
        }
    }

    /** The real path of the file that a URI names. */
    Path locate(String uri) {
        if (uri.length() > MAX_PATH) {
            throw new BadInputException(model, "names a file by a path of " + uri.length() + " characters");
        }
        String written = uri.replaceFirst("(?i)^file://", "").replace('\\', '/');
        if (SCHEME.matcher(written).lookingAt()) {
            throw needs(uri, "but Sinew downloads nothing. Save that file beside the model, and name it in the URI");
        }
        if (folder == null) {
            throw needs(uri, "but it was given as bytes. Read it from its folder, or pack it as .glb");
        }
        try {
            Path base = folder.toRealPath();
            // The second is for exporters that do not encode: "100%25.bin" may be the file's very name.
            for (String name : List.of(percentDecoded(written, StandardCharsets.UTF_8), written)) {
                Path path = base.resolve(name).normalize();
                // Checked before the disk is, so that an error tells nothing of what lies outside.
                requireInside(uri, base, path);
                Path found = Files.exists(path) ? path : inAnyCase(base, base.relativize(path));
                if (found != null) {
                    Path real = found.toRealPath();
                    requireInside(uri, base, real);
                    return real;
                }
            }
            throw needs(uri, "which is missing. Keep a model's files together, or export it as one .glb");
        } catch (InvalidPathException e) {
            throw needs(uri, "which is no file name on this system: " + e.getReason());
        } catch (IOException e) {
            throw needs(uri, "which cannot be read: " + InputFiles.describe(e));
        }
    }

    private void requireInside(String uri, Path base, Path path) {
        if (!outsideAllowed && !path.startsWith(base)) {
            throw needs(
                    uri,
                    "which lies outside its folder. Copy it in or, if you trust the model, allow that: "
                            + "--allow-outside-paths, or ReadOptions.withOutsidePaths");
        }
    }

    /** Finds a file as the system that the model was made on may have. Null unless just one fits. */
    private static @Nullable Path inAnyCase(Path base, Path relative) throws IOException {
        Path found = base;
        for (int i = 0; i < relative.getNameCount(); i++) {
            String name = relative.getName(i).toString();
            if (Files.exists(found.resolve(name))) {
                found = found.resolve(name);
            } else if (Files.isDirectory(found)) {
                try (Stream<Path> entries = Files.list(found)) {
                    List<Path> alike = entries.filter(e -> name.equalsIgnoreCase(String.valueOf(e.getFileName())))
                            .toList();
                    if (alike.size() != 1) {
                        return null;
                    }
                    found = alike.get(0);
                }
            } else {
                return null;
            }
        }
        return found;
    }

    private byte[] data(String uri) {
        int comma = uri.indexOf(',');
        if (comma < 0) {
            throw new BadInputException(model, "has a data URI with no comma before its data");
        }
        String payload = uri.substring(comma + 1);
        String plain = payload.indexOf('%') < 0 ? payload : percentDecoded(payload, StandardCharsets.ISO_8859_1);
        if (!uri.regionMatches(true, comma - 7, ";base64", 0, 7)) {
            return plain.getBytes(StandardCharsets.ISO_8859_1);
        }
        try {
            // Not the MIME decoder, which would skip a damaged character and shift every byte after it.
            return Base64.getDecoder().decode(plain.replace("\n", "").replace("\r", ""));
        } catch (IllegalArgumentException e) {
            throw new BadInputException(model, "has a data URI that is not base64: " + e.getMessage(), e);
        }
    }

    private static String percentDecoded(String text, java.nio.charset.Charset charset) {
        return URLDecoder.decode(LONE_PERCENT.matcher(text).replaceAll("%25").replace("+", "%2B"), charset);
    }

    private BadInputException needs(String uri, String problem) {
        return new BadInputException(model, "needs \"" + uri + "\", " + problem);
    }
}
