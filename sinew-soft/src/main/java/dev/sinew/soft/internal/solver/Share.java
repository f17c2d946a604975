package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Particles.LANES;

import java.util.Arrays;

/** The particles of one piece that one task moves: some groups, and which lanes of each. */
final class Share {
    /** Where in {@link #sums} the moments, the net force and the momentum go. */
    static final int MOMENTS = 0;

    static final int NET_FORCE = RigidFit.MOMENTS;
    static final int MOMENTUM = NET_FORCE + 6;

    /** A tenth is enough to bring a film to rest. More makes it slide more slowly than it should. */
    private static final float FILM_HELD_SHARE = 0.25f;

    PieceFrame frame;
    int size;

    /** The numbers of the groups, in ascending order. */
    int[] groups = new int[4];

    /** For each lane of each group, 1 if its particle is in the piece, or else 0. */
    float[] members = new float[4 * LANES];

    /** One row for each sum. Lanes are summed apart, so that the width of a vector cannot change the bits. */
    final float[] sums = new float[(MOMENTUM + 6) * LANES];

    /** For each lane, the most that a particle has moved against its piece in the last substep, in lengths of an edge. */
    final float[] slips = new float[LANES];

    /** Rows like the sums, for a {@link Flexure}'s. */
    final float[] loads = new float[3 * Flexure.TERMS * LANES];

    /** The particles that have been left out of the flexure since the last gauging, and how many of them it knows of. */
    int[] leftOut = new int[members.length];

    int leftOutCount;
    int leftOutKnown;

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
                leftOut = new int[members.length];
            }
            Arrays.fill(members, size * LANES, (size + 1) * LANES, 0);
            groups[size++] = group;
        }
        members[(size - 1) * LANES + particle % LANES] = 1;
    }

    /**
     * Adds a share of each particle's own inertia to the weight, just found, that it has when held. A soft film may have no
     * extra inertia, and its light corners in the air would then set its rigid motion alone and shake without end.
     */
    void steadyFilm(float[] rows, float perSquare) {
        for (int i = 0; i < size * LANES; i++) {
            if (members[i] != 0) {
                int at = groups[i / LANES] * Particles.GROUP + i % LANES;
                rows[at + Particles.HELD_WEIGHT] += rows[at + Particles.MASS] * perSquare * FILM_HELD_SHARE;
            }
        }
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
