package dev.sinew.gltf.internal.write;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.sinew.gltf.internal.Glb;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A JSON object being built. It leaves out empty arrays and objects, which glTF forbids. */
final class Fields {
    private final Map<String, Object> members = new LinkedHashMap<>();
    private boolean keptEmpty;

    Fields put(String key, Object value) {
        members.put(
                key,
                value instanceof float[] numbers
                        ? IntStream.range(0, numbers.length)
                                .mapToObj(i -> numbers[i])
                                .toList()
                        : value);
        return this;
    }

    Fields putIf(boolean wanted, String key, Object value) {
        return wanted ? put(key, value) : this;
    }

    /** The object under a key, made if need be. */
    Fields object(String key) {
        return (Fields) members.computeIfAbsent(key, absent -> new Fields());
    }

    /** Where what glTF lacks is kept. */
    Fields own() {
        return object("extras").object(Glb.EXTRAS);
    }

    /** Adds what the source's author attached. Empty values are theirs to keep. */
    Fields extras(Map<String, Object> given) {
        given.forEach((key, value) -> object("extras").members.putIfAbsent(key, new Verbatim(value)));
        return this;
    }

    /** Has this written even with no members, as an extension whose presence says all. */
    void keepEmpty() {
        keptEmpty = true;
    }

    boolean has(String key) {
        return members.containsKey(key);
    }

    /** Appends to the array under a key, and returns the element's index. */
    int add(String key, Object element) {
        List<Object> elements = ((Array) members.computeIfAbsent(key, absent -> new Array(new ArrayList<>()))).elements;
        elements.add(element);
        return elements.size() - 1;
    }

    /** As compact UTF-8. */
    byte[] bytes() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = new JsonFactory().createGenerator(bytes)) {
            write(this, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void write(@Nullable Object value, JsonGenerator out) throws IOException {
        if (value instanceof Fields fields) {
            out.writeStartObject();
            for (Map.Entry<String, Object> member : fields.members.entrySet()) {
                if (!isEmpty(member.getValue())) {
                    out.writeFieldName(member.getKey());
                    write(member.getValue(), out);
                }
            }
            out.writeEndObject();
        } else if (value instanceof Verbatim verbatim) {
            write(verbatim.value, out);
        } else if (value instanceof Map<?, ?> members) {
            out.writeStartObject();
            for (Map.Entry<?, ?> member : members.entrySet()) {
                out.writeFieldName(String.valueOf(member.getKey()));
                write(member.getValue(), out);
            }
            out.writeEndObject();
        } else if (value instanceof Array array) {
            write(array.elements, out);
        } else if (value instanceof List<?> elements) {
            out.writeStartArray();
            for (Object element : elements) {
                write(element, out);
            }
            out.writeEndArray();
        } else {
            out.writeObject(value);
        }
    }

    private static boolean isEmpty(Object value) {
        return value instanceof Fields fields
                ? !fields.keptEmpty && fields.members.values().stream().allMatch(Fields::isEmpty)
                : value.equals(List.of());
    }

    private record Verbatim(@Nullable Object value) {}

    private record Array(List<Object> elements) {}
}
