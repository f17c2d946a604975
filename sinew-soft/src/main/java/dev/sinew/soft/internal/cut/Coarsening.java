package dev.sinew.soft.internal.cut;

import static dev.sinew.soft.internal.cut.Points.NONE;

import dev.sinew.core.support.Vec;
import java.util.Arrays;

/**
 * Removes the points that a drill needed on its way and that the hole does not, by merging each into a neighbour. Each
 * bite of a drill divides what the last one left, so without this the cells would multiply from one to the next.
 */
final class Coarsening {
    /** No cell may shrink to less than this share of its volume. */
    private static final double LEAST_SHRINK = 0.02;

    /** The most that a move may slope to a wall. */
    private static final double ASLANT = 0.2;

    private static final int ROUNDS = 3;

    private final Cells cells;
    private final Pinch pinch;
    private final IntSet fan = new IntSet();
    private final IntSet tried = new IntSet();
    private final Vec[] corners = {new Vec(), new Vec(), new Vec()};
    private final Vec normal = new Vec();
    private final Vec from = new Vec();
    private final Vec move = new Vec();

    /** For each cell of the fan: how its volume grows, as a share of itself, with each metre that the point moves. */
    private double[] growth = new double[192];

    Coarsening(Cells cells) {
        this.cells = cells;
        pinch = new Pinch(cells);
    }

    /**
     * Merges what it can of the points of some cells, and adds to those the cells that this changes or removes.
     *
     * @param slack how far a wall may move
     */
    void run(IntSet among, double slack) {
        IntSet candidates = new IntSet();
        for (int i = 0; i < 4 * among.size(); i++) {
            int corner = 4 * among.get(i >> 2) + (i & 3);
            if (cells.exists(corner >> 2) && cells.weight(corner, corner & 3) < 1) {
                candidates.add(cells.point(corner));
            }
        }
        int[] points = new int[candidates.size()];
        Arrays.setAll(points, candidates::get);
        Arrays.sort(points);
        // The newest first, which often just undoes the split that made it.
        for (int round = 0; round < ROUNDS; round++) {
            for (int i = points.length - 1; i >= 0; i--) {
                if (cells.points.cell(points[i]) != NONE) {
                    merge(points[i], among, slack);
                }
            }
        }
    }

    private void merge(int point, IntSet changed, double slack) {
        cells.fan(cells.points.cell(point), point, fan);
        measure(point);
        tried.clear();
        tried.add(point);
        for (int i = 0; i < 4 * fan.size(); i++) {
            int into = cells.point(4 * fan.get(i >> 2) + (i & 3));
            if (tried.add(into)
                    && keepsCells(point, into)
                    && keepsWalls(point, into, slack)
                    && !pinch.wouldFollow(point, fan, into)) {
                collapse(point, into, changed);
                return;
            }
        }
    }

    private void measure(int point) {
        if (growth.length < 3 * fan.size()) {
            growth = new double[6 * fan.size()];
        }
        cells.points.rest(point, from);
        for (int i = 0; i < fan.size(); i++) {
            plane(4 * fan.get(i) + cells.slot(fan.get(i), point));
            normal.scale(-1 / corners[0].sub(from).dot(normal));
            growth[3 * i] = normal.x;
            growth[3 * i + 1] = normal.y;
            growth[3 * i + 2] = normal.z;
        }
    }

    /** Leaves the normal of a face at rest, either way and of any length, and a place on it as the first corner. */
    private Vec plane(int face) {
        for (int turn = 1; turn < 4; turn++) {
            cells.points.rest(cells.point(face ^ turn), corners[turn - 1]);
        }
        return normal.set(corners[1]).sub(corners[0]).cross(corners[2].sub(corners[0]));
    }

    /** The factor by which the volume of one of the fan's cells changes with the present move. */
    private double factor(int i) {
        return 1 + growth[3 * i] * move.x + growth[3 * i + 1] * move.y + growth[3 * i + 2] * move.z;
    }

    /** Whether the cells that would be left keep their side out, stay in their tets, and keep the rule on slots. */
    private boolean keepsCells(int point, int into) {
        cells.points.rest(into, move).sub(from);
        for (int i = 0; i < fan.size(); i++) {
            if (!(factor(i) > LEAST_SHRINK && factor(i) < 1e9) && !cells.has(fan.get(i), into)) {
                return false;
            }
        }
        for (int i = 0; i < fan.size(); i++) {
            int cell = fan.get(i);
            int tet = cells.meshTet(cell);
            boolean vanishes = cells.has(cell, into);
            for (int k = 0; vanishes && k < 4; k++) {
                if (cells.points.weight(into, tet, k) > 0 && cells.points.weight(point, tet, k) == 0) {
                    return false;
                }
            }
            if (!vanishes && cells.points.weight(into, tet, cells.slot(cell, point)) == 0) {
                return false;
            }
        }
        return true;
    }

    /** Whether the move is along every open face at the point. */
    private boolean keepsWalls(int point, int into, double slack) {
        double most = Math.min(slack, ASLANT * move.length());
        for (int i = 0; i < fan.size(); i++) {
            int own = 4 * fan.get(i) + cells.slot(fan.get(i), point);
            for (int turn = 1; turn < 4; turn++) {
                int face = own ^ turn;
                if (cells.link(face) < 0
                        && (cells.point(face) == into
                                || Math.abs(plane(face).normalise().dot(move)) > most)) {
                    return false;
                }
            }
        }
        return true;
    }

    private void collapse(int point, int into, IntSet changed) {
        for (int i = 0; i < fan.size(); i++) {
            int cell = fan.get(i);
            changed.add(cell);
            if (cells.has(cell, into)) {
                int outer = cells.link(4 * cell + cells.slot(cell, point));
                int inner = cells.link(4 * cell + cells.slot(cell, into));
                cells.setLink(inner, outer);
                if (outer >= 0) {
                    cells.setLink(outer, inner);
                }
                cells.remove(cell);
            }
        }
        for (int i = 0; i < fan.size(); i++) {
            int cell = fan.get(i);
            if (cells.exists(cell)) {
                cells.reshape(4 * cell + cells.slot(cell, point), into, factor(i));
            }
        }
        cells.points.setCell(point, NONE);
    }
}
