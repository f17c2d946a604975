package dev.sinew.core.internal.kernel;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.support.Affine;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Require;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.joml.Quaternionfc;

/**
 * Where a skeleton's numbers lie in the kernels' arrays.
 *
 * <p>Each joint has a <i>lane</i>. Lanes are in breadth-first order, so that neighbours in the hierarchy walk do not wait
 * for each other, and so that fingers share blocks that many clips hold still. Sixteen lanes make a <i>block</i>. In an
 * array of <i>locals</i> a block is ten <i>groups</i> of sixteen floats: all x of the rotation, then all y, and so on
 * through translation and scale. Morph weights follow the last block. An array of <i>matrices</i> has 16 floats for each
 * lane, column-major, then the identity, which is the parent of every root, and then a spare. A matrix's last row is not kept.
 */
public final class Layout {
    /** Floats in a group. It is the same at every vector width, so a clip bakes to the same bits on every machine. */
    public static final int GROUP = 16;

    public static final int ROTATION = 0;
    public static final int TRANSLATION = 4 * GROUP;
    public static final int SCALE = 7 * GROUP;
    public static final int BLOCK = 10 * GROUP;
    public static final int MATRIX = 16;

    private static final Map<Skeleton, Layout> LAYOUTS = new WeakHashMap<>();

    public final int joints;
    public final int blocks;
    public final int morphs;

    /** By joint. */
    public final int[] lanes;

    /** By lane, the parent's lane, or {@link #joints} for a root. */
    public final int[] parents;

    /** By lane, the matrix that it follows: its parent's, or the spare, with a stand-in for a parent that it partly ignores. */
    final int[] followed;

    /** The rest pose as locals. Lanes past the last joint hold the identity. */
    public final float[] rest;

    /** The rest pose as matrices. */
    public final float[] restPose;

    /** The same, were every joint to follow its parent fully. */
    public final float[] restMatrices;

    /** By lane, what it ignores of its parent, as {@link Hierarchy#bits} gives it. */
    final byte[] ignored;

    /** Past the last lane whose scale at rest is not 1. */
    public final int scaledEnd;

    final SharedTables shared = new SharedTables();

    private Layout(Skeleton skeleton) {
        joints = skeleton.jointCount();
        blocks = groups(joints);
        morphs = skeleton.morphs().size();
        lanes = breadthFirst(skeleton.joints());
        parents = new int[joints];
        followed = new int[joints];
        ignored = new byte[joints];
        rest = new float[blocks * BLOCK + groups(morphs) * GROUP];
        for (int lane = 0; lane < blocks * GROUP; lane++) {
            setRest(lane, Transform.IDENTITY);
        }
        for (int j = 0; j < joints; j++) {
            Joint joint = skeleton.joints().get(j);
            parents[lanes[j]] = joint.parent() < 0 ? joints : lanes[joint.parent()];
            setRest(lanes[j], joint.rest());
            if (joint.parent() >= 0) {
                ignored[lanes[j]] = Hierarchy.bits(joint.ignored());
            }
            followed[lanes[j]] = ignored[lanes[j]] == 0 ? parents[lanes[j]] : joints + 1;
        }
        for (int m = 0; m < morphs; m++) {
            rest[morph(m)] = skeleton.morphs().get(m).rest();
        }
        int scaled = 0;
        for (int at = 0; at < rest.length; at++) {
            rest[at] = denoised(at, rest[at]);
            scaled = rest[at] == 1 ? scaled : Math.max(scaled, scaledLane(at) + 1);
        }
        scaledEnd = scaled;
        restMatrices = new float[(joints + 2) * MATRIX];
        for (int c = 0; c < 4; c++) {
            restMatrices[joints * MATRIX + 5 * c] = 1;
        }
        Hierarchy.follow(rest, parents, 0, joints, joints, restMatrices);
        // A joint that ignores its parent's translation starts from the position found above.
        restPose = restMatrices.clone();
        Hierarchy.all(this, rest, restPose);
    }

    /** The one layout of a skeleton. Look it up when setting up, not per frame. */
    public static Layout of(Skeleton skeleton) {
        synchronized (LAYOUTS) {
            return LAYOUTS.computeIfAbsent(skeleton, Layout::new);
        }
    }

    /** Where a lane's first number lies in locals; its others follow {@link #GROUP} apart. */
    public static int local(int lane) {
        return (lane >>> 4) * BLOCK + (lane & (GROUP - 1));
    }

    /** The lane of an index in locals before the morph weights. */
    static int lane(int at) {
        return at / BLOCK * GROUP + at % GROUP;
    }

    /** The joints whose numbers lie before an index in locals, which starts a block or follows them all. */
    public int jointsBefore(int limit) {
        return Math.min(limit / BLOCK * GROUP, joints);
    }

    /** Where a morph weight lies in locals. */
    public int morph(int index) {
        return blocks * BLOCK + index;
    }

    /** Where a channel's first number lies in locals. */
    public int index(Channel.Kind kind, int target) {
        if (kind == Channel.Kind.MORPH) {
            return morph(Require.index("morph weight", target, morphs));
        }
        int at = local(lanes[Require.index("joint", target, joints)]);
        return at + (kind == Channel.Kind.ROTATION ? ROTATION : kind == Channel.Kind.SCALE ? SCALE : TRANSLATION);
    }

    /** Whether an index in locals is part of a rotation. */
    public boolean isRotation(int at) {
        return at < blocks * BLOCK && at % BLOCK < TRANSLATION;
    }

    /** Whether an index in locals is a joint's or a morph's, and not padding. */
    boolean holdsNumber(int at) {
        return at < blocks * BLOCK ? at >= 0 && lane(at) < joints : at < morph(morphs);
    }

    /** The lane of which an index in locals is a scale, or -1. */
    int scaledLane(int at) {
        return at < blocks * BLOCK && at % BLOCK >= SCALE ? lane(at) : -1;
    }

    /**
     * A number of the locals without an exporter's noise. Next to 0, its products would be subnormal and slow; a scale
     * next to 1 would have to be multiplied by. Never -0, so a kernel gets the same bits whether it skips a number at rest
     * or adds nothing to it.
     */
    float denoised(int at, float value) {
        if (scaledLane(at) >= 0 && Math.abs(value - 1) < 0x1p-20f) {
            return 1;
        }
        return Math.abs(value) < (isRotation(at) ? 0x1p-24f : 1e-15f) ? 0 : value;
    }

    /** The dot product of the rotations at one index in two sets of locals. */
    public static float dot(float[] one, float[] other, int at) {
        float dot = 0;
        for (int i = at; i < at + TRANSLATION; i += GROUP) {
            dot += one[i] * other[i];
        }
        return dot;
    }

    /** The least of those over the joints: the cosine of half the widest turn from the one to the other. */
    float leastCosine(float[] one, float[] other) {
        float least = 1;
        for (int lane = 0; lane < joints; lane++) {
            least = Math.min(least, dot(one, other, local(lane)));
        }
        return least;
    }

    /** A joint's model-space transform in an array of matrices. */
    public Affine affine(float[] matrices, int joint) {
        return Affine.of(matrices, lanes[joint] * MATRIX);
    }

    private static int groups(int count) {
        return (count + GROUP - 1) / GROUP;
    }

    private void setRest(int lane, Transform transform) {
        int at = local(lane);
        Quaternionfc q = transform.rotation();
        new Quat().set(q.x(), q.y(), q.z(), q.w()).store(rest, at, GROUP);
        for (int c = 0; c < 3; c++) {
            rest[at + TRANSLATION + c * GROUP] = transform.translation().get(c);
            rest[at + SCALE + c * GROUP] = transform.scale().get(c);
        }
    }

    private static int[] breadthFirst(List<Joint> joints) {
        int[] depths = new int[joints.size()];
        int[] firstAtDepth = new int[joints.size() + 1];
        for (int j = 0; j < depths.length; j++) {
            int parent = joints.get(j).parent();
            depths[j] = parent < 0 ? 0 : depths[parent] + 1;
            firstAtDepth[depths[j] + 1]++;
        }
        for (int depth = 1; depth < firstAtDepth.length; depth++) {
            firstAtDepth[depth] += firstAtDepth[depth - 1];
        }
        int[] lanes = new int[depths.length];
        for (int j = 0; j < depths.length; j++) {
            lanes[j] = firstAtDepth[depths[j]]++;
        }
        return lanes;
    }
}
