package dev.sinew.core.clip;

import dev.sinew.core.internal.JointNames;
import dev.sinew.core.internal.kernel.Layout;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Morph;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.support.Affine;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Quaternions;
import dev.sinew.core.support.Vec;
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
    /** How far an exporter's rounding takes a key from the rest value that it repeats. */
    private static final float ROUNDING = 1e-5f;

    private final Skeleton from;
    private final Skeleton to;
    private final int[] joints;
    private final int[] morphs;

    /** By joint of {@code from}, how many matched joints it carries, itself included. */
    private final int[] carried;

    private final int matched;

    /** The first joint of {@code from} that carries the body and forks into limbs, or the number of joints. */
    private final int hips;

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
        int[] limbs = new int[joints.length];
        for (int j = joints.length - 1; j >= 0; j--) {
            carried[j] += joints[j] >= 0 ? 1 : 0;
            if (parent(from, j) >= 0) {
                carried[parent(from, j)] += carried[j];
                limbs[parent(from, j)] += carried[j] > 1 ? 1 : 0;
            }
        }
        hips = IntStream.range(0, joints.length)
                .filter(j -> joints[j] >= 0 && carriesBody(j) && limbs[j] > 1)
                .findFirst()
                .orElse(joints.length);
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
        int top = curves.channels().stream()
                .filter(channel -> isOnTrunk(channel) && leavesRest(channel))
                .mapToInt(Channel::target)
                .reduce(hips, Math::min);
        List<Channel> channels = new ArrayList<>();
        for (Channel channel : withRestRotations(curves.channels(), top)) {
            int source = channel.target();
            int target = channel.kind() == Channel.Kind.MORPH ? morphs[source] : joints[source];
            // A channel above the top only restates the source's own units and axes.
            if (target >= 0 && !(isOnTrunk(channel) && source < top)) {
                channels.add(new Channel(target, channel.kind(), carry(channel, target, source == top)));
            }
        }
        return new ClipCurves(curves.name(), curves.duration(), channels, curves.events());
    }

    /** Exporters leave out a rotation that stays at rest, and the target may rest in another pose. */
    private List<Channel> withRestRotations(List<Channel> channels, int top) {
        BitSet turned = new BitSet();
        channels.stream().filter(c -> c.kind() == Channel.Kind.ROTATION).forEach(c -> turned.set(c.target()));
        List<Channel> all = new ArrayList<>(channels);
        BitSet body = new BitSet();
        for (int j = top; j < joints.length; j++) {
            body.set(j, j == top || (parent(from, j) >= 0 && body.get(parent(from, j))));
            if (body.get(j) && joints[j] >= 0 && !turned.get(j)) {
                all.add(new Channel(j, Channel.Kind.ROTATION, Curve.constant(restValue(Channel.Kind.ROTATION, j))));
            }
        }
        return all;
    }

    private boolean isOnTrunk(Channel channel) {
        return channel.kind() != Channel.Kind.MORPH && joints[channel.target()] >= 0 && carriesBody(channel.target());
    }

    private boolean leavesRest(Channel channel) {
        float[] rest = restValue(channel.kind(), channel.target());
        float[] key = new float[rest.length];
        for (float time : channel.curve().times()) {
            channel.curve().sample(time, key, 0);
            float sign = channel.kind() == Channel.Kind.ROTATION && Quaternions.dot(key, 0, rest, 0) < 0 ? -1 : 1;
            for (int c = 0; c < rest.length; c++) {
                if (Math.abs(sign * key[c] - rest[c]) > ROUNDING * (1 + Math.abs(rest[c]))) {
                    return true;
                }
            }
        }
        return false;
    }

    private float[] restValue(Channel.Kind kind, int joint) {
        Layout layout = Layout.of(from);
        int at = layout.index(kind, joint);
        float[] value = new float[kind == Channel.Kind.ROTATION ? 4 : 3];
        for (int c = 0; c < value.length; c++) {
            value[c] = layout.rest[at + c * Layout.GROUP];
        }
        return value;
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
