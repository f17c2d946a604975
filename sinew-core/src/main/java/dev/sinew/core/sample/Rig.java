package dev.sinew.core.sample;

import dev.sinew.core.mesh.Skin;
import dev.sinew.core.skeleton.Attachment;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.support.Vec;
import java.util.ArrayList;
import java.util.List;

/** The mannequin's joints, in metres. With no joint turned, it stands with its arms hanging and its palms inward. */
final class Rig {
    static final int HIPS = 0;
    static final int SPINE = 1;
    static final int CHEST = 2;
    static final int NECK = 3;
    static final int HEAD = 4;
    static final int SHOULDER = 5;
    static final int UPPER_ARM = 6;
    static final int LOWER_ARM = 7;
    static final int HAND = 8;
    static final int FINGERS = 9;
    static final int UPPER_LEG = 10;
    static final int LOWER_LEG = 11;
    static final int FOOT = 12;
    static final int TOES = 13;
    static final int JOINTS_PER_SIDE = 9;
    static final int JOINTS = SHOULDER + 2 * JOINTS_PER_SIDE;

    static final double THIGH = 0.42;
    static final double SHIN = 0.425;
    static final double ANKLE_HEIGHT = 0.085;

    private record Bone(String name, int parent, RigidMove rest) {}

    private static final List<Bone> BONES = bones();

    private Rig() {}

    private static List<Bone> bones() {
        List<Bone> bones = new ArrayList<>(List.of(
                new Bone("Hips", -1, RigidMove.at(0, ANKLE_HEIGHT + SHIN + THIGH + 0.04, 0)),
                new Bone("Spine", HIPS, RigidMove.at(0, 0.11, 0)),
                new Bone("Chest", SPINE, RigidMove.at(0, 0.15, 0)),
                new Bone("Neck", CHEST, RigidMove.at(0, 0.28, -0.015)),
                new Bone("Head", NECK, RigidMove.at(0, 0.09, 0.015))));
        List<Bone> left = List.of(
                new Bone("Shoulder", CHEST, RigidMove.at(0.04, 0.21, -0.01)),
                new Bone("UpperArm", SHOULDER, RigidMove.at(0.147, -0.008, 0).turned(Turn.roll(40))),
                new Bone("LowerArm", UPPER_ARM, RigidMove.at(0, -0.29, 0)),
                new Bone("Hand", LOWER_ARM, RigidMove.at(0, -0.255, 0)),
                new Bone("Fingers", HAND, RigidMove.at(0, -0.095, 0)),
                new Bone("UpperLeg", HIPS, RigidMove.at(0.09, -0.04, 0)),
                new Bone("LowerLeg", UPPER_LEG, RigidMove.at(0, -THIGH, 0)),
                new Bone("Foot", LOWER_LEG, RigidMove.at(0, -SHIN, 0)),
                new Bone("Toes", FOOT, RigidMove.at(0, -0.06, 0.13)));
        for (Side side : Side.values()) {
            for (Bone bone : left) {
                bones.add(new Bone(side.prefix + bone.name, side.joint(bone.parent), side.mirror(bone.rest)));
            }
        }
        return List.copyOf(bones);
    }

    /** A joint's rest position relative to its parent. */
    static Vec offset(int joint) {
        return BONES.get(joint).rest.origin();
    }

    /** A joint's rest frame in model space. */
    static RigidMove rest(int joint) {
        Bone bone = BONES.get(joint);
        return bone.parent < 0 ? bone.rest : rest(bone.parent).times(bone.rest);
    }

    /** Whether a joint is the spine or hangs from it. */
    static boolean inUpperBody(int joint) {
        return joint == SPINE || (joint > SPINE && inUpperBody(BONES.get(joint).parent));
    }

    static Skeleton skeleton() {
        List<Joint> joints = new ArrayList<>();
        for (Bone bone : BONES) {
            joints.add(new Joint(bone.name, joints.size(), bone.parent, bone.rest.transform()));
        }
        return new Skeleton(joints);
    }

    /** A skin whose slots are the joints. */
    static Skin skin() {
        int[] joints = new int[JOINTS];
        float[] inverseBinds = new float[16 * JOINTS];
        for (int joint = 0; joint < JOINTS; joint++) {
            joints[joint] = joint;
            rest(joint).writeInverse(inverseBinds, 16 * joint);
        }
        return new Skin(joints, inverseBinds);
    }

    static List<Attachment> attachments() {
        RigidMove palm = RigidMove.at(-0.03, -0.075, 0);
        return List.of(
                new Attachment("LeftGrip", HAND, palm.transform()),
                new Attachment(
                        "RightGrip",
                        Side.RIGHT.joint(HAND),
                        Side.RIGHT.mirror(palm).transform()),
                new Attachment("Eyes", HEAD, RigidMove.at(0, 0.09, 0.11).transform()),
                new Attachment("HeadTop", HEAD, RigidMove.at(0, 0.2, 0).transform()));
    }
}
