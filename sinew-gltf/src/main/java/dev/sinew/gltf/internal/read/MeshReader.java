package dev.sinew.gltf.internal.read;

import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.support.Budget;
import dev.sinew.core.support.Json;
import dev.sinew.gltf.internal.Matrices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes a mesh part of each primitive of each node. */
final class MeshReader {
    private final Json root;
    private final Buffers buffers;
    private final Budget budget;
    private final Nodes nodes;
    private final MaterialReader materials;
    private final Map<Integer, Skin> skins = new HashMap<>();

    MeshReader(Json root, Buffers buffers, Budget budget, Nodes nodes, MaterialReader materials) {
        this.root = root;
        this.buffers = buffers;
        this.budget = budget;
        this.nodes = nodes;
        this.materials = materials;
    }

    List<MeshPart> parts(NotesReader notes) {
        List<MeshPart> parts = new ArrayList<>();
        for (int index = 0; index < root.get("nodes").size(); index++) {
            Json node = root.get("nodes").at(index);
            if (!node.get("mesh").present()) {
                continue;
            }
            Json mesh = node.get("mesh").in(root.get("meshes"));
            String name = Labels.brief(node.get("name").or(mesh.get("name")).text("node_" + index));
            for (Json primitive : mesh.get("primitives").items()) {
                budget.spend(primitive, 4 * Budget.OBJECT);
                if (primitive.get("attributes").get("POSITION").present()) {
                    notes.part(parts.size(), node, nodes.isJoint(index), primitive);
                    parts.add(part(index, name, primitive));
                }
            }
        }
        return parts;
    }

    private MeshPart part(int node, String name, Json json) {
        Json skinIndex = root.get("nodes").at(node).get("skin");
        boolean skinned = skinIndex.present() && Nodes.hasInfluences(json, 0);
        Skin skin = skinned
                ? skins.computeIfAbsent(skinIndex.indexIn(root.get("skins")), this::skin)
                : Skin.rigid(nodes.joint(node));
        Primitive primitive = new Primitive(json, buffers, budget);
        if (primitive.isBlank()) {
            throw json.bad("has positions with no data behind them. If it is compressed, export it again without that");
        }
        MeshPart.Builder part = primitive.geometry(name, skin, materials.look(json.get("material")));
        if (skinned) {
            primitive.addInfluences(part);
        }
        primitive.addMorphTargets(part, nodes.firstMorph(node));
        return part.visible(nodes.visible(node)).build();
    }

    private Skin skin(int index) {
        Json skin = root.get("skins").at(index);
        int[] joints = skin.get("joints").items().stream()
                .mapToInt(joint -> nodes.joint(joint.indexIn(root.get("nodes"))))
                .toArray();
        if (joints.length == 0) {
            throw skin.bad("has no joints");
        }
        budget.spend(skin, 16L * joints.length);
        Json given = skin.get("inverseBindMatrices");
        if (!given.present()) {
            return new Skin(joints, Matrices.identities(joints.length));
        }
        Accessor matrices = buffers.accessor(given);
        if (matrices.width() != 16 || matrices.count() < joints.length) {
            throw given.bad("does not hold a 4x4 matrix for each of " + joints.length + " joints");
        }
        budget.spend(given, matrices.length());
        return new Skin(joints, Arrays.copyOf(matrices.floats(), 16 * joints.length));
    }
}
