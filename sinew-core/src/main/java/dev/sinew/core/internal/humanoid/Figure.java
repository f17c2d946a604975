package dev.sinew.core.internal.humanoid;

import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.support.Affine;
import dev.sinew.core.support.ExactPose;
import dev.sinew.core.support.Vec;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** A skeleton as a tree in model space, with how much of the mesh each joint moves. Immutable. */
public final class Figure {
    /** A mesh on fewer joints than this is a prop, and says nothing of which joints are the body. */
    private static final int LEAST_SKINNED = 5;

    private final Skeleton skeleton;
    private final List<MeshPart> parts;
    private final List<Skin> skins;
    private final Affine[] rest;
    private final List<List<Integer>> children = new ArrayList<>();

    /** By joint, the summed weights of the vertices that it moves itself, and with all below it. */
    private final double[] weight;

    private final double[] carried;
    private final boolean skinned;

    /** By joint, its place in a depth-first walk, and how many places it and its descendants take. */
    private final int[] order;

    private final int[] span;

    public Figure(Skeleton skeleton, List<MeshPart> parts) {
        this.skeleton = skeleton;
        this.parts = parts;
        skins = parts.stream().map(MeshPart::skin).distinct().toList();
        rest = ExactPose.atRest(skeleton);
        int count = skeleton.jointCount();
        weight = new double[count];
        for (MeshPart part : parts) {
            IntBuffer slots = part.slots();
            FloatBuffer weights = part.weights();
            for (int i = 0; i < slots.limit(); i++) {
                weight[part.skin().joint(slots.get(i))] += weights.get(i);
            }
        }
        skinned = Arrays.stream(weight).filter(sum -> sum > 0).count() >= LEAST_SKINNED;
        carried = weight.clone();
        span = new int[count];
        for (int j = count - 1; j >= 0; j--) {
            span[j]++;
            if (parent(j) >= 0) {
                carried[parent(j)] += carried[j];
                span[parent(j)] += span[j];
            }
        }
        order = new int[count];
        int[] used = new int[count + 1];
        for (int j = 0; j < count; j++) {
            children.add(new ArrayList<>());
            order[j] = (parent(j) < 0 ? 0 : order[parent(j)] + 1) + used[parent(j) + 1];
            used[parent(j) + 1] += span[j];
            if (parent(j) >= 0) {
                children.get(parent(j)).add(j);
            }
        }
    }

    public Skeleton skeleton() {
        return skeleton;
    }

    public int count() {
        return rest.length;
    }

    public Joint joint(int joint) {
        return skeleton.joints().get(joint);
    }

    public List<String> names() {
        return skeleton.joints().stream().map(Joint::name).toList();
    }

    public int parent(int joint) {
        return joint(joint).parent();
    }

    public List<Integer> children(int joint) {
        return Collections.unmodifiableList(children.get(joint));
    }

    /** Whether a joint is {@code ancestor} or hangs from it. False if either is -1. */
    public boolean holds(int ancestor, int joint) {
        return ancestor >= 0
                && joint >= 0
                && order[joint] >= order[ancestor]
                && order[joint] < order[ancestor] + span[ancestor];
    }

    /** The lowest joint that holds two others, or -1. */
    public int fork(int a, int b) {
        int fork = a;
        while (fork >= 0 && !holds(fork, b)) {
            fork = parent(fork);
        }
        return fork;
    }

    /** The joints from the top down to {@code end}, leaving out any that hold {@code after}. */
    public List<Integer> path(int after, int end) {
        List<Integer> path = new ArrayList<>();
        for (int j = end; j >= 0 && !holds(j, after); j = parent(j)) {
            path.add(j);
        }
        Collections.reverse(path);
        return path;
    }

    /** The summed weights of the vertices that a joint moves itself. */
    public double weight(int joint) {
        return weight[joint];
    }

    /** Whether turning a joint moves the mesh. Without a mesh, every joint counts. */
    public boolean isFlesh(int joint) {
        return !skinned || carried[joint] > 0;
    }

    /** Gives where each visible vertex lies at rest, of those that follow a joint and its descendants for the most part. */
    public void forEachVertexOf(int joint, Consumer<Vec> action) {
        float[] inverseBind = new float[16];
        for (MeshPart part : parts) {
            IntBuffer slots = part.slots();
            FloatBuffer weights = part.weights();
            FloatBuffer positions = part.positions();
            for (int i = 0; part.visible() && i < slots.limit(); i++) {
                int owner = part.skin().joint(slots.get(i));
                if (weights.get(i) >= 0.5f && holds(joint, owner)) {
                    int at = 3 * (i / part.influences());
                    part.skin().inverseBind(slots.get(i), inverseBind, 0);
                    Vec vertex = new Vec(positions.get(at), positions.get(at + 1), positions.get(at + 2));
                    action.accept(rest[owner].point(Affine.of(inverseBind, 0).point(vertex)));
                }
            }
        }
    }

    public List<Skin> skins() {
        return skins;
    }

    /** A joint's frame in model space at rest; the identity for -1, the parent of a root. */
    public Affine rest(int joint) {
        return joint < 0 ? Affine.IDENTITY : rest[joint];
    }

    /** Where a joint is at rest. */
    public Vec place(int joint) {
        return rest(joint).origin();
    }

    public Affine[] restPose() {
        return rest.clone();
    }

    /** Every joint's frame in model space, straight from a clip's curves. */
    public Affine[] pose(ClipCurves curves, float seconds) {
        return ExactPose.at(skeleton, curves, seconds);
    }
}
