package dev.sinew.gltf.internal.write;

import dev.sinew.gltf.internal.Glb;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A JSON object being built. It leaves out empty arrays and objects, which glTF forbids. */
final class Fields {
    private final Map<String, Object> members = new LinkedHashMap<>();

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

    boolean has(String key) {
        return members.containsKey(key);
    }

    /** Appends to the array under a key, and returns the element's index. */
    int add(String key, Object element) {
        List<Object> elements = ((Array) members.computeIfAbsent(key, absent -> new Array(new ArrayList<>()))).elements;
        elements.add(element);
        return elements.size() - 1;
    }

    /** As maps and lists. */
    Map<String, Object> plain() {
        Map<String, Object> plain = new LinkedHashMap<>();
        members.forEach((key, value) -> {
            Object converted = plain(value);
            if (!(value instanceof Fields && converted.equals(Map.of())) && !converted.equals(List.of())) {
                plain.put(key, converted);
            }
        });
        return plain;
    }

    private static Object plain(Object value) {
        if (value instanceof Array array) {
            return array.elements.stream().map(Fields::plain).toList();
        }
        return value instanceof Fields fields ? fields.plain() : value;
    }

    private record Array(List<Object> elements) {}
}
