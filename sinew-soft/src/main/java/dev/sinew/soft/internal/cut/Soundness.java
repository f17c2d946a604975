package dev.sinew.soft.internal.cut;

import static dev.sinew.soft.internal.cut.Points.NONE;

import dev.sinew.soft.internal.solver.Tets;

/** What cutting takes for granted about the cells, and so what those from a file are held to. */
final class Soundness {
    private Soundness() {}

    static boolean holds(Cells cells, WallCharts charts) {
        for (int face = 0; face < 4 * cells.count(); face++) {
            if (cells.exists(face >> 2) && !(charts.has(face) && meetsItsNeighbour(cells, face))) {
                return false;
            }
        }
        for (int point = 0; point < cells.points.count(); point++) {
            int cell = cells.points.cell(point);
            if (cell != NONE && cells.exists(cell) && !cells.has(cell, point)) {
                return false;
            }
        }
        return areListed(cells);
    }

    private static boolean meetsItsNeighbour(Cells cells, int face) {
        int other = cells.link(face);
        int home = cells.points.cell(cells.point(face));
        boolean sound = home != NONE
                && cells.exists(home)
                && cells.share(face >> 2) >= 0
                && (other < 0 || (cells.exists(other >> 2) && cells.link(other) == face));
        for (int turn = 1; sound && turn < 4; turn++) {
            sound = cells.point(face ^ turn) != cells.point(face)
                    && (other < 0 || isJoinedAt(cells, face ^ turn, other));
        }
        return sound;
    }

    /** Whether another face has the point at a corner, and its tet the particle in that slot. */
    private static boolean isJoinedAt(Cells cells, int corner, int face) {
        int particle = cells.tets.particleAt(4 * cells.tet(corner >> 2) + (corner & 3));
        boolean point = false;
        boolean shared = false;
        for (int k = 0; k < 4; k++) {
            point |= k > 0 && cells.point(face ^ k) == cells.point(corner);
            shared |= cells.tets.particleAt(4 * cells.tet(face >> 2) + k) == particle;
        }
        return point && shared;
    }

    /** Each cell is on its own tet's list, once, and just those tets exist that have any. */
    private static boolean areListed(Cells cells) {
        Tets tets = cells.tets;
        int unlisted = 0;
        for (int cell = 0; cell < cells.count(); cell++) {
            unlisted += cells.exists(cell) ? 1 : 0;
        }
        for (int tet = 0; tet < tets.count(); tet++) {
            for (int cell = cells.first(tet); cell != NONE; cell = cells.next(cell)) {
                if (cells.tet(cell) != tet || --unlisted < 0) {
                    return false;
                }
            }
            if (tets.exists(tet) == (cells.first(tet) == NONE)) {
                return false;
            }
        }
        return unlisted == 0;
    }
}
