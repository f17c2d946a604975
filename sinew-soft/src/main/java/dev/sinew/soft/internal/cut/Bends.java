package dev.sinew.soft.internal.cut;

import static dev.sinew.soft.internal.cut.BladeSweep.HEEL;
import static dev.sinew.soft.internal.cut.BladeSweep.TIP;
import static dev.sinew.soft.internal.cut.Points.NONE;

import dev.sinew.core.support.Vec;
import java.util.List;

/** Compares the way that a blade is going through the tissue with the way that it has come from its last marks. */
final class Bends {
    /** The most that a wall may stray from the path by cutting a corner, as a share of a tet's size. */
    private static final double BEND = 0.04;

    /** Less motion than this, by the same measure, is none. */
    private static final double STILL = 1e-4;

    /** The last point marked on the path of the heel and of the tip. */
    final int[] trail = {NONE, NONE};

    private final Cells cells;
    private final Sheet sheet;
    private final BladeSweep sweep;
    private final Front front;
    private final Vec axis = new Vec();
    private final Vec ahead = new Vec();
    private final Vec behind = new Vec();
    private final Vec place = new Vec();
    private final Vec other = new Vec();

    Bends(Cells cells, Sheet sheet, BladeSweep sweep, Front front) {
        this.cells = cells;
        this.sheet = sheet;
        this.sweep = sweep;
        this.front = front;
    }

    /** The spans of the front where the blade, or one of its ends, is leaving the straight way. */
    List<Front.Span> find() {
        axis.set(sweep.from[TIP]).sub(sweep.from[HEEL]).normalise();
        return front.spans.stream()
                .filter(span -> edgeBends(span)
                        || (span.enters() == 0 && endBends(span, HEEL))
                        || (span.leaves() == 1 && endBends(span, TIP)))
                .toList();
    }

    /** Whether the blade has left the material that it was in. */
    boolean hasMoved() {
        for (Front.Span span : front.spans) {
            for (int end = 0; end < 2; end++) {
                if (travel(span, end).length() > STILL * cells.size(span.cell())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Leaves in {@link #ahead} how far the blade has gone from the material that was at one end of a span. */
    private Vec travel(Front.Span span, int end) {
        Simplex.between(sweep.to[HEEL], sweep.to[TIP], end == 0 ? span.enters() : span.leaves(), ahead);
        return ahead.sub(sweep.now.place(span.tet(), span.weights(), 4 * end, place));
    }

    private boolean edgeBends(Front.Span span) {
        other.set(travel(span, 0));
        travel(span, 1).add(1, other);
        ahead.add(-ahead.dot(axis), axis);
        double size = cells.size(span.cell());
        double worst = 0;
        for (int corner = 4 * span.cell(); corner < 4 * span.cell() + 4; corner++) {
            if (sheet.has(cells.point(corner))) {
                behind.set(sweep.from[HEEL]).sub(sweep.before.corner(corner, place));
                behind.add(-behind.dot(axis), axis);
                worst = Math.max(worst, stray());
            }
        }
        return ahead.length() > STILL * size && worst > BEND * size;
    }

    private boolean endBends(Front.Span span, int end) {
        int cell = trail[end] == NONE ? NONE : cells.points.cell(trail[end]);
        if (cell == NONE || !cells.exists(cell)) {
            return false;
        }
        behind.set(sweep.from[end]).sub(sweep.before.corner(4 * cell + cells.slot(cell, trail[end]), place));
        double size = cells.size(span.cell());
        return travel(span, end).length() > STILL * size && stray() > BEND * size;
    }

    /** How far the last marked point is from the line that the blade is now taking. */
    private double stray() {
        return other.set(ahead).normalise().scale(behind.length()).sub(behind).length();
    }
}
