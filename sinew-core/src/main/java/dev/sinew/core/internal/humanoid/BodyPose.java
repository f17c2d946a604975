package dev.sinew.core.internal.humanoid;

import static dev.sinew.core.skeleton.HumanBone.LEFT_FOOT;
import static dev.sinew.core.skeleton.HumanBone.LEFT_LOWER_ARM;
import static dev.sinew.core.skeleton.HumanBone.LEFT_LOWER_LEG;
import static dev.sinew.core.skeleton.HumanBone.LEFT_TOES;
import static dev.sinew.core.skeleton.HumanBone.LEFT_UPPER_ARM;
import static dev.sinew.core.skeleton.HumanBone.LEFT_UPPER_LEG;
import static dev.sinew.core.support.Spatial.about;
import static dev.sinew.core.support.Spatial.across;
import static dev.sinew.core.support.Spatial.axes;
import static dev.sinew.core.support.Spatial.between;
import static dev.sinew.core.support.Spatial.degrees;
import static dev.sinew.core.support.Spatial.distance;
import static dev.sinew.core.support.Spatial.heading;
import static dev.sinew.core.support.Spatial.mix;
import static dev.sinew.core.support.Spatial.nearestAxis;
import static dev.sinew.core.support.Spatial.plus;
import static dev.sinew.core.support.Spatial.product;
import static dev.sinew.core.support.Spatial.swing;
import static dev.sinew.core.support.Spatial.turned;

import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.support.Affine;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import java.util.stream.Stream;

/** One pose of what may be a humanoid, and what can be told from it. */
public final class BodyPose {
    /** The most that a humanoid's trunk leans from the line of its legs, in degrees. A quadruped's leans 90. */
    private static final double MOST_LEAN = 55;

    private final BoneMap bones;
    private final Affine[] frames;

    BodyPose(BoneMap bones, Affine[] frames) {
        this.bones = bones;
        this.frames = frames;
    }

    public Affine frame(int joint) {
        return frames[joint];
    }

    Vec place(HumanBone bone) {
        return frames[bones.get(bone)].origin();
    }

    /** The point between a left bone and its twin. */
    public Vec middle(HumanBone left) {
        return mix(place(left), place(BodySide.RIGHT.of(left)), 0.5);
    }

    /** From a left bone's twin to itself. */
    Vec leftward(HumanBone left) {
        return heading(place(BodySide.RIGHT.of(left)), place(left));
    }

    /** From hip to knee to ankle, as the mean of the two legs. */
    double legLength() {
        double length = 0;
        for (BodySide side : BodySide.values()) {
            Vec knee = place(side.of(LEFT_LOWER_LEG));
            length += distance(place(side.of(LEFT_UPPER_LEG)), knee) + distance(knee, place(side.of(LEFT_FOOT)));
        }
        return length / 2;
    }

    /** From between the hips to between the shoulders, or to as high as the trunk is known. */
    Vec trunk() {
        int top = bones.first(HumanBone.HEAD, HumanBone.NECK, HumanBone.CHEST, HumanBone.SPINE);
        Vec pelvis = middle(LEFT_UPPER_LEG);
        if (bones.hasBoth(LEFT_UPPER_ARM)) {
            return between(pelvis, middle(LEFT_UPPER_ARM));
        }
        return top >= 0 ? between(pelvis, frames[top].origin()) : between(middle(LEFT_FOOT), pelvis);
    }

    /** Whether it has the trunk above the legs, whichever way is up. */
    boolean isErect() {
        Vec legs = between(middle(LEFT_FOOT), middle(LEFT_UPPER_LEG));
        return legs.length() > 0.4 * legLength() && degrees(legs, trunk()) < MOST_LEAN;
    }

    /** Whether its halves mirror each other on nearly straight legs, as in a pose for modelling and not one from a clip. */
    boolean isNeutral() {
        Vec left = leftward(LEFT_UPPER_LEG);
        Vec pelvis = middle(LEFT_UPPER_LEG);
        return distance(pelvis, middle(LEFT_FOOT)) > 0.85 * legLength()
                && Math.abs(left.dot(up())) < 0.05
                && Stream.of(LEFT_LOWER_LEG, LEFT_FOOT, LEFT_UPPER_ARM, LEFT_LOWER_ARM)
                        .filter(bones::hasBoth)
                        .allMatch(bone -> {
                            Vec image = plus(
                                    place(bone),
                                    -2 * between(pelvis, place(bone)).dot(left),
                                    left);
                            return distance(image, place(BodySide.RIGHT.of(bone))) < 0.07 * legLength();
                        });
    }

    /** Whether its toes point backwards, so that what is named left is on the right. */
    boolean isMirrored() {
        return bones.hasBoth(LEFT_TOES)
                && isNeutral()
                && turned(orientation(), between(middle(LEFT_FOOT), middle(LEFT_TOES))).z < -0.05 * legLength();
    }

    /** The axis of its space that it stands along. */
    Vec up() {
        return nearestAxis(between(middle(LEFT_FOOT), middle(LEFT_UPPER_LEG)).add(1, trunk()));
    }

    /** The turn about +Y, from 0 up to 360 degrees, that makes it face +Z once it stands along +Y. */
    double facing() {
        Vec left = leftward(LEFT_UPPER_LEG);
        if (bones.hasBoth(LEFT_UPPER_ARM)) {
            left.add(1, leftward(LEFT_UPPER_ARM));
        }
        left = turned(swing(up(), new Vec(0, 1, 0)), left);
        double angle = StrictMath.atan2(left.z, left.x) * (180 / Math.PI);
        double quarter = 90 * Math.rint(angle / 90);
        if (!isNeutral()) {
            // A pose from a clip may be turned any way, so only one that has its back to +Z is believed.
            return Math.abs(angle) > 130 ? 180 : 0;
        }
        return ((Math.abs(angle - quarter) > 15 ? Math.rint(angle) : quarter) + 360) % 360;
    }

    /** The turn of its whole space that stands it along +Y, facing +Z. */
    Quat orientation() {
        Vec y = new Vec(0, 1, 0);
        return product(about(y, facing()), swing(up(), y));
    }

    /** The turn that squares a pair of joints with +X, and its trunk with +Y as nearly as it then can. */
    Quat squaring(HumanBone left) {
        return axes(leftward(left), across(trunk(), leftward(left))).invert();
    }

    /** The height of the lower ankle above the origin of its space, in leg lengths. */
    double ankleHeight() {
        return Math.min(place(LEFT_FOOT).dot(up()), place(HumanBone.RIGHT_FOOT).dot(up())) / legLength();
    }

    /** Whether it stands on the plane through its origin. A BVH file rests with its hips there. */
    boolean isGrounded() {
        return ankleHeight() > -0.02 && ankleHeight() < 0.5;
    }
}
