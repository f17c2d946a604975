package dev.sinew.m2.files;

import dev.sinew.core.BadInputException;
import dev.sinew.core.support.InputFiles;
import dev.sinew.core.support.Text;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * Maps file ids to paths, from lines of {@code id;path}. Immutable: read it once and share it between models. The
 * community's list has two million lines, so the text is kept as it is, with eight bytes of index for each line.
 *
 * <p>A comma, tab or spaces may stand for the semicolon, and fields may be quoted. Lines that start with {@code #}, and
 * other lines that name no model file, such as headings, are skipped. Of two lines for one id, the first counts.
 */
public final class ListFile {
    private static final String PADDING = " \t\"';,|";
    private static final Pattern MODEL_FILE = Pattern.compile("(?i)\\.(m2|skin|anim|skel|blp)\\b");
    private static final long MAX_ID = 0xffff_ffffL;

    private final byte[] text;

    /** The id in the high half, and where its path starts in the low. */
    private final long[] entries;

    private ListFile(String file, byte[] text) {
        this.text = text;
        LongStream.Builder found = LongStream.builder();
        int start = 0;
        for (int line = 1; start < text.length; line++) {
            int end = lineEnd(start);
            int digits = skipPadding(start, end);
            int at = digits;
            long id = 0;
            while (at < end && text[at] >= '0' && text[at] <= '9' && id <= MAX_ID) {
                id = 10 * id + text[at++] - '0';
            }
            int path = skipPadding(at, end);
            if (at > digits && id <= MAX_ID && path > at && !isNumber(path, end)) {
                found.add((id << 32) | path);
            } else if (digits < end && text[digits] != '#') {
                String other = new String(text, start, Math.min(end - start, 300), StandardCharsets.UTF_8);
                if (MODEL_FILE.matcher(other).find()) {
                    throw new BadInputException(
                            file, "line " + line + " is not ID;PATH with the id in plain digits: " + other);
                }
            }
            start = end + 1 < text.length && text[end] == '\r' && text[end + 1] == '\n' ? end + 2 : end + 1;
        }
        entries = found.build().toArray();
        if (entries.length == 0) {
            throw new BadInputException(file, "has no line of the form ID;PATH.");
        }
        Arrays.sort(entries);
    }

    /**
     * Reads a list.
     *
     * @throws BadInputException if it cannot be read, has no entry, or names a model file without a valid id
     */
    public static ListFile read(Path file) {
        return new ListFile(file.toString(), Text.utf8(InputFiles.read(file)));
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

    /** Whether a field is empty or all digits, as the rest of an id with thousands separators is. */
    private boolean isNumber(int start, int end) {
        int at = start;
        while (at < end && text[at] >= '0' && text[at] <= '9') {
            at++;
        }
        return at == end || PADDING.indexOf(text[at]) >= 0;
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
