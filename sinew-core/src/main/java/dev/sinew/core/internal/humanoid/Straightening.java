package dev.sinew.core.internal.humanoid;

import static dev.sinew.core.skeleton.HumanBone.HEAD;
import static dev.sinew.core.skeleton.HumanBone.HIPS;
import static dev.sinew.core.skeleton.HumanBone.LEFT_FOOT;
import static dev.sinew.core.skeleton.HumanBone.LEFT_HAND;
import static dev.sinew.core.skeleton.HumanBone.LEFT_LOWER_ARM;
import static dev.sinew.core.skeleton.HumanBone.LEFT_TOES;
import static dev.sinew.core.skeleton.HumanBone.LEFT_UPPER_ARM;
import static dev.sinew.core.skeleton.HumanBone.LEFT_UPPER_LEG;
import static dev.sinew.core.support.Spatial.across;
import static dev.sinew.core.support.Spatial.axes;
import static dev.sinew.core.support.Spatial.between;
import static dev.sinew.core.support.Spatial.degrees;
import static dev.sinew.core.support.Spatial.inverse;
import static dev.sinew.core.support.Spatial.mix;
import static dev.sinew.core.support.Spatial.nearestAxis;
import static dev.sinew.core.support.Spatial.product;
import static dev.sinew.core.support.Spatial.roll;
import static dev.sinew.core.support.Spatial.rotation;
import static dev.sinew.core.support.Spatial.swing;
import static dev.sinew.core.support.Spatial.turn;
import static dev.sinew.core.support.Spatial.turned;

import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Bends a humanoid from the pose that it comes in to a T-pose: facing +Z, feet flat, palms down and fingers straight. */
final class Straightening {
    /** A limb that is bent by more degrees than this shows which way its hinge lies. */
    private static final double CLEAR_BEND = 30;

    /** Legs that spread by more degrees than this, as CMU's do, were swung out with the feet on them. */
    private static final double SPLAY = 14;

    /** Axes that lie more degrees than this from the model's were not meant to lie along them. */
    private static final double MOST_MEND = 40;

    private final BoneMap bones;
    private final BodyPose pose;
    private final boolean neutral;

    /** By joint, the turn from the given pose. A joint that has none follows its parent. */
    private final Map<Integer, Quat> turns = new HashMap<>();

    private Straightening(BoneMap bones, BodyPose pose) {
        this.bones = bones;
        this.pose = pose;
        neutral = pose.isNeutral();
    }

    /** For each joint, the turn in model space from its rest frame to the T-pose. */
    static Quat[] of(Figure figure, BoneMap bones, BodyPose pose) {
        Straightening body = new Straightening(bones, pose);
        Quat hips = body.neutral ? pose.orientation() : body.trunk(figure);
        Quat chest = body.turns.getOrDefault(bones.chest(), hips);
        for (BodySide side : BodySide.values()) {
            body.leg(side, hips);
            if (bones.has(side.of(LEFT_UPPER_ARM)) && bones.has(side.of(LEFT_LOWER_ARM))) {
                body.hand(side, body.limb(side.arm(), chest, side.outward(), new Vec(0, 0, 1)));
            }
        }
        Quat[] fromRest = new Quat[figure.count()];
        for (int joint = 0; joint < fromRest.length; joint++) {
            Quat turn = body.turns.getOrDefault(joint, body.turns.getOrDefault(figure.parent(joint), hips));
            body.turns.put(joint, turn);
            fromRest[joint] = product(turn, turn(figure.rest(joint), pose.frame(joint)));
        }
        return fromRest;
    }

    /** Guesses how the trunk of a posed body stands, from the hips to the head. Returns the hips' turn. */
    private Quat trunk(Figure figure) {
        Quat hips = squared(bones.get(HIPS), pose.squaring(LEFT_UPPER_LEG));
        Quat turn = hips;
        for (int joint : figure.path(bones.get(HIPS), bones.has(HEAD) ? bones.get(HEAD) : bones.chest())) {
            turn = squared(joint, turn);
            turns.put(joint, turn);
        }
        return hips;
    }

    /** Mends a guess at a turn. Most riggers lay the axes of a standing trunk nearly along the model's. */
    private Quat squared(int joint, Quat guess) {
        Quat frame = product(guess, rotation(pose.frame(joint)));
        Vec x = nearestAxis(turned(frame, new Vec(1, 0, 0)));
        Vec y = nearestAxis(across(turned(frame, new Vec(0, 1, 0)), x));
        Quat mend = product(axes(x, y), inverse(frame));
        return degrees(mend) < MOST_MEND ? product(mend, guess) : guess;
    }

    /** Lays a limb's two bones along an axis, with its hinge bending towards {@code bend}. Returns the lower one's turn. */
    private Quat limb(List<HumanBone> limb, Quat carrier, Vec axis, Vec bend) {
        Vec first = span(limb.get(0), limb.get(1));
        Vec second = bones.has(limb.get(2)) ? span(limb.get(1), limb.get(2)) : first;
        Quat upper = pointed(carrier, first, axis);
        Quat hinge = roll(axis, turned(upper, second), bend);
        if (degrees(first, second) > (neutral ? CLEAR_BEND : CLEAR_BEND / 2) && degrees(hinge) < (neutral ? 60 : 120)) {
            upper = product(hinge, upper);
        }
        Quat lower = pointed(upper, second, axis);
        set(limb.get(0), upper);
        set(limb.get(1), lower);
        return lower;
    }

    private void leg(BodySide side, Quat hips) {
        Vec down = new Vec(0, -1, 0);
        Vec ahead = new Vec(0, 0, 1);
        Quat foot = limb(side.leg(), hips, down, new Vec(0, 0, -1));
        Vec leg = turned(hips, span(side.of(LEFT_UPPER_LEG), side.of(LEFT_FOOT)));
        if (neutral && degrees(across(leg, ahead), down) < SPLAY) {
            foot = hips;
        }
        if (bones.has(side.of(LEFT_TOES))) {
            Vec toes = span(side.of(LEFT_FOOT), side.of(LEFT_TOES));
            if (!neutral) {
                // Nothing tells how this foot lies flat, so it gets a usual slope.
                foot = pointed(foot, toes, new Vec(0, -0.55, 0.83));
            } else if (across(turned(foot, toes), down).length() > 0.04 * pose.legLength()) {
                foot = product(roll(down, turned(foot, toes), ahead), foot);
            }
        }
        set(side.of(LEFT_FOOT), foot);
    }

    private void hand(BodySide side, Quat forearm) {
        List<List<HumanBone>> fingers = IntStream.range(1, BodySide.FINGERS)
                .mapToObj(side::finger)
                .filter(finger -> bones.has(finger.get(0)))
                .toList();
        Quat hand = forearm;
        if (bones.has(side.of(LEFT_HAND)) && fingers.size() > 1) {
            Vec index = span(side.of(LEFT_HAND), fingers.get(0).get(0));
            Vec little =
                    span(side.of(LEFT_HAND), fingers.get(fingers.size() - 1).get(0));
            hand = pointed(forearm, mix(index, little, 0.4), side.outward());
            hand = product(roll(side.outward(), turned(hand, between(little, index)), new Vec(0, 0, 1)), hand);
        }
        set(side.of(LEFT_HAND), hand);
        set(side.finger(0).get(0), hand);
        for (List<HumanBone> finger : fingers) {
            Quat turn = hand;
            for (int step = 0; step < finger.size() && bones.has(finger.get(step)); step++) {
                if (step + 1 < finger.size() && bones.has(finger.get(step + 1))) {
                    turn = pointed(turn, span(finger.get(step), finger.get(step + 1)), side.outward());
                }
                set(finger.get(step), turn);
            }
        }
    }

    private void set(HumanBone bone, Quat turn) {
        if (bones.has(bone)) {
            turns.put(bones.get(bone), turn);
        }
    }

    /** A turn, and after it the least that makes a direction of the given pose point along an axis. */
    private static Quat pointed(Quat turn, Vec direction, Vec axis) {
        return product(swing(turned(turn, direction), axis), turn);
    }

    private Vec span(HumanBone from, HumanBone to) {
        return between(pose.place(from), pose.place(to));
    }
}
