package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Particles.LANES;

/**
 * The passes over the particles that a {@link Flexure} takes. They read the forces as the {@link
 * ParticleKernel} of the same kind has left them. Implementations do the same operations in the same order, and so give
 * the same bits.
 */
interface FlexureKernel {
    /** A group's places are rows of x, y and z at rest, and then this: 1 for a particle that takes part, or else 0. */
    int TAKES_PART = 3 * LANES;

    int GROUP = 4 * LANES;

    /** Where a particle's x is among the places. */
    static int at(int particle) {
        return particle / LANES * GROUP + particle % LANES;
    }

    static boolean takesPart(Share share, int entry, int lane, float[] places) {
        return share.members[entry * LANES + lane] * places[share.groups[entry] * GROUP + TAKES_PART + lane] != 0;
    }

    /** Whether a particle has to be left out: it is pinned, pushed, or stiffened by strain. */
    static boolean isUnfit(float[] rows, int at) {
        return rows[at + Particles.PUSHED] >= rows[at + Particles.MOBILE]
                || rows[at + Particles.STIFFENING] > Flexure.MOST_STIFFENING;
    }

    /** The first of a share's entries, from one on, in which an unfit particle takes part, or else the share's size. */
    int nextUnfit(float[] rows, Share share, float[] places, int from);

    /** Finds the share's {@linkplain Share#loads loads} from the forces that its piece's rigid acceleration leaves. */
    void load(float[] rows, Share share, float[] places, float[] forces, float[] gravity);

    /** Adds the forces that will move the particles by the gains. */
    void flex(float[] rows, Share share, float[] places, float[] forces, float[] gains);
}
