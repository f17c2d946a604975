package dev.sinew.soft.internal.cut;

import static dev.sinew.soft.internal.cut.Points.NONE;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Particles;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Divides the cells round a tool that stands still, so that a surface runs along their faces. */
final class Slicer {
    /** The cells round the tool, and the parts that they and their neighbours have been divided into. */
    final IntSet work = new IntSet();

    final Placement placement;

    private final Cells cells;
    private final IntList near = new IntList();
    private final double[] heights = new double[4];
    private final Vec place = new Vec();

    Slicer(Topology topology) {
        cells = topology.cells;
        placement = new Placement(topology);
    }

    /** Starts on the cells that are now within reach of a tool. */
    void start(Particles particles, Reach reach) {
        placement.record(particles);
        reach.findTets(cells.tets, placement, placement, near);
        work.clear();
        for (int i = 0; i < near.size(); i++) {
            for (int cell = cells.first(near.get(i)); cell != NONE; cell = cells.next(cell)) {
                if (reach.meetsCell(cell, placement, placement)) {
                    work.add(cell);
                }
            }
        }
    }

    /**
     * Splits the edges along which a height changes sign.
     *
     * @param height linear within each wanted cell
     * @param slack a height this small is zero
     * @param wanted which cells to divide
     * @param within if given, only edges that lie on this sheet are split, and the new points are marked on it
     */
    void divide(ToDoubleFunction<Vec> height, double slack, IntPredicate wanted, @Nullable Sheet within) {
        for (int i = 0; i < work.size(); i++) {
            int cell = work.get(i);
            for (int edge = crossing(cell, height, slack, within);
                    edge != NONE && wanted.test(cell);
                    edge = crossing(cell, height, slack, within)) {
                double from = heights[Simplex.FROM[edge]];
                double along = from / (from - heights[Simplex.TO[edge]]);
                int point = cells.splitEdge(cell, Simplex.FROM[edge], Simplex.TO[edge], along);
                if (within != null) {
                    within.mark(point);
                }
                for (int k = 0; k < cells.divided().size(); k++) {
                    work.add(cells.divided().get(k));
                }
            }
        }
    }

    /** The height of the point at a corner of a cell. */
    double height(int corner, ToDoubleFunction<Vec> height) {
        return height.applyAsDouble(placement.corner(corner, place));
    }

    private int crossing(int cell, ToDoubleFunction<Vec> height, double slack, @Nullable Sheet within) {
        for (int slot = 0; slot < 4; slot++) {
            boolean counts = within == null || within.has(cells.point(4 * cell + slot));
            double above = counts ? height(4 * cell + slot, height) : 0;
            heights[slot] = Math.abs(above) > slack ? above : 0;
        }
        for (int edge = 0; edge < 6; edge++) {
            if (heights[Simplex.FROM[edge]] * heights[Simplex.TO[edge]] < 0) {
                return edge;
            }
        }
        return NONE;
    }
}
