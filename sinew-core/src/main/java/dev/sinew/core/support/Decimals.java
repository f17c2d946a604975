package dev.sinew.core.support;

import java.util.regex.Pattern;

/** Numbers as text files spell them, in every locale. */
public final class Decimals {
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)[+-]?(nan.*|inf|infinity|1\\.#.*)");
    private static final Pattern COMMA = Pattern.compile("[+-]?\\d*,\\d+([eE][+-]?\\d+)?");

    private Decimals() {}

    /** The float nearest to a decimal number, or NaN if the word is not a number that a float can hold. */
    public static float parse(String word) {
        try {
            float value = Float.parseFloat(forJava(word));
            return Float.isFinite(value) ? value : Float.NaN;
        } catch (NumberFormatException e) {
            return Float.NaN;
        }
    }

    /** As {@link #parse}, for a double. */
    public static double parseDouble(String word) {
        try {
            double value = Double.parseDouble(forJava(word));
            return Double.isFinite(value) ? value : Double.NaN;
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    /** Java would also take hexadecimal and a trailing f or d, and does not know Fortran's exponent. */
    private static String forJava(String word) {
        char last = word.isEmpty() ? ' ' : word.charAt(word.length() - 1);
        boolean decimal =
                ((last >= '0' && last <= '9') || last == '.') && word.indexOf('x') < 0 && word.indexOf('X') < 0;
        return decimal ? word.replace('D', 'e').replace('d', 'e') : "NaN";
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
