package dev.sinew.character;

import dev.sinew.core.support.Vec;

/**
 * What a clip does, whatever it is called. Lengths without a unit are shares of the body's size.
 *
 * @param duration seconds
 * @param velocity over the ground, in model space and the model's units a second; zero if it stays on the spot
 * @param travels whether the clip carries the body along itself
 * @param turn the degrees by which the body ends up turned
 * @param standing whether the body stays up throughout, and does not sit, lie or fall
 * @param gap how far the last pose is from the first
 * @param unrest how far the body strays from its first pose
 * @param cycles how many times a humanoid's left foot comes forward; 0 for any other body
 * @param lead when it first does so, as a share of one such cycle
 */
record ClipMotion(
        float duration,
        Vec velocity,
        boolean travels,
        double turn,
        boolean standing,
        double gap,
        double unrest,
        int cycles,
        double lead) {
    boolean moves() {
        return velocity.length() > 0;
    }

    /** Whether it could pass for standing about. Its feet may dance. */
    boolean idles() {
        return standing && !travels && gap < 0.05 && turn < 30;
    }
}
