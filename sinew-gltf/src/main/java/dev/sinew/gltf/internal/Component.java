package dev.sinew.gltf.internal;

import java.nio.ByteBuffer;

/** The type of an accessor's numbers. */
public enum Component {
    BYTE(5120, 1, 127),
    UNSIGNED_BYTE(5121, 1, 255),
    SHORT(5122, 2, 32767),
    UNSIGNED_SHORT(5123, 2, 65535),
    /** Not in the specification, but exporters use it for indices. */
    INT(5124, 4, 0x1p31f),
    UNSIGNED_INT(5125, 4, 0x1p32f),
    FLOAT(5126, 4, 1);

    private final int code;
    private final int bytes;
    private final float one;

    Component(int code, int bytes, float one) {
        this.code = code;
        this.bytes = bytes;
        this.one = one;
    }

    /** Its {@code componentType}. */
    public int code() {
        return code;
    }

    public int bytes() {
        return bytes;
    }

    /** Reads an index. One that is 2^31 or more comes out negative. */
    public int integer(ByteBuffer data, int at) {
        return switch (this) {
            case BYTE -> data.get(at);
            case UNSIGNED_BYTE -> data.get(at) & 0xFF;
            case SHORT -> data.getShort(at);
            case UNSIGNED_SHORT -> data.getChar(at);
            case INT, UNSIGNED_INT -> data.getInt(at);
            case FLOAT -> (int) data.getFloat(at);
        };
    }

    /** Reads a value; a normalised integer comes out from 0, or from -1, to 1. */
    public float number(ByteBuffer data, int at, boolean normalised) {
        if (this == FLOAT) {
            return data.getFloat(at);
        }
        float whole =
                this == UNSIGNED_INT ? (float) Integer.toUnsignedLong(data.getInt(at)) : (float) integer(data, at);
        return normalised ? Math.max(whole / one, -1) : whole;
    }
}
