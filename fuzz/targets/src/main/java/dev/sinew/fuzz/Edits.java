package dev.sinew.fuzz;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a short input as a recipe: take a seed, and put extreme values in place of some of its numbers. Random bytes
 * mostly break a file's syntax, whereas these keep it and so reach the code that uses the numbers.
 */
final class Edits {
    private static final int BYTES_EACH = 3;
    private static final int MOST = 5;
    private static final Pattern NUMBER = Pattern.compile("(?<![\\w.])-?\\d[\\d.]*+(?:[eE]-?\\d+)?");
    private static final List<String> TEXTS = List.of(
            "0",
            "1",
            "2",
            "3",
            "4",
            "-1",
            "0.5",
            "255",
            "65536",
            "1000000",
            "50000000",
            "2147483647",
            "-2147483648",
            "4294967296",
            "9223372036854775807",
            "1e-45",
            "1e-20",
            "1e19",
            "3e38",
            "-3e38",
            "1e300",
            "1e999",
            "null",
            "\"NaN\"");

    /** As integers, and from 1 << 30 on as floats too: 2, 1e19, the largest, infinity, NaN and minus zero. */
    private static final int[] WORDS = {
        0, 1, 2, -1, 0xffff, 0x10000, 1 << 24, 1 << 30, 0x5f0ac723, 0x7f7fffff, 0x7f800000, 0x7fffffff, 0x80000000
    };

    private Edits() {}

    static boolean isRecipe(byte[] input) {
        return input.length > BYTES_EACH && input.length <= 1 + MOST * BYTES_EACH;
    }

    /** The first byte picks the seed. Each edit is then a place, of two bytes, and a value. */
    static byte[] apply(byte[] recipe, List<byte[]> seeds) {
        ByteBuffer in = ByteBuffer.wrap(recipe);
        byte[] file = seeds.get(Math.floorMod(in.get(), seeds.size())).clone();
        while (in.remaining() >= BYTES_EACH) {
            int place = in.getChar();
            int value = in.get();
            if (value < 0) {
                ByteBuffer.wrap(file)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(place % (file.length - 3), WORDS[~value % WORDS.length]);
            } else {
                file = withNumber(file, place, TEXTS.get(value % TEXTS.size()));
            }
        }
        return file;
    }

    private static byte[] withNumber(byte[] file, int place, String number) {
        StringBuilder text = new StringBuilder(new String(file, StandardCharsets.ISO_8859_1));
        Matcher found = NUMBER.matcher(text);
        if (found.find(place % file.length)) {
            text.replace(found.start(), found.end(), number);
        }
        return text.toString().getBytes(StandardCharsets.ISO_8859_1);
    }
}
