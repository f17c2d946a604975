package dev.sinew.fuzz;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Several files or datagrams in one input. A marker parts them, for lengths would not survive mutation. */
public final class Parts {
    private static final String MARKER = "\n-8<-\n";

    private Parts() {}

    /** One input that holds them all. */
    public static byte[] join(List<byte[]> parts) {
        return parts.stream()
                .map(part -> new String(part, StandardCharsets.ISO_8859_1))
                .collect(Collectors.joining(MARKER))
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    /** At least one part. */
    public static List<byte[]> split(byte[] input) {
        return Arrays.stream(new String(input, StandardCharsets.ISO_8859_1).split(MARKER, -1))
                .map(part -> part.getBytes(StandardCharsets.ISO_8859_1))
                .toList();
    }

    /** The text as UTF-8. */
    public static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
