package dev.sinew.soft.body;

import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Particles;
import dev.sinew.soft.internal.solver.Solver;
import java.util.Arrays;

/** The particles that forces do not move, where each is to be at the end of the next step, and the force on each. */
final class Pins {
    private static final int FREE = -1;

    private final Particles particles;
    private final Solver solver;
    private final IntList pinned = new IntList();

    /** The particle whose target this one follows: itself, or the one that a cut copied it from. */
    private int[] leader;

    private float[] target;

    /** Newtons that the body put on each pin during the last step. */
    private float[] force;

    Pins(Particles particles, Solver solver) {
        this.particles = particles;
        this.solver = solver;
        leader = new int[particles.capacity()];
        target = new float[3 * leader.length];
        force = new float[3 * leader.length];
        Arrays.fill(leader, FREE);
    }

    boolean holds(int particle) {
        return leader[particle] != FREE;
    }

    IntList pinned() {
        return pinned;
    }

    void set(int particle, float x, float y, float z) {
        if (!holds(particle)) {
            add(particle);
        }
        leader[particle] = particle;
        target[3 * particle] = x;
        target[3 * particle + 1] = y;
        target[3 * particle + 2] = z;
    }

    private void add(int particle) {
        pinned.add(particle);
        solver.pinChanged(particle);
        Arrays.fill(force, 3 * particle, 3 * particle + 3, 0);
    }

    /** Frees a particle. Call {@link #sweep} after a run of these, which also frees the copies that follow them. */
    void release(int particle) {
        leader[particle] = FREE;
    }

    /** Brings the list up to date after a run of releases. */
    void sweep() {
        for (int i = pinned.size() - 1; i >= 0; i--) {
            int particle = pinned.get(i);
            if (!holds(particle) || !holds(leader[particle])) {
                leader[particle] = FREE;
                pinned.swapRemove(i);
                solver.pinChanged(particle);
            }
        }
    }

    void transfer(Archive archive) {
        makeRoom();
        if (archive.isReading()) {
            Arrays.fill(leader, FREE);
        }
        archive.list(pinned, 0, particles.count());
        for (int i = 0; i < pinned.size(); i++) {
            int particle = pinned.get(i);
            archive.require(!holds(particle), "a particle is pinned twice");
            leader[particle] = archive.integer(leader[particle], 0, particles.count());
            for (int axis = 0; axis < 3; axis++) {
                target[3 * leader[particle] + axis] = archive.finite(target[3 * leader[particle] + axis]);
                force[3 * particle + axis] = archive.number(force[3 * particle + axis]);
            }
        }
    }

    private void makeRoom() {
        if (leader.length < particles.capacity()) {
            leader = Arrays.copyOf(leader, particles.capacity());
            target = Arrays.copyOf(target, 3 * leader.length);
            force = Arrays.copyOf(force, 3 * leader.length);
        }
    }

    void duplicated(int particle, int copy) {
        makeRoom();
        leader[copy] = leader[particle];
        if (holds(copy)) {
            add(copy);
        }
    }

    float force(int particle, int axis) {
        return holds(particle) ? force[3 * particle + axis] : 0;
    }

    float totalForce(int axis) {
        double sum = 0;
        for (int i = 0; i < pinned.size(); i++) {
            sum += force[3 * pinned.get(i) + axis];
        }
        return (float) sum;
    }

    /** Sets each pinned particle's speed so that it arrives in so many substeps. */
    void aim(int substeps) {
        double perSubstep = 1.0 / substeps;
        double perSquare = perSubstep / (solver.substep() * solver.substep());
        for (int i = 0; i < pinned.size(); i++) {
            int particle = pinned.get(i);
            particles.clearForceSum(particle);
            for (int axis = 0; axis < 3; axis++) {
                double left = (double) target[3 * leader[particle] + axis] - particles.position(particle, axis);
                double braking = particles.motion(particle, axis) - left * perSubstep;
                force[3 * particle + axis] = (float) (particles.mass(particle) * braking * perSquare);
                particles.setMotion(particle, axis, left * perSubstep);
            }
        }
    }

    /** Removes the rounding that the substeps left, and completes the forces. */
    void arrive(int substeps) {
        for (int i = 0; i < pinned.size(); i++) {
            int particle = pinned.get(i);
            for (int axis = 0; axis < 3; axis++) {
                particles.place(particle, axis, target[3 * leader[particle] + axis]);
                force[3 * particle + axis] += particles.forceSum(particle, axis) / substeps;
            }
        }
    }
}
