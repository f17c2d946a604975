package dev.sinew.core.support;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps a name from a file as text wherever people read it: it can start no line, drive no terminal and reverse no words. */
public final class Printable {
    /** C0 and C1 controls, line and paragraph separators, and Unicode's Bidi_Control characters. */
    private static final Pattern ACTIVE =
            Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{61c}\\x{200e}\\x{200f}\\x{202a}-\\x{202e}\\x{2066}-\\x{2069}]");

    private Printable() {}

    /** The text on one line, with each such character escaped as in a JSON string. Doing it twice changes nothing. */
    public static String line(String text) {
        return ACTIVE.matcher(text)
                .replaceAll(
                        found -> Matcher.quoteReplacement(escape(found.group().charAt(0))));
    }

    private static String escape(char active) {
        return switch (active) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> String.format(Locale.ROOT, "\\u%04x", (int) active);
        };
    }
}
