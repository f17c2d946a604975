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
        int sides = 0;
        for (int axis = 0; axis < 3; axis++) {
            double along = axes[axis].dot(point);
            sides |= (along < low[axis] ? 1 : along > high[axis] ? 2 : 0) << (2 * axis);
        }
        return sides;
    }

    /** Whether a tet may meet the box on its way from one placement to another. */
    boolean meetsTet(Tets tets, int tet, Placement from, Placement to) {
        int sides = ALL_SIDES;
        for (int corner = 4 * tet; corner < 4 * tet + 4 && sides != 0; corner++) {
            sides &= sides(from.particle(tets.particleAt(corner), place));
            sides &= sides(to.particle(tets.particleAt(corner), place));
        }
        return sides == 0 && tets.exists(tet);
    }

    boolean meetsCell(int cell, Placement from, Placement to) {
        int sides = ALL_SIDES;
        for (int corner = 4 * cell; corner < 4 * cell + 4 && sides != 0; corner++) {
            sides &= sides(from.corner(corner, place)) & sides(to.corner(corner, place));
        }
        return sides == 0;
    }

    /** Fills {@code dest} with all the tets that may meet the box on their way from one placement to another. */
    void findTets(Tets tets, Placement from, Placement to, IntList dest) {
        if (sidesOf.length < to.particleCount()) {
            sidesOf = new byte[2 * to.particleCount()];
        }
        for (int particle = 0; particle < to.particleCount(); particle++) {
            sidesOf[particle] = (byte) (sides(from.particle(particle, place)) & sides(to.particle(particle, place)));
        }
        dest.clear();
        for (int tet = 0; tet < tets.count(); tet++) {
            int sides = sidesOf[tets.particleAt(4 * tet)]
                    & sidesOf[tets.particleAt(4 * tet + 1)]
                    & sidesOf[tets.particleAt(4 * tet + 2)]
                    & sidesOf[tets.particleAt(4 * tet + 3)];
            if (sides == 0 && tets.exists(tet)) {
                dest.add(tet);
            }
        }
    }
}
