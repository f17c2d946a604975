package dev.sinew.soft.body;

import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Particles;
import java.util.Arrays;

/** The particles that forces do not move, and where each is to be at the end of the next step. */
final class Pins {
    private static final int FREE = -1;

    private final Particles particles;
    private final IntList pinned = new IntList();

    /** The particle whose target this one follows: itself, or the one that a cut copied it from. */
    private int[] leader;

    private float[] target;

    Pins(Particles particles) {
        this.particles = particles;
        leader = new int[particles.capacity()];
        target = new float[3 * leader.length];
        Arrays.fill(leader, FREE);
    }

    boolean holds(int particle) {
        return leader[particle] != FREE;
    }

    void set(int particle, float x, float y, float z) {
        if (!holds(particle)) {
            pinned.add(particle);
        }
        leader[particle] = particle;
        target[3 * particle] = x;
        target[3 * particle + 1] = y;
        target[3 * particle + 2] = z;
    }

    /** Frees a particle. The copies that follow it are freed by {@link #sweep}. */
    void release(int particle) {
        if (holds(particle)) {
            leader[particle] = FREE;
        }
    }

    /** Brings the list up to date after a run of releases. */
    void sweep() {
        for (int i = pinned.size() - 1; i >= 0; i--) {
            int particle = pinned.get(i);
            if (!holds(particle) || !holds(leader[particle])) {
                leader[particle] = FREE;
                pinned.swapRemove(i);
            }
        }
    }

    void duplicated(int particle, int copy) {
        if (leader.length < particles.capacity()) {
            leader = Arrays.copyOf(leader, particles.capacity());
            target = Arrays.copyOf(target, 3 * leader.length);
        }
        leader[copy] = leader[particle];
        if (holds(copy)) {
            pinned.add(copy);
        }
    }

    /** Sets each pinned particle's speed so that it arrives in so many substeps. */
    void aim(int substeps) {
        for (int i = 0; i < pinned.size(); i++) {
            int particle = pinned.get(i);
            for (int axis = 0; axis < 3; axis++) {
                double left = (double) target[3 * leader[particle] + axis] - particles.position(particle, axis);
                particles.setMotion(particle, axis, left / substeps);
            }
        }
    }

    /** Removes the rounding that the substeps left. */
    void arrive() {
        for (int i = 0; i < pinned.size(); i++) {
            int particle = pinned.get(i);
            for (int axis = 0; axis < 3; axis++) {
                particles.place(particle, axis, target[3 * leader[particle] + axis]);
            }
        }
    }
}
