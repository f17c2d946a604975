package dev.sinew.core.pose;

import dev.sinew.core.internal.kernel.Layout;
import dev.sinew.core.internal.kernel.PoseKernel;
import dev.sinew.core.internal.kernel.SkinKernel;
import dev.sinew.core.internal.kernel.SkinnedVertices;
import dev.sinew.core.mesh.MeshPart;
import org.jspecify.annotations.Nullable;

/**
 * Morphs and skins one mesh part on the CPU, with any number of influences per vertex. One skinner serves any number of
 * characters, on one thread at a time. It makes no garbage after its first use, and gives the same bits on every machine.
 *
 * <p>To skin a part every frame, draw and skin its {@link MeshPart#sortedByJoints} copy, which is quicker.
 */
public final class Skinner {
    private final MeshPart part;
    private @Nullable Prepared prepared;

    private record Prepared(Layout layout, SkinnedVertices vertices, Morpher morpher) {}

    /** A skinner for a part. The first use prepares it, in time proportional to the vertices. */
    public Skinner(MeshPart part) {
        this.part = part;
    }

    /** Writes x, y and z in model space for each vertex. */
    public void skin(Pose pose, float[] positions) {
        skin(pose, positions, positions);
    }

    /**
     * Writes x, y and z in model space for each vertex, and for its normal. As in a vertex shader, normals are carried by
     * the blended matrix and not normalised again. A part without normals gets zeros.
     */
    public void skin(Pose pose, float[] positions, float[] normals) {
        int count = part.vertexCount();
        if (Math.min(positions.length, normals.length) < 3 * count) {
            throw new IllegalArgumentException(part.name() + " needs room for " + 3 * count + " floats, not "
                    + Math.min(positions.length, normals.length));
        }
        if (prepared == null || prepared.layout != pose.layout) {
            SkinnedVertices vertices = new SkinnedVertices(pose.layout, part, PoseKernel.CHOSEN.lanes());
            prepared = new Prepared(pose.layout, vertices, new Morpher(part, vertices));
        }
        prepared.morpher.apply(pose.morphWeights);
        if (pose.inSquad) {
            prepared.vertices.bind(pose.matrices, pose.member);
        } else {
            prepared.vertices.bind(pose.matrices);
        }
        SkinKernel.CHOSEN.skin(prepared.vertices, positions, normals);
    }
}
