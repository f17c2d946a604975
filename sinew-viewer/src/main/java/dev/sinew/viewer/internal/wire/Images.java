package dev.sinew.viewer.internal.wire;

import dev.sinew.core.BadInputException;
import dev.sinew.core.mesh.Texture;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The textures of one packet, each sent once. One that cannot be read is left out, with a notice. */
public final class Images {
    private static final int NONE = -1;

    /** An encoded image. */
    public record Image(
            String name, String mimeType, Texture.Wrap wrapU, Texture.Wrap wrapV, Texture.Use use, Packet.Span bytes) {}

    private final Packet packet;
    private final Consumer<Packet> page;
    private final List<Image> images = new ArrayList<>();
    private final List<String> unread = new ArrayList<>();
    private final Map<Texture, Integer> indices = new HashMap<>();

    /** Gives the packet its fields {@code images} and {@code unread}, the names of those left out. */
    public Images(Packet packet, Consumer<Packet> page) {
        this.packet = packet.put("images", images).put("unread", unread);
        this.page = page;
    }

    /** The texture's index in the field, or -1. */
    public int add(@Nullable Texture texture) {
        return texture == null ? NONE : indices.computeIfAbsent(texture, this::read);
    }

    private int read(Texture texture) {
        try {
            Packet.Span bytes = packet.bytes(texture.bytes());
            images.add(new Image(
                    texture.name(), texture.mimeType(), texture.wrapU(), texture.wrapV(), texture.use(), bytes));
            return images.size() - 1;
        } catch (BadInputException e) {
            unread.add(texture.name());
            page.accept(Packet.notice("A texture is left out. " + e.getMessage()));
            return NONE;
        }
    }
}
