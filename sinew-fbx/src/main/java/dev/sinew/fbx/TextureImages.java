package dev.sinew.fbx;

import dev.sinew.core.format.AssetSource;
import dev.sinew.core.format.ModelFile;
import dev.sinew.core.mesh.Texture;
import dev.sinew.fbx.SceneObject.Kind;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds textures' images, embedded in the file or lying near it, and reads none yet. */
final class TextureImages {
    private static final int MAX_PATH = 4096;

    private final Optional<AssetSource> folder;
    private final String stem;
    private final Omissions omissions;

    private final Map<SceneObject, FbxField> contents = new HashMap<>();

    /** The same by path. An image that several textures use is embedded once. */
    private final Map<String, FbxField> embedded = new HashMap<>();

    private final Map<SceneObject, Optional<Texture>> found = new HashMap<>();

    TextureImages(FbxScene scene, ModelFile file, Omissions omissions) {
        folder = file.folder();
        stem = file.stem();
        this.omissions = omissions;
        for (SceneObject video : scene.all(Kind.VIDEO)) {
            FbxField content = video.field().child("Content");
            if (content.hasContent()) {
                contents.put(video, content);
                paths(video).forEach(path -> embedded.putIfAbsent(path, content));
            }
        }
    }

    /** Null for a texture that has no image, or whose image is not to be found. */
    @Nullable
    Texture of(SceneObject texture) {
        return found.computeIfAbsent(texture, this::find).orElse(null);
    }

    private Optional<Texture> find(SceneObject texture) {
        Set<String> paths = paths(texture);
        SceneObject video = texture.first(Kind.VIDEO);

        if (video != null) {
            paths.addAll(paths(video));
        }
        String name = paths.stream().findFirst().map(TextureImages::fileName).orElse(texture.name());
        Optional<Supplier<byte[]>> reader = Optional.ofNullable(contents.get(video))
                .or(() ->
                        paths.stream().filter(embedded::containsKey).findFirst().map(embedded::get))
                .<Supplier<byte[]>>map(field -> () -> bytes(field))
                .or(() -> folder.flatMap(source -> beside(source, paths, name)));
        if (reader.isEmpty() && !paths.isEmpty()) {
            boolean outside = folder.isPresent()
                    && folder.get().leadsOutside(paths.iterator().next());
            omissions.add(
                    outside
                            ? "textures outside the model's folder were left out; copy them in, or pass --allow-outside-paths"
                            : "textures were not found; put them beside the model, or embed them",
                    name);
        }
        return reader.map(bytes ->
                new Texture(name, mimeType(name), wrap(texture, "WrapModeU"), wrap(texture, "WrapModeV"), bytes));
    }

    /** Paths are mostly those of the artist's machine, so the bare name is tried in the usual places too. */
    private Optional<Supplier<byte[]>> beside(AssetSource source, Set<String> paths, String name) {
        Set<String> tried = new LinkedHashSet<>(paths);
        tried.addAll(List.of(name, stem + ".fbm/" + name, "textures/" + name));
        return tried.stream()
                .flatMap(path -> source.find(path).stream())
                .findFirst()
                .map(path -> () -> source.read(path));
    }

    /** The relative path, then the absolute one, where each is given. */
    private static Set<String> paths(SceneObject object) {
        Set<String> paths = new LinkedHashSet<>();
        for (String key : List.of("RelativeFilename", "FileName", "Filename")) {
            String path = object.field().child(key).text(0);
            if (!path.isEmpty() && path.length() <= MAX_PATH) {
                paths.add(path.replace('\\', '/'));
            }
        }
        return paths;
    }

    private static String fileName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private static String mimeType(String name) {
        String extension = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        return switch (extension) {
            case "jpg", "jpeg" -> "image/jpeg";
            case "tif", "tiff" -> "image/tiff";
            case "png", "webp", "bmp", "gif" -> "image/" + extension;
            default -> "application/octet-stream";
        };
    }

    private static Texture.Wrap wrap(SceneObject texture, String property) {
        return texture.integer(property, 0) == 0 ? Texture.Wrap.REPEAT : Texture.Wrap.CLAMP;
    }

    /** An ASCII file cuts a long image into pieces, each in base64. */
    private static byte[] bytes(FbxField content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (Object piece : content.values()) {
            if (piece instanceof ByteBuffer raw) {
                bytes.write(raw.array(), raw.arrayOffset(), raw.limit());
            } else if (piece instanceof String text) {
                try {
                    bytes.writeBytes(
                            Base64.getDecoder().decode(text.replace("\r", "").replace("\n", "")));
                } catch (IllegalArgumentException e) {
                    throw content.bad("is not base64: " + e.getMessage());
                }
            }
        }
        return bytes.toByteArray();
    }
}
