package dev.sinew.m2.model;

import dev.sinew.core.mesh.Skin;
import dev.sinew.core.skeleton.Attachment;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.m2.format.M2Attachment;
import dev.sinew.m2.format.M2Bone;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A model's bones as joints: Y up, parents first, and each at its pivot. */
final class Bones {
    /** A vertex names its bones in bytes. */
    private static final int SKINNABLE = 256;

    private static final List<String> KEY_BONES = List.of("""
            ArmL ArmR ShoulderL ShoulderR SpineLow Waist Head Jaw IndexFingerR MiddleFingerR PinkyFingerR RingFingerR
            ThumbR IndexFingerL MiddleFingerL PinkyFingerL RingFingerL ThumbL $BTH $CSR $CSL Breath Name NameMount
            $CHD $CCH Root Wheel1 Wheel2 Wheel3 Wheel4 Wheel5 Wheel6 Wheel7 Wheel8""".split("\\s+"));

    private static final List<String> ATTACHMENTS = List.of("""
            Shield HandRight HandLeft ElbowRight ElbowLeft ShoulderRight ShoulderLeft KneeRight KneeLeft HipRight
            HipLeft Helm Back ShoulderFlapRight ShoulderFlapLeft ChestBloodFront ChestBloodBack Breath PlayerName Base
            Head SpellLeftHand SpellRightHand Special1 Special2 Special3 SheathMainHand SheathOffHand SheathShield
            PlayerNameMounted LargeWeaponLeft LargeWeaponRight HipWeaponLeft HipWeaponRight Chest""".split("\\s+"));

    private final List<M2Bone> bones;
    private final float scale;
    private final int[] joints;
    private final Skeleton skeleton;

    Bones(List<M2Bone> bones, float scale) {
        this.scale = scale;
        this.bones = bones;
        joints = new int[bones.size()];
        Arrays.fill(joints, -1);
        List<Joint> ordered = new ArrayList<>();
        UniqueNames names = new UniqueNames();
        int[] unplaced = new int[bones.size()];
        for (int first = 0; first < bones.size(); first++) {
            int depth = 0;
            for (int bone = first;
                    bone >= 0 && joints[bone] < 0;
                    bone = bones.get(bone).parent()) {
                unplaced[depth++] = bone;
            }
            while (depth > 0) {
                int bone = unplaced[--depth];
                joints[bone] = ordered.size();
                ordered.add(toJoint(bone, names));
            }
        }
        skeleton = new Skeleton(bones.isEmpty() ? List.of(new Joint("Root", -1, -1, Transform.IDENTITY)) : ordered);
    }

    /** The file's axis for one of Sinew's: (x, y, z) becomes (y, z, x). A quaternion's w stays last. */
    static int fileAxis(int axis) {
        return axis == 3 ? 3 : (axis + 1) % 3;
    }

    private Vector3f yUp(Vector3fc v) {
        return new Vector3f(v.y(), v.z(), v.x()).mul(scale);
    }

    private Transform between(Vector3fc from, Vector3fc to) {
        Vector3f offset = yUp(to).sub(yUp(from));
        return Transform.translation(offset.x, offset.y, offset.z);
    }

    private Joint toJoint(int index, UniqueNames names) {
        M2Bone bone = bones.get(index);
        int role = bone.keyBoneId();
        String name = names.claim(role >= 0 && role < KEY_BONES.size() ? KEY_BONES.get(role) : "Bone" + index);
        if (bone.parent() < 0) {
            return new Joint(name, index, -1, between(new Vector3f(), bone.pivot()));
        }
        Set<Joint.Ignore> ignored = EnumSet.noneOf(Joint.Ignore.class);
        if ((bone.flags() & 0x1) != 0) {
            ignored.add(Joint.Ignore.TRANSLATION);
        }
        if ((bone.flags() & 0x2) != 0) {
            ignored.add(Joint.Ignore.SCALE);
        }
        if ((bone.flags() & 0x4) != 0) {
            ignored.add(Joint.Ignore.ROTATION);
        }
        Transform rest = between(bones.get(bone.parent()).pivot(), bone.pivot());
        return new Joint(name, index, joints[bone.parent()], rest, ignored);
    }

    Skeleton skeleton() {
        return skeleton;
    }

    /** What every length of the file is multiplied by. */
    float scale() {
        return scale;
    }

    int joint(int bone) {
        return joints[bone];
    }

    /** Its slots are bone indices. */
    Skin skin() {
        if (bones.isEmpty()) {
            return Skin.rigid(0);
        }
        int[] slots = Arrays.copyOf(joints, Math.min(joints.length, SKINNABLE));
        float[] inverseBinds = new float[16 * slots.length];
        for (int bone = 0; bone < slots.length; bone++) {
            Vector3fc pivot = yUp(bones.get(bone).pivot());
            float[] matrix = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -pivot.x(), -pivot.y(), -pivot.z(), 1};
            System.arraycopy(matrix, 0, inverseBinds, 16 * bone, 16);
        }
        return new Skin(slots, inverseBinds);
    }

    /** Leaves out those on a bone that the model lacks, as converted models have. */
    List<Attachment> attachments(List<M2Attachment> attachments) {
        UniqueNames names = new UniqueNames();
        List<Attachment> kept = new ArrayList<>();
        for (M2Attachment attachment : attachments) {
            int id = attachment.id();
            if (attachment.bone() < bones.size()) {
                kept.add(new Attachment(
                        names.claim(id >= 0 && id < ATTACHMENTS.size() ? ATTACHMENTS.get(id) : "Attachment" + id),
                        joints[attachment.bone()],
                        between(bones.get(attachment.bone()).pivot(), attachment.position())));
            }
        }
        return kept;
    }
}
