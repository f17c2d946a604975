package dev.sinew.m2.tables;

import dev.sinew.core.BadInputException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** A client table: rows of 32-bit fields, then the strings that they point at. For one thread. */
final class Dbc {
    private static final int HEADER = 20;

    /** The displays of 3.3.5 are 24,271. */
    private static final int MAX_ROWS = 1 << 18;

    private static final int MAX_STRING = 260;
    private static final float MAX_SCALE = 10_000;

    private final String file;
    private final ByteBuffer bytes;
    private final int rows;
    private final int fields;
    private final int stringsAt;
    private final int stringBytes;
    private final Map<Integer, String> strings = new HashMap<>();

    Dbc(String file, byte[] content, int leastFields) {
        this.file = file;
        bytes = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
        if (content.length < HEADER || !new String(content, 0, 4, StandardCharsets.ISO_8859_1).equals("WDBC")) {
            throw damaged("it does not start with a WDBC header");
        }
        rows = bytes.getInt(4);
        fields = bytes.getInt(8);
        stringBytes = bytes.getInt(16);
        if (rows < 0 || rows > MAX_ROWS) {
            throw new BadInputException(
                    file, "has " + Integer.toUnsignedString(rows) + " rows, and the limit is " + MAX_ROWS + ".");
        }
        if (fields < leastFields || bytes.getInt(12) != 4L * fields) {
            throw damaged("its rows have " + fields + " fields in " + bytes.getInt(12) + " bytes, and need at least "
                    + leastFields + " of 4 bytes each");
        }
        long end = HEADER + 4L * fields * rows + Integer.toUnsignedLong(stringBytes);
        if (end > content.length) {
            throw damaged("it would end at byte " + end + ", past the end at " + content.length);
        }
        stringsAt = (int) end - stringBytes;
    }

    int rows() {
        return rows;
    }

    int fields() {
        return fields;
    }

    int integer(int row, int field) {
        return bytes.getInt(HEADER + 4 * (row * fields + field));
    }

    /** Editors leave 0 in a row that nobody has sized, which counts as 1. */
    float scale(int row, int field) {
        float scale = Float.intBitsToFloat(integer(row, field));
        if (!(scale >= 0 && scale <= MAX_SCALE)) {
            throw damaged("row " + row + " has the scale " + scale);
        }
        return scale == 0 ? 1 : scale;
    }

    String string(int row, int field) {
        return strings.computeIfAbsent(integer(row, field), start -> {
            for (int end = start; end >= 0 && end < stringBytes && end - start <= MAX_STRING; end++) {
                if (bytes.get(stringsAt + end) == 0) {
                    return new String(bytes.array(), stringsAt + start, end - start, StandardCharsets.UTF_8);
                }
            }
            throw damaged("row " + row + " points at no text of up to " + MAX_STRING + " bytes");
        });
    }

    private BadInputException damaged(String sign) {
        return new BadInputException(file, "is truncated or damaged: " + sign + ". Copy it from the client again.");
    }
}
