package dev.sinew.core.internal.humanoid;

import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.support.Vec;
import java.util.List;

/** One half of a humanoid. Code that serves both names the left bone, and asks this for its own. */
@SuppressWarnings("EnumOrdinal") // HumanBone lists each limb from the trunk outwards, the left side and then the right.
public enum BodySide {
    LEFT,
    RIGHT;

    public static final int FINGERS = 5;

    private static final List<HumanBone> BONES = List.of(HumanBone.values());
    private static final int PER_SIDE = HumanBone.RIGHT_EYE.ordinal() - HumanBone.LEFT_EYE.ordinal();

    /** This side's version of a left bone. */
    public HumanBone of(HumanBone left) {
        return BONES.get(left.ordinal() + ordinal() * PER_SIDE);
    }

    /** The upper leg, lower leg, foot and toes. */
    public List<HumanBone> leg() {
        return run(HumanBone.LEFT_UPPER_LEG, 4);
    }

    /** The upper arm, lower arm and hand. */
    public List<HumanBone> arm() {
        return run(HumanBone.LEFT_UPPER_ARM, 3);
    }

    /** The three bones of a finger, counting the thumb as 0. */
    public List<HumanBone> finger(int finger) {
        return run(BONES.get(HumanBone.LEFT_THUMB_METACARPAL.ordinal() + 3 * finger), 3);
    }

    /** The way that this side's arm points in a T-pose that faces +Z. */
    public Vec outward() {
        return new Vec(this == LEFT ? 1 : -1, 0, 0);
    }

    /** The same bone on the other side, or itself if it has no side. */
    static HumanBone opposite(HumanBone bone) {
        int sided = bone.ordinal() - HumanBone.LEFT_EYE.ordinal();
        return sided < 0 ? bone : BONES.get(bone.ordinal() + (sided < PER_SIDE ? PER_SIDE : -PER_SIDE));
    }

    /** The bone before another in its limb or in the trunk. */
    static HumanBone previous(HumanBone bone) {
        return BONES.get(bone.ordinal() - 1);
    }

    private List<HumanBone> run(HumanBone left, int count) {
        return BONES.subList(of(left).ordinal(), of(left).ordinal() + count);
    }
}
