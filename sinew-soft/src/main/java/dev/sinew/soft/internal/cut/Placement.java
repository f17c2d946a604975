package dev.sinew.soft.internal.cut;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.solver.Particles;
import java.util.Arrays;

/** Where a body's particles were at one moment, and from those its points. */
final class Placement {
    private final Topology topology;
    private final Cells cells;
    private float[] particles = new float[0];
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
        makeRoom(count);
        for (int particle = 0; particle < count; particle++) {
            particles[3 * particle] = from.position(particle, 0);
            particles[3 * particle + 1] = from.position(particle, 1);
            particles[3 * particle + 2] = from.position(particle, 2);
        }
        placed.clear();
    }

    /** Puts the particles that cuts have made since the recording where those were that they are copies of. */
    void catchUp(Particles now) {
        makeRoom(now.count());
        for (; count < now.count(); count++) {
            System.arraycopy(particles, 3 * topology.copiedFrom(count), particles, 3 * count, 3);
        }
    }

    /** Keeps only a share of the way that each particle has come from an earlier placement. */
    void drawBack(Placement earlier, float share) {
        for (int i = 0; i < 3 * count; i++) {
            particles[i] = earlier.particles[i] + share * (particles[i] - earlier.particles[i]);
        }
    }

    int particleCount() {
        return count;
    }

    /** The farthest that any particle is from where another placement has it. */
    double farthestFrom(Placement other) {
        float most = 0;
        for (int i = 0; i < 3 * count; i += 3) {
            float x = particles[i] - other.particles[i];
            float y = particles[i + 1] - other.particles[i + 1];
            float z = particles[i + 2] - other.particles[i + 2];
            float squared = x * x + y * y + z * z;
            if (squared > most) {
                most = squared;
            }
        }
        return Math.sqrt(most);
    }

    Vec particle(int particle, Vec dest) {
        return dest.set(particles, 3 * particle);
    }

    /** Stores where four weights in a tet are. */
    Vec place(int tet, double[] from, int at, Vec dest) {
        double x = 0;
        double y = 0;
        double z = 0;
        for (int k = 0; k < 4; k++) {
            int i = 3 * cells.tets.particleAt(4 * tet + k);
            x += from[at + k] * particles[i];
            y += from[at + k] * particles[i + 1];
            z += from[at + k] * particles[i + 2];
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
        if (particles.length < 3 * needed) {
            particles = Arrays.copyOf(particles, 4 * needed);
        }
    }

    void transfer(Archive archive) {
        count = archive.integer(count, cells.mesh.particleCount(), topology.particleCount() + 1);
        particles = archive.floats(particles, 3 * count);
    }
}
