package dev.sinew.soft.io;

import dev.sinew.core.support.Decimals;
import dev.sinew.soft.mesh.TetMesh;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads MEDIT's {@code .mesh} and its binary form, {@code .meshb}. A region is a tet's reference. */
final class MeditReader {
    private static final int DIMENSION = 3;
    private static final int VERTICES = 4;
    private static final int TETRAHEDRA = 8;
    private static final int TETRAHEDRA_P2 = 30;
    private static final int END = 54;

    private final Cursor in;
    private final MeshBuilder mesh = new MeshBuilder();
    private Scalar whole = Scalar.INT32;
    private Scalar real = Scalar.FLOAT64;

    MeditReader(Cursor in) {
        this.in = in;
    }

    /** The byte order of a binary file, which starts with the integers 1 and its version, 1 to 4. */
    static Optional<ByteOrder> binaryOrder(byte[] bytes) {
        return Stream.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)
                .filter(order -> {
                    ByteBuffer head = ByteBuffer.wrap(bytes).order(order);
                    return bytes.length >= 8 && head.getInt(0) == 1 && head.getInt(4) >= 1 && head.getInt(4) <= 4;
                })
                .findFirst();
    }

    TetMesh readText() {
        // Other sections hold only numbers, which pass here as unknown keywords.
        for (String keyword = in.keyword(); !keyword.isEmpty() && !keyword.equals("end"); keyword = in.keyword()) {
            boolean known = readSection(
                    switch (keyword) {
                        case "dimension" -> DIMENSION;
                        case "vertices" -> VERTICES;
                        case "tetrahedra" -> TETRAHEDRA;
                        case "tetrahedrap2" -> TETRAHEDRA_P2;
                        default -> 0;
                    });
            if (known && !Float.isNaN(Decimals.parse(in.peekKeyword()))) {
                in.word();
                throw in.error("there are more rows than the count of " + keyword + " gives");
            }
        }
        return mesh.build(in.file());
    }

    TetMesh readBinary(ByteOrder order) {
        in.binary(order);
        in.skip(1, Scalar.INT32);
        long version = in.whole(Scalar.INT32);
        real = version == 1 ? Scalar.FLOAT32 : Scalar.FLOAT64;
        whole = version == 4 ? Scalar.INT64 : Scalar.INT32;
        while (in.offset() < in.bytes().length) {
            int keyword = (int) in.whole(Scalar.INT32);
            if (keyword == END) {
                break;
            }
            long next = in.whole(version >= 3 ? Scalar.INT64 : Scalar.UINT32);
            if (!readSection(keyword)) {
                if (next < in.offset()) {
                    break;
                }
                in.seek(next);
            }
        }
        return mesh.build(in.file());
    }

    private boolean readSection(int keyword) {
        switch (keyword) {
            case DIMENSION -> {
                if (in.whole(Scalar.INT32) != 3) {
                    throw in.error("the mesh is not three-dimensional, so it has no tets");
                }
            }
            case VERTICES -> {
                for (int left = in.count(in.whole(whole)); left > 0; left--) {
                    mesh.point(in, mesh.pointCount() + 1L, real);
                    in.whole(whole);
                }
            }
            case TETRAHEDRA, TETRAHEDRA_P2 -> {
                for (int left = in.count(in.whole(whole)); left > 0; left--) {
                    mesh.tet(in, whole);
                    in.skip(keyword == TETRAHEDRA ? 0 : 6, whole);
                    mesh.region(in.whole(whole));
                }
            }
            default -> {
                return false;
            }
        }
        return true;
    }
}
