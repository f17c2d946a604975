package dev.sinew.core.clip;

import dev.sinew.core.internal.Affine;
import dev.sinew.core.internal.Quat;
import dev.sinew.core.internal.Vec;
import dev.sinew.core.internal.kernel.Layout;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Morph;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Quaternionfc;

/**
 * Lets clips made for one skeleton play on another with the same joints, as when each animation comes in a file of its
 * own. Joints match by name, whatever the prefix, letter case and punctuation. The two may differ in units, bone lengths
 * and the nodes above the hips, but a joint's axes must mean the same in both: this is not retargeting. Immutable.
 */
public final class ClipBinding {
    private final Skeleton from;
    private final Skeleton to;
    private final int[] joints;
    private final int[] morphs;

    /** By joint of {@code from}, how many matched joints it carries, itself included. */
    private final int[] carried;

    private final int matched;

    /** The target's size over the source's, in model space. */
    private final double growth;

    /** Matches the joints and morph weights of the skeleton that clips were made for with those of the one to play them. */
    public ClipBinding(Skeleton from, Skeleton to) {
        this.from = from;
        this.to = to;
        joints = JointNames.match(
                from.joints().stream().map(Joint::name).toList(),
                to.joints().stream().map(Joint::name).toList());
        morphs = JointNames.match(
                from.morphs().stream().map(Morph::name).toList(),
                to.morphs().stream().map(Morph::name).toList());
        matched = (int) Arrays.stream(joints).filter(joint -> joint >= 0).count();
        carried = new int[joints.length];
        for (int j = joints.length - 1; j >= 0; j--) {
            carried[j] += joints[j] >= 0 ? 1 : 0;
            if (parent(from, j) >= 0) {
                carried[parent(from, j)] += carried[j];
            }
        }
        double fromLength = 0;
        double toLength = 0;
        for (int j = 0; j < joints.length; j++) {
            // The hips' offset is part of a pose, and a file without a mesh may rest in any pose.
            if (joints[j] >= 0 && !carriesBody(j) && parent(from, j) >= 0 && joints[parent(from, j)] >= 0) {
                fromLength += boneLength(from, j);
                toLength += boneLength(to, joints[j]);
            }
        }
        growth = fromLength > 0 && toLength > 0 ? toLength / fromLength : 1;
    }

    /** The names of the source's joints that have no match. Their channels are left out. */
    public List<String> unmatchedJoints() {
        return IntStream.range(0, joints.length)
                .filter(j -> joints[j] < 0)
                .mapToObj(j -> from.joints().get(j).name())
                .toList();
    }

    /** The same clip for the target skeleton, which keeps its own bone lengths. */
    public ClipCurves bind(ClipCurves curves) {
        BitSet animated = new BitSet();
        curves.channels().stream()
                .filter(c -> c.kind() != Channel.Kind.MORPH && joints[c.target()] >= 0)
                .forEach(c -> animated.set(c.target()));
        BitSet underAnimated = new BitSet();
        for (int j = 0; j < joints.length; j++) {
            int parent = parent(from, j);
            underAnimated.set(j, parent >= 0 && (animated.get(parent) || underAnimated.get(parent)));
        }
        List<Channel> channels = new ArrayList<>();
        for (Channel channel : curves.channels()) {
            int source = channel.target();
            int target = channel.kind() == Channel.Kind.MORPH ? morphs[source] : joints[source];
            if (target >= 0) {
                boolean top = channel.kind() != Channel.Kind.MORPH && !underAnimated.get(source) && carriesBody(source);
                channels.add(new Channel(target, channel.kind(), carry(channel, target, top)));
            }
        }
        return new ClipCurves(curves.name(), curves.duration(), channels, curves.events());
    }

    /** The top joint keeps its place in model space; the others keep their movement relative to rest. */
    private Curve carry(Channel channel, int target, boolean top) {
        int source = channel.target();
        return switch (channel.kind()) {
            case MORPH -> channel.curve();
            case ROTATION ->
                top
                        ? CurveMaps.rotations(
                                channel.curve(),
                                parentRotation(to, target).invert().mul(parentRotation(from, source)))
                        : channel.curve();
            case SCALE -> {
                double ratio = Vec.of(rest(to, target).scale()).length()
                        / Vec.of(rest(from, source).scale()).length();
                yield top && Double.isFinite(ratio)
                        ? CurveMaps.points(channel.curve(), Affine.scaling(ratio, ratio, ratio, new Vec()))
                        : channel.curve();
            }
            case TRANSLATION ->
                CurveMaps.points(
                        channel.curve(),
                        top
                                ? parentFrame(to, target)
                                        .inverse()
                                        .after(Affine.scaling(growth, growth, growth, new Vec()))
                                        .after(parentFrame(from, source))
                                : aboutRest(source, target));
        };
    }

    private Affine aboutRest(int source, int target) {
        double units = growth
                * parentFrame(from, source).scale()
                / parentFrame(to, target).scale();
        double ratio = Double.isFinite(units) ? units : 1;
        return Affine.scaling(
                ratio,
                ratio,
                ratio,
                Vec.of(rest(to, target).translation())
                        .add(-ratio, Vec.of(rest(from, source).translation())));
    }

    private boolean carriesBody(int joint) {
        return 2 * carried[joint] > matched;
    }

    private static int parent(Skeleton skeleton, int joint) {
        return skeleton.joints().get(joint).parent();
    }

    private static Transform rest(Skeleton skeleton, int joint) {
        return skeleton.joints().get(joint).rest();
    }

    private static double boneLength(Skeleton skeleton, int joint) {
        return parentFrame(skeleton, joint)
                .direction(Vec.of(rest(skeleton, joint).translation()))
                .length();
    }

    private static Affine parentFrame(Skeleton skeleton, int joint) {
        Layout layout = Layout.of(skeleton);
        return Affine.of(layout.restPose, layout.parents[layout.lanes[joint]] * Layout.MATRIX);
    }

    private static Quat parentRotation(Skeleton skeleton, int joint) {
        Quat rotation = new Quat();
        for (int j = parent(skeleton, joint); j >= 0; j = parent(skeleton, j)) {
            Quaternionfc q = rest(skeleton, j).rotation();
            rotation = new Quat().set(q.x(), q.y(), q.z(), q.w()).mul(rotation);
        }
        return rotation;
    }
}
