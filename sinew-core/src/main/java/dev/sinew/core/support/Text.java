package dev.sinew.core.support;

import dev.sinew.core.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;

/** The one way from a file's bytes to text: UTF-8, or the UTF-16 with a byte-order mark that Windows shells write. */
public final class Text {
    private static final byte[] UTF_8_MARK = "\uFEFF".getBytes(StandardCharsets.UTF_8);
    private static final byte[] UTF_16BE_MARK = "\uFEFF".getBytes(StandardCharsets.UTF_16BE);
    private static final byte[] UTF_16LE_MARK = "\uFEFF".getBytes(StandardCharsets.UTF_16LE);

    private static final int MAX_SHORT_BYTES = 1 << 20;

    private Text() {}

    /** A file's text; see {@link InputFiles#read} and {@link #decode}. */
    public static String read(Path file) {
        return decode(InputFiles.read(file));
    }

    /** The text of a short file that may be a pipe, as a key or a secret may. It is refused past 1 MiB. */
    public static String readShort(Path file) {
        try (InputStream in = InputFiles.open(file)) {
            byte[] bytes = in.readNBytes(MAX_SHORT_BYTES + 1);
            if (bytes.length > MAX_SHORT_BYTES) {
                throw new BadInputException(file.toString(), "is over 1 MiB, too long for a key or a secret");
            }
            return decode(bytes);
        } catch (IOException e) {
            throw new BadInputException(file, e);
        }
    }

    /** Opens a file of any length, to be read as {@link #decode} would. */
    public static Reader open(Path file) throws IOException {
        PushbackInputStream in = new PushbackInputStream(InputFiles.open(file), UTF_8_MARK.length);
        try {
            byte[] start = in.readNBytes(UTF_8_MARK.length);
            if (!Arrays.equals(start, UTF_8_MARK)) {
                in.unread(start);
            }
            return new InputStreamReader(in, isUtf16(start) ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8);
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    /** The text without its byte-order mark. A byte that is no character becomes U+FFFD. */
    public static String decode(byte[] bytes) {
        return new String(utf8(bytes), StandardCharsets.UTF_8);
    }

    /** The text as UTF-8 with no mark, for readers that work on bytes. Bytes with no mark are returned as they are. */
    public static byte[] utf8(byte[] bytes) {
        if (isUtf16(bytes)) {
            return new String(bytes, StandardCharsets.UTF_16).getBytes(StandardCharsets.UTF_8);
        }
        return InputFiles.startsWith(bytes, UTF_8_MARK)
                ? Arrays.copyOfRange(bytes, UTF_8_MARK.length, bytes.length)
                : bytes;
    }

    private static boolean isUtf16(byte[] bytes) {
        return InputFiles.startsWith(bytes, UTF_16BE_MARK) || InputFiles.startsWith(bytes, UTF_16LE_MARK);
    }
}
