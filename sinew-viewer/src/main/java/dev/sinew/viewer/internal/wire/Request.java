package dev.sinew.viewer.internal.wire;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import org.joml.Vector3f;

/** One JSON message from the page. A field that is absent or out of range throws {@link IllegalArgumentException}. */
public final class Request {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final double FAR = 1e9;

    private final JsonNode fields;

    public Request(String text) {
        try {
            fields = JSON.readTree(text);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("a request is not JSON", e);
        }
    }

    public String type() {
        return fields.path("type").asText();
    }

    public double number(String name, double least, double most) {
        return number(name, fields.path(name), least, most);
    }

    public int integer(String name, int least, int most) {
        return (int) number(name, least, most);
    }

    public boolean flag(String name) {
        if (!fields.path(name).isBoolean()) {
            throw new IllegalArgumentException(name + " must be true or false");
        }
        return fields.path(name).booleanValue();
    }

    public Vector3f vector(String name) {
        Vector3f vector = new Vector3f();
        for (int axis = 0; axis < 3; axis++) {
            vector.setComponent(axis, (float) number(name, fields.path(name).path(axis), -FAR, FAR));
        }
        return vector;
    }

    /** The failure for a type that the view does not know. */
    public IllegalArgumentException unknown() {
        return new IllegalArgumentException("this view has no request '" + type() + "'");
    }

    private static double number(String name, JsonNode value, double least, double most) {
        if (!value.isNumber() || !(value.doubleValue() >= least && value.doubleValue() <= most)) {
            throw new IllegalArgumentException(name + " must be a number from " + least + " to " + most);
        }
        return value.doubleValue();
    }
}
