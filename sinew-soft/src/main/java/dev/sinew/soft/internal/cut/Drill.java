package dev.sinew.soft.internal.cut;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Particles;

/**
 * Removes the material within a radius of a segment. Fitting cells to a round hole costs far more than a blade's frame,
 * so a drill that is fed into its own hole waits until it has a bite to take, and leaves the hole behind that alone.
 */
final class Drill {
    /** How far in the material a fed drill must be, as a share of its radius or of a tet's size if that is less. */
    private static final double BITE = 0.6;

    /** How far merging cells may move a wall, in the same measure. */
    private static final double ROUGHNESS = 0.02;

    private final Topology topology;
    private final Cells cells;
    private final Particles particles;
    private final Slicer slicer;
    private final Reach reach = new Reach();
    private final Simplex simplex = new Simplex();

    /** That of the last call, by which the same drill is known. */
    private double radius;

    /** The part of the drill that is at work, as distances along it. */
    private double nearEnd;

    private double farEnd;

    Drill(Topology topology, Particles particles, Slicer slicer) {
        this.topology = topology;
        this.particles = particles;
        this.slicer = slicer;
        cells = topology.cells;
    }

    /** Returns how many of the mesh's tets lost material. */
    int bore(Vec from, Vec to, double newRadius) {
        boolean same = newRadius == radius;
        radius = newRadius;
        nearEnd = 0;
        farEnd = Simplex.distance(from, to);
        Vec axis = farEnd > 0 ? new Vec().set(to).sub(from).normalise() : new Vec(0, 1, 0);
        double margin = Capsule.RIM * radius;
        slicer.start(
                particles,
                reach.turn(axis, new Vec()).hold(from, margin, margin).hold(to, margin, margin));
        if (same && !findBite(from, to, axis)) {
            return 0;
        }
        Vec start = new Vec().set(from).add(nearEnd, axis);
        return remove(new Capsule(slicer, start, axis, farEnd - nearEnd, radius, cells.meanSize()));
    }

    void transfer(Archive archive) {
        radius = archive.number(radius);
    }

    private double scale() {
        return Math.min(radius, cells.meanSize());
    }

    /** Narrows the drill to where it meets whole tets or is a bite deep, and says whether there is such a place. */
    private boolean findBite(Vec from, Vec to, Vec axis) {
        Clearance clearance = new Clearance(from, to);
        double length = farEnd;
        double least = Double.POSITIVE_INFINITY;
        double most = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < slicer.work.size(); i++) {
            int cell = slicer.work.get(i);
            slicer.placement.cell(cell, simplex);
            double bite = cells.share(cell) == 1 ? 0 : BITE * scale();
            boolean deep = clearance.of(simplex) < radius - bite;
            for (int slot = 0; deep && slot < 4; slot++) {
                double along = simplex.corners[slot].sub(from).dot(axis);
                least = Math.min(least, along);
                most = Math.max(most, along);
            }
        }
        nearEnd = Math.max(0, Math.min(length, least - radius));
        farEnd = Math.max(0, Math.min(length, most + radius));
        return least <= most;
    }

    private int remove(Capsule bit) {
        Compaction compaction = new Compaction(cells);
        bit.fit();
        IntList inside = new IntList();
        for (int i = 0; i < slicer.work.size(); i++) {
            if (bit.holdsCell(slicer.work.get(i))) {
                inside.add(slicer.work.get(i));
            }
        }
        for (int i = 0; i < inside.size(); i++) {
            topology.openings.remove(inside.get(i));
        }
        topology.openings.removeCrumbs(slicer.work);
        IntSet drilled = new IntSet();
        for (int i = 0; i < topology.openings.hollowed.size(); i++) {
            drilled.add(cells.tets.origin(topology.openings.hollowed.get(i)));
        }
        topology.separateAndMerge(slicer.work, ROUGHNESS * scale(), compaction);
        return drilled.size();
    }
}
