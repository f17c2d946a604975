package dev.sinew.core.testing;

import dev.sinew.core.clip.ClipSource;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.model.Model;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Builds humanoids that differ as real rigs do. It starts as a T-pose with Mixamo's names, whose axes are the model's. */
public final class HumanRig {
    private record Node(String parent, Matrix4f frame) {}

    private Map<String, Node> nodes = new LinkedHashMap<>();
    private final Map<String, Matrix4f> bound = new LinkedHashMap<>();

    public HumanRig() {
        this(0.1f, 0.45f, 0.45f, 3);
    }

    public HumanRig(float hipWidth, float thigh, float shin, int spineJoints) {
        float hips = 0.1f + shin + thigh;
        add("Armature", null, 0, 0, 0).add("Hips", "Armature", 0, hips + 0.05f, 0);
        String top = "Hips";
        for (int i = 0; i < spineJoints; i++) {
            String name = i == 0 ? "Spine" : "Spine" + i;
            add(name, top, 0, hips + 0.15f + 0.3f * i / spineJoints, 0);
            top = name;
        }
        float neck = hips + 0.55f;
        add("Neck", top, 0, neck, 0).add("Head", "Neck", 0, neck + 0.1f, 0);
        pair("UpLeg", "Hips", hipWidth, hips, 0).pair("Leg", "UpLeg", hipWidth, 0.1f + shin, 0.01f);
        pair("Foot", "Leg", hipWidth, 0.1f, 0).pair("ToeBase", "Foot", hipWidth, 0.02f, 0.13f);
        float arm = neck - 0.05f;
        pair("Shoulder", top, 0.05f, arm, 0).pair("Arm", "Shoulder", 0.2f, arm, 0);
        pair("ForeArm", "Arm", 0.48f, arm, 0).pair("Hand", "ForeArm", 0.74f, arm, 0);
        List<String> fingers = List.of("Thumb", "Index", "Middle", "Ring", "Pinky");
        for (int f = 0; f < fingers.size(); f++) {
            for (int i = 1; i <= 3; i++) {
                String finger = "Hand" + fingers.get(f);
                pair(
                        finger + i,
                        i == 1 ? "Hand" : finger + (i - 1),
                        (f == 0 ? 0.73f : 0.8f) + 0.03f * i,
                        arm,
                        0.05f - 0.022f * f);
            }
        }
    }

    public HumanRig add(String name, String parent, float x, float y, float z) {
        nodes.put(name, new Node(parent, new Matrix4f().translation(x, y, z)));
        return this;
    }

    /** Adds a joint on each side. Its parent is that side's, if there is one on each. */
    public HumanRig pair(String name, String parent, float x, float y, float z) {
        boolean sided = !nodes.containsKey(parent);
        add("Left" + name, sided ? "Left" + parent : parent, x, y, z);
        return add("Right" + name, sided ? "Right" + parent : parent, -x, y, z);
    }

    /** Hangs a joint from another, and leaves it where it is. */
    public HumanRig hang(String name, String parent) {
        nodes.put(name, new Node(parent, nodes.get(name).frame));
        return this;
    }

    /** Turns a joint, and all below it, about an axis of the model. */
    public HumanRig turn(String name, double degrees, float x, float y, float z) {
        Vector3f pivot = nodes.get(name).frame.getTranslation(new Vector3f());
        Quaternionf turn = new Quaternionf().rotationAxis((float) Math.toRadians(degrees), x, y, z);
        return move(name, new Matrix4f().rotationAround(turn, pivot.x, pivot.y, pivot.z));
    }

    public HumanRig scale(float by) {
        return move("Armature", new Matrix4f().scaling(by));
    }

    private HumanRig move(String name, Matrix4f change) {
        nodes.get(name).frame.mulLocal(change);
        children(name).forEach(child -> move(child, change));
        return this;
    }

    /** Gives every joint axes of its own, and moves none. */
    public HumanRig scrambleAxes() {
        Random random = new Random(7);
        nodes.values().forEach(node -> node.frame.rotateXYZ(angle(random), angle(random), angle(random)));
        return this;
    }

    private static float angle(Random random) {
        return 6 * random.nextFloat();
    }

    /** Skins a vertex to each joint so far, in the present pose. */
    public HumanRig bind() {
        nodes.forEach((name, node) -> bound.put(name, new Matrix4f(node.frame)));
        bound.remove("Armature");
        return this;
    }

    /** Call it before {@link #bind}. */
    public HumanRig rename(UnaryOperator<String> renaming) {
        Map<String, Node> renamed = new LinkedHashMap<>();
        UnaryOperator<String> name = old -> old == null || old.equals("Armature") ? old : renaming.apply(old);
        nodes.forEach((old, node) -> renamed.put(name.apply(old), new Node(name.apply(node.parent), node.frame)));
        nodes = renamed;
        return this;
    }

    public Model model(String name, ClipSource... clips) {
        List<Joint> joints = new ArrayList<>();
        addJoint("Armature", -1, joints);
        Skeleton skeleton = new Skeleton(joints);
        return new Model(
                name, skeleton, bound.isEmpty() ? List.of() : List.of(mesh(skeleton)), List.of(), List.of(clips));
    }

    private void addJoint(String name, int parent, List<Joint> joints) {
        Node node = nodes.get(name);
        Matrix4f local = parent < 0
                ? node.frame
                : new Matrix4f(nodes.get(node.parent).frame).invertAffine().mul(node.frame);
        float mirror = Math.signum(local.determinant3x3());
        int index = joints.size();
        joints.add(new Joint(
                name,
                index,
                parent,
                new Transform(
                        local.getTranslation(new Vector3f()),
                        new Matrix4f(local).scale(mirror).getUnnormalizedRotation(new Quaternionf()),
                        local.getScale(new Vector3f()).mul(mirror))));
        children(name).forEach(child -> addJoint(child, index, joints));
    }

    private List<String> children(String name) {
        return nodes.keySet().stream()
                .filter(child -> name.equals(nodes.get(child).parent))
                .toList();
    }

    private MeshPart mesh(Skeleton skeleton) {
        List<String> names = List.copyOf(bound.keySet());
        float[] inverseBinds = new float[16 * names.size()];
        float[] positions = new float[3 * names.size()];
        float[] weights = new float[names.size()];
        for (int slot = 0; slot < names.size(); slot++) {
            Matrix4f frame = bound.get(names.get(slot));
            new Matrix4f(frame).invertAffine().get(inverseBinds, 16 * slot);
            System.arraycopy(new float[] {frame.m30(), frame.m31(), frame.m32()}, 0, positions, 3 * slot, 3);
            weights[slot] = 1;
        }
        Skin skin = new Skin(names.stream().mapToInt(skeleton::jointIndex).toArray(), inverseBinds);
        return MeshPart.builder("body", positions, new int[0], skin)
                .influences(1, IntStream.range(0, names.size()).toArray(), weights)
                .build();
    }
}
