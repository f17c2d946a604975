package dev.sinew.core.sample;

import dev.sinew.core.clip.ClipEvent;
import dev.sinew.core.support.Vec;
import java.util.List;

/** A standing jump: a dip, a push, a flight under gravity and a landing. It starts and ends standing. */
final class Jump {
    static final float SECONDS = 1.4f;

    private static final double GRAVITY = 9.81;
    private static final double DIP = 0.25;
    private static final double TAKEOFF = 0.4;
    private static final double LANDING = 0.9;
    private static final double SQUAT = 1.05;
    private static final double LAUNCH_SPEED = GRAVITY * (LANDING - TAKEOFF) / 2;

    /** The heights of the hips, from rest. */
    private static final double ON_TOES = 0.05;

    private static final double LOWEST = -0.22;

    private final SmoothKeys lean = new SmoothKeys(0, 1, DIP, 34, 0.43, 4, 0.7, 10, LANDING, 9, 1.08, 30, SECONDS, 1);
    private final SmoothKeys swing =
            new SmoothKeys(0, 0, 0.2, -48, 0.47, 115, 0.7, 85, LANDING, 35, SQUAT, 42, SECONDS, 0);
    private final SmoothKeys raise = new SmoothKeys(0, 8, DIP, 12, 0.5, 16, 0.8, 30, SQUAT, 18, SECONDS, 8);
    private final SmoothKeys elbow = new SmoothKeys(0, 14, DIP, 20, 0.45, 50, 0.8, 35, SQUAT, 50, SECONDS, 14);
    private final SmoothKeys pitch = new SmoothKeys(0, 0, 0.3, 0, 0.43, 48, 0.65, 28, 0.88, 38, 0.98, 0, SECONDS, 0);
    private final SmoothKeys tuck = new SmoothKeys(TAKEOFF, 0, 0.66, 0.2, LANDING, 0);

    static List<ClipEvent> events() {
        return List.of(
                new ClipEvent(Mannequin.TAKEOFF, (float) TAKEOFF),
                new ClipEvent(Mannequin.LEFT_FOOTFALL, (float) LANDING),
                new ClipEvent(Mannequin.RIGHT_FOOTFALL, (float) LANDING));
    }

    Posture at(double phase) {
        double time = phase * SECONDS;
        double bow = lean.at(time);
        double height = height(time);
        Posture posture = new Posture(new Vec(0, height, -0.003 * bow), Turn.pitch(0.7 * bow));
        posture.trunk(Turn.pitch(bow), Turn.pitch(0.3 * bow));
        for (Side side : Side.values()) {
            posture.arm(side, swing.at(time), raise.at(time), -8, elbow.at(time));
            posture.hand(side, 0, 25);
            Vec lift = new Vec(0, Math.max(height - ON_TOES, 0) + tuck.at(time), -0.3 * tuck.at(time));
            posture.leg(side, Standing.foot(side).plus(lift), Standing.TOE_OUT * side.sign, pitch.at(time));
        }
        return posture;
    }

    private static double height(double time) {
        if (time < DIP) {
            return SmoothKeys.hermite(-Standing.SINK, 0, LOWEST, 0, time / DIP);
        }
        if (time < TAKEOFF) {
            return SmoothKeys.hermite(
                    LOWEST, 0, ON_TOES, LAUNCH_SPEED * (TAKEOFF - DIP), (time - DIP) / (TAKEOFF - DIP));
        }
        if (time < LANDING) {
            return ON_TOES + GRAVITY / 2 * (time - TAKEOFF) * (LANDING - time);
        }
        if (time < SQUAT) {
            double span = SQUAT - LANDING;
            return SmoothKeys.hermite(ON_TOES, -LAUNCH_SPEED * span, LOWEST, 0, (time - LANDING) / span);
        }
        return SmoothKeys.hermite(LOWEST, 0, -Standing.SINK, 0, (time - SQUAT) / (SECONDS - SQUAT));
    }
}
