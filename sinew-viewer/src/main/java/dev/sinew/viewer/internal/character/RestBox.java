package dev.sinew.viewer.internal.character;

import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Skinner;
import dev.sinew.core.skeleton.Skeleton;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The least and the greatest corner of what shows at rest: the mesh, or else the joints. */
record RestBox(Vector3fc min, Vector3fc max) {
    static RestBox of(Skeleton skeleton, List<MeshPart> parts) {
        Pose rest = new Pose(skeleton);
        Vector3f min = new Vector3f(Float.MAX_VALUE);
        Vector3f max = new Vector3f(-Float.MAX_VALUE);
        Vector3f point = new Vector3f();
        for (MeshPart part : parts) {
            float[] positions = new float[3 * part.vertexCount()];
            new Skinner(part).skin(rest, positions);
            for (int i = 0; i < positions.length; i += 3) {
                min.min(point.set(positions[i], positions[i + 1], positions[i + 2]));
                max.max(point);
            }
        }
        if (min.x > max.x) {
            min.zero();
            max.zero();
            for (int joint = 0; joint < skeleton.jointCount(); joint++) {
                min.min(rest.position(joint, point));
                max.max(point);
            }
        }
        return new RestBox(min, max);
    }

    float[] corners() {
        return new float[] {min.x(), min.y(), min.z(), max.x(), max.y(), max.z()};
    }
}
