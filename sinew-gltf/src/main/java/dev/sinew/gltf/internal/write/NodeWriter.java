package dev.sinew.gltf.internal.write;

import dev.sinew.core.model.FileNotes;
import dev.sinew.core.model.Model;
import dev.sinew.core.skeleton.Attachment;
import dev.sinew.core.skeleton.Humanoid;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Transform;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Writes the scene: node {@code j} is joint {@code j}, and whatever else glTF needs comes after the joints. */
final class NodeWriter {
    private final Document document;
    private final Fields scene = new Fields();
    private final List<Fields> nodes = new ArrayList<>();
    private final Map<Integer, Integer> mounts = new HashMap<>();
    private int timeline = -1;

    /** @param mounted by joint, the rest transform of a node to put between it and its parent */
    NodeWriter(Document document, Model model, Map<Integer, Transform> mounted) {
        this.document = document;
        List<Joint> joints = model.skeleton().joints();
        for (int j = 0; j < joints.size(); j++) {
            Transform rest = joints.get(j).rest();
            create(
                    joints.get(j).name(),
                    mounted.containsKey(j) ? new Transform(new Vector3f(), rest.rotation(), rest.scale()) : rest);
            node(j).extras(model.notes().extras(FileNotes.Owner.JOINT, j));
        }
        // The joints of a skin must have a common root.
        boolean needsRoot = joints.stream().filter(joint -> joint.parent() < 0).count() > 1
                && model.parts().stream().anyMatch(part -> part.skin().slotCount() > 1);
        int root = needsRoot ? add(model.name(), -1, Transform.IDENTITY) : -1;
        for (int j = 0; j < joints.size(); j++) {
            Joint joint = joints.get(j);
            int parent = joint.parent() < 0 ? root : joint.parent();
            Transform mount = mounted.get(j);
            if (mount != null) {
                parent = add(joint.name() + ".mount", parent, mount);
                mounts.put(j, parent);
            }
            link(parent, j);
        }
        for (Attachment attachment : model.attachments()) {
            node(add(attachment.name(), attachment.joint(), attachment.offset()))
                    .own()
                    .put("attachment", true);
        }
        scene.extras(model.notes().extras(FileNotes.Owner.SCENE, 0));
        document.root().put("scene", document.root().add("scenes", scene.put("name", model.name())));
    }

    /** Keeps a map that could not be found again from the joints alone, laid out as VRM 1.0 has it. */
    void declare(Humanoid humanoid) {
        Fields bones = new Fields();
        humanoid.joints().forEach((bone, joint) -> bones.put(bone.key(), new Fields().put("node", joint)));
        document.root().own().put("humanBones", bones);
    }

    /** Adds a node under another, or under the scene for -1, and returns its index. */
    int add(String name, int parent, Transform transform) {
        int index = create(name, transform);
        link(parent, index);
        return index;
    }

    Fields node(int index) {
        return nodes.get(index);
    }

    /** The node between a mounted joint and its parent. */
    int mount(int joint) {
        return Objects.requireNonNull(mounts.get(joint));
    }

    boolean isMounted(int joint) {
        return mounts.containsKey(joint);
    }

    /** A node that carries nothing, for the one channel that glTF demands even of a clip that moves nothing. */
    int timeline() {
        if (timeline < 0) {
            timeline = add("timeline", -1, Transform.IDENTITY);
        }
        return timeline;
    }

    static float[] floats(Vector3fc v) {
        return new float[] {v.x(), v.y(), v.z()};
    }

    static float[] floats(Quaternionfc q) {
        return new float[] {q.x(), q.y(), q.z(), q.w()};
    }

    private int create(String name, Transform transform) {
        Fields node = new Fields()
                .put("name", name)
                .putIf(!transform.translation().equals(0, 0, 0), "translation", floats(transform.translation()))
                .putIf(!transform.rotation().equals(0, 0, 0, 1), "rotation", floats(transform.rotation()))
                .putIf(!transform.scale().equals(1, 1, 1), "scale", floats(transform.scale()));
        nodes.add(node);
        return document.root().add("nodes", node);
    }

    private void link(int parent, int child) {
        if (parent < 0) {
            scene.add("nodes", child);
        } else {
            node(parent).add("children", child);
        }
    }
}
