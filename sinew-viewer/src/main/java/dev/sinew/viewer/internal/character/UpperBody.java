package dev.sinew.viewer.internal.character;

import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.skeleton.Humanoid;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3f;

/** Finds the joint from which an overlay moves as much of a model as it can without moving a leg. */
final class UpperBody {
    /** A creature's feet are the ends of chains that lie within this share of its height from the lowest joint. */
    private static final float FOOT_HEIGHT = 0.2f;

    private UpperBody() {}

    /** The joint, or -1 for the whole skeleton where nothing stands above legs. */
    static int root(Model model) {
        return model.humanoid()
                .map(humanoid -> ofHumanoid(model.skeleton(), humanoid))
                .orElseGet(() -> ofCreature(model.skeleton()));
    }

    private static int ofHumanoid(Skeleton skeleton, Humanoid humanoid) {
        int top = Stream.of(HumanBone.CHEST, HumanBone.SPINE, HumanBone.HEAD)
                .mapToInt(humanoid::joint)
                .filter(joint -> joint >= 0)
                .findFirst()
                .orElse(-1);
        IntStream legs =
                Stream.of(HumanBone.LEFT_UPPER_LEG, HumanBone.RIGHT_UPPER_LEG).mapToInt(humanoid::joint);
        return branchAbove(skeleton.joints(), top, legs);
    }

    private static int ofCreature(Skeleton skeleton) {
        Pose rest = new Pose(skeleton);
        List<Joint> joints = skeleton.joints();
        double[] heights = IntStream.range(0, joints.size())
                .mapToDouble(joint -> rest.position(joint, new Vector3f()).y)
                .toArray();
        BitSet ends = new BitSet();
        ends.set(0, joints.size());
        joints.stream().mapToInt(Joint::parent).filter(parent -> parent >= 0).forEach(ends::clear);
        int top = ends.stream()
                .boxed()
                .max(Comparator.comparingDouble(joint -> heights[joint]))
                .orElse(-1);
        double floor = Arrays.stream(heights).min().orElse(0);
        return branchAbove(
                joints,
                top,
                ends.stream().filter(joint -> heights[joint] - floor < FOOT_HEIGHT * (heights[top] - floor)));
    }

    /** The first joint, on the way from the root to {@code top}, from which none of the legs hangs. */
    private static int branchAbove(List<Joint> joints, int top, IntStream legs) {
        BitSet carriers = new BitSet();
        legs.forEach(leg -> {
            for (int joint = leg;
                    joint >= 0 && !carriers.get(joint);
                    joint = joints.get(joint).parent()) {
                carriers.set(joint);
            }
        });
        int branch = -1;
        for (int joint = top;
                joint >= 0 && !carriers.get(joint);
                joint = joints.get(joint).parent()) {
            branch = joint;
        }
        return carriers.isEmpty() ? -1 : branch;
    }
}
