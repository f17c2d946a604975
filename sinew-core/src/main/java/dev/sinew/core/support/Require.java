package dev.sinew.core.support;

/** Argument checks whose messages name the offending value. */
public final class Require {
    private Require() {}

    /** Throws {@link IllegalArgumentException} unless every value is finite. */
    public static void finite(String what, float... values) {
        for (float value : values) {
            if (!Float.isFinite(value)) {
                throw new IllegalArgumentException(what + " is not finite: " + value);
            }
        }
    }

    /** Throws {@link IllegalArgumentException} unless {@code 0 <= index < count}. */
    public static int index(String what, int index, int count) {
        if (index < 0 || index >= count) {
            throw new IllegalArgumentException(what + " " + index + " is out of range: there are " + count);
        }
        return index;
    }

    /** Throws {@link IllegalArgumentException} unless an array has the wanted length. */
    public static void length(String what, int length, long wanted) {
        if (length != wanted) {
            throw new IllegalArgumentException(what + " has " + length + " numbers where " + wanted + " are needed");
        }
    }
}
