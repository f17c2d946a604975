package dev.sinew.gltf.internal.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.sinew.core.support.Budget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A value in a document, or the absence of one, that knows its own path. Asking for the wrong type or range throws an
 * {@link IllegalArgumentException} that names the path. A {@code null} counts as absent.
 */
final class Json implements Budget.Place {
    private static final int MAX_DEPTH = 200;
    private static final int BYTES_PER_TOKEN = 64;

    private final @Nullable Object value;
    private final @Nullable Json parent;
    private final Object step;

    private Json(@Nullable Object value, @Nullable Json parent, Object step) {
        this.value = value;
        this.parent = parent;
        this.step = step;
    }

    /** Parses a document whose values may take about so many bytes. */
    static Json parse(String text, long memoryLimit) {
        JsonFactory factory = JsonFactory.builder()
                // The default pool is a thread-local, which would keep an unloaded plugin's classes.
                .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
                // Exporters write NaN into bounds, which nothing here reads.
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(MAX_DEPTH)
                        .maxStringLength((int) Math.min(memoryLimit / 2, Integer.MAX_VALUE))
                        .maxTokenCount(memoryLimit / BYTES_PER_TOKEN)
                        .build())
                .build();
        try {
            return new Json(JSON.builder(factory).build().anyFrom(text), null, "");
        } catch (JsonProcessingException e) {
            // Jackson gives only some of these a type of their own.
            if (String.valueOf(e.getOriginalMessage()).startsWith("Unexpected end-of-input")) {
                throw new IllegalArgumentException("is truncated: its JSON ends early. Copy or export it again", e);
            }
            JsonLocation at = e.getLocation();
            String where = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            throw new IllegalArgumentException(
                    "has JSON that cannot be read" + where + ": " + e.getOriginalMessage(), e);
        } catch (IOException e) {
            throw new IllegalArgumentException("has JSON that cannot be read: " + e.getMessage(), e);
        }
    }

    boolean present() {
        return value != null;
    }

    Json get(String key) {
        return new Json(value == null ? null : as(Map.class, "an object").get(key), this, key);
    }

    Json extension(String name) {
        return get("extensions").get(name);
    }

    /** A member of {@code extras}, which may hold anything: absent unless it has the wanted type. */
    Json extra(String key, Class<?> type) {
        Json extras = get("extras");
        Object found = extras.value instanceof Map<?, ?> map ? map.get(key) : null;
        return new Json(type.isInstance(found) ? found : null, extras, key);
    }

    /** This value, or the other where this is absent. */
    Json or(Json other) {
        return present() ? this : other;
    }

    /** The length of an array; 0 when absent. */
    int size() {
        return value == null ? 0 : as(List.class, "an array").size();
    }

    /** An element, which is absent past the end. */
    Json at(int index) {
        return new Json(index < size() ? as(List.class, "an array").get(index) : null, this, index);
    }

    List<Json> items() {
        List<Json> items = new ArrayList<>();
        for (int i = 0; i < size(); i++) {
            items.add(at(i));
        }
        return items;
    }

    /** A whole number, from 0 up. */
    int count() {
        double number = as(Number.class, "a number").doubleValue();
        if (number < 0 || number != (int) number) {
            throw bad("is " + value + ", which is out of range: it must be a whole number from 0 to 2^31 - 1");
        }
        return (int) number;
    }

    int count(int fallback) {
        return present() ? count() : fallback;
    }

    /** An index into an array of the document. */
    int indexIn(Json array) {
        int index = count();
        if (index >= array.size()) {
            throw bad("is " + index + ", which is out of range: there are " + array.size() + " " + array);
        }
        return index;
    }

    /** The element of an array that this index names. */
    Json in(Json array) {
        return array.at(indexIn(array));
    }

    float number() {
        float number = as(Number.class, "a number").floatValue();
        if (!Float.isFinite(number)) {
            throw bad("is not finite: " + value);
        }
        return number;
    }

    float number(float fallback) {
        return present() ? number() : fallback;
    }

    /** An array as long as the fallback. */
    float[] numbers(float... fallback) {
        if (!present()) {
            return fallback;
        }
        if (size() != fallback.length) {
            throw bad("has " + size() + " numbers where " + fallback.length + " are needed");
        }
        float[] numbers = new float[fallback.length];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = at(i).number();
        }
        return numbers;
    }

    String text() {
        return value instanceof Number ? value.toString() : as(String.class, "a string");
    }

    /** The text, or the fallback for one that is absent or empty. */
    String text(String fallback) {
        return present() && !text().isEmpty() ? text() : fallback;
    }

    boolean flag(boolean fallback) {
        return present() ? as(Boolean.class, "true or false") : fallback;
    }

    /** An error about this value; the problem continues a sentence whose subject is its path. */
    @Override
    public IllegalArgumentException bad(String problem) {
        return new IllegalArgumentException(this + " " + problem);
    }

    private <T> T as(Class<T> type, String wanted) {
        if (!type.isInstance(value)) {
            throw bad(value == null ? "is missing" : "must be " + wanted);
        }
        return type.cast(value);
    }

    @Override
    public String toString() {
        if (parent == null) {
            return "the document";
        }
        if (step instanceof Integer) {
            return parent + "[" + step + "]";
        }
        return parent.parent == null ? step.toString() : parent + "." + step;
    }
}
