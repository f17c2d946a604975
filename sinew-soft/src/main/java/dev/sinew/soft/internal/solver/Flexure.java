package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Particles.LANES;

import dev.sinew.soft.internal.IntList;
import java.util.Arrays;

/**
 * Takes the extra inertia out of one piece's smooth motions, in which it bends, twists and stretches as a whole. They are
 * the quadratics in a particle's place at rest, and are slow enough to need none.
 *
 * <p>Let Z hold the ten terms of a quadratic at each particle, M the masses and I the inertias. Besides {@code I⁻¹ f},
 * forces f then move the particles by {@code Z B⁻¹ Zᵀ f}, where the <em>resistance</em> B is the inverse of {@code (ZᵀMZ)⁻¹
 * - (ZᵀIZ)⁻¹}. That is still nothing where the forces balance. Each axis has the same B, so it holds however the piece
 * turns. A particle that is left out adds its inertia to B, which is what keeps the rest stable against it.
 */
final class Flexure {
    /** 1, x, y, z, xx, yy, zz, yz, zx and xy. */
    static final int TERMS = 10;

    /** The most that a smooth motion's stiffness may be of its resistance. At 4 it would be unstable by itself. */
    private static final double STIFFEST = 0.7;

    /** That leaves room for tets to be stiffer than at rest by this share. */
    static final float MOST_STIFFENING = 0.25f;

    /** Once would do for a particle that is fixed, but one that slides is still moved by its tets. */
    private static final double LEFT_OUT_WEIGHT = 2;

    /** As a share of the mass. In a thin piece some terms are nearly the same at every particle. */
    private static final double SLACK = 1e-5;

    /** The share by which stiffness may raise the resistance to turning, if that is to count as true. */
    private static final double TURNING_ERROR = 0.05;

    /** In ascending order. */
    final IntList particles = new IntList();

    /** Each axis's forces times each term, summed over the particles. */
    final double[] sums = new double[3 * TERMS];

    /** For each axis and term, the metres that the substep's forces add to the motions. */
    final float[] gains = new float[3 * TERMS];

    /** The stiffness of each of the {@link Blocks}' tets, so that a cut need go over only those that it touches. */
    private final double[] blockStiffnesses;

    /** The least and greatest of the particles' places along each axis. */
    private final float[] bounds = new float[6];

    private final Symmetric blockStiffness = new Symmetric(TERMS);
    private final Symmetric stiffness = new Symmetric(TERMS);
    private final Symmetric inertia = new Symmetric(TERMS);
    private final Symmetric whole = new Symmetric(TERMS);
    private final Symmetric resistance = new Symmetric(TERMS);
    private final double[] terms = new double[TERMS];
    private final double[][] corners = new double[4][TERMS];
    private boolean turnsTruly;
    private boolean strained;
    private boolean factored;

    Flexure(int blocks) {
        blockStiffnesses = new double[blocks * TERMS * TERMS];
    }

    /**
     * Moves and scales the particles' places to lie between -1 and 1, where floats keep the terms apart. Returns whether
     * it did so otherwise than last time.
     */
    boolean centre(float[] rows) {
        boolean changed = false;
        float reach = 0;
        for (int axis = 0; axis < 3; axis++) {
            int row = axis * LANES;
            float low = Float.POSITIVE_INFINITY;
            float high = Float.NEGATIVE_INFINITY;
            for (int i = 0; i < particles.size(); i++) {
                low = Math.min(low, rows[placeOf(particles.get(i)) + row]);
                high = Math.max(high, rows[placeOf(particles.get(i)) + row]);
            }
            for (int i = 0; i < particles.size(); i++) {
                rows[placeOf(particles.get(i)) + row] -= (low + high) / 2;
            }
            reach = Math.max(reach, (high - low) / 2);
            changed |= bounds[axis] != low || bounds[3 + axis] != high;
            bounds[axis] = low;
            bounds[3 + axis] = high;
        }
        for (int i = 0; i < particles.size(); i++) {
            for (int row = 0; row < 3 * LANES; row += LANES) {
                rows[placeOf(particles.get(i)) + row] /= reach;
            }
        }
        return changed;
    }

    /** Adds a bound on a tet's stiffness: no motion meets more than 3λ + 2μ times the square of its gradient. */
    void addTet(Tets tets, int tet, RestShapes shapes, Substance substance, float[] rows) {
        int origin = tets.origin(tet);
        double mu = substance.mu(origin);
        double modulus = Math.max(3 * substance.bulk(origin) - mu, 2 * mu) * tets.firmness(tet);
        for (int corner = 0; corner < 4; corner++) {
            evaluate(rows, tets.particleAt(4 * tet + corner), corners[corner]);
        }
        for (int axis = 0; axis < 3; axis++) {
            double b = shapes.gradient(origin, 1, axis);
            double c = shapes.gradient(origin, 2, axis);
            double d = shapes.gradient(origin, 3, axis);
            for (int term = 0; term < TERMS; term++) {
                double first = corners[0][term];
                terms[term] = b * (corners[1][term] - first)
                        + c * (corners[2][term] - first)
                        + d * (corners[3][term] - first);
            }
            blockStiffness.add(modulus, terms);
        }
    }

    /** Takes the tets added since the last call for all that the piece has in a block. */
    void endBlock(int block) {
        blockStiffness.moveTo(blockStiffnesses, block);
    }

    /** Finds the resistance of the whole piece, given one over the substep's length squared. */
    void weigh(float[] rows, float perSquare) {
        stiffness.clear();
        stiffness.addAll(blockStiffnesses);
        whole.clear();
        inertia.clear();
        for (int i = 0; i < particles.size(); i++) {
            int at = Particles.at(particles.get(i));
            double own = rows[at + Particles.MASS] * perSquare;
            evaluate(rows, particles.get(i), terms);
            whole.add(own, terms);
            inertia.add(Math.max(own, rows[at + Particles.STIFFNESS]), terms);
        }
        inertia.addToDiagonal(SLACK * whole.diagonal(0));
        whole.addToDiagonal(SLACK * whole.diagonal(0));
        whole.scale(inertia, heaviness -> 1 + 1 / Math.max(1e-3, heaviness - 1));
        double wanted = turning();
        whole.scale(stiffness, ratio -> Math.max(1, ratio / STIFFEST));
        turnsTruly = turning() < (1 + TURNING_ERROR) * wanted;
    }

    private double turning() {
        return whole.diagonal(1) + whole.diagonal(2) + whole.diagonal(3);
    }

    /** Lets every particle take part again. */
    void takeAll() {
        resistance.set(whole);
        strained = false;
        factored = false;
    }

    void leaveOut(int particle, float[] rows) {
        int at = Particles.at(particle);
        float stiffening = rows[at + Particles.STIFFENING];
        evaluate(rows, particle, terms);
        resistance.add(LEFT_OUT_WEIGHT * rows[at + Particles.STIFFNESS] * (1 + stiffening), terms);
        strained |= stiffening > MOST_STIFFENING;
        factored = false;
    }

    /** Whether the piece's rigid motions have their true inertia from this alone. */
    boolean coversRigidMotion() {
        return turnsTruly && !strained;
    }

    /** Turns the sums into the gains, and empties them. */
    void solve() {
        if (!factored) {
            resistance.factor();
            factored = true;
        }
        for (int axis = 0; axis < 3; axis++) {
            resistance.solve(sums, axis * TERMS);
        }
        for (int i = 0; i < sums.length; i++) {
            gains[i] = (float) sums[i];
        }
        Arrays.fill(sums, 0);
    }

    private static int placeOf(int particle) {
        return Particles.at(particle) + Particles.PLACE;
    }

    private static void evaluate(float[] rows, int particle, double[] dest) {
        int at = placeOf(particle);
        double x = rows[at];
        double y = rows[at + Particles.Y];
        double z = rows[at + Particles.Z];
        dest[0] = 1;
        dest[1] = x;
        dest[2] = y;
        dest[3] = z;
        dest[4] = x * x;
        dest[5] = y * y;
        dest[6] = z * z;
        dest[7] = y * z;
        dest[8] = z * x;
        dest[9] = x * y;
    }
}
