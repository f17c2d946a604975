package dev.sinew.soft.internal.cut;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.solver.Particles;
import java.util.Arrays;

/** Where a body's particles were at one moment, and from those its points. */
final class Placement {
    private final Topology topology;
    private final Cells cells;

    /** An array for each axis, so that the two passes over the whole body in a frame are block copies and vector code. */
    private final float[][] axes = new float[3][0];

    private int count;

    private final IntSet placed = new IntSet();
    private double[] points = new double[0];
    private final double[] weights = new double[4];

    Placement(Topology topology) {
        this.topology = topology;
        cells = topology.cells;
    }

    /** Takes the particles' present positions. */
    void record(Particles from) {
        count = from.count();
        makeRoom(from.capacity());
        for (int axis = 0; axis < 3; axis++) {
            from.copyPositions(axis, axes[axis]);
        }
        placed.clear();
    }

    /** Puts the particles that cuts have made since the recording where those were that they are copies of. */
    void catchUp(Particles now) {
        makeRoom(now.capacity());
        for (; count < now.count(); count++) {
            for (float[] axis : axes) {
                axis[count] = axis[topology.copiedFrom(count)];
            }
        }
    }

    /** Keeps only a share of the way that each particle has come from an earlier placement. */
    void drawBack(Placement earlier, float share) {
        for (int axis = 0; axis < 3; axis++) {
            float[] before = earlier.axes[axis];
            for (int i = 0; i < count; i++) {
                axes[axis][i] = before[i] + share * (axes[axis][i] - before[i]);
            }
        }
    }

    int particleCount() {
        return count;
    }

    /** The farthest that any particle is from where another placement has it. */
    double farthestFrom(Placement other) {
        float[] xs = axes[0];
        float[] ys = axes[1];
        float[] zs = axes[2];
        float[] otherXs = other.axes[0];
        float[] otherYs = other.axes[1];
        float[] otherZs = other.axes[2];
        float most = 0;
        for (int i = 0; i < count; i++) {
            float x = xs[i] - otherXs[i];
            float y = ys[i] - otherYs[i];
            float z = zs[i] - otherZs[i];
            most = Math.max(most, x * x + y * y + z * z);
        }
        return Math.sqrt(most);
    }

    Vec particle(int particle, Vec dest) {
        return dest.set(axes[0][particle], axes[1][particle], axes[2][particle]);
    }

    /** Stores where four weights in a tet are. */
    Vec place(int tet, double[] from, int at, Vec dest) {
        double x = 0;
        double y = 0;
        double z = 0;
        for (int k = 0; k < 4; k++) {
            int i = cells.tets.particleAt(4 * tet + k);
            x += from[at + k] * axes[0][i];
            y += from[at + k] * axes[1][i];
            z += from[at + k] * axes[2][i];
        }
        return dest.set(x, y, z);
    }

    /** Stores where the point at a corner of a cell is. */
    Vec corner(int corner, Vec dest) {
        int point = cells.point(corner);
        if (!placed.add(point)) {
            return dest.set(points[3 * point], points[3 * point + 1], points[3 * point + 2]);
        }
        if (3 * point + 3 > points.length) {
            points = Arrays.copyOf(points, 4 * cells.points.count());
        }
        for (int k = 0; k < 4; k++) {
            weights[k] = cells.weight(corner, k);
        }
        place(cells.tet(corner >> 2), weights, 0, dest);
        points[3 * point] = dest.x;
        points[3 * point + 1] = dest.y;
        points[3 * point + 2] = dest.z;
        return dest;
    }

    void cell(int cell, Simplex dest) {
        for (int slot = 0; slot < 4; slot++) {
            corner(4 * cell + slot, dest.corners[slot]);
        }
    }

    /** Forgets the points worked out so far, whose last bits depend on the tet that they were first seen from. */
    void forgetPoints() {
        placed.clear();
    }

    private void makeRoom(int needed) {
        for (int axis = 0; axis < 3; axis++) {
            axes[axis] = axes[axis].length < needed ? Arrays.copyOf(axes[axis], needed) : axes[axis];
        }
    }

    void transfer(Archive archive) {
        count = archive.integer(count, cells.mesh.particleCount(), topology.particleCount() + 1);
        makeRoom(count);
        for (int i = 0; i < count; i++) {
            for (float[] axis : axes) {
                axis[i] = archive.number(axis[i]);
            }
        }
    }
}
