package dev.sinew.soft.io;

import dev.sinew.core.BadInputException;
import dev.sinew.core.support.InputFiles;
import dev.sinew.soft.internal.Decimals;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;

/** Reads words and binary numbers from a file, and makes errors that say where. */
final class Cursor {
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
    private static final int LONGEST_WORD = 1024;

    private final String file;
    private final byte[] bytes;
    private final ByteBuffer buffer;
    private int at;
    private int wordStart;
    private int firstLine = 1;
    private boolean binary;

    Cursor(String file, byte[] bytes) {
        this.file = file;
        this.bytes = bytes;
        buffer = ByteBuffer.wrap(bytes);
        at = InputFiles.startsWith(bytes, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
    }

    static Cursor open(Path file) {
        return new Cursor(file.toString(), read(file));
    }

    /** A file's bytes, with the UTF-16 that Windows shells write turned into UTF-8. */
    static byte[] read(Path file) {
        byte[] bytes = InputFiles.read(file);
        boolean wide = bytes.length >= 2
                && (ByteBuffer.wrap(bytes).getChar() == 0xFEFF
                        || ByteBuffer.wrap(bytes).getChar() == 0xFFFE);
        return wide ? new String(bytes, StandardCharsets.UTF_16).getBytes(StandardCharsets.UTF_8) : bytes;
    }

    /** A cursor over text that starts on some line of a file. */
    static Cursor within(String file, String text, int firstLine) {
        Cursor cursor = new Cursor(file, text.getBytes(StandardCharsets.UTF_8));
        cursor.firstLine = firstLine;
        return cursor;
    }

    /** A second cursor at the same place. */
    Cursor copy() {
        Cursor copy = new Cursor(file, bytes);
        copy.at = at;
        copy.wordStart = wordStart;
        copy.binary = binary;
        copy.buffer.order(buffer.order());
        return copy;
    }

    String file() {
        return file;
    }

    byte[] bytes() {
        return bytes;
    }

    int offset() {
        return at;
    }

    /** From now on {@link #next} reads binary numbers, and errors give a byte rather than a line. */
    void binary(ByteOrder order) {
        binary = true;
        buffer.order(order);
    }

    boolean isBinary() {
        return binary;
    }

    /** An error at the last thing read. */
    BadInputException error(String cause) {
        return errorAt(wordStart, cause);
    }

    BadInputException errorAt(int offset, String cause) {
        int line = firstLine;
        for (int i = 0; i < offset; i++) {
            line += bytes[i] == '\n' || (bytes[i] == '\r' && (i + 1 == bytes.length || bytes[i + 1] != '\n')) ? 1 : 0;
        }
        return new BadInputException(file, (binary ? "byte " + offset : "line " + line) + ": " + cause);
    }

    /** Whether only blanks and comments are left. */
    boolean atEnd() {
        while (!hasWordOnLine() && at < bytes.length) {
            restOfLine();
        }
        return at == bytes.length;
    }

    boolean hasWordOnLine() {
        while (at < bytes.length && isBlank(bytes[at]) && !isLineEnd(bytes[at])) {
            at++;
        }
        return at < bytes.length && !isLineEnd(bytes[at]) && bytes[at] != '#';
    }

    String word() {
        if (atEnd()) {
            throw cutShort();
        }
        wordStart = at;
        while (at < bytes.length && !isBlank(bytes[at]) && at - wordStart < LONGEST_WORD) {
            at++;
        }
        return new String(bytes, wordStart, at - wordStart, StandardCharsets.ISO_8859_1);
    }

    /** The next word in lower case, or nothing at the end. */
    String keyword() {
        return atEnd() ? "" : word().toLowerCase(Locale.ROOT);
    }

    String peekKeyword() {
        int start = at;
        String keyword = keyword();
        at = start;
        return keyword;
    }

    void expect(String wanted) {
        String found = word();
        if (!found.equalsIgnoreCase(wanted)) {
            throw error("expected " + wanted + ", but found " + Decimals.quote(found) + ". A count above may be wrong");
        }
    }

    /** Moves to the start of the next line, and returns what it passed. */
    String restOfLine() {
        int start = at;
        while (at < bytes.length && !isLineEnd(bytes[at])) {
            at++;
        }
        String rest = new String(bytes, start, at - start, StandardCharsets.UTF_8).strip();
        at += at + 1 < bytes.length && bytes[at] == '\r' && bytes[at + 1] == '\n' ? 2 : at < bytes.length ? 1 : 0;
        return rest;
    }

    /** This cursor, if the line has another word. */
    Cursor onLine() {
        if (!hasWordOnLine()) {
            throw at == bytes.length ? cutShort() : error("the line has too few numbers");
        }
        return this;
    }

    /** Moves past the next occurrence of some text, in any letter case. */
    void skipPast(String text) {
        int found = find(text, at);
        if (found < 0) {
            throw error("there is no " + Decimals.quote(text) + ". The file may have been cut short");
        }
        at = found + text.length();
    }

    int find(String text, int from) {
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

    void seek(long offset) {
        if (offset < 0 || offset > bytes.length) {
            throw cutShort();
        }
        at = (int) offset;
    }

    /** A whole number written as text. */
    long integer() {
        return integer(word());
    }

    long integer(String word) {
        try {
            return Long.parseLong(word);
        } catch (NumberFormatException e) {
            // Arrays saved by numerical tools spell whole numbers as 1.0 or 1.0e+00.
            if (!Float.isNaN(Decimals.parse(word)) && word.indexOf('D') < 0 && word.indexOf('d') < 0) {
                double value = Double.parseDouble(word);
                if (value == (long) value) {
                    return (long) value;
                }
            }
            throw error("expected a whole number, but found " + Decimals.quote(word));
        }
    }

    /** A finite number written as text. */
    float real() {
        String word = word();
        float value = Decimals.parse(word);
        if (Float.isNaN(value)) {
            throw error(Decimals.fault(word));
        }
        return value;
    }

    /** The next number: text, or of this type if the file is binary. */
    double next(Scalar type) {
        if (!binary) {
            return type.isWhole() ? (double) integer() : real();
        }
        if (bytes.length - at < type.bytes) {
            throw cutShort();
        }
        wordStart = at;
        at += type.bytes;
        return type.read(buffer, wordStart);
    }

    long whole(Scalar type) {
        return (long) next(type);
    }

    float coordinate(Scalar type) {
        double value = next(type);
        if (!Float.isFinite((float) value)) {
            throw error("the coordinate " + value + " is not a finite number");
        }
        return (float) value;
    }

    void skip(long count, Scalar type) {
        if (binary) {
            seek(at + (long) count(count) * type.bytes);
        } else {
            for (long i = count(count); i > 0; i--) {
                word();
            }
        }
    }

    /** Checks a count of things that each take at least a byte of what is left. */
    int count(long count) {
        if (count < 0) {
            throw error("the count " + count + " is negative");
        }
        if (count > bytes.length - at) {
            throw error("the count " + count + " is more than the file has room for. It may have been cut short");
        }
        return (int) count;
    }

    private BadInputException cutShort() {
        return error("the file ends too soon. It has been cut short, or a count in it is wrong");
    }

    /** Includes both bytes of a no-break space, which text copied from a web page has. */
    private static boolean isBlank(byte value) {
        return value == ' ' || value == (byte) 0xC2 || value == (byte) 0xA0 || (value >= '\t' && value <= '\r');
    }

    private static boolean isLineEnd(byte value) {
        return value == '\n' || value == '\r';
    }
}
