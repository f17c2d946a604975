package dev.sinew.soft.io;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What legacy and XML VTK files share: arrays of cell types, ends, point indices and tags, in any order. */
final class VtkCells {
    static final int STRIP = 6;
    static final int POLYGON = 7;
    private static final int PIXEL = 8;
    private static final int VOXEL = 11;
    private static final int QUADRATIC_POLYGON = 36;

    /** The names that tools give to a cell array of regions, the likeliest first. */
    private static final List<String> REGION_NAMES = List.of(
            "region", "material", "physical", "entityid", "domain", "label", "marker", "ref", "tag", "geometrical");

    /** Numbers that can be read once, in order. */
    record Array(Cursor in, Scalar type) {
        long next() {
            return in.whole(type);
        }
    }

    private VtkCells() {}

    /** How likely a cell array is to hold regions: 0 if not at all, and more for a likelier one. */
    static int regionRank(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        for (int i = 0; i < REGION_NAMES.size(); i++) {
            if (lower.matches("(.*[^a-z])?(cell_?|sub)?" + REGION_NAMES.get(i) + "_?(ids?|s)?")) {
                return REGION_NAMES.size() - i;
            }
        }
        return 0;
    }

    /** From arrays by rank, the likeliest; and where that holds Gmsh's physical tags, the entities' to fall back on. */
    static <T> List<T> regions(NavigableMap<Integer, T> byRank) {
        boolean physical = !byRank.isEmpty() && byRank.lastKey() == regionRank("physical");
        return byRank.descendingMap().entrySet().stream()
                .filter(entry -> entry.getKey().equals(byRank.lastKey())
                        || (physical && entry.getKey() == regionRank("geometrical")))
                .map(Map.Entry::getValue)
                .toList();
    }

    /**
     * Adds some cells.
     *
     * @param types gives each cell's type in turn
     * @param ends where each cell's points end; null if each cell starts with its count of points
     * @param regions a cell's region is its first tag that is not 0
     * @param base the number of points in earlier pieces of the file
     */
    static void add(
            FileCells mesh,
            int cells,
            LongSupplier types,
            @Nullable Array ends,
            Array points,
            List<Array> regions,
            int base) {
        long start = 0;
        for (int cell = 0; cell < cells; cell++) {
            int count = points.in.count(ends == null ? points.next() : ends.next() - start);
            start += count;
            long region = 0;
            for (Array tags : regions) {
                long tag = tags.next();
                region = region == 0 ? tag : region;
            }
            int type = (int) types.getAsLong();
            int[] nodes = mesh.points(points.in, count, points.type, base);
            switch (type) {
                case POLYGON -> mesh.polygon(nodes);
                case QUADRATIC_POLYGON -> mesh.polygon(Arrays.copyOf(nodes, count / 2));
                case STRIP -> {
                    for (int i = 2; i < count; i++) {
                        mesh.polygon(nodes[i - 2 + i % 2], nodes[i - 1 - i % 2], nodes[i]);
                    }
                }
                default -> {
                    CellShape shape = shapeOf(type, points.in);
                    if (count < shape.corners) {
                        throw points.in.error("cell " + cell + " needs " + shape.corners + " points, but has " + count);
                    }
                    int[] corners = new int[shape.corners];
                    // A pixel or a voxel lists its corners row by row, and not in a ring.
                    Arrays.setAll(corners, i -> nodes[type == PIXEL || type == VOXEL ? i ^ (i >> 1 & 1) : i]);
                    mesh.add(shape, corners, region);
                }
            }
        }
    }

    /** Linear, quadratic, Lagrange and Bézier cells all list their corners first. */
    private static CellShape shapeOf(int type, Cursor in) {
        return switch (type) {
            case 0, 1, 2, 3, 4, 21, 35, 68, 75 -> CellShape.NONE;
            case 5, 22, 34, 69, 76 -> CellShape.TRIANGLE;
            case PIXEL, 9, 23, 28, 30, 70, 77 -> CellShape.QUAD;
            case 10, 24, 71, 78 -> CellShape.TET;
            case VOXEL, 12, 25, 29, 33, 72, 79 -> CellShape.HEXAHEDRON;
            case 13, 26, 31, 32, 73, 80 -> CellShape.WEDGE;
            case 14, 27, 37, 74, 81 -> CellShape.PYRAMID;
            case 15 -> CellShape.PENTAGONAL_PRISM;
            case 16 -> CellShape.HEXAGONAL_PRISM;
            default ->
                throw in.error((type == 41 || type == 42 ? "polyhedral cells" : "cells of type " + type)
                        + " cannot be read. ParaView's Tetrahedralize filter turns them into tets");
        };
    }
}
