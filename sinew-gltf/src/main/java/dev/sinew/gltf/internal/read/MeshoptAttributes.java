package dev.sinew.gltf.internal.read;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Meshopt's attribute streams, versions 0 and 1: blocks of byte planes, each holding deltas between elements. */
final class MeshoptAttributes {
    private static final int VERSION_0 = 0xA0;
    private static final int VERSION_1 = 0xA1;
    private static final int GROUP = 16;
    private static final int MAX_BLOCK = 256;
    private static final int[] BITS_OF_VERSION_0 = {0, 2, 4, 8};
    private static final int[][] BITS_BY_CONTROL = {{0, 1, 2, 4}, {1, 2, 4, 8}};

    private MeshoptAttributes() {}

    static void decode(ByteBuffer stream, int stride, ByteBuffer out) {
        boolean controlled = stream.limit() > 0 && (stream.get(0) & 0xFF) == VERSION_1;
        int channels = stride / 4;
        int tail = stride + (controlled ? channels : 0);
        ByteBuffer in = Meshopt.body(stream, Math.max(tail, controlled ? 24 : 32), VERSION_0, VERSION_1);
        int[] previous = new int[channels];
        byte[] modes = new byte[channels];
        stream.slice(stream.limit() - tail, stride)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asIntBuffer()
                .get(previous);
        if (controlled) {
            stream.get(stream.limit() - channels, modes);
        }

        int count = out.limit() / stride;
        int blockSize = Math.min((8192 / stride) & -GROUP, MAX_BLOCK);
        byte[] controls = new byte[channels];
        byte[] plane = new byte[MAX_BLOCK];
        int[] deltas = new int[MAX_BLOCK];
        for (int first = 0; first < count; first += blockSize) {
            int elements = Math.min(blockSize, count - first);
            if (controlled) {
                in.get(controls);
            }
            for (int channel = 0; channel < channels; channel++) {
                Arrays.fill(deltas, 0);
                for (int b = 0; b < 4; b++) {
                    int control = (controls[channel] >> (2 * b)) & 3;
                    switch (control) {
                        case 2 -> Arrays.fill(plane, (byte) 0);
                        case 3 -> in.get(plane, 0, elements);
                        default ->
                            readGroups(in, controlled ? BITS_BY_CONTROL[control] : BITS_OF_VERSION_0, elements, plane);
                    }
                    for (int e = 0; e < elements; e++) {
                        deltas[e] |= (plane[e] & 0xFF) << (8 * b);
                    }
                }
                for (int e = 0; e < elements; e++) {
                    previous[channel] = next(previous[channel], deltas[e], modes[channel] & 0xFF);
                    out.putInt((first + e) * stride + 4 * channel, previous[channel]);
                }
            }
        }
        Meshopt.requireUsedUp(in);
    }

    private static void readGroups(ByteBuffer in, int[] bitsByHeader, int elements, byte[] plane) {
        int groups = (elements + GROUP - 1) / GROUP;
        int headers = 0;
        for (int b = 0; 4 * b < groups; b++) {
            headers |= (in.get() & 0xFF) << (8 * b);
        }
        for (int group = 0; group < groups; group++) {
            int bits = bitsByHeader[(headers >>> (2 * group)) & 3];
            int start = group * GROUP;
            if (bits == 0) {
                Arrays.fill(plane, start, start + GROUP, (byte) 0);
            } else if (bits == Byte.SIZE) {
                in.get(plane, start, GROUP);
            } else {
                readPacked(in, bits, plane, start);
            }
        }
    }

    private static void readPacked(ByteBuffer in, int bits, byte[] plane, int start) {
        int sentinel = (1 << bits) - 1;
        int packed = 0;
        for (int e = 0; e < GROUP; e++) {
            int used = (e * bits) % Byte.SIZE;
            packed = used == 0 ? in.get() : packed;
            // Single bits run from the low end of a byte, wider fields from the high end.
            plane[start + e] = (byte) ((packed >> (bits == 1 ? used : Byte.SIZE - bits - used)) & sentinel);
        }
        for (int e = start; e < start + GROUP; e++) {
            if (plane[e] == sentinel) {
                plane[e] = in.get();
            }
        }
    }

    private static int next(int previous, int delta, int mode) {
        if ((mode & 0xF) == 2) {
            return previous ^ Integer.rotateRight(delta, mode >> 4);
        }
        if (mode > 1) {
            throw new IllegalArgumentException("a channel's mode is unknown: " + mode);
        }
        int bits = mode == 0 ? Byte.SIZE : Short.SIZE;
        int mask = (1 << bits) - 1;
        int value = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += bits) {
            value |= (((previous >>> shift) + Meshopt.unzigzag((delta >>> shift) & mask)) & mask) << shift;
        }
        return value;
    }
}
