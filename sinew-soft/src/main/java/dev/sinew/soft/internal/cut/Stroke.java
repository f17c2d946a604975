package dev.sinew.soft.internal.cut;

import static dev.sinew.soft.internal.cut.BladeSweep.HEEL;
import static dev.sinew.soft.internal.cut.BladeSweep.TIP;
import static dev.sinew.soft.internal.cut.Points.NONE;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Particles;
import java.util.ArrayList;
import java.util.List;

/**
 * The cut that one blade makes, frame after frame. It marks a point wherever the blade crosses an edge of a cell, and
 * wherever one of its ends crosses a face. Between those points the wall is flat, so where the blade's path through the
 * tissue bends, the line of the blade is marked too.
 */
final class Stroke {
    /** The most that the blade may turn out of the plane of its cut in one stage, in radians. */
    private static final double TWIST = 0.05;

    /** How far beyond the blade, in tets, to list the tissue that it may soon meet. */
    private static final double LOOK_AHEAD = 2;

    /** Where an end of the blade passes through a face. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Passage(int tet, double time, double[] weights) {}

    private final Topology topology;
    private final Cells cells;
    private final Particles particles;
    private final Front front;
    private final Sheet sheet;
    private final BladeSweep sweep;
    private final Bends bends;
    private final Shields shields;
    private final Allowance allowance = new Allowance();

    /** False at the start, and once another operation has taken the front over. */
    private boolean hasFront;

    /** The tets round the blade, and how much further it and the tissue may move before another can meet it. */
    private final IntList near = new IntList();

    private double leeway;
    private int tetsKnown;

    private final Reach reach = new Reach();
    private final Reach endReach = new Reach();
    private final IntList met = new IntList();
    private final IntList metByEnd = new IntList();
    private final IntSet metInMesh = new IntSet();
    private final IntList work = new IntList();
    private int cellsKnown;
    private final List<Passage> passages = new ArrayList<>();
    private final double[] local = new double[4];
    private final double[] weights = new double[4];
    private final Vec place = new Vec();
    private final Vec other = new Vec();

    Stroke(Topology topology, Particles particles, Front front, Vec heel, Vec tip) {
        this.topology = topology;
        this.particles = particles;
        this.front = front;
        cells = topology.cells;
        sheet = new Sheet(topology);
        sweep = new BladeSweep(topology);
        bends = new Bends(cells, sheet, sweep, front);
        shields = new Shields(cells, sheet, sweep);
        sweep.moveOn(heel, tip);
        sweep.now.record(particles);
    }

    /** Whether a move starts where this blade is, or starts a little way back and passes through there. */
    boolean leadsInto(Vec heelFrom, Vec tipFrom, Vec heelTo, Vec tipTo) {
        return isOnWay(sweep.to[HEEL], heelFrom, heelTo) && isOnWay(sweep.to[TIP], tipFrom, tipTo);
    }

    private boolean isOnWay(Vec end, Vec from, Vec to) {
        double overlap = Simplex.distance(from, end);
        double share = Simplex.nearestShare(from, to, end);
        double aside = Simplex.distance(end, Simplex.between(from, to, share, place));
        return overlap <= Locator.SNAP * cells.meanSize()
                || (share < 0.95 && aside < 0.1 * Math.min(overlap, cells.meanSize()));
    }

    /** Moves the blade on, against all that the tissue has moved since last time. Returns the faces made or lengthened. */
    int advance(Vec heel, Vec tip) {
        int made = 0;
        for (int left = stages(heel, tip); left > 0; left--) {
            sweep.moveOn(
                    left == 1 ? heel : Simplex.between(sweep.to[HEEL], heel, 1.0 / left, place),
                    left == 1 ? tip : Simplex.between(sweep.to[TIP], tip, 1.0 / left, other));
            sweep.before.catchUp(particles);
            sweep.now.record(particles);
            if (left > 1) {
                sweep.now.drawBack(sweep.before, 1f / left);
            }
            made += cut();
        }
        return made;
    }

    /** A move that twists sweeps a saddle, which is followed in several stages. */
    private int stages(Vec heel, Vec tip) {
        Vec was = new Vec().set(sweep.to[TIP]).sub(sweep.to[HEEL]).normalise();
        Vec willBe = new Vec().set(tip).sub(heel).normalise();
        Vec travel = new Vec()
                .set(heel)
                .add(1, tip)
                .sub(sweep.to[HEEL])
                .sub(sweep.to[TIP])
                .normalise();
        return 1 + (int) (Math.abs(Simplex.triple(was, willBe, travel)) / TWIST);
    }

    private int cut() {
        listCells();
        boolean moved = !hasFront || front.spans.isEmpty() || bends.hasMoved();
        int cellsBefore = cells.count();
        if (!hasFront) {
            front.trace(work, sweep.before, sweep.from[HEEL], sweep.from[TIP]);
            front.spans.forEach(this::markSpan);
        } else if (moved) {
            bends.find().forEach(this::markSpan);
            addShields();
        }
        hasFront = true;
        markPassages(HEEL);
        markPassages(TIP);
        markEdges();
        int opened = sheet.open();
        if (!moved && opened == 0 && cells.count() == cellsBefore) {
            return 0;
        }
        sweep.now.catchUp(particles);
        front.trace(work, sweep.now, sweep.to[HEEL], sweep.to[TIP]);
        front.buildWalls(sheet);
        return opened + front.walls().size();
    }

    /** Gives the front up, after making its wall part of the cells. */
    void settle() {
        if (hasFront) {
            hasFront = false;
            front.spans.forEach(this::markSpan);
            front.clear();
            sheet.open();
        }
    }

    /** Lists the cells that the blade may meet in this frame. Marks lapse in the tets that it has left. */
    private void listCells() {
        leeway -= sweep.now.farthestFrom(sweep.before)
                + Math.max(
                        Simplex.distance(sweep.from[HEEL], sweep.to[HEEL]),
                        Simplex.distance(sweep.from[TIP], sweep.to[TIP]));
        double margin = 10 * Locator.SNAP * cells.meanSize();
        if (leeway <= 0) {
            leeway = LOOK_AHEAD * cells.meanSize();
            sweep.enclose(reach, leeway + margin).findTets(cells.tets, sweep.before, sweep.now, near);
            tetsKnown = cells.tets.count();
        }
        while (tetsKnown < cells.tets.count()) {
            near.add(tetsKnown++);
        }
        sweep.enclose(reach, margin);
        sheet.nextRound();
        reach.findTets(cells.tets, sweep.before, sweep.now, near, met);
        metInMesh.clear();
        work.clear();
        cellsKnown = cells.count();
        for (int i = 0; i < met.size(); i++) {
            metInMesh.add(cells.tets.origin(met.get(i)));
            for (int cell = cells.first(met.get(i)); cell != NONE; cell = cells.next(cell)) {
                for (int corner = 4 * cell; corner < 4 * cell + 4; corner++) {
                    sheet.renew(cells.point(corner));
                }
                if (reach.meetsCell(cell, sweep.before, sweep.now)) {
                    work.add(cell);
                }
            }
        }
        allowance.keepOnly(metInMesh);
    }

    private void listNewCells() {
        for (; cellsKnown < cells.count(); cellsKnown++) {
            if (reach.meetsCell(cellsKnown, sweep.before, sweep.now)) {
                work.add(cellsKnown);
            }
        }
    }

    private void addShields() {
        listNewCells();
        for (int i = 0; i < work.size(); i++) {
            while (allowance.remains(cells.meshTet(work.get(i))) && shields.addTo(work.get(i))) {
                allowance.spend(cells.meshTet(work.get(i)));
                listNewCells();
            }
        }
    }

    private void markSpan(Front.Span span) {
        for (int end = HEEL; end <= TIP; end++) {
            int point = mark(span.tet(), span.weights(), 4 * end);
            if (end == HEEL ? span.enters() == 0 : span.leaves() == 1) {
                bends.trail[end] = point;
            }
        }
    }

    private int mark(int tet, double[] inTet, int at) {
        int meshTet = cells.tets.origin(tet);
        if (!allowance.remains(meshTet)) {
            return NONE;
        }
        int before = cells.points.count();
        int point = topology.locator.mark(tet, inTet, at, sheet);
        if (point >= before) {
            allowance.spend(meshTet);
        }
        return point;
    }

    /** All are found before any is marked, because a new point makes new faces for the end to pass through. */
    private void markPassages(int end) {
        listNewCells();
        double margin = Locator.SNAP * cells.meanSize();
        endReach.turn(place.set(sweep.to[end]).sub(sweep.from[end]), other.set(0, 0, 0))
                .hold(sweep.from[end], margin, margin)
                .hold(sweep.to[end], margin, margin);
        endReach.findTets(cells.tets, sweep.before, sweep.now, met, metByEnd);
        passages.clear();
        for (int i = 0; i < work.size() && metByEnd.size() > 0; i++) {
            if (endReach.meetsCell(work.get(i), sweep.before, sweep.now)) {
                findPassages(work.get(i), end);
            }
        }
        passages.sort((a, b) -> Double.compare(a.time, b.time));
        for (Passage passage : passages) {
            bends.trail[end] = mark(passage.tet, passage.weights, 0);
        }
    }

    private void findPassages(int cell, int end) {
        sweep.load(cell);
        for (int slot = 0; slot < 4; slot++) {
            int face = 4 * cell + slot;
            boolean onCut = sheet.has(cells.point(face ^ 1))
                    && sheet.has(cells.point(face ^ 2))
                    && sheet.has(cells.point(face ^ 3));
            int meetings = cells.link(face) < face && !onCut ? sweep.meetFace(slot, end) : 0;
            for (int meeting = 0; meeting < meetings; meeting++) {
                if (sweep.onFace(meeting, cell, slot, local, weights)) {
                    passages.add(new Passage(cells.tet(cell), sweep.time(meeting), weights.clone()));
                }
            }
        }
    }

    private void markEdges() {
        listNewCells();
        int pointsBefore = cells.points.count();
        for (int i = 0; i < work.size(); i++) {
            while (splitsAnEdge(work.get(i), pointsBefore)) {
                listNewCells();
            }
        }
    }

    /** Not if a marked end of the edge is as good, or if the edge lies in the cut and was crossed only by rounding. */
    private boolean needsPoint(int cell, int from, int to, double along) {
        double size = cells.size(cell);
        if (sheet.has(from) || sheet.has(to)) {
            return (sheet.has(from) ? along : 1 - along) * sweep.rise() > Shields.OLD * size
                    && allowance.remains(cells.meshTet(cell));
        }
        return sweep.rise() > 1e-3 * Locator.SNAP * size;
    }

    /**
     * Marks the crossings on a cell's edges until one divides it, and says whether one did. Edges that this makes are
     * left alone, or a curved cut would be refined without end.
     */
    private boolean splitsAnEdge(int cell, int pointsBefore) {
        sweep.load(cell);
        double snap = Locator.SNAP * cells.size(cell);
        for (int edge = 0; edge < 6; edge++) {
            int from = cells.point(4 * cell + Simplex.FROM[edge]);
            int to = cells.point(4 * cell + Simplex.TO[edge]);
            boolean done = Math.max(from, to) >= pointsBefore || (sheet.has(from) && sheet.has(to));
            int meetings = done ? 0 : sweep.meetEdge(edge);
            for (int meeting = 0; meeting < meetings; meeting++) {
                double along = sweep.alongEdge(meeting, snap);
                if (Double.isNaN(along) || !needsPoint(cell, from, to, along)) {
                    continue;
                }
                double length = cells.restLength(cell, Simplex.FROM[edge], Simplex.TO[edge]);
                if (Math.min(along, 1 - along) * length > snap) {
                    allowance.spend(cells.meshTet(cell));
                    sheet.mark(cells.splitEdge(cell, Simplex.FROM[edge], Simplex.TO[edge], along));
                    return true;
                }
                sheet.mark(along < 0.5 ? from : to);
            }
        }
        return false;
    }

    void transfer(Archive archive) {
        archive.vec(sweep.to[HEEL]);
        archive.vec(sweep.to[TIP]);
        sweep.now.transfer(archive);
        sheet.transfer(archive);
        allowance.transfer(archive, cells.mesh.tetCount());
        archive.ints(bends.trail, 2, NONE, cells.points.count());
        hasFront = archive.flag(hasFront);
        leeway = archive.number(leeway);
        tetsKnown = archive.integer(tetsKnown, 0, cells.tets.count() + 1);
        archive.list(near, 0, tetsKnown);
    }
}
