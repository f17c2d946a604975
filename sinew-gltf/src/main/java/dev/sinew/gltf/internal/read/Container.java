package dev.sinew.gltf.internal.read;

import dev.sinew.core.support.Text;
import dev.sinew.gltf.internal.Glb;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A file split into its document and, for GLB, its binary chunk.
 *
 * @param binary shares the file's bytes
 */
record Container(Json root, @Nullable ByteBuffer binary) {
    private static final int SNIFFED = 1024;
    private static final String CONVERT = "Convert it first: import it into Blender and export glTF 2.0 (.glb)";

    static Container open(byte[] bytes, String fileName, long memoryLimit) {
        ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        Container container;
        if (bytes.length >= Integer.BYTES && file.getInt(0) == Glb.MAGIC) {
            container = binary(bytes, file, memoryLimit);
        } else {
            refuseOtherFormats(bytes, fileName.toLowerCase(Locale.ROOT));
            container = new Container(Json.parse(Text.decode(bytes), memoryLimit), null);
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

    private static Container binary(byte[] bytes, ByteBuffer file, long memoryLimit) {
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
        Json root = Json.parse(Text.decode(Arrays.copyOfRange(bytes, start, end)), memoryLimit);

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

    private static void refuseOtherFormats(byte[] bytes, String fileName) {
        String start = new String(bytes, 0, Math.min(bytes.length, SNIFFED), StandardCharsets.ISO_8859_1);
        if (start.isBlank() && bytes.length <= SNIFFED) {
            throw new IllegalArgumentException("is empty");
        }
        // Before JSON's first character come only white space, a byte-order mark and the zeros of UTF-16.
        String first = start.replaceFirst("^[\\s\\x00\\x80-\\xFF]*", "");
        if (first.isEmpty() || first.startsWith("{") || first.startsWith("/")) {
            return;
        }
        String problem;
        if (first.startsWith("version https://git-lfs")) {
            problem = "is a Git LFS pointer, not the file itself. Fetch it: git lfs pull";
        } else if (first.startsWith("Kaydara FBX") || first.startsWith("; FBX") || fileName.endsWith(".fbx")) {
            problem = "is FBX, which Sinew does not read. " + CONVERT + ", or run FBX2glTF --binary on it";
        } else if (first.contains("<COLLADA") || fileName.endsWith(".dae")) {
            problem = "is Collada, which Sinew does not read. " + CONVERT + ", or run: assimp export IN.dae OUT.glb";
        } else if (first.startsWith("PK\3\4")) {
            problem = "is a ZIP archive. Extract it, and open the .glb or .gltf inside";
        } else if (first.startsWith("<")) {
            problem = "is a web page or other XML, not glTF. If it was downloaded, download the raw file";
        } else {
            problem = "is not glTF: it starts with neither \"glTF\" nor a JSON object";
        }
        throw new IllegalArgumentException(problem);
    }
}
