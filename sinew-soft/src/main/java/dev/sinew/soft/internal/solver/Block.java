package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Particles.LANES;

import dev.sinew.soft.internal.IntList;

/**
 * A few hundred neighbouring tets, packed for the kernel: their {@link Walk}, chopped into one stretch for each lane. A
 * <em>slot</em> is one step of one lane.
 */
final class Block {
    /** Rows of a step's constants. The symmetric matrix that turns the edges from seat 3 into the shear's gradients. */
    static final int K00 = 0;

    static final int K01 = LANES;
    static final int K02 = 2 * LANES;
    static final int K11 = 3 * LANES;
    static final int K12 = 4 * LANES;
    static final int K22 = 5 * LANES;

    /** Turns the edges' determinant into the volume over the volume at rest. */
    static final int PER_DETERMINANT = 6 * LANES;

    /** The volume's gradients are scaled by {@code BULK * (J - 1) - SHEAR}. */
    static final int BULK = 7 * LANES;

    static final int SHEAR = 8 * LANES;

    /** Turns the edges dotted with the shear's gradients into the sum of the squared stretches. */
    static final int PER_ENERGY = 9 * LANES;

    /** How much the tet counts in its particles' stiffening. */
    static final int WEIGHT = 10 * LANES;

    /** The seat that is vacated after the step. */
    static final int VACATED = 11 * LANES;

    static final int STEP = 12 * LANES;

    final int task;

    /** In ascending order of origin, then copies in the order that they were made. Some may have been removed. */
    final IntList members = new IntList();

    int steps;

    /** Offsets of the particles to fetch: for seats 0 to 2 at the start, then for seat 3 at each step. */
    int[] fetches = new int[0];

    /** Offsets of the forces to add to: for the seat vacated at each step, then for seats 0 to 2 at the end. */
    int[] stores = new int[0];

    float[] constants = new float[0];

    private int[] tetInSlot = new int[0];

    /** The corners of the slot's tet that are in seats 0 to 3, two bits each. */
    private byte[] seating = new byte[0];

    Block(int task) {
        this.task = task;
    }

    /** Lays out a walk. The constants are left to {@link #fill}. */
    void pack(Walk walk, Tets tets, Quads quads) {
        steps = walk.length() / LANES;
        if (tetInSlot.length < walk.length()) {
            int room = tetInSlot.length == 0 ? steps : steps + steps / 4;
            tetInSlot = new int[room * LANES];
            seating = new byte[room * LANES];
            fetches = new int[(room + 3) * LANES];
            stores = new int[fetches.length];
            constants = new float[room * STEP];
        }
        for (int lane = 0; lane < LANES && steps > 0; lane++) {
            int first = lane * steps;
            int last = first + steps - 1;
            int quad = Quads.place(lane);
            for (int seat = 0; seat < 3; seat++) {
                fetches[seat * LANES + quad] = Quads.armAt(walk.particle(first, seat));
                int left = walk.particle(last, seat == walk.vacated(last) ? 3 : seat);
                stores[(steps + seat) * LANES + quad] = quads.forceAt(left, task);
            }
            for (int step = 0; step < steps; step++) {
                int at = first + step;
                fetches[(step + 3) * LANES + quad] = Quads.armAt(walk.particle(at, 3));
                stores[step * LANES + quad] = quads.forceAt(walk.particle(at, walk.vacated(at)), task);
                constants[step * STEP + VACATED + lane] = walk.vacated(at);
                tetInSlot[step * LANES + lane] = walk.tet(at);
                seating[step * LANES + lane] = walk.tet(at) == Walk.IDLE ? 0 : seating(walk, at, tets);
            }
        }
    }

    private static byte seating(Walk walk, int step, Tets tets) {
        int bits = 0;
        for (int corner = 1; corner < 4; corner++) {
            int particle = tets.particleAt(4 * walk.tet(step) + corner);
            for (int seat = 0; seat < 4; seat++) {
                bits |= walk.particle(step, seat) == particle ? corner << (2 * seat) : 0;
            }
        }
        return (byte) bits;
    }

    /** Works out every slot's constants. Those of an idle slot are zero, and give no force. */
    void fill(Tets tets, RestShapes shapes, Substance substance) {
        for (int slot = 0; slot < steps * LANES; slot++) {
            int at = slot / LANES * STEP + slot % LANES;
            if (tetInSlot[slot] == Walk.IDLE) {
                for (int row = 0; row < VACATED; row += LANES) {
                    constants[at + row] = 0;
                }
                continue;
            }
            int tet = tets.origin(tetInSlot[slot]);
            double mu = substance.presentMu(tet) * tets.fraction(tetInSlot[slot]);
            double bulk = substance.presentBulk(tet) * tets.fraction(tetInSlot[slot]);
            int a = seating[slot] & 3;
            int b = seating[slot] >> 2 & 3;
            int c = seating[slot] >> 4 & 3;
            int d = seating[slot] >> 6 & 3;
            double determinant = shapes.determinant(tet) * parity(d, a, b, c);
            double sixth = Math.copySign(1.0 / 6, determinant);
            constants[at + K00] = (float) (mu * shapes.coupling(tet, a, a));
            constants[at + K01] = (float) (mu * shapes.coupling(tet, a, b));
            constants[at + K02] = (float) (mu * shapes.coupling(tet, a, c));
            constants[at + K11] = (float) (mu * shapes.coupling(tet, b, b));
            constants[at + K12] = (float) (mu * shapes.coupling(tet, b, c));
            constants[at + K22] = (float) (mu * shapes.coupling(tet, c, c));
            constants[at + PER_DETERMINANT] = (float) (1 / determinant);
            constants[at + BULK] = (float) (bulk * sixth);
            constants[at + SHEAR] = (float) (mu * sixth);
            constants[at + PER_ENERGY] = (float) Math.min(1e30, 1 / (mu * shapes.volume(tet)));
            constants[at + WEIGHT] = (float) (bulk * shapes.trace(tet));
        }
    }

    /** 1 for an even ordering of 0 to 3, and -1 for an odd one. */
    private static int parity(int a, int b, int c, int d) {
        return Integer.signum((b - a) * (c - a) * (d - a) * (c - b) * (d - b) * (d - c));
    }
}
