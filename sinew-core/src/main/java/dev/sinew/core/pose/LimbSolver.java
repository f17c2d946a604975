package dev.sinew.core.pose;

import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;

/** Two-bone IK: bends the middle joint to the target's distance, swings the limb to it, then rolls it toward the pole. */
final class LimbSolver {
    /** The sine of an angle too small to give a direction. */
    private static final double STRAIGHT = 1e-4;

    private final Turning turning;
    private final Vec root = new Vec();
    private final Vec upper = new Vec();
    private final Vec lower = new Vec();
    private final Vec whole = new Vec();
    private final Vec goal = new Vec();
    private final Vec side = new Vec();
    private final Vec bent = new Vec();
    private final Quat turn = new Quat();

    LimbSolver(Turning turning) {
        this.turning = turning;
    }

    void reach(Limb limb, Vec target, Vec pole, double weight) {
        measure(limb);
        if (upper.length() == 0 || lower.length() == 0) {
            return;
        }
        goal.set(target).sub(root).scale(weight).add(1 - weight, whole);
        bend(limb, pole);
        measure(limb);
        turning.turn(limb.upper, turn.arc(whole.normalise(), goal.normalise()));
        measure(limb);
        roll(limb, pole, weight);
    }

    private void measure(Limb limb) {
        turning.update(limb.path);
        turning.origin(limb.upper, root);
        turning.origin(limb.middle, upper).sub(root);
        turning.origin(limb.end, whole).sub(root);
        lower.set(whole).sub(upper);
    }

    /** Bends within the plane that the limb already lies in, so that a knee stays on its hinge. */
    private void bend(Limb limb, Vec pole) {
        double cosine = (goal.dot(goal) - upper.dot(upper) - lower.dot(lower)) / (2 * upper.length() * lower.length());
        cosine = Math.max(-1, Math.min(cosine, 1));
        upper.normalise();
        lower.normalise();
        if (!across(side.set(lower), upper)
                && !across(side.set(root).sub(pole), upper)
                && !across(side.set(0, 0, -1), upper)) {
            side.set(0, -1, 0);
        }
        bent.set(upper).scale(cosine).add(Math.sqrt(1 - cosine * cosine), side);
        turning.turn(limb.middle, turn.arc(lower, bent));
    }

    private void roll(Limb limb, Vec pole, double weight) {
        whole.normalise();
        if (across(upper, whole) && across(side.set(pole).sub(root), whole)) {
            double scalar = 1 + upper.dot(side);
            double sine = scalar < 1e-12 ? 1 : upper.cross(side).dot(whole);
            turning.turn(
                    limb.upper,
                    turn.set(whole.x * sine, whole.y * sine, whole.z * sine, scalar)
                            .normalise()
                            .fade(weight));
        }
    }

    /** Reduces {@code v} to its direction across a unit axis, and says whether it has one. */
    private static boolean across(Vec v, Vec axis) {
        v.normalise();
        boolean found = v.add(-v.dot(axis), axis).length() > STRAIGHT;
        v.normalise();
        return found;
    }
}
