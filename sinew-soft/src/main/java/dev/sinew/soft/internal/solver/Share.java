package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Particles.LANES;

import java.util.Arrays;

/** The particles of one piece that one task moves: some groups, and which lanes of each. */
final class Share {
    /** Where in {@link #sums} the moments and the momentum go. */
    static final int MOMENTS = 0;

    static final int MOMENTUM = RigidFit.MOMENTS;

    PieceFrame frame;
    int size;

    /** The numbers of the groups, in ascending order. */
    int[] groups = new int[4];

    /** For each lane of each group, 1 if its particle is in the piece, or else 0. */
    float[] members = new float[4 * LANES];

    /** The same as a bit for each lane. */
    int[] memberBits = new int[groups.length];

    /** Those of them that are {@linkplain Holds held} in this substep. */
    int[] heldBits = new int[groups.length];

    /** What the held particles add to the net force on the piece, and to its moment. */
    final double[] heldForce = new double[6];

    /** One row for each sum. Lanes are summed apart, so that the width of a vector cannot change the bits. */
    final float[] sums = new float[(MOMENTUM + 6) * LANES];

    /** The greatest of these is the most that a particle has slipped in the last substep, in lengths of an edge. */
    final float[] slips = new float[LANES];

    /** Rows of x, y and z for the momentum that loose particles have gained in this step, over the substep's length. */
    final float[] looseMomentum = new float[3 * LANES];

    /** The plain kernel's scratch: rows of x, y and z for one group's motions against the piece. */
    final float[] drifts = new float[3 * LANES];

    /** Rows like the sums, for a {@link Flexure}'s. */
    final float[] loads = new float[3 * Flexure.TERMS * LANES];

    /** Like the members, those that take part in the flexure. */
    float[] takesPart = new float[members.length];

    /** The particles that have been left out of it in this substep. */
    int[] leftOut = new int[members.length];

    int leftOutCount;

    Share(PieceFrame frame) {
        this.frame = frame;
    }

    /** Particles must come in ascending order. */
    void add(int particle) {
        int group = particle / LANES;
        if (size == 0 || groups[size - 1] != group) {
            if (size == groups.length) {
                groups = Arrays.copyOf(groups, 2 * size);
                members = Arrays.copyOf(members, 2 * size * LANES);
                memberBits = Arrays.copyOf(memberBits, groups.length);
                heldBits = new int[groups.length];
                takesPart = new float[members.length];
                leftOut = new int[members.length];
            }
            Arrays.fill(members, size * LANES, (size + 1) * LANES, 0);
            memberBits[size] = 0;
            groups[size++] = group;
        }
        members[(size - 1) * LANES + particle % LANES] = 1;
        memberBits[size - 1] |= 1 << particle % LANES;
    }

    /** Adds some of the sums, over all their lanes, to the same entries of {@code totals}. */
    void addSums(int from, int to, double[] totals) {
        addRows(sums, from, to, totals);
    }

    /** The same for all the loads. */
    void addLoads(double[] totals) {
        addRows(loads, 0, totals.length, totals);
    }

    private static void addRows(float[] sums, int from, int to, double[] totals) {
        for (int sum = from; sum < to; sum++) {
            float total = 0;
            for (int i = sum * LANES; i < (sum + 1) * LANES; i += 4) {
                total += (sums[i] + sums[i + 1]) + (sums[i + 2] + sums[i + 3]);
            }
            totals[sum] += total;
        }
    }
}
