package dev.sinew.soft.internal.solver;

import dev.sinew.core.support.Vec;

/** Sums the mass and stiffness that the tets round a particle give it. Reusable scratch. */
final class Star {
    /**
     * A tet has four corners, so the stiffness matrix is at most four times its diagonal blocks, and a substep of length
     * h is stable if each particle's inertia m/h² is at least its block. This much more allows for {@link
     * ParticleKernel#LOOK_AHEAD} and for stiffening too slight to be noticed.
     */
    private static final double MARGIN = 1.25;

    private final RestShapes shapes;
    private final Vec normal = new Vec();
    private final Vec diagonal = new Vec();
    private final Vec offDiagonal = new Vec();
    private double shear;
    private double damped;
    private double bulkTrace;
    private double mass;

    Star(RestShapes shapes) {
        this.shapes = shapes;
    }

    void clear() {
        diagonal.set(0, 0, 0);
        offDiagonal.set(0, 0, 0);
        shear = 0;
        damped = 0;
        bulkTrace = 0;
        mass = 0;
    }

    /** Adds a corner of one of the mesh's tets. */
    void add(int tet, int corner, double fraction, Substance substance) {
        double volume = shapes.volume(tet);
        double share = substance.density(tet) * fraction * volume / 4;
        mass += share;
        damped += share * substance.damping(tet);
        bulkTrace += substance.bulk(tet) * fraction * shapes.trace(tet);
        Vec n = shapes.normal(tet, corner, normal);
        double scale = fraction / (36 * volume);
        shear += substance.mu(tet) * scale * n.dot(n);
        double bulk = substance.bulk(tet) * scale;
        diagonal.set(diagonal.x + bulk * n.x * n.x, diagonal.y + bulk * n.y * n.y, diagonal.z + bulk * n.z * n.z);
        offDiagonal.set(
                offDiagonal.x + bulk * n.y * n.z, offDiagonal.y + bulk * n.z * n.x, offDiagonal.z + bulk * n.x * n.y);
    }

    double mass() {
        return mass;
    }

    /** The least inertia that is stable, from a bound on the block's largest eigenvalue. */
    double stiffness() {
        double mean = (diagonal.x + diagonal.y + diagonal.z) / 3;
        double spread = diagonal.dot(diagonal) - 3 * mean * mean + 2 * offDiagonal.dot(offDiagonal);
        return MARGIN * (shear + mean + Math.sqrt(Math.max(0, spread) * 2 / 3));
    }

    void store(float[] rows, int at) {
        rows[at + Particles.MASS] = (float) mass;
        rows[at + Particles.STIFFNESS] = (float) stiffness();
        rows[at + Particles.STIFFENING_SCALE] = bulkTrace > 1e-30 ? (float) (1 / bulkTrace) : 0;
        rows[at + Particles.DAMPING] = mass > 0 ? (float) Math.min(1e9, damped / mass) : 0;
    }
}
