package dev.sinew.soft.internal.solver;

import dev.sinew.soft.mesh.TetMesh;

/**
 * Chooses how many substeps a second a body takes. Particles for which that is too few are given extra inertia, which
 * changes no force at rest but slows their wobbling. The rate is the lowest that keeps the extra small. It comes from
 * the uncut mesh, so cuts never raise it.
 */
public final class SubstepRate {
    /** The extra inertia allowed, as a share of the mass. */
    private static final double EXTRA = 0.03;

    /** A particle counts for no more extra than this many times its mass, or a few slivers would set the rate. */
    private static final double MOST_COUNTED = 1;

    private SubstepRate() {}

    /** Substeps a second, for a mesh whose particles are in the partition's order. */
    public static double of(TetMesh mesh, Partition partition, RestShapes shapes, Substance substance) {
        Tets tets = new Tets(mesh, partition);
        Star star = new Star(shapes);
        double[] masses = new double[mesh.particleCount()];
        double[] stiffnesses = new double[masses.length];
        double mass = 0;
        double enough = 0;
        for (int particle = 0; particle < masses.length; particle++) {
            star.clear();
            for (int corner = tets.firstCorner(particle); corner != Tets.NONE; corner = tets.nextCorner(corner)) {
                if (shapes.hasShape(corner >> 2)) {
                    star.add(corner >> 2, corner & 3, 1, substance);
                }
            }
            if (star.mass() > 0) {
                masses[particle] = star.mass();
                stiffnesses[particle] = star.stiffness();
                mass += star.mass();
                enough = Math.max(enough, Math.sqrt(star.stiffness() / star.mass()));
            }
        }
        double tooFew = 1e-6 * enough;
        while (enough > 1.001 * tooFew) {
            double rate = Math.sqrt(enough * tooFew);
            if (extraMass(masses, stiffnesses, rate) > EXTRA * mass) {
                tooFew = rate;
            } else {
                enough = rate;
            }
        }
        return enough;
    }

    private static double extraMass(double[] masses, double[] stiffnesses, double rate) {
        double squared = 1 / (rate * rate);
        double sum = 0;
        for (int i = 0; i < masses.length; i++) {
            sum += Math.max(0, Math.min(stiffnesses[i] * squared - masses[i], MOST_COUNTED * masses[i]));
        }
        return sum;
    }
}
