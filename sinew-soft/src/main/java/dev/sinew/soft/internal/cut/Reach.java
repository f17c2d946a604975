package dev.sinew.soft.internal.cut;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Tets;

/** A box round a tool, turned to fit it, for passing over the tissue that the tool cannot touch. */
final class Reach {
    private static final int ALL_SIDES = 63;

    private final Vec[] axes = {new Vec(), new Vec(), new Vec()};
    private final double[] low = new double[3];
    private final double[] high = new double[3];
    private final Vec place = new Vec();
    private final IntSet measured = new IntSet();
    private byte[] sidesOf = new byte[0];

    /** Stores some unit that is square to another. */
    static Vec square(Vec unit, Vec dest) {
        return (Math.abs(unit.x) < 0.5 ? dest.set(1, 0, 0) : dest.set(0, 1, 0))
                .cross(unit)
                .normalise();
    }

    /** Empties the box, and turns its first axis along one direction and its second towards another. Either may be zero. */
    Reach turn(Vec along, Vec towards) {
        axes[0].set(along.length() > 0 ? along : place.set(1, 0, 0)).normalise();
        axes[2].set(axes[0]).cross(towards);
        if (axes[2].length() <= 1e-6 * towards.length()) {
            square(axes[0], axes[2]);
        }
        axes[1].set(axes[2].normalise()).cross(axes[0]);
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = Double.POSITIVE_INFINITY;
            high[axis] = Double.NEGATIVE_INFINITY;
        }
        return this;
    }

    /** Makes the box hold a point, with a margin along its first axis and another along the other two. */
    Reach hold(Vec point, double along, double across) {
        for (int axis = 0; axis < 3; axis++) {
            double margin = axis == 0 ? along : across;
            low[axis] = Math.min(low[axis], axes[axis].dot(point) - margin);
            high[axis] = Math.max(high[axis], axes[axis].dot(point) + margin);
        }
        return this;
    }

    /** A bit for each side of the box that a point is beyond. What has one bit at all its corners misses the box. */
    int sides(Vec point) {
        return sides(0, point) | sides(1, point) << 2 | sides(2, point) << 4;
    }

    /** From the signs of two differences, for a branch would mispredict. */
    private int sides(int axis, Vec point) {
        double along = axes[axis].dot(point);
        long below = Double.doubleToRawLongBits(along - low[axis]) >>> 63;
        long above = Double.doubleToRawLongBits(high[axis] - along) >>> 63;
        return (int) (below | above << 1);
    }

    boolean meetsCell(int cell, Placement from, Placement to) {
        int sides = ALL_SIDES;
        for (int corner = 4 * cell; corner < 4 * cell + 4 && sides != 0; corner++) {
            sides &= sides(from.corner(corner, place)) & sides(to.corner(corner, place));
        }
        return sides == 0;
    }

    /** Fills {@code dest} with those of some tets that may meet the box on their way from one placement to another. */
    void findTets(Tets tets, Placement from, Placement to, IntList among, IntList dest) {
        makeRoom(to);
        measured.clear();
        for (int i = 0; i < 4 * among.size(); i++) {
            measured.add(tets.particleAt(4 * among.get(i >> 2) + (i & 3)));
        }
        for (int i = 0; i < measured.size(); i++) {
            measure(measured.get(i), from, to);
        }
        dest.clear();
        for (int i = 0; i < among.size(); i++) {
            addIfMet(tets, among.get(i), dest);
        }
    }

    /** The same among all the tets. */
    void findTets(Tets tets, Placement from, Placement to, IntList dest) {
        makeRoom(to);
        for (int particle = 0; particle < to.particleCount(); particle++) {
            measure(particle, from, to);
        }
        dest.clear();
        for (int tet = 0; tet < tets.count(); tet++) {
            addIfMet(tets, tet, dest);
        }
    }

    private void makeRoom(Placement placement) {
        if (sidesOf.length < placement.particleCount()) {
            sidesOf = new byte[2 * placement.particleCount()];
        }
    }

    private void measure(int particle, Placement from, Placement to) {
        sidesOf[particle] = (byte) (sides(from.particle(particle, place)) & sides(to.particle(particle, place)));
    }

    private void addIfMet(Tets tets, int tet, IntList dest) {
        int sides = sidesOf[tets.particleAt(4 * tet)]
                & sidesOf[tets.particleAt(4 * tet + 1)]
                & sidesOf[tets.particleAt(4 * tet + 2)]
                & sidesOf[tets.particleAt(4 * tet + 3)];
        if (sides == 0 && tets.exists(tet)) {
            dest.add(tet);
        }
    }
}
