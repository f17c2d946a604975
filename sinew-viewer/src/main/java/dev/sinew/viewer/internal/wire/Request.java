package dev.sinew.viewer.internal.wire;

import dev.sinew.core.BadInputException;
import dev.sinew.core.support.Json;
import dev.sinew.core.support.JsonDialect;
import org.joml.Vector3f;

/** One message from the page. A field that is absent or out of range throws {@link BadInputException}. */
public final class Request {
    private static final JsonDialect DIALECT = JsonDialect.exported(1 << 20);
    private static final double FAR = 1e9;

    private final Json fields;

    public Request(String text) {
        fields = Json.parse("a request", text, DIALECT);
    }

    public String type() {
        return fields.get("type").text("");
    }

    public double number(String name, double least, double most) {
        return within(fields.get(name), least, most);
    }

    public int integer(String name, int least, int most) {
        return (int) number(name, least, most);
    }

    public boolean flag(String name) {
        return fields.get(name).flag();
    }

    public Vector3f vector(String name) {
        Vector3f vector = new Vector3f();
        for (int axis = 0; axis < 3; axis++) {
            vector.setComponent(axis, (float) within(fields.get(name).at(axis), -FAR, FAR));
        }
        return vector;
    }

    /** The failure for a type that the view does not know. */
    public IllegalArgumentException unknown() {
        return new IllegalArgumentException("this view has no request '" + type() + "'");
    }

    private static double within(Json value, double least, double most) {
        if (value.decimal() < least || value.decimal() > most) {
            throw value.bad("must be a number from " + least + " to " + most);
        }
        return value.decimal();
    }
}
