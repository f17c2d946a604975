package dev.sinew.core.mesh;

import dev.sinew.core.BadInputException;
import java.util.function.Supplier;

/**
 * An image that is read only when somebody draws or exports it. UV (0, 0) is its top left corner.
 *
 * @param mimeType such as {@code image/png} or {@code image/jpeg}
 * @param reader gives the encoded image on any thread, and throws {@link BadInputException} when it is missing or
 *     damaged
 */
public record Texture(String name, String mimeType, Wrap wrapU, Wrap wrapV, Supplier<byte[]> reader) {
    /** What a coordinate outside 0 to 1 shows. */
    public enum Wrap {
        /** The image again. */
        REPEAT,
        /** The image again, reflected every other time. */
        MIRROR,
        /** The image's edge. */
        CLAMP
    }

    /** Reads the encoded image. */
    public byte[] bytes() {
        return reader.get();
    }
}
