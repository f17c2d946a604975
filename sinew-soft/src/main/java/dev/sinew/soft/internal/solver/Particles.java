package dev.sinew.soft.internal.solver;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import java.util.Arrays;

/**
 * The moving state. Particles come in groups of {@link #LANES}, and a group holds one row of that many floats for each
 * quantity, so that a kernel loads a row as a vector.
 *
 * <p>During a substep a particle is at {@code position + motion}. Corrections go to the motion, which is small and so
 * keeps loads that would be rounded away in the position. Between steps it is at {@code position}, and the motion over
 * the substep's length is its velocity.
 */
public final class Particles {
    static final int LANES = 16;

    /** From the row of a vector's x to those of its y and z. */
    static final int Y = LANES;

    static final int Z = 2 * LANES;

    /** Metres. */
    static final int POSITION = 0;

    /** What rounding has kept out of the position so far. */
    static final int REMAINDER = 3 * LANES;

    /** Metres moved during the substep. */
    static final int MOTION = 6 * LANES;

    /** How many times stiffer than at rest the tets round the particle were when last gauged, less 1. */
    static final int STIFFENING = 9 * LANES;

    /** The rows before this, and which particles have been {@link #pushed}, are all that a later step depends on. */
    private static final int STATE = 10 * LANES;

    /** Where forces are evaluated, from the centre of the piece. */
    static final int ARM = STATE;

    /** Newtons: first the tets', and then all that is left to move the particle by its own inertia. */
    static final int FORCE = 13 * LANES;

    /** In a gauged substep, the sum of the tets' stiffening. It follows the forces, as it does in {@link Quads}. */
    static final int STIFFENING_SUM = 16 * LANES;

    /** Mass over the substep's length squared if the particle is {@linkplain Holds loose} in this substep, or else 0. */
    static final int LOOSE_INERTIA = 17 * LANES;

    /** The particle's weight in fitting a rigid motion to its piece: its loose inertia, or else its held weight. */
    static final int WEIGHT = 18 * LANES;

    /** Kilograms. */
    static final int MASS = 19 * LANES;

    /** Metres moved in this substep for each newton. */
    static final int MOBILITY = 20 * LANES;

    /** The share of its motion, relative to its piece, that the particle loses in this substep. */
    static final int LOSS = 21 * LANES;

    /** One over the shortest edge, at rest, of the tets round the particle. */
    static final int PER_LENGTH = 22 * LANES;

    /** Where the particle is at rest, in the coordinates of its piece's {@link Flexure}. */
    static final int PLACE = 23 * LANES;

    /** 0 for a particle that is pinned or unused, or else 1. */
    static final int MOBILE = 26 * LANES;

    /** Its weight when it is not loose. */
    static final int HELD_WEIGHT = 27 * LANES;

    /** The least inertia, as mass over the substep's length squared, that is stable at rest. N/m. */
    static final int STIFFNESS = 28 * LANES;

    /** Turns the sum of the tets' stiffening into the particle's. */
    static final int STIFFENING_SCALE = 29 * LANES;

    /** Per second. */
    static final int DAMPING = 30 * LANES;

    /** For a pinned particle, the sum of the forces since {@link #clearForceSum}. */
    static final int FORCE_SUM = 31 * LANES;

    /** An odd number of rows spreads each row over all the sets of the processor's cache. */
    static final int GROUP = 35 * LANES;

    float[] rows;

    /** For each group, a bit for each lane whose particle has been pushed since forces last acted. */
    int[] pushed;

    /** Likewise, those that something other than a collider has pushed. No later step depends on this. */
    int[] tied;

    /** Likewise, those that are not {@link #MOBILE}. */
    int[] fixed;

    private int count;

    /** Particles at the origin, at rest and immovable. */
    public Particles(int count) {
        this.count = count;
        rows = new float[GROUP * (groups(count + count / 4) + 1)];
        pushed = new int[rows.length / GROUP];
        tied = new int[pushed.length];
        fixed = new int[pushed.length];
    }

    /** Where a particle's entry in its group's first row is. */
    static int at(int particle) {
        return (particle >> 4) * GROUP + (particle & (LANES - 1));
    }

    static int groups(int particles) {
        return (particles + LANES - 1) / LANES;
    }

    /** The number of particles in use. */
    public int count() {
        return count;
    }

    /** The number of particles that there is room for. */
    public int capacity() {
        return rows.length / GROUP * LANES;
    }

    /** Appends a particle with the position and velocity of another, and returns its index. */
    public int duplicate(int particle) {
        if (count == capacity()) {
            rows = Arrays.copyOf(rows, GROUP * groups(count + count / 2));
            pushed = Arrays.copyOf(pushed, rows.length / GROUP);
            tied = Arrays.copyOf(tied, pushed.length);
            fixed = Arrays.copyOf(fixed, pushed.length);
        }
        for (int row = 0; row < STATE; row += LANES) {
            rows[at(count) + row] = rows[at(particle) + row];
        }
        mark(pushed, count, isMarked(pushed, particle));
        return count++;
    }

    private static boolean isMarked(int[] bits, int particle) {
        return (bits[particle >> 4] >> (particle & (LANES - 1)) & 1) != 0;
    }

    private static void mark(int[] bits, int particle, boolean set) {
        int bit = 1 << (particle & (LANES - 1));
        bits[particle >> 4] = set ? bits[particle >> 4] | bit : bits[particle >> 4] & ~bit;
    }

    /** Writes or reads all that a later step depends on. Reading can only add particles. */
    void transfer(Archive archive) {
        int stored = archive.count(count);
        archive.require(stored >= count, "particles are missing");
        for (int particle = 0; particle < stored; particle++) {
            if (particle == count) {
                duplicate(0);
            }
            for (int row = 0; row < STATE; row += LANES) {
                if (row == STIFFENING) {
                    mark(pushed, particle, archive.finite(isMarked(pushed, particle) ? 1 : 0) != 0);
                }
                int i = at(particle) + row;
                rows[i] = archive.number(rows[i]);
                archive.require(Float.isFinite(rows[i]), "a particle's state is not finite");
            }
        }
    }

    /** One coordinate, between steps or at the start of a substep. */
    public float position(int particle, int axis) {
        return rows[at(particle) + POSITION + axis * LANES];
    }

    /** All three coordinates, between steps or at the start of a substep. */
    public Vec position(int particle, Vec dest) {
        return dest.set(position(particle, 0), position(particle, 1), position(particle, 2));
    }

    /** Copies one coordinate of every particle into an array with room for the {@link #capacity}. */
    public void copyPositions(int axis, float[] dest) {
        for (int group = 0; group < groups(count); group++) {
            System.arraycopy(rows, group * GROUP + POSITION + axis * LANES, dest, group * LANES, LANES);
        }
    }

    /** One coordinate within a substep, free of the position's rounding. */
    public double predicted(int particle, int axis) {
        int i = at(particle) + axis * LANES;
        return (double) rows[i + POSITION] + rows[i + REMAINDER] + rows[i + MOTION];
    }

    /** One coordinate of the way from one particle to another that is near it, free of their positions' rounding. */
    public float separation(int from, int to, int axis) {
        int i = at(from) + axis * LANES;
        int j = at(to) + axis * LANES;
        return (rows[j + POSITION] - rows[i + POSITION]) + (rows[j + REMAINDER] - rows[i + REMAINDER]);
    }

    /** Puts a particle somewhere without changing its velocity. */
    public void place(int particle, int axis, double coordinate) {
        int i = at(particle) + axis * LANES;
        rows[i + POSITION] = (float) coordinate;
        rows[i + REMAINDER] = (float) (coordinate - rows[i + POSITION]);
    }

    /** Moves a particle without changing its velocity. */
    public void shift(int particle, int axis, double distance) {
        int i = at(particle) + axis * LANES;
        place(particle, axis, (double) rows[i + POSITION] + rows[i + REMAINDER] + distance);
    }

    /** The distance covered along an axis in one substep. */
    public float motion(int particle, int axis) {
        return rows[at(particle) + MOTION + axis * LANES];
    }

    /** Sets the distance covered along an axis in one substep. */
    public void setMotion(int particle, int axis, double distance) {
        rows[at(particle) + MOTION + axis * LANES] = (float) distance;
    }

    /** Adds the mass times the motion to a sum, and returns the mass. */
    public double addMomentum(int particle, Vec sum) {
        int i = at(particle);
        double mass = rows[i + MASS];
        sum.x += mass * rows[i + MOTION];
        sum.y += mass * rows[i + MOTION + Y];
        sum.z += mass * rows[i + MOTION + Z];
        return mass;
    }

    /** Adds to a motion, without the particle counting as held. */
    public void speedUp(int particle, Vec gain) {
        int i = at(particle) + MOTION;
        rows[i] += (float) gain.x;
        rows[i + Y] += (float) gain.y;
        rows[i + Z] += (float) gain.z;
    }

    /** Ends a substep for some groups. */
    void commit(int from, int to) {
        for (int group = from; group < to; group++) {
            for (int i = group * GROUP; i < group * GROUP + 3 * LANES; i++) {
                commit(rows, i);
            }
        }
    }

    /** Adds one coordinate's motion to its position. */
    static void commit(float[] rows, int i) {
        float due = rows[i + MOTION] + rows[i + REMAINDER];
        float before = rows[i + POSITION];
        float after = before + due;
        rows[i + POSITION] = after;
        rows[i + REMAINDER] = due - (after - before);
    }

    void scaleMotions(double factor) {
        for (int group = 0; group < groups(count); group++) {
            for (int i = group * GROUP + MOTION; i < group * GROUP + MOTION + 3 * LANES; i++) {
                rows[i] = (float) (rows[i] * factor);
            }
        }
    }

    /** Adds a correction to this substep's motion. The particle counts as held in the next substep. */
    public void push(int particle, double x, double y, double z) {
        pushByCollider(particle, x, y, z);
        mark(tied, particle, true);
    }

    /** The same, but the particle does not count as {@linkplain #isTied tied}. */
    public void pushByCollider(int particle, double x, double y, double z) {
        int i = at(particle);
        rows[i + MOTION] += (float) x;
        rows[i + MOTION + Y] += (float) y;
        rows[i + MOTION + Z] += (float) z;
        mark(pushed, particle, true);
    }

    /** Whether the particle is pinned, or a grab, a link or tissue has pushed it in this substep. */
    public boolean isTied(int particle) {
        return isMarked(tied, particle) || isMarked(fixed, particle);
    }

    /** Metres moved for each newton, during a substep; zero if forces do not move the particle. */
    public float mobility(int particle) {
        return rows[at(particle) + MOBILITY];
    }

    void setMobile(int particle, boolean mobile) {
        rows[at(particle) + MOBILE] = mobile ? 1 : 0;
        mark(fixed, particle, !mobile);
    }

    /** False for a particle that is pinned, or that no tet uses. */
    public boolean isMobile(int particle) {
        return rows[at(particle) + MOBILE] != 0;
    }

    /** Kilograms, as of the last {@link Solver#catchUp}. */
    public float mass(int particle) {
        return rows[at(particle) + MASS];
    }

    /** Newtons on a pinned particle from the tets and gravity, summed over the substeps since {@link #clearForceSum}. */
    public float forceSum(int particle, int axis) {
        return rows[at(particle) + FORCE_SUM + axis * LANES];
    }

    public void clearForceSum(int particle) {
        int i = at(particle) + FORCE_SUM;
        rows[i] = 0;
        rows[i + Y] = 0;
        rows[i + Z] = 0;
    }
}
