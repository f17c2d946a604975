package dev.sinew.jme;

import com.jme3.anim.Armature;
import com.jme3.anim.Joint;
import com.jme3.anim.util.HasLocalTransform;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.sinew.core.clip.Clip;
import dev.sinew.core.clip.JointRange;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.support.Printable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Pairs a skeleton's joints, by name, with the joints and nodes of a jMonkeyEngine model. */
final class ArmatureMatch {
    private static final int MOST_NAMES_SHOWN = 20;

    private final Skeleton skeleton;
    private final Map<String, List<Integer>> byName = new HashMap<>();
    private final IdentityHashMap<Joint, Integer> indices = new IdentityHashMap<>();
    private final SortedMap<Integer, HasLocalTransform> targets = new TreeMap<>();
    private final List<String> onlyInModel = new ArrayList<>();
    private final List<String> onlyInSkeleton = new ArrayList<>();
    private final List<String> reparented = new ArrayList<>();

    private ArmatureMatch(Skeleton skeleton) {
        this.skeleton = skeleton;
        for (int index = 0; index < skeleton.jointCount(); index++) {
            var joint = skeleton.joints().get(index);
            byName.computeIfAbsent(joint.name(), name -> new ArrayList<>()).add(index);
            // What each side calls a glTF node that has no name.
            if (joint.name().equals("node_" + joint.source())) {
                byName.computeIfAbsent("Joint_" + joint.source(), name -> new ArrayList<>())
                        .add(index);
            }
        }
    }

    /**
     * What each skeleton joint drives: an armature's joint or, where a clip moves something outside the armatures, a
     * node. A joint that no clip moves need not be in the model.
     *
     * @throws IllegalArgumentException naming the joints that differ
     */
    static SortedMap<Integer, HasLocalTransform> find(
            Spatial model, List<Armature> armatures, Skeleton skeleton, List<Clip> clips) {
        ArmatureMatch match = new ArmatureMatch(skeleton);
        for (Armature armature : armatures) {
            List<Joint> joints = new ArrayList<>(armature.getJointList());
            joints.removeIf(joint -> joint.getName().startsWith(ArmatureBuilder.SECOND_BIND));
            joints.forEach(match::pair);
            joints.forEach(joint -> match.checkParent(joint, armature));
        }
        match.pairNodes(model, clips);
        String differences = list("only in the jMonkeyEngine model", match.onlyInModel)
                + list("only in the Sinew skeleton", match.onlyInSkeleton)
                + list("under another parent", match.reparented);
        if (!differences.isEmpty()) {
            throw new IllegalArgumentException("The joints of " + model.getName() + " differ from the skeleton's."
                    + differences
                    + "\nLoad both from the same file, or build the spatial with SinewSpatials.character.");
        }
        return match.targets;
    }

    /** Joints that share a name are told apart by their parents, and then by their order. */
    private void pair(Joint joint) {
        if (indices.containsKey(joint)) {
            return;
        }
        if (joint.getParent() != null) {
            pair(joint.getParent());
        }
        int parent = indices.getOrDefault(joint.getParent(), -1);
        List<Integer> free = byName.getOrDefault(joint.getName(), List.of()).stream()
                .filter(index -> !targets.containsKey(index))
                .toList();
        int found = free.stream()
                .filter(index -> parentOf(index) == parent)
                .findFirst()
                .orElse(free.isEmpty() ? -1 : free.get(0));
        indices.put(joint, found);
        if (found < 0) {
            onlyInModel.add(joint.getName());
        } else {
            targets.put(found, joint);
        }
    }

    private void checkParent(Joint joint, Armature armature) {
        int index = indices.getOrDefault(joint, -1);
        if (index < 0 || !skeleton.joints().get(index).ignored().isEmpty()) {
            return;
        }
        boolean differs;
        if (joint.getParent() == null) {
            differs = targets.get(parentOf(index)) instanceof Joint above && armature.getJointIndex(above) >= 0;
        } else {
            int parent = indices.getOrDefault(joint.getParent(), -1);
            differs = parent >= 0 && parent != parentOf(index);
        }
        if (differs) {
            reparented.add(joint.getName());
        }
    }

    private void pairNodes(Spatial model, List<Clip> clips) {
        Map<String, Spatial> nodes = new HashMap<>();
        model.breadthFirstTraversal(spatial -> {
            // The model's own transform is the game's, to place the character.
            if (spatial instanceof Node && spatial != model) {
                nodes.putIfAbsent(spatial.getName(), spatial);
            }
        });
        for (int index = 0; index < skeleton.jointCount(); index++) {
            if (!targets.containsKey(index) && moves(index, clips)) {
                String name = skeleton.joints().get(index).name();
                Spatial node = nodes.remove(name);
                if (node == null) {
                    onlyInSkeleton.add(name);
                } else {
                    targets.put(index, node);
                }
            }
        }
    }

    private int parentOf(int joint) {
        return skeleton.joints().get(joint).parent();
    }

    private static String list(String heading, List<String> names) {
        int shown = Math.min(names.size(), MOST_NAMES_SHOWN);
        return names.isEmpty()
                ? ""
                : "\n  " + heading + ": " + Printable.line(String.join(", ", names.subList(0, shown)))
                        + (shown < names.size() ? " and " + (names.size() - shown) + " more" : "");
    }

    private static boolean moves(int joint, List<Clip> clips) {
        return clips.stream().anyMatch(clip -> JointRange.of(clip, joint).moves());
    }
}
