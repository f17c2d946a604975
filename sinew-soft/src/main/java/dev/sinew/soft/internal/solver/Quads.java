package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Particles.LANES;

import java.util.Arrays;

/**
 * What passes between the particles and the tets, as four floats a particle so that one 128-bit load fetches it.
 * Transposing each 4x4 block of a group's four rows gives rows of x, y, z and the fourth number, at any vector width.
 */
final class Quads {
    static final int GROUP = 4 * LANES;

    /** Where forces are evaluated: x, y, z and one unused. */
    float[] arms = new float[0];

    /**
     * Newtons along x, y and z, then the stiffening. Each task adds into groups of its own, which are then summed in the
     * order of the tasks. The first groups, one for each group of particles, receive those sums.
     */
    float[] forces = new float[0];

    private final Partition partition;
    private final int tasks;

    /** For each group of particles and each task but the group's own, where that task adds, or 0. */
    private int[] extraAt = new int[0];

    private int extras;

    Quads(Partition partition) {
        this.partition = partition;
        tasks = partition.tasks();
    }

    /** Which of a group's quads belongs to a lane. */
    static int place(int lane) {
        return (lane & 3) << 2 | lane >> 2;
    }

    static int at(int group, int lane) {
        return group * GROUP + 4 * place(lane);
    }

    static int armAt(int particle) {
        return at(particle >> 4, particle & (LANES - 1));
    }

    /** Makes room for so many particles. Returns true if that has changed what {@link #forceAt} gives. */
    boolean reserve(int particles) {
        int groups = Particles.groups(particles);
        if (arms.length >= groups * GROUP) {
            return false;
        }
        arms = new float[groups * GROUP];
        forces = new float[arms.length];
        extraAt = new int[groups * tasks];
        extras = 0;
        return tasks > 1;
    }

    int forceAt(int particle, int task) {
        int group = particle >> 4;
        if (tasks == 1 || task == partition.taskOfGroup(group)) {
            return armAt(particle);
        }
        if (extraAt[group * tasks + task] == 0) {
            int at = arms.length + GROUP * extras++;
            if (at == forces.length) {
                forces = Arrays.copyOf(forces, at + GROUP * (extras + 16));
            }
            extraAt[group * tasks + task] = at;
        }
        return extraAt[group * tasks + task] + 4 * place(particle & (LANES - 1));
    }

    /** Empties the forces of some groups. */
    void clear(int from, int to) {
        Arrays.fill(forces, from * GROUP, to * GROUP, 0);
    }

    /** Moves what other tasks have added for some groups into those groups' own quads. */
    void collect(int from, int to, ParticleKernel kernel) {
        for (int group = from; group < to && tasks > 1; group++) {
            for (int task = 0; task < tasks; task++) {
                int at = extraAt[group * tasks + task];
                if (at != 0) {
                    kernel.merge(forces, at, group * GROUP);
                }
            }
        }
    }
}
