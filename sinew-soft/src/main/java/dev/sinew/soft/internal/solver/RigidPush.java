package dev.sinew.soft.internal.solver;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.IntList;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * Gives a piece the momentum of some forces as if it were rigid and had its true mass. That strains no tet, and so is
 * stable however stiff they are, so long as nothing holds the piece. The piece's shape is taken once a step, when it is first needed.
 */
public final class RigidPush {
    private final Particles particles;
    private final RigidFit fit = new RigidFit();
    private final IntList members;
    private final double[] moments = new double[RigidFit.MOMENTS];

    /** The sum of the forces, then of their moments. */
    private final double[] load = new double[6];

    private final float[] gain = new float[6];
    private final Vec arm = new Vec();

    /** For each particle of the piece: x, y and z from the first. */
    private float[] arms;

    public RigidPush(Particles particles) {
        this.particles = particles;
        members = new IntList(particles.capacity());
        arms = new float[3 * particles.capacity()];
    }

    /** Forgets the piece. */
    public void clear() {
        members.clear();
    }

    /** Takes the particles of a piece, unless they are known. */
    public void choose(int piece, IntUnaryOperator pieceOf) {
        if (members.size() > 0) {
            return;
        }
        if (arms.length < 3 * particles.count()) {
            arms = new float[3 * particles.capacity()];
        }
        Arrays.fill(moments, 0);
        for (int particle = 0; particle < particles.count(); particle++) {
            if (pieceOf.applyAsInt(particle) == piece) {
                members.add(particle);
                for (int axis = 0; axis < 3; axis++) {
                    arms[3 * particle + axis] = particles.separation(members.get(0), particle, axis);
                }
                RigidFit.addMoments(particles.mass(particle), arm.set(arms, 3 * particle), moments);
            }
        }
        fit.weigh(moments, 0);
    }

    /** Whether a particle of the piece is pinned, or else, if pushes count, has been pushed in this substep. */
    public boolean isHeld(boolean byPushes) {
        for (int i = 0; i < members.size(); i++) {
            int group = members.get(i) / Particles.LANES;
            int held = particles.fixed[group] | (byPushes ? particles.pushed[group] : 0);
            if ((held >> members.get(i) % Particles.LANES & 1) != 0) {
                return true;
            }
        }
        return false;
    }

    /** The piece's kilograms. */
    public double mass() {
        return moments[0];
    }

    /** Notes a force in newtons at one of the piece's particles. */
    public void add(int particle, Vec force) {
        RigidFit.addWithMoment(arm.set(arms, 3 * particle), force, load, 0);
    }

    /** Lets the forces noted act for a substep of so many seconds, and forgets them. */
    public void apply(double seconds) {
        for (int i = 0; i < load.length; i++) {
            load[i] *= seconds * seconds;
        }
        fit.solve(load, 0, gain);
        Arrays.fill(load, 0);
        float[] rows = particles.rows;
        for (int i = 0; i < members.size(); i++) {
            int particle = members.get(i);
            int at = Particles.at(particle);
            float x = arms[3 * particle];
            float y = arms[3 * particle + 1];
            float z = arms[3 * particle + 2];
            rows[at + Particles.MOTION] += z * gain[4] - y * gain[5] + gain[0];
            rows[at + Particles.MOTION + Particles.Y] += x * gain[5] - z * gain[3] + gain[1];
            rows[at + Particles.MOTION + Particles.Z] += y * gain[3] - x * gain[4] + gain[2];
        }
    }
}
