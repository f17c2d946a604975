package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Particles.ARM;
import static dev.sinew.soft.internal.solver.Particles.FORCE;
import static dev.sinew.soft.internal.solver.Particles.GROUP;
import static dev.sinew.soft.internal.solver.Particles.HELD_WEIGHT;
import static dev.sinew.soft.internal.solver.Particles.LOOSE_INERTIA;
import static dev.sinew.soft.internal.solver.Particles.MASS;
import static dev.sinew.soft.internal.solver.Particles.WEIGHT;
import static dev.sinew.soft.internal.solver.Particles.Y;
import static dev.sinew.soft.internal.solver.Particles.Z;

/**
 * Tells the <em>held</em> particles, which are pinned or were pushed in the substep before, from the <em>loose</em> ones.
 * Few are held, so they are taken one at a time, and the kernels need not tell them apart.
 */
final class Holds {
    /**
     * The share of its own inertia that a film's held particle weighs besides. A soft film may have no extra inertia, and its
     * light corners in the air would then set its rigid motion alone and shake without end. A tenth is just enough.
     */
    private static final float FILM_HELD_SHARE = 0.25f;

    private final Particles particles;
    private final ParticleKernel.Setting setting;

    Holds(Particles particles, ParticleKernel.Setting setting) {
        this.particles = particles;
        this.setting = setting;
    }

    /**
     * Finds which of a share's particles are held and gives them their weights, and forgets which were pushed.
     *
     * @param weighed whether all have just been {@linkplain ParticleKernel#weigh weighed}, as if loose
     */
    void find(Share share, boolean weighed) {
        float[] rows = particles.rows;
        float own = share.frame.film && !share.frame.isPinned() ? FILM_HELD_SHARE * setting.perSquare : 0;
        for (int entry = 0; entry < share.size; entry++) {
            int group = share.groups[entry];
            int held = (particles.pushed[group] | particles.fixed[group]) & share.memberBits[entry];
            for (int changed = weighed ? held : held ^ share.heldBits[entry]; changed != 0; changed &= changed - 1) {
                int lane = Integer.numberOfTrailingZeros(changed);
                int i = group * GROUP + lane;
                boolean loose = (held >> lane & 1) == 0;
                rows[i + LOOSE_INERTIA] = loose ? rows[i + MASS] * setting.perSquare : 0;
                rows[i + WEIGHT] = loose ? rows[i + LOOSE_INERTIA] : rows[i + HELD_WEIGHT] + rows[i + MASS] * own;
            }
            share.heldBits[entry] = held;
            particles.pushed[group] &= ~held;
            particles.tied[group] = 0;
        }
    }

    /**
     * Finds the share's {@linkplain Share#heldForce held force}. The tets' forces on the loose particles sum to minus those on
     * the held ones, and summing so leaves no rounding. The {@link PieceFrame} counts gravity on every weight, so that on the
     * held particles' is taken off here.
     */
    void sumForces(Share share) {
        float[] rows = particles.rows;
        float[] fall = setting.weighedFall;
        double netX = 0;
        double netY = 0;
        double netZ = 0;
        double turnX = 0;
        double turnY = 0;
        double turnZ = 0;
        for (int entry = 0; entry < share.size; entry++) {
            int group = share.groups[entry];
            for (int held = share.heldBits[entry]; held != 0; held &= held - 1) {
                int i = group * GROUP + Integer.numberOfTrailingZeros(held);
                float u = rows[i + FORCE] + rows[i + WEIGHT] * fall[0];
                float v = rows[i + FORCE + Y] + rows[i + WEIGHT] * fall[1];
                float w = rows[i + FORCE + Z] + rows[i + WEIGHT] * fall[2];
                netX -= u;
                netY -= v;
                netZ -= w;
                turnX -= rows[i + ARM + Y] * w - rows[i + ARM + Z] * v;
                turnY -= rows[i + ARM + Z] * u - rows[i + ARM] * w;
                turnZ -= rows[i + ARM] * v - rows[i + ARM + Y] * u;
            }
        }
        share.heldForce[0] = netX;
        share.heldForce[1] = netY;
        share.heldForce[2] = netZ;
        share.heldForce[3] = turnX;
        share.heldForce[4] = turnY;
        share.heldForce[5] = turnZ;
    }
}
