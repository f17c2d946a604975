package dev.sinew.soft.internal.cut;

import dev.sinew.core.support.Vec;

/**
 * One frame of a straight blade and of the tissue, both taken to move steadily, and where they meet in it. Ends of the
 * blade are numbered {@link #HEEL} and {@link #TIP}.
 */
final class BladeSweep {
    static final int HEEL = 0;
    static final int TIP = 1;

    /** Weights may be this far out of range, so that what passes between two edges or faces meets at least one. */
    private static final double SPARE = 1e-6;

    final Vec[] from = {new Vec(), new Vec()};
    final Vec[] to = {new Vec(), new Vec()};
    Placement before;
    Placement now;

    private final Cells cells;
    private final Simplex cellBefore = new Simplex();
    private final Simplex cellNow = new Simplex();
    private final Simplex then = new Simplex();
    private final Coplanarity coplanarity = new Coplanarity();
    private final Vec[] starts = new Vec[4];
    private final Vec[] ends = new Vec[4];
    private final Vec edge = new Vec();
    private final Vec blade = new Vec();
    private final Vec across = new Vec();
    private final Vec offset = new Vec();
    private final Vec early = new Vec();
    private final Vec late = new Vec();
    private double rise;

    BladeSweep(Topology topology) {
        cells = topology.cells;
        before = new Placement(topology);
        now = new Placement(topology);
    }

    /** Starts the next frame where this one ends. The caller records the tissue's new placement. */
    void moveOn(Vec heel, Vec tip) {
        Placement spare = before;
        before = now;
        now = spare;
        before.forgetPoints();
        from[HEEL].set(to[HEEL]);
        from[TIP].set(to[TIP]);
        to[HEEL].set(heel);
        to[TIP].set(tip);
    }

    /** Fits a box round the area that the blade sweeps. */
    Reach enclose(Reach reach, double margin) {
        blade.set(to[TIP]).sub(to[HEEL]).add(1, from[TIP]).sub(from[HEEL]);
        boolean tipLeads = Simplex.distance(from[TIP], to[TIP]) > Simplex.distance(from[HEEL], to[HEEL]);
        reach.turn(blade, offset.set(to[tipLeads ? TIP : HEEL]).sub(from[tipLeads ? TIP : HEEL]));
        for (int end = HEEL; end <= TIP; end++) {
            reach.hold(from[end], margin, margin).hold(to[end], margin, margin);
        }
        return reach;
    }

    /** Chooses the cell that the next questions are about. */
    void load(int cell) {
        before.cell(cell, cellBefore);
        now.cell(cell, cellNow);
    }

    /**
     * Returns how many times the lines of the blade and of an edge meet, for {@link #alongEdge} to look at.
     */
    int meetEdge(int index) {
        take(0, Simplex.FROM[index]);
        take(1, Simplex.TO[index]);
        for (int end = HEEL; end <= TIP; end++) {
            starts[2 + end] = from[end];
            ends[2 + end] = to[end];
        }
        return coplanarity.solve(starts, ends);
    }

    /** The share of the edge at which the blade, longer at each end by a margin, crosses it; NaN if they miss. */
    double alongEdge(int meeting, double margin) {
        Vec[] at = freeze(meeting);
        edge.set(at[1]).sub(at[0]);
        blade.set(at[3]).sub(at[2]);
        across.set(edge).cross(blade);
        offset.set(at[2]).sub(at[0]);
        double squared = across.dot(across);
        double along = Simplex.triple(offset, blade, across) / squared;
        double alongBlade = Simplex.triple(offset, edge, across) / squared;
        boolean parallel = squared <= 1e-14 * edge.dot(edge) * blade.dot(blade);
        if (parallel
                || Math.abs(along - 0.5) > 0.5 + SPARE
                || Math.abs(alongBlade - 0.5) > 0.5 + margin / blade.length()) {
            return Double.NaN;
        }
        Simplex.between(starts[2], starts[3], alongBlade, early)
                .sub(Simplex.between(starts[0], starts[1], along, offset));
        Simplex.between(ends[2], ends[3], alongBlade, late).sub(Simplex.between(ends[0], ends[1], along, offset));
        rise = Math.abs(late.sub(early).cross(blade).normalise().dot(edge));
        return along;
    }

    /** How far the edge last crossed reaches from one side of the cut to the other: 0 if it lies in the cut. */
    double rise() {
        return rise;
    }

    /** Returns how many times an end of the blade meets the plane of a face, for {@link #onFace} to look at. */
    int meetFace(int slot, int end) {
        starts[slot] = from[end];
        ends[slot] = to[end];
        for (int turn = 1; turn < 4; turn++) {
            take(slot ^ turn, slot ^ turn);
        }
        return coplanarity.solve(starts, ends);
    }

    /** Whether the end passes through the face itself. If so, stores its weights in the cell's tet. */
    boolean onFace(int meeting, int cell, int slot, double[] local, double[] dest) {
        Vec[] at = freeze(meeting);
        if (!then.weighOnFace(slot, at[slot], local) || Simplex.least(local) < -SPARE) {
            return false;
        }
        Simplex.clamp(local);
        cells.toTet(cell, local, dest, 0);
        return true;
    }

    double time(int meeting) {
        return coplanarity.time(meeting);
    }

    private void take(int index, int slot) {
        starts[index] = cellBefore.corners[slot];
        ends[index] = cellNow.corners[slot];
    }

    private Vec[] freeze(int meeting) {
        for (int i = 0; i < 4; i++) {
            Simplex.between(starts[i], ends[i], coplanarity.time(meeting), then.corners[i]);
        }
        return then.corners;
    }
}
