package dev.sinew.gltf.internal.read;

import dev.sinew.core.model.Model;
import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.support.Json;
import dev.sinew.gltf.internal.Glb;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Reads the humanoid map of a VRM avatar, a VRM animation, or a file that Sinew wrote from one. */
final class HumanoidReader {
    static final String VRM_0 = "VRM";
    static final String VRM_1 = "VRMC_vrm";
    static final String VRM_ANIMATION = "VRMC_vrm_animation";

    private HumanoidReader() {}

    /** The model with the document's map, if it has one. A faulty map costs a warning, since the model is still whole. */
    static Model declare(Model model, Json root, Consumer<String> warnings) {
        Map<Integer, Integer> jointOfNode = new HashMap<>();
        List<Joint> joints = model.skeleton().joints();
        for (int joint = 0; joint < joints.size(); joint++) {
            jointOfNode.put(joints.get(joint).source(), joint);
        }
        Map<String, Json> nodes = nodesByBone(root);
        Map<HumanBone, Integer> bones = new EnumMap<>(HumanBone.class);
        for (HumanBone bone : HumanBone.values()) {
            Json node = nodes.get(bone.key());
            // Some exporters list the bones that an avatar lacks, with node -1.
            Integer joint = node == null ? null : jointOfNode.get((int) node.decimal(-1));
            if (joint != null) {
                bones.put(bone, joint);
            }
        }
        try {
            return nodes.isEmpty() ? model : model.withHumanoid(bones);
        } catch (IllegalArgumentException e) {
            warnings.accept("its humanoid map was ignored: " + e.getMessage());
            return model;
        }
    }

    private static Map<String, Json> nodesByBone(Json root) {
        Map<String, Json> nodes = new HashMap<>();
        for (Json bone : humanBones(root, VRM_0).items()) {
            // Version 1.0 moved the thumb's names along by one.
            String name = bone.get("bone")
                    .text("")
                    .replace("ThumbProximal", "ThumbMetacarpal")
                    .replace("ThumbIntermediate", "ThumbProximal");
            nodes.put(name, bone.get("node"));
        }
        for (Json bone : humanBones(root, VRM_1)
                .or(humanBones(root, VRM_ANIMATION))
                .or(root.extra(Glb.EXTRAS, Map.class).get("humanBones"))
                .members()) {
            nodes.put(bone.name(), bone.get("node"));
        }
        return nodes;
    }

    private static Json humanBones(Json root, String extension) {
        return root.extension(extension).get("humanoid").get("humanBones");
    }
}
