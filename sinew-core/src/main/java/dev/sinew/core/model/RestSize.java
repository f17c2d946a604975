package dev.sinew.core.model;

import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.skeleton.Skeleton;
import java.nio.FloatBuffer;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/** Measures a model at rest. */
final class RestSize {
    private final float[] low = {Float.MAX_VALUE, Float.MAX_VALUE, Float.MAX_VALUE};
    private final float[] high = {-Float.MAX_VALUE, -Float.MAX_VALUE, -Float.MAX_VALUE};

    private RestSize() {}

    static float of(Skeleton skeleton, List<MeshPart> parts) {
        RestSize box = new RestSize();
        Matrix4f[] rest = skeleton.restMatrices();
        for (MeshPart part : parts) {
            FloatBuffer p = part.positions();
            for (int v = 0; v < part.vertexCount(); v++) {
                Vector3f sum = new Vector3f();
                for (int i = v * part.influences(); i < (v + 1) * part.influences(); i++) {
                    int slot = part.slots().get(i);
                    Vector3f point = part.skin()
                            .inverseBind(slot, new Matrix4f())
                            .transformPosition(new Vector3f(p.get(3 * v), p.get(3 * v + 1), p.get(3 * v + 2)));
                    sum.add(rest[part.skin().joint(slot)]
                            .transformPosition(point)
                            .mul(part.weights().get(i)));
                }
                box.add(sum);
            }
        }
        if (box.low[0] > box.high[0]) {
            for (Matrix4f joint : rest) {
                box.add(joint.getTranslation(new Vector3f()));
            }
        }
        float size = new Vector3f(box.high).distance(new Vector3f(box.low));
        return size > 0 && Float.isFinite(size) ? size : 1;
    }

    private void add(Vector3f point) {
        for (int c = 0; c < 3; c++) {
            low[c] = Math.min(low[c], point.get(c));
            high[c] = Math.max(high[c], point.get(c));
        }
    }
}
