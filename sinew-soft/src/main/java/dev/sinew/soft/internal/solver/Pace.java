package dev.sinew.soft.internal.solver;

import dev.sinew.soft.internal.geometry.SortKeys;
import dev.sinew.soft.mesh.TetMesh;
import java.util.Arrays;

/**
 * How many substeps a second a body needs. It comes from the uncut mesh, so cuts never raise it.
 *
 * <p>Particles for which a substep is too long get more inertia than their mass gives. The others get less, as far as
 * they can spare it, so that the body as a whole wobbles at the right frequencies. Neither changes a force at rest.
 */
public final class Pace {
    /** The mass is divided into so many equal parts, in order of the rate that its particles need. */
    private static final int PARTS = 64;

    /** A particle counts for no more than this many times its mass, or a few slivers would set the rate. */
    private static final double HEAVIEST = 3;

    /** No particle gets less than this share of its inertia. */
    private static final double LIGHTEST = 0.7;

    /** Substeps a second that even the softest body takes, so that tools and contacts are followed closely. */
    private static final double LEAST_RATE = 1800;

    /**
     * A body that needs more substeps a second than this is so stiff that its wobble is small and quick. It goes without
     * them, until it would wobble {@link #MOST_HASTE} times too slowly.
     */
    private static final double AMPLE_RATE = 10_000;

    private static final double MOST_HASTE = 2;

    /** The share of a substep that is not worth another one. */
    private static final double SLACK = 0.1;

    /** The square of the rate at which each part is stable with its own inertia. */
    private final double[] squaredRates = new double[PARTS];

    /** The fewest substeps a second at which the body's inertia is still that of its mass. */
    private final double rate;

    /** Measures a mesh whose particles are in the partition's order. */
    public Pace(TetMesh mesh, Partition partition, RestShapes shapes, Substance substance) {
        Tets tets = new Tets(mesh, partition);
        Star star = new Star(shapes, substance);
        int count = mesh.particleCount();
        double[] masses = new double[count];
        float[] squares = new float[count];
        long[] keys = new long[count];
        double total = 0;
        for (int particle = 0; particle < count; particle++) {
            star.measure(tets, particle);
            masses[particle] = star.mass();
            total += star.mass();
            squares[particle] = star.mass() > 0 ? (float) Math.min(1e30, star.stiffness() / star.mass()) : 0;
            keys[particle] = SortKeys.of(squares[particle], particle);
        }
        int[] order = new int[count];
        SortKeys.sort(keys, 0, count, order);
        double below = 0;
        int part = 0;
        for (int particle : order) {
            below += masses[particle];
            for (; part < PARTS && below > total * (part + 0.5) / PARTS; part++) {
                squaredRates[part] = squares[particle];
            }
        }
        double enough = Math.sqrt(squaredRates[PARTS - 1]);
        double tooFew = 1e-9 * enough;
        while (enough > 1.001 * tooFew) {
            double middle = Math.sqrt(enough * tooFew);
            if (meanInertia(LIGHTEST, 1 / middle) > 1) {
                tooFew = middle;
            } else {
                enough = middle;
            }
        }
        rate = enough;
    }

    /** The substeps to take in a step of a length. */
    public int substeps(float seconds) {
        double wanted = Math.max(LEAST_RATE, Math.min(rate, Math.max(AMPLE_RATE, rate / MOST_HASTE)));
        return (int) Math.ceil(seconds * wanted - SLACK);
    }

    /** Whether so few substeps in a step make the body wobble like a much softer one. */
    public boolean isTooFew(int substeps, float seconds) {
        return substeps + SLACK < seconds * rate / MOST_HASTE;
    }

    /** The share of its inertia that a particle with some to spare keeps, in substeps of a length in seconds. */
    double lightness(double substep) {
        double left = PARTS;
        for (int light = PARTS; light > 0; light--) {
            double inertia = inertia(squaredRates[light - 1], substep);
            if (inertia * light <= left) {
                return Math.max(LIGHTEST, left / light);
            }
            left -= inertia;
        }
        return LIGHTEST;
    }

    private double meanInertia(double lightness, double substep) {
        return Arrays.stream(squaredRates)
                        .map(squared -> Math.max(lightness, inertia(squared, substep)))
                        .reduce(0, Double::sum)
                / PARTS;
    }

    private static double inertia(double squaredRate, double substep) {
        return Math.min(HEAVIEST, squaredRate * substep * substep);
    }
}
