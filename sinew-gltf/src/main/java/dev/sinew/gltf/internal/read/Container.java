package dev.sinew.gltf.internal.read;

import dev.sinew.core.format.ModelFile;
import dev.sinew.core.support.Json;
import dev.sinew.core.support.JsonDialect;
import dev.sinew.core.support.Text;
import dev.sinew.gltf.internal.Glb;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A file split into its document and, for GLB, its binary chunk.
 *
 * @param binary shares the file's bytes
 */
record Container(Json root, @Nullable ByteBuffer binary) {
    static Container open(ModelFile source, JsonDialect dialect) {
        byte[] bytes = source.bytes();
        ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        Container container;
        if (bytes.length >= Integer.BYTES && file.getInt(0) == Glb.MAGIC) {
            container = binary(source, file, dialect);
        } else {
            String text = source.text();
            requireJson(text.stripLeading());
            container = new Container(Json.parse(source.name(), text, dialect), null);
        }
        Json asset = container.root.get("asset");
        if (!asset.present()) {
            throw new IllegalArgumentException("is JSON, but not glTF: it has no \"asset\"");
        }
        String version = asset.get("minVersion").or(asset.get("version")).text("2.0");
        if (!version.equals("2") && !version.startsWith(asset.get("minVersion").present() ? "2.0" : "2.")) {
            throw otherVersion(version);
        }
        return container;
    }

    private static Container binary(ModelFile source, ByteBuffer file, JsonDialect dialect) {
        require(file, Glb.HEADER_BYTES + Glb.CHUNK_HEADER_BYTES);
        if (file.getInt(4) != 2) {
            throw otherVersion(Integer.toUnsignedString(file.getInt(4)));
        }
        require(file, Integer.toUnsignedLong(file.getInt(8)));
        if (file.getInt(Glb.HEADER_BYTES + 4) != Glb.JSON_CHUNK) {
            throw new IllegalArgumentException("is damaged: its first chunk is not JSON");
        }
        ByteBuffer json = chunk(file, Glb.HEADER_BYTES);
        int start = Glb.HEADER_BYTES + Glb.CHUNK_HEADER_BYTES;
        int end = start + json.limit();
        Json root = Json.parse(source.name(), Text.decode(Arrays.copyOfRange(source.bytes(), start, end)), dialect);

        // Some exporters do not pad the JSON, and some pad it without counting the padding.
        for (int next : new int[] {end, (end + 3) & ~3}) {
            if (next + Glb.CHUNK_HEADER_BYTES <= file.limit() && file.getInt(next + 4) == Glb.BINARY_CHUNK) {
                return new Container(root, chunk(file, next));
            }
        }
        return new Container(root, null);
    }

    private static ByteBuffer chunk(ByteBuffer file, int at) {
        long length = Integer.toUnsignedLong(file.getInt(at));
        require(file, at + Glb.CHUNK_HEADER_BYTES + length);
        return file.slice(at + Glb.CHUNK_HEADER_BYTES, (int) length);
    }

    private static void require(ByteBuffer file, long bytes) {
        if (bytes > file.limit()) {
            throw new IllegalArgumentException(
                    "is truncated: it has " + file.limit() + " bytes of " + bytes + ". Copy or export it again");
        }
    }

    private static IllegalArgumentException otherVersion(String version) {
        return new IllegalArgumentException(
                "is glTF " + version + ", and only 2.0 can be read. Export it again as glTF 2.0");
    }

    private static void requireJson(String text) {
        if (text.isEmpty()) {
            throw new IllegalArgumentException("is empty");
        }
        if (!text.startsWith("{") && !text.startsWith("/")) {
            throw new IllegalArgumentException(
                    "is not glTF: it starts with neither \"glTF\" nor a JSON object. Models.open reads the other formats");
        }
    }
}
