package dev.sinew.gltf.internal.write;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.skeleton.Transform;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Shows a part in just some clips. Plain glTF cannot hide a mesh, so the part follows nodes of its own under the joints,
 * and a clip that hides it scales those to nothing.
 */
final class Switches {
    private final List<ExportedClip> takes;
    private final Map<Integer, MeshPart> partByNode = new LinkedHashMap<>();

    Switches(List<ExportedClip> takes) {
        this.takes = takes.stream().filter(take -> !take.global()).toList();
    }

    /** Whether a clip shows a part that is hidden at rest, or hides one that is shown. */
    boolean changes(MeshPart part) {
        return takes.stream().anyMatch(take -> part.isShownIn(take.index()) != part.visible());
    }

    /** Adds a node that stands for a joint in one part's skin. */
    int add(NodeWriter nodes, MeshPart part, int joint) {
        Transform rest = new Transform(new Vector3f(), new Quaternionf(), new Vector3f(part.visible() ? 1 : 0));
        int node = nodes.add(part.name() + ".switch" + joint, joint, rest);
        partByNode.put(node, part);
        return node;
    }

    /** Every clip sets every switch, for a player may leave a node as the clip before had it. */
    void addKeys(ExportedClip take, Map<ExportedClip.Value, Keys> keysByNode) {
        if (!take.global()) {
            partByNode.forEach((node, part) -> {
                float scale = part.isShownIn(take.index()) ? 1 : 0;
                keysByNode.put(
                        new ExportedClip.Value(node, Channel.Kind.SCALE),
                        Keys.of(List.of(Curve.constant(scale, scale, scale)), 0, 0));
            });
        }
    }
}
