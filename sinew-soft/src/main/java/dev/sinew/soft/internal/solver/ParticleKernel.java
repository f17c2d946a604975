package dev.sinew.soft.internal.solver;

/**
 * The passes of a substep over the rows of {@link Particles}. Some take a range of groups; the others take the part of a
 * piece that one task moves, and leave sums in it lane by lane. Implementations do the same operations in the same
 * order, and so give the same bits.
 */
interface ParticleKernel {
    /**
     * Forces are evaluated this share of a substep ahead. That damps in proportion to stiffness: it quiets vibration
     * from one particle to the next, and leaves alone what can be seen.
     */
    float LOOK_AHEAD = 0.05f;

    /**
     * Times the square of a particle's stiffening, this is further damping in each substep. It is nothing at ordinary
     * strains, and takes out the energy that changing inertias feed in when tets are stretched many times their length.
     */
    float STRAINED_DAMPING = 0.08f / (TetKernel.MOST_STIFFENING * TetKernel.MOST_STIFFENING);

    /**
     * A particle's slip is its motion against its piece, less this share of that of the next among its four, which is near
     * it. A smooth wobble strains the tets little and so counts little, yet no motion counts for nothing.
     */
    float NEIGHBOURS_SHARE = 0.875f;

    /** Keeps the inertia of an unused particle from zero. */
    float TINY = 1e-20f;

    /** A held particle weighs in a fit by its extra inertia, but by no less than this share of its own. */
    float LEAST_WEIGHT = 0.001f;

    /** What all particles have in common during a step. */
    final class Setting {
        /** Seconds. */
        float substep;

        /** One over the substep's length squared. */
        float perSquare;

        /** The share of its own inertia that a particle has at least. */
        float lightness;

        /** Whether the stiffening has been gauged in this substep. */
        boolean gauged;

        /** Whether the motions of the substep before have yet to be added to the positions. */
        boolean uncommitted;

        /** Newtons for each kilogram; none in flight. */
        final float[] gravity = new float[3];

        /** What that would add to a motion. */
        final float[] weighedFall = new float[3];

        /** What gravity adds to every motion in flight; none otherwise. */
        final float[] fall = new float[3];
    }

    /**
     * Adds any {@linkplain Setting#uncommitted uncommitted} motions to the positions. Then finds the arms from the piece's
     * centre, and the share's {@linkplain Share#slips slips}.
     */
    void reach(float[] rows, Share share, Setting setting);

    /** Copies the arms into quads. */
    void publish(float[] rows, int from, int to, float[] arms);

    /** Adds one group of quads to another, and empties the first. */
    void merge(float[] forces, int from, int to);

    /** Copies the quads of forces and stiffening into the rows. */
    void receive(float[] forces, int from, int to, float[] rows);

    /**
     * Finds each particle's inertia and what follows from it, as if it were loose. That changes only in a gauged substep and
     * the next.
     */
    void weigh(float[] rows, int from, int to, Setting setting);

    /** Sums the weights and their moments as {@link RigidFit} orders them, then the momentum and its moment. */
    void sum(float[] rows, Share share);

    /** Adds the loose particles' momentum to the {@linkplain Share#looseMomentum share's}, or with a sign of -1 takes it off. */
    void addLooseMomentum(float[] rows, Share share, float sign);

    /** Adds gravity to the forces, and takes from them what the piece's rigid acceleration uses up. */
    void relieve(float[] rows, Share share, Setting setting);

    /** Adds to the motions what those forces and damping do, and sums its momentum. */
    void accelerate(float[] rows, Share share);

    /** Adds the piece's rigid acceleration to the motions of its loose particles, and the fall to all. */
    void carry(float[] rows, Share share, Setting setting);

    /** Leaves in some lane of {@code dest} the greatest squared distance from a motion to that of any particle with mass. */
    void spread(float[] rows, int groups, float x, float y, float z, float[] dest);
}
