package dev.sinew.m2.files;

import dev.sinew.core.BadInputException;
import dev.sinew.core.internal.io.InputFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * Maps file ids to paths, from lines of {@code id;path}. Immutable: read it once and share it between models. The
 * community's list has two million lines, so the text is kept as it is, with eight bytes of index for each line.
 *
 * <p>A comma, tab or spaces may stand for the semicolon, and fields may be quoted. Blank lines, lines that start with
 * {@code #}, and headings before the first entry are skipped. Of two lines for one id, the first counts.
 */
public final class ListFile {
    private static final String PADDING = " \t\"';,|";
    private static final long MAX_ID = 0xffff_ffffL;

    private final byte[] text;

    /** The id in the high half, and where its path starts in the low. */
    private final long[] entries;

    private ListFile(String file, byte[] text) {
        this.text = text;
        LongStream.Builder found = LongStream.builder();
        boolean any = false;
        int start = InputFiles.startsWith(text, "\ufeff".getBytes(StandardCharsets.UTF_8)) ? 3 : 0;
        for (int line = 1; start < text.length; line++) {
            int end = lineEnd(start);
            int digits = skipPadding(start, end);
            int at = digits;
            long id = 0;
            while (at < end && text[at] >= '0' && text[at] <= '9' && id <= MAX_ID) {
                id = 10 * id + text[at++] - '0';
            }
            int path = skipPadding(at, end);
            if (at > digits && id <= MAX_ID && path > at) {
                found.add((id << 32) | path);
                any = true;
            } else if (any && digits < end && text[digits] != '#') {
                String shown = new String(text, start, Math.min(end - start, 60), StandardCharsets.UTF_8);
                throw new BadInputException(file, "line " + line + " is not ID;PATH: " + shown);
            }
            start = end + 1 < text.length && text[end] == '\r' && text[end + 1] == '\n' ? end + 2 : end + 1;
        }
        if (!any) {
            throw new BadInputException(file, "has no line of the form ID;PATH. It must be UTF-8 text, not UTF-16.");
        }
        entries = found.build().toArray();
        Arrays.sort(entries);
    }

    /**
     * Reads a list.
     *
     * @throws BadInputException if it cannot be read, or a line after the first entry is not one
     */
    public static ListFile read(Path file) {
        return new ListFile(file.toString(), InputFiles.read(file));
    }

    /** Returns the path, from the client's root, of an unsigned file id. */
    public Optional<String> path(int fileId) {
        int next = -Arrays.binarySearch(entries, (long) fileId << 32) - 1;
        if (next == entries.length || (int) (entries[next] >> 32) != fileId) {
            return Optional.empty();
        }
        int start = (int) entries[next];
        int end = start;
        while (end < text.length && "\r\n;,\t\"|#".indexOf(text[end]) < 0) {
            end++;
        }
        while (end > start && PADDING.indexOf(text[end - 1]) >= 0) {
            end--;
        }
        return end == start
                ? Optional.empty()
                : Optional.of(new String(text, start, end - start, StandardCharsets.UTF_8));
    }

    private int lineEnd(int start) {
        int at = start;
        while (at < text.length && text[at] != '\n' && text[at] != '\r') {
            at++;
        }
        return at;
    }

    private int skipPadding(int start, int end) {
        int at = start;
        while (at < end && PADDING.indexOf(text[at]) >= 0) {
            at++;
        }
        return at;
    }
}
