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

    /** The same for an even mesh, whose wobble {@linkplain Flexure flexures} keep right. */
    private static final double AMPLE_RATE_IF_EVEN = 5400;

    /** Flexures add to a substep's cost, and pay only for a body that needs this many times that rate. */
    private static final double PAYING_HASTE = 1.25;

    /** An even mesh has this many particles. In a coarser one even a smooth motion is too quick for a long substep. */
    private static final int FEWEST_IF_EVEN = 1000;

    /** Its slivers also leave its inertia under this many times its mass, for longer substeps would let a blow invert them. */
    private static final double HEAVIEST_IF_EVEN = 2;

    /**
     * A fine mesh is an even one with this many particles. Its substeps are costly, and its smooth motions are so much
     * slower than its quickest that flexures serve it at any stiffness.
     */
    private static final int FEWEST_IF_FINE = 2000;

    /** Its haste is the cube root of its particles over this, and so grows with the number of tets across it. */
    private static final double UNHASTY_PARTICLES = 400;

    /** Metres. With longer edges its least rate drops, by up to half: the time to fall by an edge goes as the root. */
    private static final double LONG_EDGE = 0.02;

    /** <em>Haste</em> is the rate that a body needs, over the rate that it takes. */
    private static final double MOST_HASTE = 2;

    /** Flexures are not worth their time with less haste than this, and can do little with more than the other. */
    private static final double LEAST_FLEXED_HASTE = 1.1;

    private static final double MOST_FLEXED_HASTE = 3;

    /** The share of a substep that is not worth another one. */
    private static final double SLACK = 0.1;

    /** The square of the rate at which each part is stable with its own inertia. */
    private final double[] squaredRates = new double[PARTS];

    /** The fewest substeps a second at which the body's inertia is still that of its mass. */
    private final double rate;

    private final boolean even;

    /** The substeps a second that the body takes. */
    private final double wanted;

    /** Measures a mesh whose particles are in the partition's order. */
    public Pace(TetMesh mesh, Partition partition, RestShapes shapes, Substance substance) {
        Tets tets = new Tets(mesh, partition);
        Star star = new Star(shapes, substance);
        int count = mesh.particleCount();
        double[] masses = new double[count];
        float[] squares = new float[count];
        long[] keys = new long[count];
        double total = 0;
        double stiffness = 0;
        for (int particle = 0; particle < count; particle++) {
            star.measure(tets, particle);
            masses[particle] = star.mass();
            total += star.mass();
            stiffness += star.stiffness();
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
        even = count >= FEWEST_IF_EVEN && stiffness < HEAVIEST_IF_EVEN * total * rate * rate;
        wanted = even && count >= FEWEST_IF_FINE ? wantedIfFine(count, meanEdge(shapes)) : wantedIfCoarse();
    }

    private double wantedIfCoarse() {
        double ample = even && rate > PAYING_HASTE * AMPLE_RATE_IF_EVEN ? AMPLE_RATE_IF_EVEN : AMPLE_RATE;
        return Math.max(LEAST_RATE, Math.min(rate, Math.max(ample, rate / MOST_HASTE)));
    }

    private double wantedIfFine(int particles, double edge) {
        double least = LEAST_RATE * Math.max(0.5, Math.sqrt(Math.min(1, LONG_EDGE / edge)));
        double hasty = Math.min(AMPLE_RATE_IF_EVEN, rate / StrictMath.cbrt(particles / UNHASTY_PARTICLES));
        return Math.max(least, rate < PAYING_HASTE * least ? rate : Math.max(hasty, rate / MOST_HASTE));
    }

    /** That of a regular tet with the tets' mean volume. */
    private static double meanEdge(RestShapes shapes) {
        double volume = 0;
        for (int tet = 0; tet < shapes.count(); tet++) {
            volume += shapes.volume(tet);
        }
        return StrictMath.cbrt(6 * Math.sqrt(2) * volume / shapes.count());
    }

    /** The substeps to take in a step of a length. */
    public int substeps(float seconds) {
        return (int) Math.ceil(seconds * wanted - SLACK);
    }

    /** The same with no haste, which would cost a body much of its bounce. */
    public int substepsToLand(float seconds) {
        return (int) Math.ceil(seconds * Math.max(wanted, rate) - SLACK);
    }

    /** Whether so few substeps in a step make the body wobble like a much softer one. */
    public boolean isTooFew(int substeps, float seconds) {
        return substeps + SLACK < seconds * rate / MOST_HASTE;
    }

    /** Whether the body needs {@linkplain Flexure flexures} in substeps of a length in seconds. */
    boolean flexes(double substep) {
        return even && rate * substep > LEAST_FLEXED_HASTE && rate * substep < MOST_FLEXED_HASTE;
    }

    /** The share of its inertia that a particle with some to spare keeps, in substeps of a length in seconds. */
    double lightness(double substep) {
        if (flexes(substep)) {
            return 1;
        }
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
