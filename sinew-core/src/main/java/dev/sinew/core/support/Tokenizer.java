package dev.sinew.core.support;

import dev.sinew.core.BadInputException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/**
 * Reads the words and numbers of a text file, with any line ends and in any locale, and makes errors that say where. It
 * works on bytes, for some formats mix text with binary numbers.
 */
public class Tokenizer {
    private static final int LONGEST_WORD = 1024;

    /**
     * What a format has besides words and blanks. All characters are ASCII.
     *
     * @param comments each starts a comment, to the end of its line, where a word could start
     * @param punctuation each is a word of its own, even with no blank beside it
     */
    public record Syntax(String comments, String punctuation) {
        /** Words between blanks, and comments that start with {@code #}. */
        public static final Syntax PLAIN = new Syntax("#", "");
    }

    private final String file;
    private final byte[] bytes;
    private final Syntax syntax;
    private final int firstLine;
    private int at;
    private int wordStart;

    /** Starts at the beginning of a file's bytes, which are in any encoding that {@link Text} reads. */
    public Tokenizer(String file, byte[] bytes, Syntax syntax) {
        this(file, Text.utf8(bytes), syntax, 1);
    }

    /** Starts at the beginning of some UTF-8, which lies on a given line of its file. */
    protected Tokenizer(String file, byte[] utf8, Syntax syntax, int firstLine) {
        this.file = file;
        this.bytes = utf8;
        this.syntax = syntax;
        this.firstLine = firstLine;
    }

    public String file() {
        return file;
    }

    /** The bytes that offsets count, not copied. */
    public byte[] bytes() {
        return bytes;
    }

    public int offset() {
        return at;
    }

    public void seek(long offset) {
        if (offset < 0 || offset > bytes.length) {
            throw cutShort();
        }
        at = (int) offset;
    }

    /** Passes bytes that are not text, and returns where they start. */
    public int take(int count) {
        int start = at;
        seek((long) at + count);
        wordStart = start;
        return start;
    }

    /** An error at the last thing read. */
    public BadInputException error(String cause) {
        return errorAt(wordStart, cause);
    }

    public BadInputException errorAt(int offset, String cause) {
        return new BadInputException(file, "line " + lineAt(offset) + ": " + cause);
    }

    /** The line of the last thing read. It is counted from the start each time. */
    public int line() {
        return lineAt(wordStart);
    }

    private int lineAt(int offset) {
        int line = firstLine;
        for (int i = 0; i < offset; i++) {
            line += bytes[i] == '\n' || (bytes[i] == '\r' && (i + 1 == bytes.length || bytes[i + 1] != '\n')) ? 1 : 0;
        }
        return line;
    }

    /** Passes blanks and comments, and tells whether nothing else is left. */
    public boolean atEnd() {
        while (!hasWordOnLine() && at < bytes.length) {
            restOfLine();
        }
        return at == bytes.length;
    }

    public boolean hasWordOnLine() {
        while (at < bytes.length && isBlank(at) && !isLineEnd(at)) {
            at++;
        }
        return at < bytes.length && !isLineEnd(at) && syntax.comments.indexOf(bytes[at]) < 0;
    }

    /** Throws unless the line has another word. */
    public void requireWordOnLine() {
        if (!hasWordOnLine()) {
            throw at == bytes.length ? cutShort() : error("the line has too few numbers");
        }
    }

    /** The first byte of the next word, or -1 at the end. */
    public int peek() {
        return atEnd() ? -1 : bytes[at] & 0xFF;
    }

    /** Passes a character if it comes next. */
    public boolean accept(char wanted) {
        if (peek() != wanted) {
            return false;
        }
        wordStart = at++;
        return true;
    }

    /** The next word, on this line or a later one. */
    public String word() {
        if (atEnd()) {
            throw cutShort();
        }
        wordStart = at++;
        if (!isPunctuation(wordStart)) {
            while (at < bytes.length && !isBlank(at) && !isPunctuation(at) && at - wordStart < LONGEST_WORD) {
                at++;
            }
        }
        return text(wordStart, at);
    }

    /** The text between the next two double quotes. It has no escapes, and may span lines. */
    public String quoted() {
        if (!accept('"')) {
            throw error("expected text in quotes, but found " + Decimals.quote(word()));
        }
        while (at < bytes.length && bytes[at] != '"') {
            at++;
        }
        if (at == bytes.length) {
            throw error("a quote is never closed. The file may have been cut short");
        }
        return text(wordStart + 1, at++);
    }

    /** The next word in lower case, or nothing at the end. */
    public String keyword() {
        return atEnd() ? "" : word().toLowerCase(Locale.ROOT);
    }

    public String peekKeyword() {
        int start = at;
        String keyword = keyword();
        at = start;
        return keyword;
    }

    /** Passes a word, in any letter case. */
    public void expect(String wanted) {
        String found = word();
        if (!found.equalsIgnoreCase(wanted)) {
            throw error("expected " + wanted + ", but found " + Decimals.quote(found) + ". A count above may be wrong");
        }
    }

    /** Moves to the start of the next line, and returns what it passed. */
    public String restOfLine() {
        int start = at;
        while (at < bytes.length && !isLineEnd(at)) {
            at++;
        }
        String rest = text(start, at).strip();
        at += at + 1 < bytes.length && bytes[at] == '\r' && bytes[at + 1] == '\n' ? 2 : at < bytes.length ? 1 : 0;
        return rest;
    }

    /** Moves past the next occurrence of some text, in any letter case. */
    public void skipPast(String text) {
        int found = find(text, at);
        if (found < 0) {
            throw error("there is no " + Decimals.quote(text) + ". The file may have been cut short");
        }
        at = found + text.length();
    }

    /** Where some text next occurs, in any letter case, or -1. */
    public int find(String text, int from) {
        for (int start = from; start + text.length() <= bytes.length; start++) {
            int matched = 0;
            while (matched < text.length() && (bytes[start + matched] | 32) == (text.charAt(matched) | 32)) {
                matched++;
            }
            if (matched == text.length()) {
                return start;
            }
        }
        return -1;
    }

    /** The next word as a whole number. */
    public long integer() {
        return integer(word());
    }

    public long integer(String word) {
        try {
            return Long.parseLong(word);
        } catch (NumberFormatException e) {
            // Arrays saved by numerical tools spell whole numbers as 1.0 or 1.0e+00.
            double value = Decimals.parseDouble(word);
            if (value == (long) value && word.indexOf('D') < 0 && word.indexOf('d') < 0) {
                return (long) value;
            }
            throw error("expected a whole number, but found " + Decimals.quote(word));
        }
    }

    /** The next word as a finite float. */
    public float real() {
        String word = word();
        return (float) finite(Decimals.parse(word), word);
    }

    /** The next word as a finite double. */
    public double decimal() {
        String word = word();
        return finite(Decimals.parseDouble(word), word);
    }

    /** Checks a count of things that each take at least a byte of what is left. */
    public int count(long count) {
        if (count < 0) {
            throw error("the count " + count + " is negative");
        }
        if (count > bytes.length - at) {
            throw error("the count " + count + " is more than the file has room for. It may have been cut short");
        }
        return (int) count;
    }

    private double finite(double value, String word) {
        if (Double.isNaN(value)) {
            throw error(Decimals.fault(word));
        }
        return value;
    }

    private String text(int from, int to) {
        return new String(bytes, from, to - from, StandardCharsets.UTF_8);
    }

    private BadInputException cutShort() {
        return error("the file ends too soon. It has been cut short, or a count in it is wrong");
    }

    /** Includes the no-break space that text copied from a web page has, but not its bytes within other letters. */
    private boolean isBlank(int index) {
        byte value = bytes[index];
        if (value >= 0) {
            return value == ' ' || (value >= '\t' && value <= '\r');
        }
        return value == (byte) 0xC2
                ? index + 1 < bytes.length && bytes[index + 1] == (byte) 0xA0
                : value == (byte) 0xA0 && (index == 0 || bytes[index - 1] >= 0 || bytes[index - 1] == (byte) 0xC2);
    }

    private boolean isPunctuation(int index) {
        return syntax.punctuation.indexOf(bytes[index]) >= 0;
    }

    private boolean isLineEnd(int index) {
        return bytes[index] == '\n' || bytes[index] == '\r';
    }
}
