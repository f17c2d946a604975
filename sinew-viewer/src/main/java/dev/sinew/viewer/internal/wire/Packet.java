package dev.sinew.viewer.internal.wire;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * One message to the page: a little-endian length, that many bytes of JSON, and then the arrays that the JSON points
 * into. Everything starts on a multiple of four bytes, so the page reads the arrays in place.
 */
public final class Packet {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Where an array lies, in bytes from the end of the JSON, and how many elements it has. */
    public record Span(String array, int offset, int length) {}

    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    private final List<ByteBuffer> arrays = new ArrayList<>();
    private int size;

    public Packet(String type) {
        fields.put("type", type);
    }

    /** A line for the user, about something that the view carries on without. */
    public static Packet notice(String text) {
        return new Packet("notice").put("text", text);
    }

    /** A vector as a field holds it. */
    public static List<Float> triple(Vector3fc vector) {
        return List.of(vector.x(), vector.y(), vector.z());
    }

    public Packet put(String name, @Nullable Object value) {
        fields.put(name, value);
        return this;
    }

    public Span floats(float[] values) {
        return floats(FloatBuffer.wrap(values));
    }

    public Span floats(FloatBuffer values) {
        Span span = new Span("float", size, values.remaining());
        reserve(4 * span.length).asFloatBuffer().put(values);
        return span;
    }

    public Span ints(IntBuffer values) {
        Span span = new Span("int", size, values.remaining());
        reserve(4 * span.length).asIntBuffer().put(values);
        return span;
    }

    public Span bytes(byte[] values) {
        Span span = new Span("byte", size, values.length);
        reserve(padded(values.length)).put(0, values);
        return span;
    }

    public ByteBuffer encode() {
        byte[] json;
        try {
            json = JSON.writeValueAsBytes(fields);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
        int start = 4 + padded(json.length);
        ByteBuffer out = ByteBuffer.allocate(start + size).order(ByteOrder.LITTLE_ENDIAN);
        out.putInt(json.length).put(json).position(start);
        arrays.forEach(array -> out.put(array.duplicate()));
        return out.flip();
    }

    private ByteBuffer reserve(int bytes) {
        ByteBuffer array = ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
        arrays.add(array);
        size = Math.addExact(size, bytes);
        return array;
    }

    private static int padded(int bytes) {
        return (bytes + 3) & ~3;
    }
}
