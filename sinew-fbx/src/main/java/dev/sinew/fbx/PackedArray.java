package dev.sinew.fbx;

import dev.sinew.core.support.Budget;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.Adler32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** An array of a binary file, left where it lies until it is asked for. */
final class PackedArray implements NumberArray {
    private static final int ZLIB_HEADER = 2;

    private final Budget.Place place;
    private final char type;
    private final int length;
    private final ByteBuffer stored;
    private final boolean deflated;
    private final ReadAhead ahead;

    /**
     * Reads none of it.
     *
     * @param type the file's letter for its numbers: b, c, i, l, f or d
     * @param stored its bytes, in the file's byte order
     */
    PackedArray(Budget.Place place, char type, int length, ByteBuffer stored, boolean deflated, ReadAhead ahead) {
        this.place = place;
        this.type = type;
        this.length = length;
        this.stored = stored;
        this.deflated = deflated;
        this.ahead = ahead;
    }

    /** The bytes in one number of a type, or 0 for a letter that is no array's. */
    static int width(char type) {
        return switch (type) {
            case 'b', 'c' -> 1;
            case 'i', 'f' -> 4;
            case 'l', 'd' -> 8;
            default -> 0;
        };
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public int[] ints() {
        return ahead.take(this) instanceof int[] ready ? ready : decodeInts();
    }

    @Override
    public float[] floats() {
        return ahead.take(this) instanceof float[] ready ? ready : decodeFloats();
    }

    @Override
    public double[] doubles() {
        ByteBuffer bytes = unpacked();
        double[] result = new double[length];
        for (int i = 0; i < length; i++) {
            result[i] = number(bytes, i);
        }
        return result;
    }

    /** Its ints or its floats, whichever its type suggests. */
    Object decode() {
        return type == 'i' ? decodeInts() : decodeFloats();
    }

    private int[] decodeInts() {
        if (type != 'i') {
            return new TextArray(doubles()).ints();
        }
        int[] result = new int[length];
        unpacked().asIntBuffer().get(result);
        return result;
    }

    private float[] decodeFloats() {
        ByteBuffer bytes = unpacked();
        float[] result = new float[length];
        for (int i = 0; i < length; i++) {
            result[i] = (float) number(bytes, i);
        }
        return result;
    }

    private double number(ByteBuffer bytes, int index) {
        if (type == 'd') {
            return bytes.getDouble(8 * index);
        }
        return switch (type) {
            case 'f' -> bytes.getFloat(4 * index);
            case 'l' -> (double) bytes.getLong(8 * index);
            case 'i' -> bytes.getInt(4 * index);
            default -> bytes.get(index);
        };
    }

    private ByteBuffer unpacked() {
        if (!deflated || length == 0) {
            return stored;
        }
        int size = length * width(type);
        // The spare byte shows a stream that goes on, without unpacking the rest of it.
        byte[] bytes = new byte[size + 1];
        ByteBuffer input = stored.duplicate().position(Math.min(ZLIB_HEADER, stored.limit()));
        // Left to zlib, the checksum takes an eighth of the time. The JDK's is several times as fast.
        Inflater inflater = new Inflater(true);
        try {
            inflater.setInput(input);
            int got = inflater.inflate(bytes);
            if (got != size) {
                throw place.bad("should unpack to " + size + " bytes, but its compressed data "
                        + (got > size ? "holds more" : "ends after " + got));
            }
        } catch (DataFormatException e) {
            throw place.bad("has damaged compressed data: " + e.getMessage());
        } finally {
            inflater.end();
        }
        Adler32 checksum = new Adler32();
        checksum.update(bytes, 0, size);
        if (input.remaining() < Integer.BYTES
                || input.order(ByteOrder.BIG_ENDIAN).getInt() != (int) checksum.getValue()) {
            throw place.bad("has damaged compressed data: its checksum is wrong");
        }
        return ByteBuffer.wrap(bytes).order(stored.order());
    }
}
