package dev.sinew.gltf.internal.read;

import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.support.Json;
import dev.sinew.gltf.internal.Decomposition;
import dev.sinew.gltf.internal.Matrices;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Reads a node's transform, whether it is given in parts or as a matrix. */
final class NodeTransform {
    private NodeTransform() {}

    static Transform of(Json node) {
        Json matrix = node.get("matrix");
        float[] identity = Matrices.identities(1);
        float[] m = matrix.numbers(identity);
        // Some exporters write an identity matrix beside the parts.
        if (!Arrays.equals(m, identity)) {
            return Decomposition.of(m);
        }
        float[] q = node.get("rotation").numbers(0, 0, 0, 1);
        return new Transform(
                new Vector3f(node.get("translation").numbers(0, 0, 0)),
                new Quaternionf(q[0], q[1], q[2], q[3]),
                new Vector3f(node.get("scale").numbers(1, 1, 1)));
    }
}
