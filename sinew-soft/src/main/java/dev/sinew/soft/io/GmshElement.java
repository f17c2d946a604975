package dev.sinew.soft.io;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** One of Gmsh's element types, of any order. */
record GmshElement(CellShape shape, int nodes) {
    private static final Map<Long, GmshElement> TYPES = new HashMap<>();

    static {
        // Each run is the number of a type, then the nodes of that type and of those that follow it.
        runs(CellShape.NONE, new int[][] {{1, 2}, {8, 3}, {15, 1}, {26, 4, 5, 6}, {62, 7, 8, 9, 10, 11}});
        // A trihedron is flat: it only marks where two tets lie against a quad.
        runs(CellShape.NONE, new int[][] {{140, 4}});
        runs(CellShape.TRIANGLE, new int[][] {
            {2, 3}, {9, 6}, {20, 9, 10, 12, 15, 15, 21}, {42, 28, 36, 45, 55, 66}, {52, 18, 21, 24, 27, 30}
        });
        runs(CellShape.QUAD, new int[][] {
            {3, 4}, {10, 9}, {16, 8}, {36, 16, 25, 36, 12, 16, 20}, {47, 49, 64, 81, 100, 121}, {57, 24, 28, 32, 36, 40}
        });
        runs(CellShape.TET, new int[][] {
            {4, 4},
            {11, 10},
            {29, 20, 35, 56, 22, 28},
            {71, 84, 120, 165, 220, 286},
            {79, 34, 40, 46, 52, 58},
            {137, 16}
        });
        runs(CellShape.HEXAHEDRON, new int[][] {
            {5, 8}, {12, 27}, {17, 20}, {92, 64, 125, 216, 343, 512, 729, 1000, 32, 44, 56, 68, 80, 92, 104}
        });
        runs(CellShape.WEDGE, new int[][] {
            {6, 6}, {13, 18}, {18, 15}, {90, 40, 75}, {106, 126, 196, 288, 405, 550, 24, 33, 42, 51, 60, 69, 78}
        });
        runs(CellShape.PYRAMID, new int[][] {
            {7, 5}, {14, 14}, {19, 13}, {118, 30, 55, 91, 140, 204, 285, 385, 21, 29, 37, 45, 53, 61, 69}
        });
    }

    static Optional<GmshElement> of(long type) {
        return Optional.ofNullable(TYPES.get(type));
    }

    private static void runs(CellShape shape, int[][] runs) {
        for (int[] run : runs) {
            for (int i = 1; i < run.length; i++) {
                TYPES.put(run[0] + i - 1L, new GmshElement(shape, run[i]));
            }
        }
    }
}
