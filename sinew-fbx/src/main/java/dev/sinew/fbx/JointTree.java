package dev.sinew.fbx;

import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.support.Affine;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import dev.sinew.fbx.ScaleInheritance.Motions;
import dev.sinew.fbx.SceneObject.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * A scene's nodes as joints. A leaf that holds a skinned mesh becomes one only if something is found to follow it, so
 * the tree grows until the meshes have been read.
 */
final class JointTree {
    private final FileSpace space;
    private final Map<SceneObject, SceneNode> nodes;
    private final ScaleInheritance inheritance;
    private final Map<SceneNode, Motions> rest;
    private final Map<SceneNode, Integer> firstJoints = new HashMap<>();
    private final List<Joint> joints = new ArrayList<>();
    private final List<Owner> owners = new ArrayList<>();
    private final List<Affine> restMaps = new ArrayList<>();

    /** {@code scaler} for the second joint of a split node. */
    private record Owner(SceneNode node, boolean scaler) {}

    JointTree(FbxScene scene, List<TakeSpan> spans, WorkAllowance allowance) {
        space = scene.space();
        nodes = SceneNode.all(scene);
        inheritance = new ScaleInheritance(nodes(), spans, scene, allowance);
        rest = inheritance.motions(nodes(), PropertyValues.REST);
        for (SceneNode node : nodes()) {
            SceneObject mesh = node.object.first(Kind.MESH);
            if (mesh == null || mesh.first(Kind.SKIN) == null || !node.children.isEmpty()) {
                firstJoint(node);
            }
        }
    }

    /** Parents first. */
    Collection<SceneNode> nodes() {
        return nodes.values();
    }

    List<Joint> joints() {
        return joints;
    }

    /** The joint that has the whole of a node's transform. */
    int carrier(SceneObject node) {
        return carrier(Objects.requireNonNull(nodes.get(node)));
    }

    /** Takes a joint's space to the model's, at rest. */
    Affine restMap(int joint) {
        return restMaps.get(joint);
    }

    /** Every joint's motion relative to its parent, in the model's units. */
    List<NodeMotion> motions(Take take) {
        Map<SceneNode, Motions> motions = inheritance.motions(nodes(), take);
        return owners.stream().map(owner -> motion(owner, motions)).toList();
    }

    private int carrier(SceneNode node) {
        return firstJoint(node) + (inheritance.isSplit(node) ? 1 : 0);
    }

    private int firstJoint(SceneNode node) {
        Integer known = firstJoints.get(node);
        if (known != null) {
            return known;
        }
        int parent = -1;
        if (node.parent != null) {
            parent = node.inheritance == SceneNode.Inheritance.WHOLE ? carrier(node.parent) : firstJoint(node.parent);
        }
        int joint = joints.size();
        firstJoints.put(node, joint);
        add(new Owner(node, false), node.name(), parent);
        if (inheritance.isSplit(node)) {
            add(new Owner(node, true), node.name() + "_scale", joint);
        }
        return joint;
    }

    private void add(Owner owner, String name, int parent) {
        if (joints.size() == Skeleton.MAX_JOINTS) {
            throw owner.node.object.field().bad("is past the limit of " + Skeleton.MAX_JOINTS + " joints");
        }
        NodeMotion motion = motion(owner, rest);
        Vec translation = motion.translation().at(0);
        Quat q = motion.rotation().at(0);
        Vec scale = motion.scale().at(0);
        Vector3f offset = floats(translation);
        if (!offset.isFinite() || !floats(scale).isFinite()) {
            throw owner.node.object.field().bad("has a transform that is not finite");
        }
        Quaternionf rotation = new Quaternionf((float) q.x, (float) q.y, (float) q.z, (float) q.w);
        joints.add(new Joint(name, owner.node.source, parent, new Transform(offset, rotation, floats(scale))));
        owners.add(owner);
        Affine local = FileSpace.affine(translation, q, scale);
        restMaps.add(parent < 0 ? local : restMaps.get(parent).after(local));
    }

    private NodeMotion motion(Owner owner, Map<SceneNode, Motions> all) {
        Motions motions = Objects.requireNonNull(all.get(owner.node));
        if (owner.scaler) {
            return motions.scaler();
        }
        boolean root = owner.node.parent == null;
        NodeMotion own = motions.joint();
        return new NodeMotion(
                own.translation().map(v -> space.translation(v, root)),
                own.rotation().map(q -> space.rotation(q, root)),
                own.scale());
    }

    private static Vector3f floats(Vec v) {
        return new Vector3f((float) v.x, (float) v.y, (float) v.z);
    }
}
