package dev.sinew.soft.internal.solver;

import dev.sinew.core.support.Vec;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The rigid motion of one piece, which neither damping nor extra inertia may hinder.
 *
 * <p>The net force on the piece's loose particles accelerates them as a rigid body of their true mass. What is left of
 * each particle's force moves it by its own inertia, and the momentum of that is then taken out again. Particles that
 * something holds take no part, for their forces are balanced by what holds them. They add their extra inertia to the
 * rigid body's, which is what keeps it stable against their tets.
 *
 * <p>A rigid motion is six floats: metres a substep at the centre, then radians a substep.
 */
final class PieceFrame {
    /** Where the shares' {@linkplain Share#heldForce held forces} go, after their other sums. */
    static final int HELD_FORCE = Share.MOMENTUM + 6;

    /** Metres. The centre moves in steps of this size, so that a body at rest is rounded the same way each time. */
    private static final float GRID = 1f / 1024;

    /** Pins nearly in a line say nothing that can be trusted of the spin about it. */
    private static final double PIN_SLACK = 1e-3;

    /** Near the piece, so that arms from it keep their precision wherever the piece is. */
    final float[] centre = new float[3];

    /** What damping draws the particles towards: the motion of the pins, or else of the piece itself. */
    final float[] motion = new float[6];

    final float[] acceleration = new float[6];
    final double[] sums = new double[HELD_FORCE + 6];

    /** Some particle of the piece. */
    int particle;

    /** The number of its particles. */
    int size;

    int pins;

    /** Newtons on the loose particles, summed over this step's substeps, for {@link PinForces} to set against their momentum. */
    final double[] unspent = new double[3];

    /** Whether cuts have left none of its tets half full. */
    boolean film;

    /** What gives the piece's smooth motions their true inertia, if they need it. */
    @Nullable
    Flexure flexure;

    private final RigidFit fit = new RigidFit();
    private final float[] pinMotion = new float[6];
    private final float[] excess = new float[6];
    private final Vec pinOrigin = new Vec();
    private final Vec arm = new Vec();
    private final Vec vector = new Vec();

    boolean isPinned() {
        return pins > 0;
    }

    void clearPins() {
        pins = 0;
        Arrays.fill(unspent, 0);
        Arrays.fill(sums, 0);
    }

    /** Notes a pinned particle, which will move steadily for so many substeps. */
    void addPin(Particles particles, int pin, int substeps) {
        vector.set(particles.motion(pin, 0), particles.motion(pin, 1), particles.motion(pin, 2));
        arm.set(particles.position(pin, 0), particles.position(pin, 1), particles.position(pin, 2))
                .add(substeps / 2.0, vector);
        if (pins++ == 0) {
            pinOrigin.set(arm);
        }
        RigidFit.add(arm.sub(pinOrigin), vector, sums, Share.MOMENTUM);
    }

    /** Begins a step, once the pins have been added. */
    void begin() {
        if (isPinned()) {
            fit.weigh(sums, PIN_SLACK);
            fit.solve(sums, Share.MOMENTUM, pinMotion);
        }
    }

    /** Begins a substep, so many after the middle of the step. */
    void locate(Particles particles, double sinceMiddle) {
        for (int axis = 0; axis < 3; axis++) {
            centre[axis] = (float) Math.rint(particles.position(particle, axis) / GRID) * GRID;
        }
        Arrays.fill(sums, 0);
        if (isPinned()) {
            arm.set(centre, 0).sub(pinOrigin).add(-sinceMiddle, vector.set(pinMotion, 0));
            vector.set(pinMotion, 3).cross(arm).add(1, arm.set(pinMotion, 0)).store(motion, 0);
            System.arraycopy(pinMotion, 3, motion, 3, 3);
        }
    }

    /** Fits the sums of the moments, the momentum and the held force, given what gravity would add to a motion. */
    void fitMotion(float[] fall) {
        for (int axis = 0; axis < 3; axis++) {
            unspent[axis] += sums[HELD_FORCE + axis] + sums[Share.MOMENTS] * fall[axis];
        }
        fit.weigh(sums, 0);
        if (isAccelerated()) {
            fit.solve(sums, HELD_FORCE, acceleration);
            for (int axis = 0; axis < 3; axis++) {
                acceleration[axis] += fall[axis];
            }
        } else {
            Arrays.fill(acceleration, 0);
        }
        if (!isPinned()) {
            fit.solve(sums, Share.MOMENTUM, motion);
        }
        Arrays.fill(sums, 0);
    }

    /** The acceleration at a particle's arm, until the next call. */
    Vec accelerationAt(float[] rows, int at) {
        return evaluate(acceleration, rows, at);
    }

    /** The same for the {@link #motion}. */
    Vec motionAt(float[] rows, int at) {
        return evaluate(motion, rows, at);
    }

    private Vec evaluate(float[] rigid, float[] rows, int at) {
        arm.set(rows[at], rows[at + Particles.Y], rows[at + Particles.Z]);
        return vector.set(rigid, 3).cross(arm).add(1, arm.set(rigid, 0));
    }

    /** Pins take any momentum, so a flexure is then enough. With both, the pins' inertia would count twice. */
    private boolean isAccelerated() {
        return !isPinned() || flexure == null || !flexure.coversRigidMotion();
    }

    /** Takes out of the acceleration the momentum that the particles have gained one by one. */
    void balance() {
        if (isAccelerated()) {
            fit.solve(sums, Share.MOMENTUM, excess);
            for (int i = 0; i < 6; i++) {
                acceleration[i] -= excess[i];
            }
        }
    }
}
