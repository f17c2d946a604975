package dev.sinew.soft.io;

import java.util.stream.IntStream;

/** A kind of cell, by its corners. Gmsh, MEDIT and VTK all list those first, and in the same order up to a mirroring. */
enum CellShape {
    /** A point or a line, which encloses nothing. */
    NONE(0),
    TRIANGLE(3),
    QUAD(4),
    TET(4),
    PYRAMID(5, new int[][] {{3, 2, 1, 0}, {0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}}),
    WEDGE(6, prism(3)),
    HEXAHEDRON(8, prism(4)),
    PENTAGONAL_PRISM(10, prism(5)),
    HEXAGONAL_PRISM(12, prism(6));

    final int corners;

    @SuppressWarnings("ImmutableEnumChecker") // Never written.
    private final int[][] faces;

    CellShape(int corners, int[]... faces) {
        this.corners = corners;
        this.faces = faces;
    }

    /** The faces of a solid that must be split, as rings of its points that all wind the same way. */
    int[][] faces(int[] points) {
        int[][] rings = new int[faces.length][];
        for (int face = 0; face < faces.length; face++) {
            // Some meshers spell a wedge or a pyramid as a hexahedron that repeats points.
            rings[face] =
                    IntStream.of(faces[face]).map(c -> points[c]).distinct().toArray();
        }
        return rings;
    }

    private static int[][] prism(int sides) {
        int[][] faces = new int[sides + 2][];
        for (int side = 0; side < sides; side++) {
            int next = (side + 1) % sides;
            faces[side] = new int[] {side, next, sides + next, sides + side};
        }
        faces[sides] = IntStream.range(0, sides).map(i -> sides - 1 - i).toArray();
        faces[sides + 1] = IntStream.range(sides, 2 * sides).toArray();
        return faces;
    }
}
