package dev.sinew.core.sample;

import dev.sinew.core.support.Vec;
import java.util.Arrays;

/** One frame of a clip, set from the hips outward. Lengths are metres and angles degrees. */
final class Posture {
    /** From the ankle to where the heel meets the ground. */
    private static final Vec HEEL = new Vec(0, -Rig.ANKLE_HEIGHT, -0.045);

    private final Turn[] turns = new Turn[Rig.JOINTS];
    private final RigidMove hips;

    /** Starts with the hips moved from their rest position, and turned. */
    Posture(Vec shift, Turn turn) {
        Arrays.fill(turns, Turn.NONE);
        hips = new RigidMove(Rig.offset(Rig.HIPS).plus(shift), turn);
        turns[Rig.HIPS] = turn;
    }

    Vec hips() {
        return hips.origin();
    }

    Turn turn(int joint) {
        return turns[joint];
    }

    /** Bends the back and the neck so that the chest and the head face as given, in model space. */
    void trunk(Turn chest, Turn head) {
        spread(Rig.SPINE, Rig.CHEST, hips.turn().inverse().times(chest));
        spread(Rig.NECK, Rig.HEAD, chest.inverse().times(head));
    }

    private void spread(int first, int second, Turn whole) {
        double length = Math.sqrt(2 + 2 * whole.w());
        Turn half = new Turn(whole.x() / length, whole.y() / length, whole.z() / length, length / 2);
        turns[first] = half;
        turns[second] = half;
    }

    /**
     * Poses an arm relative to the chest. The collarbone follows it a little.
     *
     * @param swing forward from hanging
     * @param raise out to the side
     * @param twist about its length; positive turns the forearm outward
     * @param elbow 0 when straight
     */
    void arm(Side side, double swing, double raise, double twist, double elbow) {
        Turn collar = Turn.of(-0.12 * swing, 0, 0.14 * (raise - 10));
        Turn upper = Turn.pitch(-swing).times(Turn.roll(raise)).times(Turn.yaw(twist));
        set(side, Rig.SHOULDER, collar);
        set(side, Rig.UPPER_ARM, collar.inverse().times(upper));
        set(side, Rig.LOWER_ARM, Turn.pitch(-elbow));
    }

    /**
     * Poses a hand.
     *
     * @param tilt at the wrist, toward the thumb
     * @param curl of the fingers, toward the palm
     */
    void hand(Side side, double tilt, double curl) {
        set(side, Rig.HAND, Turn.of(0, -tilt, 0));
        set(side, Rig.FINGERS, Turn.roll(-curl));
    }

    /**
     * Puts a foot in its place and bends the leg to reach it, with the knee over the toes.
     *
     * @param place in model space, the point under the ankle when the foot lies flat
     * @param heading the foot's yaw
     * @param pitch positive rolls the foot up onto its toes, and negative back onto its heel; either stays in place
     */
    void leg(Side side, Vec place, double heading, double pitch) {
        Turn facing = Turn.yaw(heading);
        Turn foot = facing.times(Turn.pitch(pitch));
        Vec pivot = pitch > 0 ? Rig.offset(Rig.TOES) : HEEL;
        Vec ankle = place.plus(new Vec(0, Rig.ANKLE_HEIGHT, 0))
                .plus(facing.apply(pivot))
                .minus(foot.apply(pivot));

        Vec span = ankle.minus(hips.apply(Rig.offset(side.joint(Rig.UPPER_LEG))));
        double reach = span.length();
        Turn thigh = Turn.hangingAlong(span.copy().normalise())
                .times(facing)
                .times(Turn.pitch(-corner(Rig.THIGH, reach, Rig.SHIN)));
        Turn knee = Turn.pitch(180 - corner(Rig.THIGH, Rig.SHIN, reach));
        turns[side.joint(Rig.UPPER_LEG)] = hips.turn().inverse().times(thigh);
        turns[side.joint(Rig.LOWER_LEG)] = knee;
        turns[side.joint(Rig.FOOT)] = thigh.times(knee).inverse().times(foot);

        // The toes lie flat on the ground, and straighten as they leave it.
        double grounded = 1 - SmoothKeys.ease(place.y / 0.12);
        turns[side.joint(Rig.TOES)] = Turn.pitch(-Math.max(pitch, 0) * grounded);
    }

    /** A triangle's angle between sides {@code a} and {@code b}. */
    private static double corner(double a, double b, double opposite) {
        double cosine = (a * a + b * b - opposite * opposite) / (2 * a * b);
        return StrictMath.acos(Math.max(-1, Math.min(cosine, 1))) * (180 / Math.PI);
    }

    private void set(Side side, int joint, Turn left) {
        turns[side.joint(joint)] = side.mirror(left);
    }
}
