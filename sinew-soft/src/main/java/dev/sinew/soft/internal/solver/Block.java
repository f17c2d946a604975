package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Particles.LANES;

import dev.sinew.soft.internal.IntList;
import java.util.Arrays;

/**
 * A few hundred neighbouring tets, packed for the kernel: their {@link Walk}, chopped into one stretch for each lane. A
 * <em>slot</em> is one step of one lane.
 */
final class Block {
    /**
     * Rows of a step's constants. The shear energy is that of a spring of no length on each edge. These are the springs
     * from seat 3 to seats 0, 1 and 2, in N/m. Each stands for all the tets that have the edge while its ends stay seated.
     */
    static final int SPRINGS = 0;

    /** Edges run from seats 0 to 2 to seat 3. The gradients of their determinant are scaled by {@code PRESSURE + RELIEF * determinant}. */
    static final int PRESSURE = 3 * LANES;

    static final int RELIEF = 4 * LANES;

    /** The seat that is vacated after the step. */
    static final int VACATED = 5 * LANES;

    static final int STEP = 6 * LANES;

    /** Rows of a step's gauges. These turn the edges' dot products aa, bb, cc, bc, ca and ab into the squared stretches. */
    static final int METRIC = 0;

    /** Turns the edges' determinant into the volume over the volume at rest. */
    static final int PER_DETERMINANT = 6 * LANES;

    /** How much the tet counts in its particles' stiffening. */
    static final int WEIGHT = 7 * LANES;

    /** What gauging sets the constants to, unless the tet is strained past {@link TetKernel#MOST_STIFFENING}. */
    static final int FULL_PRESSURE = 8 * LANES;

    static final int FULL_RELIEF = 9 * LANES;

    static final int GAUGES = 10 * LANES;

    final int task;

    /** In ascending order of origin, then copies in the order that they were made. Some may have been removed. */
    final IntList members = new IntList();

    int steps;

    /** Offsets of the particles to fetch, by {@link #turn}: for seats 0 to 2 at the start, then for seat 3 at each step. */
    int[] fetches = new int[0];

    /** Offsets of the forces to add to, likewise: for the seat vacated at each step, then for seats 0 to 2 at the end. */
    int[] stores = new int[0];

    /** For the forces, which each substep finds. */
    float[] constants = new float[0];

    /** For the stiffening, which only some substeps find. */
    float[] gauges = new float[0];

    /** For each of seats 0 to 2, the spring between the other two. */
    private final int[] springOpposite = new int[3];

    private final int[] seated = new int[4];

    private int[] tetInSlot = new int[0];

    /** The corners of the slot's tet that are in seats 0 to 3, two bits each. */
    private byte[] seating = new byte[0];

    Block(int task) {
        this.task = task;
    }

    /** Where one of a lane's fetches or stores is. Four lanes take turns to the end of the walk, and then the next four. */
    int turn(int lane, int index) {
        return (lane & ~3) * (steps + 3) + 4 * index + (lane & 3);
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
            gauges = new float[room * GAUGES];
        }
        for (int lane = 0; lane < LANES && steps > 0; lane++) {
            int first = lane * steps;
            int last = first + steps - 1;
            for (int seat = 0; seat < 3; seat++) {
                fetches[turn(lane, seat)] = Quads.armAt(walk.particle(first, seat));
                int left = walk.particle(last, seat < walk.vacated(last) ? seat : seat + 1);
                stores[turn(lane, steps + seat)] = quads.forceAt(left, task);
            }
            for (int step = 0; step < steps; step++) {
                int at = first + step;
                fetches[turn(lane, step + 3)] = Quads.armAt(walk.particle(at, 3));
                stores[turn(lane, step)] = quads.forceAt(walk.particle(at, walk.vacated(at)), task);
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

    /** Works out every slot's constants and gauges, in the order of the walk. */
    void fill(Tets tets, RestShapes shapes, Substance substance) {
        Arrays.fill(gauges, 0, steps * GAUGES, 0);
        for (int step = 0; step < steps; step++) {
            Arrays.fill(constants, step * STEP, step * STEP + VACATED, 0);
        }
        for (int lane = 0; lane < LANES; lane++) {
            for (int step = 0; step < steps; step++) {
                int slot = step * LANES + lane;
                int at = step * STEP + lane;
                if (tetInSlot[slot] != Walk.IDLE) {
                    for (int seat = 0; seat < 4; seat++) {
                        seated[seat] = seating[slot] >> (2 * seat) & 3;
                    }
                    int tet = tets.origin(tetInSlot[slot]);
                    double mu = substance.presentMu(tet) * tets.firmness(tetInSlot[slot]);
                    double bulk = substance.presentBulk(tet) * tets.firmness(tetInSlot[slot]);
                    fill(shapes, tet, mu, bulk, at, step * GAUGES + lane);
                }
                int vacated = (int) constants[at + VACATED];
                springOpposite[2] = springOpposite[vacated];
                springOpposite[1] = at + SPRINGS + (vacated == 0 ? LANES : 0);
                springOpposite[0] = at + SPRINGS + (vacated == 2 ? LANES : 2 * LANES);
            }
        }
    }

    private void fill(RestShapes shapes, int tet, double mu, double bulk, int at, int gaugesAt) {
        double perVolume = 1 / shapes.volume(tet);
        double ax = shapes.gradient(tet, seated[0], 0);
        double ay = shapes.gradient(tet, seated[0], 1);
        double az = shapes.gradient(tet, seated[0], 2);
        double bx = shapes.gradient(tet, seated[1], 0);
        double by = shapes.gradient(tet, seated[1], 1);
        double bz = shapes.gradient(tet, seated[1], 2);
        double cx = shapes.gradient(tet, seated[2], 0);
        double cy = shapes.gradient(tet, seated[2], 1);
        double cz = shapes.gradient(tet, seated[2], 2);
        double dx = shapes.gradient(tet, seated[3], 0);
        double dy = shapes.gradient(tet, seated[3], 1);
        double dz = shapes.gradient(tet, seated[3], 2);
        double bc = bx * cx + by * cy + bz * cz;
        double ca = cx * ax + cy * ay + cz * az;
        double ab = ax * bx + ay * by + az * bz;
        constants[springOpposite[0]] -= (float) (mu * bc);
        constants[springOpposite[1]] -= (float) (mu * ca);
        constants[springOpposite[2]] -= (float) (mu * ab);
        constants[at + SPRINGS] -= (float) (mu * (ax * dx + ay * dy + az * dz));
        constants[at + SPRINGS + LANES] -= (float) (mu * (bx * dx + by * dy + bz * dz));
        constants[at + SPRINGS + 2 * LANES] -= (float) (mu * (cx * dx + cy * dy + cz * dz));
        gauges[gaugesAt + METRIC] = (float) ((ax * ax + ay * ay + az * az) * perVolume);
        gauges[gaugesAt + METRIC + LANES] = (float) ((bx * bx + by * by + bz * bz) * perVolume);
        gauges[gaugesAt + METRIC + 2 * LANES] = (float) ((cx * cx + cy * cy + cz * cz) * perVolume);
        gauges[gaugesAt + METRIC + 3 * LANES] = (float) (2 * bc * perVolume);
        gauges[gaugesAt + METRIC + 4 * LANES] = (float) (2 * ca * perVolume);
        gauges[gaugesAt + METRIC + 5 * LANES] = (float) (2 * ab * perVolume);
        double sixth =
                Math.copySign(1.0 / 6, shapes.determinant(tet) * parity(seated[3], seated[0], seated[1], seated[2]));
        gauges[gaugesAt + FULL_PRESSURE] = (float) ((mu + bulk) * sixth);
        gauges[gaugesAt + FULL_RELIEF] = (float) (bulk * perVolume / 36);
        gauges[gaugesAt + PER_DETERMINANT] = (float) (-sixth * perVolume);
        gauges[gaugesAt + WEIGHT] = (float) (bulk * shapes.trace(tet));
    }

    /** 1 for an even ordering of 0 to 3, and -1 for an odd one. */
    private static int parity(int a, int b, int c, int d) {
        return Integer.signum((b - a) * (c - a) * (d - a) * (c - b) * (d - b) * (d - c));
    }
}
