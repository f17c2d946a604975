package dev.sinew.soft.internal.cut;

import static dev.sinew.soft.internal.cut.BladeSweep.HEEL;
import static dev.sinew.soft.internal.cut.BladeSweep.TIP;

import dev.sinew.core.support.Vec;

/**
 * Keeps the points that a blade marked before a bend apart from those that it marks after it. If a cell had both, the
 * face between them would open, across the inside of the bend. So an edge that leads from an old mark into the blade's
 * new way is first given an unmarked point, a <em>shield</em>.
 */
final class Shields {
    /** A marked point is old when it is this share of a tet's size off the plane that the blade is now cutting. */
    static final double OLD = 0.03;

    /** Where to try a shield, in turn, as shares of the way from the mark to that plane. */
    private static final double[] PLACES = {0.5, 0.9, 0.1};

    private final Cells cells;
    private final Sheet sheet;
    private final BladeSweep sweep;
    private final IntSet ring = new IntSet();
    private final Simplex part = new Simplex();
    private final Vec marked = new Vec();
    private final Vec free = new Vec();
    private final Vec shield = new Vec();
    private final Vec blade = new Vec();
    private final Vec travel = new Vec();
    private final Vec normal = new Vec();
    private final Vec place = new Vec();
    private final Vec[] arms = {new Vec(), new Vec(), new Vec()};

    Shields(Cells cells, Sheet sheet, BladeSweep sweep) {
        this.cells = cells;
        this.sheet = sheet;
        this.sweep = sweep;
    }

    /** Shields one edge of a cell that needs it, and says whether there was one. */
    boolean addTo(int cell) {
        for (int old = 0; old < 4; old++) {
            for (int turn = 1; turn < 4 && sheet.has(cells.point(4 * cell + old)); turn++) {
                if (!sheet.has(cells.point(4 * cell + (old ^ turn))) && addTo(cell, old, old ^ turn)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean addTo(int cell, int markedSlot, int freeSlot) {
        sweep.before.corner(4 * cell + markedSlot, marked);
        sweep.before.corner(4 * cell + freeSlot, free);
        double onBlade = Simplex.nearestShare(sweep.from[HEEL], sweep.from[TIP], free);
        blade.set(sweep.from[TIP]).sub(sweep.from[HEEL]);
        Simplex.between(sweep.to[HEEL], sweep.to[TIP], onBlade, travel)
                .sub(Simplex.between(sweep.from[HEEL], sweep.from[TIP], onBlade, place))
                .sub(sweep.now.corner(4 * cell + freeSlot, place).sub(free));
        normal.set(blade).cross(travel).normalise();
        double markedHeight = place.set(marked).sub(sweep.from[HEEL]).dot(normal);
        double freeHeight = place.set(free).sub(sweep.from[HEEL]).dot(normal);
        double size = cells.size(cell);
        if (Math.abs(markedHeight) < OLD * size || Math.signum(markedHeight) * freeHeight > Locator.CLOSE * size) {
            return false;
        }
        double crossing = Math.min(1, markedHeight / (markedHeight - freeHeight));
        Simplex.between(marked, free, crossing, place).sub(sweep.from[HEEL]);
        if (Simplex.triple(blade, place, normal) <= 0) {
            return false;
        }
        for (double share : PLACES) {
            Simplex.between(marked, free, share * crossing, shield);
            if (!wouldTrapBlade(cell, markedSlot, freeSlot)) {
                cells.splitEdge(cell, markedSlot, freeSlot, share * crossing);
                return true;
            }
        }
        return false;
    }

    /**
     * Whether the blade passes through a face that the shield would leave with no marked corner. It would come out over
     * one edge without having gone in over another, and that other would be left as a thread.
     */
    private boolean wouldTrapBlade(int cell, int markedSlot, int freeSlot) {
        int old = cells.point(4 * cell + markedSlot);
        cells.ring(cell, old, cells.point(4 * cell + freeSlot), ring);
        for (int i = 0; i < ring.size(); i++) {
            int at = 4 * ring.get(i);
            int slot = cells.slot(ring.get(i), old);
            sweep.before.cell(ring.get(i), part);
            for (int turn = 1; turn < 4; turn++) {
                int a = slot ^ turn;
                int b = slot ^ (turn % 3 + 1);
                if (!sheet.has(cells.point(at + a))
                        && !sheet.has(cells.point(at + b))
                        && passesThrough(shield, part.corners[a], part.corners[b])) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean passesThrough(Vec a, Vec b, Vec c) {
        arms[0].set(a).sub(sweep.from[HEEL]);
        arms[1].set(b).sub(sweep.from[HEEL]);
        arms[2].set(c).sub(sweep.from[HEEL]);
        double first = Simplex.triple(arms[0], arms[1], blade);
        return first * Simplex.triple(arms[1], arms[2], blade) >= 0
                && first * Simplex.triple(arms[2], arms[0], blade) >= 0;
    }
}
