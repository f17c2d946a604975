package dev.sinew.gltf.internal.read;

import java.nio.ByteBuffer;

/** Meshopt's two index streams: triangles that reuse recent edges and vertices, and plain sequences. */
final class MeshoptIndices {
    private static final int TRIANGLES = 0xE1;
    private static final int SEQUENCE = 0xD1;
    private static final int TABLE = 16;
    private static final int EXPLICIT = 0xF;

    private final ByteBuffer in;
    private final Recent edgeStarts = new Recent();
    private final Recent edgeEnds = new Recent();
    private final Recent vertices = new Recent();
    private final int[] triangle = new int[3];
    private int next;
    private int last;

    private MeshoptIndices(ByteBuffer in) {
        this.in = in;
    }

    static void triangles(ByteBuffer stream, int stride, ByteBuffer out) {
        int count = out.limit() / stride;
        if (count % 3 != 0) {
            throw new IllegalArgumentException(count + " indices do not make whole triangles");
        }
        ByteBuffer in = Meshopt.body(stream, TABLE, TRIANGLES);
        byte[] codes = new byte[count / 3];
        in.get(codes);
        MeshoptIndices decoder = new MeshoptIndices(in);
        for (byte code : codes) {
            int high = (code >> 4) & 0xF;
            int low = code & 0xF;
            if (high < 0xF) {
                decoder.fromEdge(high, low);
            } else if (low < 0xE) {
                decoder.fromCorners(0, stream.get(stream.limit() - TABLE + low));
            } else {
                byte corners = in.get();
                decoder.next = corners == 0 ? 0 : decoder.next;
                decoder.fromCorners(low == 0xE ? 0 : EXPLICIT, corners);
            }
            for (int index : decoder.triangle) {
                put(out, stride, index);
            }
        }
        Meshopt.requireUsedUp(in);
    }

    static void sequence(ByteBuffer stream, int stride, ByteBuffer out) {
        ByteBuffer in = Meshopt.body(stream, Integer.BYTES, SEQUENCE);
        int[] baselines = new int[2];
        while (out.hasRemaining()) {
            int code = Varint.read(in);
            baselines[code & 1] += Meshopt.unzigzag(code >>> 1);
            put(out, stride, baselines[code & 1]);
        }
        Meshopt.requireUsedUp(in);
    }

    private void fromEdge(int edge, int third) {
        triangle[0] = edgeStarts.get(edge);
        triangle[1] = edgeEnds.get(edge);
        triangle[2] = switch (third) {
            case 0 -> next++;
            case 0xD -> --last;
            case 0xE -> ++last;
            case EXPLICIT -> explicit();
            default -> vertices.get(third);
        };
        if (third == 0 || third >= 0xD) {
            vertices.push(triangle[2]);
        }
        pushEdge(2, 1);
        pushEdge(0, 2);
    }

    private void fromCorners(int first, byte others) {
        int[] codes = {first, (others >> 4) & 0xF, others & 0xF};
        for (int c = 0; c < 3; c++) {
            triangle[c] = switch (codes[c]) {
                case 0 -> next++;
                case EXPLICIT -> explicit();
                default -> vertices.get(codes[c] - 1);
            };
        }
        for (int c = 0; c < 3; c++) {
            if (codes[c] == 0 || codes[c] == EXPLICIT) {
                vertices.push(triangle[c]);
            }
            pushEdge((c + 1) % 3, c);
        }
    }

    private int explicit() {
        last += Meshopt.unzigzag(Varint.read(in));
        return last;
    }

    private void pushEdge(int from, int to) {
        edgeStarts.push(triangle[from]);
        edgeEnds.push(triangle[to]);
    }

    private static void put(ByteBuffer out, int stride, int index) {
        if (stride == Short.BYTES) {
            out.putShort((short) index);
        } else {
            out.putInt(index);
        }
    }

    /** The last 16 values pushed. */
    private static final class Recent {
        private final int[] ring = new int[16];
        private int pushed;

        void push(int value) {
            ring[pushed++ % ring.length] = value;
        }

        int get(int age) {
            if (age >= pushed) {
                throw new IllegalArgumentException("a triangle reuses an edge or vertex that has not occurred");
            }
            return ring[(pushed - 1 - age) % ring.length];
        }
    }
}
