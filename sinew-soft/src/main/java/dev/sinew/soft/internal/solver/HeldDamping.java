package dev.sinew.soft.internal.solver;

import dev.sinew.core.support.Vec;

/**
 * The momentum that damping takes from a held particle. Unlike that of the loose ones it is not given back to the piece,
 * and it is large where the tets are much strained.
 */
final class HeldDamping {
    private HeldDamping() {}

    /** Turns a particle's motion before this substep into the newtons that it lost. In a pinned piece the pins take them. */
    static Vec force(float[] rows, int particle, PieceFrame frame, Vec motion) {
        int at = Particles.at(particle);
        if (frame.isPinned() || rows[at + Particles.LOOSE_INERTIA] > 0) {
            return motion.set(0, 0, 0);
        }
        float[] flow = frame.motion;
        double x = rows[at + Particles.ARM];
        double y = rows[at + Particles.ARM + Particles.Y];
        double z = rows[at + Particles.ARM + Particles.Z];
        motion.x -= z * flow[4] - y * flow[5] + flow[0];
        motion.y -= x * flow[5] - z * flow[3] + flow[1];
        motion.z -= y * flow[3] - x * flow[4] + flow[2];
        return motion.scale((double) rows[at + Particles.LOSS] / rows[at + Particles.MOBILITY]);
    }
}
