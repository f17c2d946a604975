package dev.sinew.soft.meshing;

import dev.sinew.soft.mesh.Bounds;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.joml.Vector3d;

/**
 * A body-centred cubic lattice round a surface. A vertex has whole coordinates in half cells: all even at the cells'
 * corners and all odd at their centres. Edges along an axis are long, and those from a corner to a centre short.
 */
final class Lattice {
    /** The steps to a vertex's 14 neighbours, the 6 long ones first. */
    static final int[][] STEPS = {
        {2, 0, 0},
        {-2, 0, 0},
        {0, 2, 0},
        {0, -2, 0},
        {0, 0, 2},
        {0, 0, -2},
        {1, 1, 1},
        {1, 1, -1},
        {1, -1, 1},
        {1, -1, -1},
        {-1, 1, 1},
        {-1, 1, -1},
        {-1, -1, 1},
        {-1, -1, -1}
    };

    private final double spacing;
    private final int[] cells = new int[3];
    private final Vector3d origin = new Vector3d();

    Lattice(Bounds bounds, double spacing) {
        this.spacing = spacing;
        for (int axis = 0; axis < 3; axis++) {
            cells[axis] = cellsAlong(bounds, axis, spacing);
            // Slightly off centre, so that the flat sides of a made part do not pass through vertices.
            origin.setComponent(
                    axis, bounds.centre().get(axis) - spacing * (cells[axis] / 2.0 - 0.25 + 0.0137 * (axis + 1)));
        }
    }

    static double vertexCount(Bounds bounds, double spacing) {
        return 2.0 * cellsAlong(bounds, 0, spacing) * cellsAlong(bounds, 1, spacing) * cellsAlong(bounds, 2, spacing);
    }

    private static int cellsAlong(Bounds bounds, int axis, double spacing) {
        return (int) (Math.ceil(((double) bounds.max().get(axis) - bounds.min().get(axis)) / spacing) + 4);
    }

    int vertexCount() {
        return 2 * cells[0] * cells[1] * cells[2];
    }

    /** The cells along each axis. */
    int[] cells() {
        return cells.clone();
    }

    /** The vertex at a cell's lowest corner. That at its centre is the next. */
    int corner(int x, int y, int z) {
        return 2 * ((z * cells[1] + y) * cells[0] + x);
    }

    static boolean isCentre(int vertex) {
        return (vertex & 1) == 1;
    }

    static boolean isLong(int from, int to) {
        return isCentre(from) == isCentre(to);
    }

    int coordinate(int vertex, int axis) {
        int cell = vertex >> 1;
        int along = axis == 0 ? cell % cells[0] : axis == 1 ? cell / cells[0] % cells[1] : cell / cells[0] / cells[1];
        return 2 * along + (vertex & 1);
    }

    /** The vertex a step away, or -1 beyond the lattice. */
    int neighbour(int vertex, int[] step) {
        int cell = 0;
        for (int axis = 2; axis >= 0; axis--) {
            int along = (coordinate(vertex, axis) + step[axis]) >> 1;
            if (along < 0 || along >= cells[axis]) {
                return -1;
            }
            cell = cell * cells[axis] + along;
        }
        return 2 * cell + ((vertex + step[0]) & 1);
    }

    Vector3d position(int vertex) {
        return new Vector3d(coordinate(vertex, 0), coordinate(vertex, 1), coordinate(vertex, 2))
                .mul(spacing / 2)
                .add(origin);
    }

    /** Visits the tets, four round each long edge between corners, that have a wanted vertex. */
    void forEachTet(IntPredicate wanted, Consumer<int[]> action) {
        int[][] ring = {{1, 1}, {1, -1}, {-1, -1}, {-1, 1}};
        int[] around = new int[4];
        int[] step = new int[3];
        for (int vertex = 0; vertex < vertexCount(); vertex += 2) {
            for (int axis = 0; axis < 3; axis++) {
                int end = neighbour(vertex, STEPS[2 * axis]);
                for (int i = 0; i < 4; i++) {
                    step[axis] = 1;
                    step[(axis + 1) % 3] = ring[i][0];
                    step[(axis + 2) % 3] = ring[i][1];
                    around[i] = neighbour(vertex, step);
                }
                for (int i = 0; i < 4; i++) {
                    int next = around[(i + 1) % 4];
                    if (end >= 0
                            && around[i] >= 0
                            && next >= 0
                            && (wanted.test(vertex)
                                    || wanted.test(end)
                                    || wanted.test(around[i])
                                    || wanted.test(next))) {
                        action.accept(new int[] {vertex, end, around[i], next});
                    }
                }
            }
        }
    }
}
