package dev.sinew.soft.io;

import dev.sinew.core.support.Decimals;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads MEDIT's {@code .mesh} and its binary form, {@code .meshb}. A region is a tet's reference. */
final class MeditReader {
    private static final int DIMENSION = 3;
    private static final int VERTICES = 4;
    private static final int END = 54;

    /** A section of cells, with its keyword in a text file and its code in a binary one. */
    private record Section(String keyword, int code, CellShape shape, int nodes) {}

    private static final List<Section> CELLS = List.of(
            new Section("triangles", 6, CellShape.TRIANGLE, 3),
            new Section("trianglesp2", 24, CellShape.TRIANGLE, 6),
            new Section("trianglesp3", 90, CellShape.TRIANGLE, 10),
            new Section("trianglesp4", 91, CellShape.TRIANGLE, 15),
            new Section("quadrilaterals", 7, CellShape.QUAD, 4),
            new Section("quadrilateralsq2", 27, CellShape.QUAD, 9),
            new Section("quadrilateralsq3", 88, CellShape.QUAD, 16),
            new Section("quadrilateralsq4", 89, CellShape.QUAD, 25),
            new Section("tetrahedra", 8, CellShape.TET, 4),
            new Section("tetrahedrap2", 30, CellShape.TET, 10),
            new Section("tetrahedrap3", 96, CellShape.TET, 20),
            new Section("tetrahedrap4", 97, CellShape.TET, 35),
            new Section("pyramids", 49, CellShape.PYRAMID, 5),
            new Section("pyramidsp2", 87, CellShape.PYRAMID, 14),
            new Section("pyramidsp3", 100, CellShape.PYRAMID, 30),
            new Section("pyramidsp4", 101, CellShape.PYRAMID, 55),
            new Section("prisms", 9, CellShape.WEDGE, 6),
            new Section("pentahedra", 9, CellShape.WEDGE, 6),
            new Section("prismsp2", 86, CellShape.WEDGE, 18),
            new Section("prismsp3", 102, CellShape.WEDGE, 40),
            new Section("prismsp4", 103, CellShape.WEDGE, 75),
            new Section("hexahedra", 10, CellShape.HEXAHEDRON, 8),
            new Section("hexahedraq2", 33, CellShape.HEXAHEDRON, 27),
            new Section("hexahedraq3", 98, CellShape.HEXAHEDRON, 64),
            new Section("hexahedraq4", 99, CellShape.HEXAHEDRON, 125));

    private final Cursor in;
    private final FileCells mesh;
    private final List<Runnable> passed = new ArrayList<>();
    private Scalar whole = Scalar.INT32;
    private Scalar real = Scalar.FLOAT64;

    MeditReader(Cursor in) {
        this.in = in;
        mesh = new FileCells(in.file());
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

    FileCells readText() {
        // Other sections hold only numbers, which pass here as unknown keywords.
        for (String keyword = in.keyword(); !keyword.isEmpty() && !keyword.equals("end"); keyword = in.keyword()) {
            boolean known = readSection(codeOf(keyword));
            if (known && !Float.isNaN(Decimals.parse(in.peekKeyword()))) {
                in.word();
                throw in.error("there are more rows than the count of " + keyword + " gives");
            }
        }
        passed.forEach(Runnable::run);
        return mesh;
    }

    FileCells readBinary(ByteOrder order) {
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
        passed.forEach(Runnable::run);
        return mesh;
    }

    private static int codeOf(String keyword) {
        return switch (keyword) {
            case "dimension" -> DIMENSION;
            case "vertices" -> VERTICES;
            default ->
                CELLS.stream()
                        .filter(cells -> cells.keyword.equals(keyword))
                        .mapToInt(Section::code)
                        .sum();
        };
    }

    /** Passes a section of cells, to read it when the vertices, which may follow it, are known. */
    private void passCells(Section section) {
        int count = in.count(in.whole(whole));
        Cursor rows = in.copy();
        in.skip(count * (section.nodes + 1L), whole);
        passed.add(() -> {
            for (int left = count; left > 0; left--) {
                int[] points = mesh.points(rows, section.shape.corners, whole, 0);
                rows.skip(section.nodes - points.length, whole);
                mesh.add(section.shape, points, rows.whole(whole));
            }
        });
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
            default -> {
                Optional<Section> cells = CELLS.stream()
                        .filter(section -> section.code == keyword)
                        .findFirst();
                cells.ifPresent(this::passCells);
                return cells.isPresent();
            }
        }
        return true;
    }
}
