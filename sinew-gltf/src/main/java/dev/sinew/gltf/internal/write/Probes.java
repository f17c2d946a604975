package dev.sinew.gltf.internal.write;

import dev.sinew.core.clip.Baker;
import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.Clip;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.gltf.internal.Decomposition;
import dev.sinew.gltf.internal.Matrices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.joml.Matrix3f;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Measures what joints ignore of their parents. Each gets a probe: a twin that ignores the same and has no rotation,
 * scale or keys of its own, so that its pose, seen from the parent, is the correction alone.
 */
final class Probes {
    private static final float BAKING_TOLERANCE = 1e-5f;
    private static final double FLAT = 1e-18;
    private static final float SHEAR = 1e-2f;

    private final List<Joint> joints;
    private final int[] asAncestor;
    private final Map<Integer, Integer> probes = new TreeMap<>();
    private final Baker baker;
    private final Poser poser;
    private final Pose pose;
    private final Set<Integer> sheared = new TreeSet<>();

    Probes(Model model, List<Integer> ignoring) {
        joints = model.skeleton().joints();
        BitSet ancestors = new BitSet();
        ignoring.forEach(joint -> ancestors.or(ancestors(joint)));
        asAncestor = new int[joints.size()];
        Arrays.fill(asAncestor, -1);
        List<Joint> kept = new ArrayList<>();
        ancestors.stream().forEach(j -> {
            asAncestor[j] = kept.size();
            kept.add(copy(joints.get(j), joints.get(j).rest()));
        });
        for (int joint : ignoring) {
            probes.put(joint, kept.size());
            kept.add(copy(joints.get(joint), offset(joint)));
        }
        Skeleton skeleton = new Skeleton(kept);
        baker = new Baker(skeleton, model.size()).withTolerance(BAKING_TOLERANCE);
        poser = new Poser(skeleton);
        pose = new Pose(skeleton);
    }

    BitSet ancestors(int joint) {
        BitSet ancestors = new BitSet();
        for (int j = joints.get(joint).parent(); j >= 0; j = joints.get(j).parent()) {
            ancestors.set(j);
        }
        return ancestors;
    }

    /** The correction where there is nothing to ignore. */
    Transform offset(int joint) {
        return new Transform(joints.get(joint).rest().translation(), new Quaternionf(), new Vector3f(1));
    }

    /** What a clip does to the probes' ancestors. */
    Clip bake(ExportedClip take) {
        List<Channel> channels = new ArrayList<>();
        take.curves().forEach((value, curve) -> {
            if (value.kind() != Channel.Kind.MORPH && asAncestor[value.target()] >= 0) {
                channels.add(new Channel(asAncestor[value.target()], value.kind(), curve));
            }
        });
        return baker.bake(new ClipCurves(take.info().name(), take.info().duration(), channels, List.of()));
    }

    Transform atRest(int joint) {
        poser.into(pose);
        return correction(joint);
    }

    /** The correction at a time of a clip, with loops whose clock starts with it. */
    Transform at(int joint, Clip clip, List<Clip> loops, float seconds) {
        loops.forEach(loop -> poser.loop(loop, seconds));
        poser.layer(clip, seconds, 1).into(pose);
        return correction(joint);
    }

    /** The joints for which some correction was not a translation, rotation and scale. */
    Set<Integer> sheared() {
        return sheared;
    }

    private Transform correction(int joint) {
        Matrix4d parent = new Matrix4d(pose.matrix(asAncestor[joints.get(joint).parent()], new Matrix4f()));
        Matrix4f probe = pose.matrix(Objects.requireNonNull(probes.get(joint)), new Matrix4f());
        Matrix4f local = new Matrix4f(parent.invertAffine(new Matrix4d()).mulAffine(new Matrix4d(probe)));
        // No child of a node that is scaled to nothing can be seen, whatever its own keys are.
        boolean flat = Math.abs(parent.determinant3x3()) < FLAT || !local.isFinite();
        Transform correction = flat ? offset(joint) : Decomposition.of(Matrices.affine(local));
        Matrix3f reached = new Matrix3f(new Matrix4f(parent).mul(correction.matrix(new Matrix4f())));
        if (!reached.equals(
                new Matrix3f(probe), SHEAR * probe.getScale(new Vector3f()).length() + Float.MIN_NORMAL)) {
            sheared.add(joint);
        }
        return correction;
    }

    private Joint copy(Joint joint, Transform rest) {
        return new Joint(
                joint.name(),
                joint.source(),
                joint.parent() < 0 ? -1 : asAncestor[joint.parent()],
                rest,
                joint.ignored());
    }
}
