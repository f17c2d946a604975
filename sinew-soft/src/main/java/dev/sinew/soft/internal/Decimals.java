package dev.sinew.soft.internal;

import java.util.regex.Pattern;

/** Numbers as mesh files spell them, in every locale. */
public final class Decimals {
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)[+-]?(nan.*|inf|infinity|1\\.#.*)");
    private static final Pattern COMMA = Pattern.compile("[+-]?\\d*,\\d+([eE][+-]?\\d+)?");

    private Decimals() {}

    /** The float nearest to a decimal number, or NaN if the word is not a number that a float can hold. */
    public static float parse(String word) {
        // Java would also take hexadecimal, "NaN" and a trailing f or d.
        char last = word.isEmpty() ? ' ' : word.charAt(word.length() - 1);
        if (((last < '0' || last > '9') && last != '.') || word.indexOf('x') >= 0 || word.indexOf('X') >= 0) {
            return Float.NaN;
        }
        try {
            float value = Float.parseFloat(word.replace('D', 'e').replace('d', 'e'));
            return Float.isFinite(value) ? value : Float.NaN;
        } catch (NumberFormatException e) {
            return Float.NaN;
        }
    }

    /** Says why {@link #parse} refused a word. */
    public static String fault(String word) {
        if (COMMA.matcher(word).matches()) {
            return quote(word) + " has a decimal comma. Write numbers with a decimal point";
        }
        if (NOT_FINITE.matcher(word).matches() || word.matches("[+-]?[\\d.]+[eE]\\+?\\d+")) {
            return quote(word) + " is not a finite number";
        }
        return "expected a number, but found " + quote(word);
    }

    /** A word from a file, short enough for a message. */
    public static String quote(String word) {
        return "'" + (word.length() > 40 ? word.substring(0, 40) + "..." : word) + "'";
    }
}
