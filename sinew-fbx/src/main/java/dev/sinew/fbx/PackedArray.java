package dev.sinew.fbx;

import dev.sinew.core.support.Budget;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * An array of a binary file, left where it lies until it is asked for.
 *
 * @param type the file's letter for its numbers: b, c, i, l, f or d
 * @param stored its bytes, in the file's byte order
 */
record PackedArray(Budget.Place place, char type, int length, ByteBuffer stored, boolean deflated)
        implements NumberArray {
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
    public int[] ints() {
        if (type != 'i') {
            return new TextArray(doubles()).ints();
        }
        int[] result = new int[length];
        unpacked().asIntBuffer().get(result);
        return result;
    }

    @Override
    public float[] floats() {
        ByteBuffer bytes = unpacked();
        float[] result = new float[length];
        for (int i = 0; i < length; i++) {
            result[i] = (float) number(bytes, i);
        }
        return result;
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

    private double number(ByteBuffer bytes, int index) {
        return switch (type) {
            case 'd' -> bytes.getDouble(8 * index);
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
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(stored.duplicate());
            int got = inflater.inflate(bytes);
            if (got != size || !inflater.finished()) {
                throw place.bad("should unpack to " + size + " bytes, but its compressed data "
                        + (got > size ? "holds more" : "ends after " + got));
            }
            return ByteBuffer.wrap(bytes).order(stored.order());
        } catch (DataFormatException e) {
            throw place.bad("has damaged compressed data: " + e.getMessage());
        } finally {
            inflater.end();
        }
    }
}
