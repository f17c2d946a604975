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
public record Texture(String name, String mimeType, Wrap wrapU, Wrap wrapV, Supplier<byte[]> reader, Use use) {
    /** What a coordinate outside 0 to 1 shows. */
    public enum Wrap {
        /** The image again. */
        REPEAT,
        /** The image again, reflected every other time. */
        MIRROR,
        /** The image's edge. */
        CLAMP
    }

    /** How texels are combined. The last four are for shrinking only: they also say how its mipmaps are combined. */
    public enum Filter {
        /** As the renderer sees fit. */
        ANY,
        /** The nearest texel, which keeps pixel art sharp. */
        NEAREST,
        /** A blend of the nearest four. */
        LINEAR,
        /** The nearest texel of the nearest mipmap. */
        NEAREST_MIPMAP_NEAREST,
        /** A blend within the nearest mipmap. */
        LINEAR_MIPMAP_NEAREST,
        /** A blend of the nearest texels of two mipmaps. */
        NEAREST_MIPMAP_LINEAR,
        /** A blend within and between two mipmaps. */
        LINEAR_MIPMAP_LINEAR
    }

    /**
     * How a material looks the image up.
     *
     * @param uvSet which of a part's sets of UVs places it
     * @param strength how far a normal map tilts normals, or an occlusion map darkens; 1 is as painted
     */
    public record Use(int uvSet, Filter magnify, Filter minify, float strength) {
        /** By the first UVs, with any filter, as painted. */
        public static final Use PLAIN = new Use(0, Filter.ANY, Filter.ANY, 1);
    }

    /** One that is used plainly. */
    public Texture(String name, String mimeType, Wrap wrapU, Wrap wrapV, Supplier<byte[]> reader) {
        this(name, mimeType, wrapU, wrapV, reader, Use.PLAIN);
    }

    /** The same image, looked up in another way. */
    public Texture withUse(Use other) {
        return new Texture(name, mimeType, wrapU, wrapV, reader, other);
    }

    /** Reads the encoded image. */
    public byte[] bytes() {
        return reader.get();
    }
}
