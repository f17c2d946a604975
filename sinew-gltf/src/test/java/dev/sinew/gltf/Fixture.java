package dev.sinew.gltf;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sinew.core.model.Model;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds a glTF file. JSON is given with single quotes. */
final class Fixture {
    static final int BYTE = 5120;
    static final int UNSIGNED_BYTE = 5121;
    static final int SHORT = 5122;
    static final int UNSIGNED_SHORT = 5123;
    static final int FLOAT = 5126;

    private static final Map<String, Integer> WIDTHS = Map.of("SCALAR", 1, "VEC2", 2, "VEC3", 3, "VEC4", 4, "MAT4", 16);

    private final Map<String, List<String>> arrays = new LinkedHashMap<>();
    private final ByteArrayOutputStream binary = new ByteArrayOutputStream();

    /** One node that holds a triangle, whose positions are accessor 0. */
    static Fixture triangle(String moreAttributes, String moreOfPrimitive) {
        Fixture file = new Fixture();
        file.floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
        file.add(
                "meshes",
                "{'primitives':[{'attributes':{'POSITION':0" + moreAttributes + "}" + moreOfPrimitive + "}]}");
        return file;
    }

    static Fixture triangle() {
        return triangle("", "").with("nodes", "{'mesh':0}");
    }

    int add(String array, String element) {
        List<String> elements = arrays.computeIfAbsent(array, key -> new ArrayList<>());
        elements.add(element);
        return elements.size() - 1;
    }

    Fixture with(String array, String... elements) {
        Arrays.stream(elements).forEach(element -> add(array, element));
        return this;
    }

    /** Appends to the buffer, and returns the members of a view of it. */
    String range(byte[] bytes) {
        String range = "'buffer':0,'byteOffset':" + binary.size() + ",'byteLength':" + bytes.length;
        binary.writeBytes(Arrays.copyOf(bytes, (bytes.length + 3) & ~3));
        return range;
    }

    int view(byte[] bytes, String more) {
        return add("bufferViews", "{" + range(bytes) + more + "}");
    }

    int accessor(int view, int componentType, String type, int count, String more) {
        return add(
                "accessors",
                "{'bufferView':" + view + ",'componentType':" + componentType + ",'type':'" + type + "','count':"
                        + count + more + "}");
    }

    int floats(String type, float... values) {
        return accessor(view(bytesOf(values), ""), FLOAT, type, values.length / WIDTHS.get(type), "");
    }

    int integers(int componentType, String type, boolean normalised, int... values) {
        return accessor(
                view(bytesOf(componentType, values), ""),
                componentType,
                type,
                values.length / WIDTHS.get(type),
                ",'normalized':" + normalised);
    }

    /** Adds an animation of one channel. */
    Fixture animate(int node, String path, String interpolation, int input, int output) {
        return with(
                "animations",
                "{'channels':[{'sampler':0,'target':{'node':" + node + ",'path':'" + path + "'}}],"
                        + "'samplers':[{'input':" + input + ",'output':" + output + ",'interpolation':'" + interpolation
                        + "'}]}");
    }

    byte[] buffer() {
        return binary.toByteArray();
    }

    /** The document; an empty URI leaves the buffer to a binary chunk. */
    String json(String uri) {
        StringBuilder text = new StringBuilder("{'asset':{'version':'2.0'}");
        arrays.forEach((name, elements) ->
                text.append(",\n'").append(name).append("':").append(elements));
        text.append(",\n'buffers':[{")
                .append(uri.isEmpty() ? "" : "'uri':'" + uri + "',")
                .append("'byteLength':")
                .append(binary.size());
        return text.append("}]}").toString().replace('\'', '"');
    }

    String embedded() {
        return json(
                "data:application/octet-stream;base64," + Base64.getEncoder().encodeToString(buffer()));
    }

    byte[] glb() {
        String json = json("");
        return glb((json + " ".repeat(-json.length() & 3)).getBytes(StandardCharsets.UTF_8), buffer());
    }

    static byte[] glb(byte[] json, byte[] buffer) {
        int length = 28 + json.length + buffer.length;
        ByteBuffer file = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
        file.put(ascii("glTF")).putInt(2).putInt(length);
        file.putInt(json.length).put(ascii("JSON")).put(json);
        return file.putInt(buffer.length).put(ascii("BIN\0")).put(buffer).array();
    }

    Model read() {
        return Gltf.read(glb(), "fixture.glb");
    }

    /** The document in a GLB file. */
    static Map<String, Object> documentOf(byte[] glb) throws IOException {
        int length = ByteBuffer.wrap(glb).order(ByteOrder.LITTLE_ENDIAN).getInt(12);
        return new ObjectMapper().readerForMapOf(Object.class).readValue(Arrays.copyOfRange(glb, 20, 20 + length));
    }

    static byte[] ascii(String text) {
        return text.getBytes(StandardCharsets.US_ASCII);
    }

    static byte[] bytesOf(float... values) {
        byte[] bytes = new byte[4 * values.length];
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(values);
        return bytes;
    }

    static byte[] bytesOf(int componentType, int[] values) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int value : values) {
            bytes.write(value);
            if (componentType >= SHORT) {
                bytes.write(value >> 8);
            }
        }
        return bytes.toByteArray();
    }

    static float[] array(FloatBuffer buffer) {
        float[] values = new float[buffer.limit()];
        buffer.get(0, values);
        return values;
    }

    static int[] array(IntBuffer buffer) {
        int[] values = new int[buffer.limit()];
        buffer.get(0, values);
        return values;
    }
}
