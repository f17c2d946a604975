package dev.sinew.core.sample;

import dev.sinew.core.clip.ClipEvent;
import dev.sinew.core.support.Vec;
import java.util.List;

/**
 * A cycle of two steps, in place. The left foot lands at phase 0 and the right at 0.5, and a foot on the ground moves
 * back at exactly the gait's speed. Lengths are metres and angles degrees.
 *
 * @param seconds the length of the cycle
 * @param speed metres per second
 * @param course the direction of travel, as a yaw from straight ahead
 */
record Gait(float seconds, double speed, double course, Steps steps, Carriage carriage) {
    /**
     * How a foot moves.
     *
     * @param contact the share of the cycle that it spends on the ground
     * @param ahead how far before the hips it lands
     * @param lane how far it keeps from the line of travel
     * @param lift its height over the swing, which runs from 0 to 1
     * @param pitch its roll from heel to toes over the cycle
     */
    record Steps(double contact, double ahead, double lane, SmoothKeys lift, SmoothKeys pitch) {}

    /**
     * How the body rides on the legs.
     *
     * @param sink the mean drop of the hips
     * @param bob how far they rise and fall about that
     * @param lowest the phase at which they are lowest
     * @param lean of the chest, forward
     * @param swing of the arms, each way
     * @param elbow the arms' mean bend
     */
    record Carriage(double sink, double bob, double lowest, double lean, double swing, double elbow) {}

    static Gait walk() {
        SmoothKeys lift = new SmoothKeys(0, 0, 0.3, 0.05, 0.82, 0.035, 1, 0);
        SmoothKeys pitch = new SmoothKeys(0, -18, 0.11, 0, 0.3, 0, 0.5, 24, 0.65, 58, 0.85, 6, 1, -18);
        return new Gait(
                1.05f,
                Mannequin.WALK_SPEED,
                0,
                new Steps(0.6, 0.305, 0.075, lift, pitch),
                new Carriage(0.029, 0.018, 0.02, 3, 19, 20));
    }

    static Gait run() {
        SmoothKeys lift = new SmoothKeys(0, 0, 0.13, 0.125, 0.4, 0.31, 0.72, 0.2, 0.88, 0.095, 1, 0);
        SmoothKeys pitch = new SmoothKeys(0, -8, 0.05, 0, 0.11, 0, 0.28, 54, 0.5, 92, 0.75, 30, 0.93, -10, 1, -8);
        return new Gait(
                0.7f,
                Mannequin.RUN_SPEED,
                0,
                new Steps(0.27, 0.26, 0.06, lift, pitch),
                new Carriage(0.065, 0.03, 0.12, 12, 38, 94));
    }

    static Gait strafe(Side toward) {
        SmoothKeys lift = new SmoothKeys(0, 0, 0.4, 0.13, 0.8, 0.06, 1, 0);
        SmoothKeys pitch = new SmoothKeys(0, -5, 0.06, 0, 0.2, 0, 0.42, 34, 0.56, 50, 0.82, 10, 1, -5);
        return new Gait(
                0.75f,
                Mannequin.STRAFE_SPEED,
                90 * toward.sign,
                new Steps(0.42, 0.22, 0.11, lift, pitch),
                new Carriage(0.062, 0.02, 0.19, 7, 14, 78));
    }

    List<ClipEvent> footfalls() {
        return List.of(new ClipEvent(Mannequin.LEFT_FOOTFALL, 0), new ClipEvent(Mannequin.RIGHT_FOOTFALL, seconds / 2));
    }

    Posture at(double phase) {
        // Going sideways, the hips open toward the way of travel so that the legs can pass, and the chest stays ahead.
        double opening = 0.55 * course;
        double stride = SmoothKeys.cycle(phase + 0.04);
        double onLeft = SmoothKeys.cycle(phase - steps.contact / 2);
        double bounce = SmoothKeys.cycle(2 * (phase - carriage.lowest));
        double twist = 0.22 * carriage.swing * stride;

        Vec shift = new Vec(0.03 * steps.contact * onLeft, -carriage.sink - carriage.bob * bounce, 0);
        Posture posture = new Posture(
                Turn.yaw(course).apply(shift),
                Turn.of(opening - twist, 0.7 * carriage.lean, 3 * SmoothKeys.cycle(phase - 0.15)));
        posture.trunk(
                Turn.of(0.25 * opening + 1.2 * twist, carriage.lean * (1 + 0.12 * bounce), -onLeft - 0.05 * course),
                Turn.of(0.15 * twist, 0.3 * carriage.lean + bounce, 0));
        for (Side side : Side.values()) {
            double forward = -side.sign * stride;
            double trailing = -side.sign * SmoothKeys.cycle(phase - 0.04);
            posture.arm(
                    side,
                    carriage.swing * (forward - 0.2),
                    7 + 0.06 * carriage.elbow,
                    -0.14 * carriage.elbow,
                    carriage.elbow + 11 * trailing);
            posture.hand(side, 4 * trailing, 12 + 0.8 * carriage.elbow);
            step(posture, side, side == Side.LEFT ? phase : (phase + 0.5) % 1, opening);
        }
        return posture;
    }

    private void step(Posture posture, Side side, double phase, double opening) {
        double stride = speed * seconds;
        double along = steps.ahead - stride * Math.min(phase, steps.contact);
        double height = 0;
        if (phase > steps.contact) {
            // The foot leaves and meets the ground at the ground's speed, so it does not skid.
            double swing = (phase - steps.contact) / (1 - steps.contact);
            double slope = -stride * (1 - steps.contact);
            along = SmoothKeys.hermite(along, slope, steps.ahead, slope, swing);
            height = steps.lift.at(swing);
        }
        Vec place = Turn.yaw(course).apply(new Vec(side.sign * steps.lane, height, along));
        // Each foot steps about its own hip, which the opening moves to one side.
        Vec hip = Turn.yaw(opening).apply(Rig.offset(side.joint(Rig.UPPER_LEG)));
        posture.leg(
                side,
                place.plus(new Vec(Math.abs(course) / 90 * hip.x, 0, 0)),
                1.15 * opening + 4 * side.sign,
                steps.pitch.at(phase));
    }
}
