package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Particles.FORCE;
import static dev.sinew.soft.internal.solver.Particles.FORCE_SUM;
import static dev.sinew.soft.internal.solver.Particles.GROUP;
import static dev.sinew.soft.internal.solver.Particles.LANES;
import static dev.sinew.soft.internal.solver.Particles.MASS;
import static dev.sinew.soft.internal.solver.Particles.Y;
import static dev.sinew.soft.internal.solver.Particles.Z;

import dev.sinew.soft.internal.IntList;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * Sums the forces on pinned particles over a step.
 *
 * <p>Damping draws a pinned piece along without the tets, and extra inertia takes force from the tets without any mass
 * gaining speed. So the momentum that the loose particles really gain is measured, and the piece's pins share whatever of it
 * the forces do not account for.
 */
final class PinForces {
    private final Particles particles;
    private final Frames frames;
    private final ParticleKernel kernel;
    private final ParticleKernel.Setting setting;

    PinForces(Particles particles, Frames frames, ParticleKernel kernel, ParticleKernel.Setting setting) {
        this.particles = particles;
        this.frames = frames;
        this.kernel = kernel;
        this.setting = setting;
    }

    /** Call when a share has its forces and its {@link Holds}. */
    void beforeMoving(Share share) {
        if (!share.frame.isPinned()) {
            return;
        }
        float[] rows = particles.rows;
        float[] gravity = setting.gravity;
        kernel.addLooseMomentum(rows, share, -1);
        for (int entry = 0; entry < share.size; entry++) {
            int group = share.groups[entry];
            for (int pins = particles.fixed[group] & share.memberBits[entry]; pins != 0; pins &= pins - 1) {
                int i = group * GROUP + Integer.numberOfTrailingZeros(pins);
                float mass = rows[i + MASS];
                rows[i + FORCE_SUM] += mass * gravity[0] + rows[i + FORCE];
                rows[i + FORCE_SUM + Y] += mass * gravity[1] + rows[i + FORCE + Y];
                rows[i + FORCE_SUM + Z] += mass * gravity[2] + rows[i + FORCE + Z];
            }
        }
    }

    /** Call when it has its motions, before anything corrects them. */
    void afterMoving(Share share) {
        if (share.frame.isPinned()) {
            kernel.addLooseMomentum(particles.rows, share, 1);
        }
    }

    /** Ends a step. */
    void shareOut(IntList pinned, IntUnaryOperator pieceOf) {
        for (int i = 0; i < frames.shareCount(); i++) {
            Share share = frames.share(i);
            if (share.frame.isPinned()) {
                for (int k = 0; k < 3 * LANES; k++) {
                    share.frame.unspent[k / LANES] -= share.looseMomentum[k];
                }
                Arrays.fill(share.looseMomentum, 0);
            }
        }
        for (int i = 0; i < pinned.size(); i++) {
            int piece = pieceOf.applyAsInt(pinned.get(i));
            for (int axis = 0; axis < 3 && piece >= 0; axis++) {
                PieceFrame frame = frames.frame(piece);
                particles.rows[Particles.at(pinned.get(i)) + FORCE_SUM + axis * LANES] +=
                        (float) (frame.unspent[axis] / frame.pins);
            }
        }
    }
}
