package dev.sinew.gltf.internal.read;

import java.nio.ByteBuffer;

/** The unsigned LEB128 numbers of meshopt and Draco. */
final class Varint {
    private Varint() {}

    /** Reads up to five bytes. */
    static int read(ByteBuffer in) {
        int value = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += 7) {
            byte part = in.get();
            value |= (part & 0x7F) << shift;
            if (part >= 0) {
                break;
            }
        }
        return value;
    }
}
