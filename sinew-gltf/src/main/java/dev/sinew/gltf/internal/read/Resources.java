package dev.sinew.gltf.internal.read;

import dev.sinew.core.BadInputException;
import dev.sinew.core.format.AssetSource;
import dev.sinew.core.format.ModelFile;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives the bytes behind a model's URIs: data URIs, and files beside it. It never uses the network. Immutable. */
final class Resources {
    private static final Pattern SCHEME = Pattern.compile("(?i)[a-z][a-z0-9+.-]+://");
    private static final Pattern LONE_PERCENT = Pattern.compile("%(?![0-9A-Fa-f]{2})");
    private static final int MAX_PATH = 4096;

    private final String model;
    private final @Nullable AssetSource folder;

    Resources(ModelFile file) {
        model = file.name();
        folder = file.folder().orElse(null);
    }

    static boolean isData(String uri) {
        return uri.regionMatches(true, 0, "data:", 0, 5);
    }

    /** The bytes of a data URI or a file. */
    byte[] read(String uri) {
        return isData(uri) ? data(uri) : read(uri, locate(uri));
    }

    byte[] read(String uri, String located) {
        try {
            return folder(uri).read(located);
        } catch (BadInputException e) {
            throw needs(uri, "but that " + e.reason());
        }
    }

    /** The path in the model's folder of the file that a URI names. */
    String locate(String uri) {
        if (uri.length() > MAX_PATH) {
            throw new BadInputException(model, "names a file by a path of " + uri.length() + " characters");
        }
        String written = uri.replaceFirst("(?i)^file://", "").replace('\\', '/');
        if (SCHEME.matcher(written).lookingAt()) {
            throw needs(uri, "but Sinew downloads nothing. Save that file beside the model, and name it in the URI");
        }
        // The second is for exporters that do not encode: "100%25.bin" may be the file's very name.
        for (String name : List.of(percentDecoded(written, StandardCharsets.UTF_8), written)) {
            Optional<String> found = folder(uri).find(name);
            if (found.isPresent()) {
                return found.get();
            }
            if (folder(uri).leadsOutside(name)) {
                throw needs(
                        uri,
                        "which lies outside its folder. Copy it in or, if you trust the model, allow that: "
                                + "--allow-outside-paths, or withOutsidePaths in the options");
            }
        }
        throw needs(uri, "which is missing. Keep a model's files together, or export it as one .glb");
    }

    private AssetSource folder(String uri) {
        if (folder == null) {
            throw needs(uri, "but it was given as bytes. Read it from its folder, or pack it as .glb");
        }
        return folder;
    }

    /** Looks a file up now, so that it counts as an input even if it is never read. */
    void claim(String uri) {
        try {
            if (!isData(uri)) {
                locate(uri);
            }
        } catch (BadInputException e) {
            // Reading it will say so.
        }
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
