package dev.sinew.soft.internal.cut;

import static dev.sinew.soft.internal.cut.Points.NONE;

import dev.sinew.soft.internal.IntList;

/** Gives back the numbers of the cells and points that one operation has both made and removed, as a drill does most. */
final class Compaction {
    private final Cells cells;
    private final int firstCell;
    private final int firstPoint;

    /** Make it before the operation. */
    Compaction(Cells cells) {
        this.cells = cells;
        firstCell = cells.count();
        firstPoint = cells.points.count();
    }

    /**
     * Renumbers what is left of the new cells and points, before anything else has heard of them.
     *
     * @param changed every cell that the operation has made, changed or removed
     * @param tets the tets of those that are left, whose lists must be up to date
     */
    void finish(IntSet changed, IntSet tets) {
        for (int i = 0; i < changed.size(); i++) {
            if (!cells.exists(changed.get(i))) {
                forget(changed.get(i));
            }
        }
        IntList left = new IntList();
        for (int i = 0; i < tets.size(); i++) {
            for (int cell = cells.first(tets.get(i)); cell != NONE; cell = cells.next(cell)) {
                if (cell < firstCell) {
                    left.add(cell);
                }
            }
            cells.clearList(tets.get(i));
        }
        int count = firstCell;
        for (int cell = firstCell; cell < cells.count(); cell++) {
            if (cells.exists(cell)) {
                cells.renumber(cell, count);
                left.add(count++);
            }
        }
        cells.truncate(count);
        int[] numbers = cells.points.compact(firstPoint);
        for (int i = 0; i < left.size(); i++) {
            int cell = left.get(i);
            for (int corner = 4 * cell; corner < 4 * cell + 4; corner++) {
                if (cells.point(corner) >= firstPoint) {
                    cells.setPoint(corner, numbers[cells.point(corner) - firstPoint]);
                }
            }
            cells.house(cell);
            cells.enlist(cell, cells.tet(cell));
        }
    }

    private void forget(int removed) {
        for (int corner = 4 * removed; corner < 4 * removed + 4; corner++) {
            int home = cells.points.cell(cells.point(corner));
            if (home != NONE && !cells.exists(home)) {
                cells.points.setCell(cells.point(corner), NONE);
            }
        }
        cells.wipe(removed);
    }
}
