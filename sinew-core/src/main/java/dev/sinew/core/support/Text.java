package dev.sinew.core.support;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;

/** The one way from a file's bytes to text: UTF-8, or the UTF-16 with a byte-order mark that Windows shells write. */
public final class Text {
    private static final byte[] UTF_8_MARK = "\uFEFF".getBytes(StandardCharsets.UTF_8);
    private static final byte[] UTF_16BE_MARK = "\uFEFF".getBytes(StandardCharsets.UTF_16BE);
    private static final byte[] UTF_16LE_MARK = "\uFEFF".getBytes(StandardCharsets.UTF_16LE);

    private Text() {}

    /** A file's text; see {@link InputFiles#read} and {@link #decode}. */
    public static String read(Path file) {
        return decode(InputFiles.read(file));
    }

    /** The text without its byte-order mark. A byte that is no character becomes U+FFFD. */
    public static String decode(byte[] bytes) {
        return new String(utf8(bytes), StandardCharsets.UTF_8);
    }

    /** The text as UTF-8 with no mark, for readers that work on bytes. Bytes with no mark are returned as they are. */
    public static byte[] utf8(byte[] bytes) {
        if (InputFiles.startsWith(bytes, UTF_16BE_MARK) || InputFiles.startsWith(bytes, UTF_16LE_MARK)) {
            return new String(bytes, StandardCharsets.UTF_16).getBytes(StandardCharsets.UTF_8);
        }
        return InputFiles.startsWith(bytes, UTF_8_MARK)
                ? Arrays.copyOfRange(bytes, UTF_8_MARK.length, bytes.length)
                : bytes;
    }
}
