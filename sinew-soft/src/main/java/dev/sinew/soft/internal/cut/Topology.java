package dev.sinew.soft.internal.cut;

import static dev.sinew.soft.internal.cut.Points.NONE;

import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.contact.ContactSurface;
import dev.sinew.soft.internal.solver.Tets;
import dev.sinew.soft.mesh.TetMesh;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How a body's material hangs together. Tools open faces of its {@link Cells}, and {@link #separate} then brings the
 * solver's tets and particles, the pieces, the material points and the watchers up to date.
 *
 * <p>Unless it is called a mesh tet, a tet is one of the solver's, and particles are in the solver's order.
 */
public final class Topology implements ContactSurface.Holder {
    public final Cells cells;
    public final Pieces pieces;
    public final WallCharts charts;
    final Openings openings;
    final Locator locator;

    private final Tets tets;
    private final Parting parting;
    private final IntUnaryOperator duplicate;
    private final List<IntConsumer> watchers = new ArrayList<>();
    private final List<MaterialPoint> tracked = new ArrayList<>();

    /** Chains each mesh tet to its copies. */
    private int[] nextCopy;

    /** The particle that each copy, in order, was made from. */
    private final IntList copiedFrom = new IntList();

    /** Particles at which the mesh itself has tets that meet only by a point or an edge, until the first cut. */
    private final IntList hinges = new IntList();

    private final IntSet touchedTets = new IntSet();
    private final IntSet touchedParticles = new IntSet();
    private int remaining;
    private int revision;

    /**
     * @param tets the mesh's tets, less any that cannot be simulated
     * @param duplicate makes a copy of a particle, and returns its index, the next unused one
     */
    public Topology(TetMesh mesh, Tets tets, IntUnaryOperator duplicate) {
        this.tets = tets;
        this.duplicate = duplicate;
        cells = new Cells(mesh, tets);
        pieces = new Pieces(tets, mesh.particleCount());
        charts = new WallCharts(cells);
        openings = new Openings(cells);
        locator = new Locator(cells);
        parting = new Parting(this, cells);
        nextCopy = new int[mesh.tetCount()];
        Arrays.fill(nextCopy, NONE);
        Parting first = new Parting(this, cells);
        for (int tet = 0; tet < mesh.tetCount(); tet++) {
            remaining += tets.exists(tet) ? 1 : 0;
            for (int corner = 4 * tet; tets.exists(tet) && corner < 4 * tet + 4; corner++) {
                if (first.partPoint(corner)) {
                    hinges.add(tets.particleAt(corner));
                }
            }
        }
        cells.changedTets.clear();
    }

    /** Changes whenever open faces or their particles do. */
    public int revision() {
        return revision;
    }

    /** The number of mesh tets that have material left. */
    public int remainingMeshTets() {
        return remaining;
    }

    /** The next tet, removed or not, made from the same mesh tet, or -1. The mesh tet's own number is the first. */
    @Override
    public int nextCopy(int tet) {
        return nextCopy[tet];
    }

    /** The tet that has the most of a mesh tet's material, or -1 if none is left. */
    public int fullestCopy(int meshTet) {
        int fullest = meshTet;
        for (int tet = meshTet; tet != NONE; tet = nextCopy[tet]) {
            fullest = tets.fraction(tet) > tets.fraction(fullest) ? tet : fullest;
        }
        return tets.exists(fullest) ? fullest : NONE;
    }

    /** The tet that holds the material at four weights in a mesh tet, or comes nearest to it; -1 if none is left. */
    public int holder(int meshTet, double[] weights) {
        int holder = NONE;
        double deepest = Double.NEGATIVE_INFINITY;
        for (int tet = meshTet; tet != NONE; tet = nextCopy[tet]) {
            if (locator.cellAt(tet, weights, 0) != NONE && (holder == NONE || locator.depth() > deepest)) {
                deepest = locator.depth();
                holder = tet;
            }
        }
        return holder;
    }

    /** Whether a tet has material at four barycentric weights. */
    public boolean hasMaterial(int tet, double[] weights) {
        return locator.cellAt(tet, weights, 0) != NONE && locator.depth() > -1e-6;
    }

    /** Starts to follow the material at four barycentric weights in a tet. */
    public MaterialPoint track(int tet, double w0, double w1, double w2, double w3) {
        tracked.removeIf(point -> point.released);
        MaterialPoint point = new MaterialPoint(tet, new double[] {w0, w1, w2, w3});
        tracked.add(point);
        return point;
    }

    /** After each cut, tells a watcher of every tet that has been added or removed, or has other open faces or particles. */
    public void watch(IntConsumer watcher) {
        watchers.add(watcher);
    }

    @Override
    public int tetAt(int meshTet, double[] weights) {
        int tet = meshTet;
        while (tet != NONE && !hasMaterial(tet, weights)) {
            tet = nextCopy[tet];
        }
        return tet;
    }

    /** Whether holding some particles still holds any material still, with the help of one of them. */
    public boolean anchorsMaterial(int particle, IntPredicate isHeld) {
        for (int at = tets.firstCorner(particle); at != Tets.NONE; at = tets.nextCorner(at)) {
            for (int cell = cells.first(at >> 2); cell != NONE; cell = cells.next(cell)) {
                for (int corner = 4 * cell; corner < 4 * cell + 4; corner++) {
                    boolean still = cells.weight(corner, at & 3) > 0;
                    for (int k = 0; still && k < 4; k++) {
                        still = cells.weight(corner, k) == 0 || isHeld.test(tets.particleAt((at & ~3) + k));
                    }
                    if (still) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    int particleCount() {
        return cells.mesh.particleCount() + copiedFrom.size();
    }

    /** The particle that one numbered after the mesh's was copied from. */
    int copiedFrom(int particle) {
        return copiedFrom.get(particle - cells.mesh.particleCount());
    }

    /**
     * Completes an operation, and returns the number of faces that it opened.
     *
     * @param ownCharts the charts of the cut that the new walls belong to
     */
    int separate(IntList ownCharts) {
        int opened = part(ownCharts);
        tellWatchers();
        return opened;
    }

    /**
     * Completes an operation that has divided cells finely to remove some, and merges what is left as far as it can.
     *
     * @param divided the cells that it has made, changed or removed
     * @param slack how far a wall may move
     */
    void separateAndMerge(IntSet divided, double slack, Compaction compaction) {
        int firstCopy = cells.points.count();
        IntList ownCharts = new IntList();
        part(ownCharts);
        IntSet fan = new IntSet();
        for (int copy = firstCopy; copy < cells.points.count(); copy++) {
            cells.fan(cells.points.cell(copy), copy, fan);
            for (int i = 0; i < fan.size(); i++) {
                divided.add(fan.get(i));
            }
        }
        new Coarsening(cells).run(divided, slack);
        touchedTets.clear();
        for (int i = 0; i < divided.size(); i++) {
            if (cells.exists(divided.get(i))) {
                touchedTets.add(cells.tet(divided.get(i)));
                charts.realign(divided.get(i), ownCharts);
            }
        }
        int firstNew = tets.count();
        for (int i = 0; i < touchedTets.size(); i++) {
            parting.partTet(touchedTets.get(i));
            cells.changedTets.add(touchedTets.get(i));
        }
        // Merging can close a thin neck between two lumps in a tet.
        for (int tet = firstNew; tet < tets.count(); tet++) {
            touchedTets.add(tet);
        }
        compaction.finish(divided, touchedTets);
        tellWatchers();
    }

    private int part(IntList ownCharts) {
        touchedTets.clear();
        touchedParticles.clear();
        parting.forgetPoints();
        charts.cover(openings, ownCharts);
        int opened = 0;
        for (int i = 0; i < openings.faces.size(); i++) {
            int face = openings.faces.get(i);
            if (openings.isOpen(face)) {
                opened++;
                touchedTets.add(cells.tet(face >> 2));
                for (int turn = 1; turn < 4; turn++) {
                    parting.partPoint(face ^ turn);
                }
            }
        }
        for (int i = 0; i < openings.hollowed.size(); i++) {
            touchedTets.add(openings.hollowed.get(i));
        }
        openings.clear();
        if (touchedTets.size() > 0) {
            partTets();
            partParticles();
        }
        return opened;
    }

    private void partTets() {
        for (MaterialPoint point : tracked) {
            if (point.tet != NONE && touchedTets.contains(point.tet)) {
                point.cell = locator.cellAt(point.tet, point.weights, 0);
            }
        }
        for (int i = 0; i < touchedTets.size(); i++) {
            int tet = touchedTets.get(i);
            cells.changedTets.add(tet);
            for (int corner = 4 * tet; corner < 4 * tet + 4; corner++) {
                touchedParticles.add(tets.particleAt(corner));
            }
            parting.partTet(tet);
        }
        for (MaterialPoint point : tracked) {
            if (point.cell != NONE) {
                point.tet = cells.tet(point.cell);
                point.cell = NONE;
            }
        }
    }

    private void partParticles() {
        for (int i = 0; i < hinges.size(); i++) {
            touchedParticles.add(hinges.get(i));
        }
        hinges.clear();
        int before = touchedParticles.size();
        for (int i = 0; i < before; i++) {
            parting.partParticle(touchedParticles.get(i));
        }
        pieces.update(touchedParticles);
    }

    private void tellWatchers() {
        IntSet changed = cells.changedTets;
        revision += changed.size() > 0 ? 1 : 0;
        for (IntConsumer watcher : watchers) {
            for (int i = 0; i < changed.size(); i++) {
                watcher.accept(changed.get(i));
            }
        }
        changed.clear();
    }

    int copyTet(int tet) {
        int copy = tets.copy(tet);
        if (copy >= nextCopy.length) {
            nextCopy = Arrays.copyOf(nextCopy, copy + copy / 2 + 1);
        }
        chain(copy);
        cells.clearList(copy);
        cells.changedTets.add(copy);
        return copy;
    }

    void removeTet(int tet) {
        tets.remove(tet);
        remaining -= fullestCopy(tets.origin(tet)) == NONE ? 1 : 0;
    }

    int copyParticle(int particle) {
        int copy = duplicate.applyAsInt(particle);
        copiedFrom.add(particle);
        pieces.copied(particle, copy);
        touchedParticles.add(copy);
        return copy;
    }

    /** Saves or restores all that cuts have done, after the solver's tets and particles. No watcher is told. */
    public void transfer(Archive archive) {
        int particles = cells.mesh.particleCount();
        archive.list(copiedFrom, 0, Integer.MAX_VALUE);
        for (int i = 0; i < copiedFrom.size(); i++) {
            archive.require(copiedFrom.get(i) < particles++, "a particle is a copy of a later one");
        }
        for (int corner = 0; corner < 4 * tets.count(); corner++) {
            archive.require(tets.particleAt(corner) < particles, "particles are missing");
        }
        archive.list(hinges, 0, particles);
        revision = archive.integer(revision);
        cells.transfer(archive);
        charts.transfer(archive);
        pieces.transfer(archive, particles);
        if (archive.isReading()) {
            archive.require(Soundness.holds(cells, charts), "its cuts do not fit together");
            nextCopy = new int[tets.count()];
            remaining = 0;
            for (int tet = 0; tet < tets.count(); tet++) {
                nextCopy[tet] = NONE;
                chain(tet);
            }
            for (int tet = 0; tet < cells.mesh.tetCount(); tet++) {
                remaining += fullestCopy(tet) == NONE ? 0 : 1;
            }
        }
    }

    /** Writes a point and returns it, or is given null and reads one, which is then tracked. */
    public MaterialPoint transfer(Archive archive, @Nullable MaterialPoint written) {
        // A released point is no longer kept up, and so may name a tet that has gone.
        int own = written == null || written.tet == NONE || !tets.exists(written.tet) ? NONE : written.tet;
        int tet = archive.integer(own, NONE, tets.count());
        double[] weights = archive.doubles(written == null ? new double[4] : written.weights, 4);
        archive.require(tet == NONE || tets.exists(tet), "a held point is in no tet");
        archive.require(Arrays.stream(weights).allMatch(Double::isFinite), "a held point is nowhere");
        return written != null ? written : track(tet, weights[0], weights[1], weights[2], weights[3]);
    }

    /** Puts a copy on its mesh tet's chain. The order follows from the numbers alone, so it need not be saved. */
    private void chain(int tet) {
        int meshTet = tets.origin(tet);
        if (meshTet != tet) {
            nextCopy[tet] = nextCopy[meshTet];
            nextCopy[meshTet] = tet;
        }
    }
}
