package dev.sinew.core.sample;

import dev.sinew.core.support.Vec;

/** The loops in which the feet stay where they are. Each takes a phase from 0 to 1. */
final class Standing {
    /** How far the hips drop from rest, in metres, so that the knees are not locked. */
    static final double SINK = 0.008;

    /** Degrees. */
    static final double TOE_OUT = 9;

    private Standing() {}

    static Vec foot(Side side) {
        return side.mirror(new Vec(0.125, 0, -0.02));
    }

    /** Two breaths, while the weight moves from one leg to the other and back. */
    static Posture idle(double phase) {
        double onLeft = SmoothKeys.cycle(phase - 0.25);
        double breath = -SmoothKeys.cycle(2 * phase);
        double late = SmoothKeys.cycle(phase - 0.35);
        Posture posture = new Posture(
                new Vec(0.022 * onLeft, -SINK - 0.001 * onLeft * onLeft, 0), Turn.of(2 * onLeft, 1, 1.8 * onLeft));
        posture.trunk(Turn.of(-late, -breath, -1.2 * late), Turn.of(7 * late, 1 + 0.6 * breath, 0.5 * late));
        for (Side side : Side.values()) {
            posture.arm(side, -2 + 1.5 * side.sign * late, 8.5 + 0.8 * breath + side.sign * late, -8, 16 + breath);
            posture.hand(side, 0, 25 + 3 * breath);
            posture.leg(side, foot(side), TOE_OUT * side.sign, 0);
        }
        return posture;
    }

    /** Low and ready, the left foot ahead and the right on its toes. */
    static Posture crouch(double phase) {
        double breath = -SmoothKeys.cycle(phase);
        double late = SmoothKeys.cycle(phase - 0.2);
        Posture posture = new Posture(new Vec(0, -0.43 + 0.006 * breath, -0.1), Turn.of(-10, 22, 0));
        posture.trunk(Turn.of(-4, 34 - 1.5 * breath, 0), Turn.of(3 * late, 4, 0));
        posture.arm(Side.LEFT, 48 - late, 20, -22, 62 + 2 * breath);
        posture.arm(Side.RIGHT, 30 - late, 20, -22, 76 + 2 * breath);
        posture.hand(Side.LEFT, 0, 45);
        posture.hand(Side.RIGHT, 0, 45);
        posture.leg(Side.LEFT, new Vec(0.16, 0, 0.13), 10, 0);
        posture.leg(Side.RIGHT, new Vec(-0.14, 0, -0.24), -16, 42);
        return posture;
    }

    /** The right hand held high, sweeping from side to side twice. */
    static Posture wave(double phase) {
        double sweep = SmoothKeys.cycle(2 * phase);
        Posture posture = new Posture(new Vec(), Turn.NONE);
        posture.trunk(Turn.of(-4, -1, -4 + 0.6 * sweep), Turn.of(-3, -2, 4 + SmoothKeys.cycle(phase)));
        posture.arm(Side.LEFT, -2, 12, -8, 16);
        posture.hand(Side.LEFT, 0, 25);
        posture.arm(Side.RIGHT, 0, 100 + 4 * SmoothKeys.cycle(2 * phase + 0.08), 72, 62 + 22 * sweep);
        posture.hand(Side.RIGHT, 14 * SmoothKeys.cycle(2 * phase - 0.12), 2);
        return posture;
    }
}
