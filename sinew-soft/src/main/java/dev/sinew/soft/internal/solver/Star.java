package dev.sinew.soft.internal.solver;

import java.util.Arrays;

/**
 * The mass and stiffness that the tets round a particle give it. Reusable scratch.
 *
 * <p>A substep of length h is stable if the inertias m/h² are at least a quarter of the stiffness matrix. That matrix is
 * at most the one whose only blocks are, for each particle, the sum of the absolute values of the 3x3 blocks in its row:
 * Gershgorin's bound, for blocks. The absolute value of a block A is the root of A Aᵀ.
 */
final class Star {
    /** Allows for {@link ParticleKernel#LOOK_AHEAD}, and for stiffening too slight to be noticed. */
    private static final double MARGIN = 1.18;

    /** Per second: the most that a sliver's damping is raised to. More would need inertia, which slows a piece that slides. */
    private static final double SLIVER_DAMPING = 1000;

    private final RestShapes shapes;
    private final Substance substance;

    /** The particles that share a tet with this one, itself first, and the block for each. */
    private int[] neighbours = new int[32];

    private double[] blocks = new double[9 * neighbours.length];
    private int count;

    /** For each particle, 1 more than its place among the neighbours, or 0. */
    private int[] placeOf = new int[0];

    /** A symmetric matrix: xx, yy, zz, yz, zx and xy. */
    private final double[] sum = new double[6];

    private double mass;
    private double fullest;
    private double damped;
    private double bulkTrace;
    private double wholeTrace;
    private double stiffness;
    private float shortest;

    Star(RestShapes shapes, Substance substance) {
        this.shapes = shapes;
        this.substance = substance;
    }

    void measure(Tets tets, int particle) {
        mass = 0;
        fullest = 0;
        damped = 0;
        bulkTrace = 0;
        wholeTrace = 0;
        shortest = Float.POSITIVE_INFINITY;
        count = 0;
        blockOf(particle);
        for (int corner = tets.firstCorner(particle); corner != Tets.NONE; corner = tets.nextCorner(corner)) {
            if (shapes.hasShape(tets.origin(corner >> 2))) {
                add(tets, corner);
            }
        }
        sum[0] = blocks[0];
        sum[1] = blocks[4];
        sum[2] = blocks[8];
        sum[3] = blocks[5];
        sum[4] = blocks[2];
        sum[5] = blocks[1];
        for (int i = 1; i < count; i++) {
            addAbsolute(9 * i);
        }
        for (int i = 0; i < count; i++) {
            placeOf[neighbours[i]] = 0;
        }
        stiffness = MARGIN / 4 * largestEigenvalue();
    }

    /** How many times stiffer the tets would be if cuts had left them full: from 1 to 10. */
    private double hollowness() {
        return bulkTrace > 0 ? wholeTrace / bulkTrace : 1;
    }

    /** A sliver's corners in the air leap when they are freed, and would ring far faster than anything else moves. */
    private double damping() {
        double rate = mass > 0 ? Math.min(1e9, damped / mass) : 0;
        return Math.max(rate, Math.min(SLIVER_DAMPING, rate * hollowness() * hollowness() / 10));
    }

    double mass() {
        return mass;
    }

    /** Whether cuts have left none of the tets half full. */
    boolean isHollow() {
        return fullest < 0.5;
    }

    /** The least inertia that is stable. */
    double stiffness() {
        return stiffness;
    }

    /**
     * Writes what has been measured into a particle's rows. A film that a cut leaves on pins has next to no mass, so only
     * their inertia keeps its {@linkplain PieceFrame rigid motion} stable, and they keep that of full tets.
     */
    void store(float[] rows, int at, boolean pinned) {
        rows[at + Particles.MASS] = (float) mass;
        rows[at + Particles.STIFFNESS] = (float) (pinned ? stiffness * hollowness() : stiffness);
        rows[at + Particles.STIFFENING_SCALE] = bulkTrace > 1e-30 ? (float) (1 / bulkTrace) : 0;
        rows[at + Particles.PER_LENGTH] = 1 / shortest;
        rows[at + Particles.DAMPING] = (float) damping();
    }

    private void add(Tets tets, int corner) {
        int tet = tets.origin(corner >> 2);
        double firmness = tets.firmness(corner >> 2);
        double share = substance.density(tet) * tets.fraction(corner >> 2) * shapes.volume(tet) / 4;
        shortest = Math.min(shortest, shapes.shortestEdge(tet));
        mass += share;
        fullest = Math.max(fullest, tets.fraction(corner >> 2));
        // The corners of a part-filled tet would ring long after a cut, so it is damped as hard as a whole one.
        damped += share / firmness * substance.damping(tet);
        bulkTrace += substance.bulk(tet) * firmness * shapes.trace(tet);
        wholeTrace += substance.bulk(tet) * shapes.trace(tet);
        double mu = substance.mu(tet) * firmness;
        double lambda = substance.bulk(tet) * firmness - mu;
        double x = shapes.gradient(tet, corner & 3, 0);
        double y = shapes.gradient(tet, corner & 3, 1);
        double z = shapes.gradient(tet, corner & 3, 2);
        for (int other = 0; other < 4; other++) {
            int at = blockOf(tets.particleAt((corner & ~3) + other));
            double u = shapes.gradient(tet, other, 0);
            double v = shapes.gradient(tet, other, 1);
            double w = shapes.gradient(tet, other, 2);
            double shear = mu * (x * u + y * v + z * w);
            blocks[at] += (lambda + mu) * (x * u) + shear;
            blocks[at + 1] += lambda * (x * v) + mu * (y * u);
            blocks[at + 2] += lambda * (x * w) + mu * (z * u);
            blocks[at + 3] += lambda * (y * u) + mu * (x * v);
            blocks[at + 4] += (lambda + mu) * (y * v) + shear;
            blocks[at + 5] += lambda * (y * w) + mu * (z * v);
            blocks[at + 6] += lambda * (z * u) + mu * (x * w);
            blocks[at + 7] += lambda * (z * v) + mu * (y * w);
            blocks[at + 8] += (lambda + mu) * (z * w) + shear;
        }
    }

    private int blockOf(int particle) {
        if (particle >= placeOf.length) {
            placeOf = Arrays.copyOf(placeOf, 2 * particle + 16);
        }
        if (placeOf[particle] == 0) {
            if (count == neighbours.length) {
                neighbours = Arrays.copyOf(neighbours, 2 * count);
                blocks = Arrays.copyOf(blocks, 18 * count);
            }
            Arrays.fill(blocks, 9 * count, 9 * count + 9, 0);
            neighbours[count++] = particle;
            placeOf[particle] = count;
        }
        return 9 * (placeOf[particle] - 1);
    }

    /** Takes two of Newton's steps towards the root, from half the block's norm. They approach it from above. */
    private void addAbsolute(int at) {
        double squared = rowDot(at, at) + rowDot(at + 3, at + 3) + rowDot(at + 6, at + 6);
        if (squared < 1e-200) {
            return;
        }
        double guess = Math.sqrt(squared) / 2;
        double scale = 2 / squared;
        // The first step, in units of the guess.
        double xx = scale * rowDot(at, at) + 0.5;
        double yy = scale * rowDot(at + 3, at + 3) + 0.5;
        double zz = scale * rowDot(at + 6, at + 6) + 0.5;
        double yz = scale * rowDot(at + 3, at + 6);
        double zx = scale * rowDot(at + 6, at);
        double xy = scale * rowDot(at, at + 3);
        // The second is 1 + (X - X⁻¹) / 2.
        double inverse = 1 / (xx * (yy * zz - yz * yz) + xy * (yz * zx - xy * zz) + zx * (xy * yz - yy * zx));
        sum[0] += guess * (1 + (xx - inverse * (yy * zz - yz * yz)) / 2);
        sum[1] += guess * (1 + (yy - inverse * (xx * zz - zx * zx)) / 2);
        sum[2] += guess * (1 + (zz - inverse * (xx * yy - xy * xy)) / 2);
        sum[3] += guess * (yz - inverse * (xy * zx - xx * yz)) / 2;
        sum[4] += guess * (zx - inverse * (xy * yz - yy * zx)) / 2;
        sum[5] += guess * (xy - inverse * (yz * zx - xy * zz)) / 2;
    }

    private double rowDot(int a, int b) {
        return blocks[a] * blocks[b] + blocks[a + 1] * blocks[b + 1] + blocks[a + 2] * blocks[b + 2];
    }

    /** A bound from the mean and the spread of the eigenvalues, which is exact if the lesser two are equal. */
    private double largestEigenvalue() {
        double mean = (sum[0] + sum[1] + sum[2]) / 3;
        double spread = -3 * mean * mean;
        for (int i = 0; i < 3; i++) {
            spread += sum[i] * sum[i] + 2 * sum[3 + i] * sum[3 + i];
        }
        return mean + Math.sqrt(Math.max(0, spread) * 2 / 3);
    }
}
