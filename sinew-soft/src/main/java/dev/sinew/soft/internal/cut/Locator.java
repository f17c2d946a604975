package dev.sinew.soft.internal.cut;

import static dev.sinew.soft.internal.cut.Points.NONE;

import dev.sinew.core.support.Vec;
import java.util.Arrays;

/** Finds the cell at a place in a tet, and makes points at such places. */
final class Locator {
    /** A place within this share of a tet's size of a point, edge or face is moved onto it, to spare slivers. */
    static final double SNAP = 0.005;

    /**
     * A cut that already passes within this share of a tet's size of a place needs no point there. Without this, a blade
     * that goes back and forth would divide the cells that it has made, without end.
     */
    static final double CLOSE = 0.02;

    /** A bit for each corner of a cell. */
    private static final int ALL = 15;

    private final Cells cells;
    private final Simplex simplex = new Simplex();
    private final Vec target = new Vec();
    private final Vec nearest = new Vec();
    private final double[] trial = new double[4];
    private final double[] local = new double[4];
    private double depth;

    Locator(Cells cells) {
        this.cells = cells;
    }

    /** The cell on a tet's list, removed or not, that holds four weights or comes nearest to it. */
    int cellAt(int tet, double[] weights, int at) {
        int meshTet = cells.tets.origin(tet);
        int best = cells.first(tet);
        depth = Double.NEGATIVE_INFINITY;
        target.set(weights[at + 1], weights[at + 2], weights[at + 3]);
        for (int cell = best; cell != NONE && depth < 0; cell = cells.next(cell)) {
            for (int slot = 0; slot < 4; slot++) {
                int point = cells.point(4 * cell + slot);
                simplex.corners[slot].set(
                        cells.points.weight(point, meshTet, 1),
                        cells.points.weight(point, meshTet, 2),
                        cells.points.weight(point, meshTet, 3));
            }
            if (simplex.weigh(target, trial) && Simplex.least(trial) > depth) {
                depth = Simplex.least(trial);
                best = cell;
                System.arraycopy(trial, 0, local, 0, 4);
            }
        }
        return best;
    }

    /** The least weight that the last place had on the corners of its cell: negative if it lies outside. */
    double depth() {
        return depth;
    }

    /** Marks the point at four weights in a tet, adding it unless the sheet passes close by. Returns it, or NONE. */
    int mark(int tet, double[] weights, int at, Sheet sheet) {
        int cell = cellAt(tet, weights, at);
        if (depth == Double.NEGATIVE_INFINITY) {
            return NONE;
        }
        Simplex.clamp(local);
        int marked = 0;
        for (int slot = 0; slot < 4; slot++) {
            cells.points.rest(cells.point(4 * cell + slot), simplex.corners[slot]);
            marked |= sheet.has(cells.point(4 * cell + slot)) ? 1 << slot : 0;
        }
        simplex.blend(local, target);
        double snap = SNAP * cells.size(cell);
        if (!snapToCorner(ALL, snap) && !snapToEdge(ALL, snap)) {
            snapToFace(ALL, snap);
        }
        // A marked corner that is not of the place's own face could not stand in for it in the next cell.
        for (int slot = 0, count = Integer.bitCount(marked); slot < 4 && count < 3; slot++) {
            marked &= local[slot] == 0 ? ~(1 << slot) : ALL;
        }
        double close = CLOSE * cells.size(cell);
        if (!snapToCorner(marked, close) && (marked == ALL || snapToEdge(marked, close) || snapToFace(marked, close))) {
            return NONE;
        }
        int point = cells.insert(cell, local);
        sheet.mark(point);
        return point;
    }

    private boolean snapToCorner(int among, double reach) {
        double least = reach;
        for (int slot = 0; slot < 4; slot++) {
            Arrays.fill(trial, 0);
            trial[slot] = 1;
            least = (among & 1 << slot) == 0 ? least : takeIfNearer(least);
        }
        return least < reach;
    }

    private boolean snapToEdge(int among, double reach) {
        double least = reach;
        for (int edge = 0; edge < 6; edge++) {
            int from = Simplex.FROM[edge];
            int to = Simplex.TO[edge];
            if ((among >> from & among >> to & 1) != 0) {
                Simplex.weighOnEdge(
                        edge, Simplex.nearestShare(simplex.corners[from], simplex.corners[to], target), trial);
                least = takeIfNearer(least);
            }
        }
        return least < reach;
    }

    private boolean snapToFace(int among, double reach) {
        double least = reach;
        for (int slot = 0; slot < 4; slot++) {
            if ((among | 1 << slot) == ALL && simplex.weighOnFace(slot, target, trial) && Simplex.least(trial) >= 0) {
                least = takeIfNearer(least);
            }
        }
        return least < reach;
    }

    private double takeIfNearer(double least) {
        double distance = Simplex.distance(simplex.blend(trial, nearest), target);
        if (distance >= least) {
            return least;
        }
        System.arraycopy(trial, 0, local, 0, 4);
        return distance;
    }
}
