package dev.sinew.jme;

import com.jme3.anim.Joint;
import com.jme3.anim.util.HasLocalTransform;
import com.jme3.math.Transform;
import com.jme3.scene.Spatial;
import com.jme3.util.clone.Cloner;
import dev.sinew.core.pose.LocalPose;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Writes poses to the local transforms of one model's joints and nodes. */
final class JointWriter {
    /** A joint that ignores part of its parent's motion, and the skeleton joint above it in jMonkeyEngine, or -1. */
    private record Loose(int joint, int above, Transform dest) {}

    private final Skeleton skeleton;
    private final SortedMap<Integer, HasLocalTransform> targets;
    private final int[] joints;
    private final HasLocalTransform[] driven;
    private final Spatial[] nodes;
    private final Loose[] loose;

    /** Made at the first write, since a joint that is being cloned still has its original's model transform. */
    private @Nullable Prefetch prefetch;

    private final Vector3f translation = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();
    private final Vector3f scale = new Vector3f();
    private final Matrix4f matrix = new Matrix4f();
    private final Matrix4f above = new Matrix4f();
    private final Transforms transforms = new Transforms();

    /** Takes what each skeleton joint drives. */
    JointWriter(Skeleton skeleton, SortedMap<Integer, HasLocalTransform> targets) {
        this.skeleton = skeleton;
        this.targets = targets;
        joints = targets.keySet().stream().mapToInt(Integer::intValue).toArray();
        driven = targets.values().toArray(HasLocalTransform[]::new);
        nodes = only(Spatial.class).toArray(Spatial[]::new);

        IdentityHashMap<HasLocalTransform, Integer> indices = new IdentityHashMap<>();
        targets.forEach((index, target) -> indices.put(target, index));
        List<Loose> found = new ArrayList<>();
        targets.forEach((index, target) -> {
            if (target instanceof Joint joint
                    && !skeleton.joints().get(index).ignored().isEmpty()) {
                found.add(new Loose(index, indices.getOrDefault(joint.getParent(), -1), joint.getLocalTransform()));
            }
        });
        loose = found.toArray(Loose[]::new);
    }

    private <T> Stream<T> only(Class<T> type) {
        return targets.values().stream().filter(type::isInstance).map(type::cast);
    }

    /** A writer for the copy of the model that a cloner makes. */
    JointWriter cloned(Cloner cloner) {
        SortedMap<Integer, HasLocalTransform> copies = new TreeMap<>(targets);
        copies.replaceAll((index, target) -> cloner.clone(target));
        return new JointWriter(skeleton, copies);
    }

    /** Whether some joints can be placed only from a model-space pose. */
    boolean needsModelSpace() {
        return loose.length > 0;
    }

    void write(LocalPose pose) {
        if (prefetch == null) {
            prefetch = new Prefetch(only(Joint.class).toArray(Joint[]::new));
        }
        prefetch.run();
        for (int i = 0; i < joints.length; i++) {
            int joint = joints[i];
            Transforms.set(
                    pose.translation(joint, translation),
                    pose.rotation(joint, rotation),
                    pose.scale(joint, scale),
                    driven[i].getLocalTransform());
        }
        for (Spatial node : nodes) {
            // Only the setter tells the scene that the node has moved.
            node.setLocalTransform(node.getLocalTransform());
        }
    }

    /** Corrects the joints that ignore their parents, after the local pose has been written. */
    void write(Pose pose) {
        for (Loose joint : loose) {
            pose.matrix(joint.joint, matrix);
            if (joint.above >= 0) {
                pose.matrix(joint.above, above).invertAffine().mul(matrix, matrix);
            }
            if (matrix.isFinite()) {
                transforms.decompose(matrix, joint.dest);
            }
        }
    }
}
