package dev.sinew.fbx;

import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.support.Affine;
import dev.sinew.core.support.Budget;
import dev.sinew.core.support.Vec;
import dev.sinew.fbx.SceneObject.Kind;
import dev.sinew.fbx.SceneObject.Link;
import java.util.ArrayList;
import java.util.List;

/** A mesh's skin. The file lists the points that each joint moves, and this lists the joints that move each point. */
final class SkinWeights {
    private final FbxField place;
    private final WorkAllowance allowance;
    private final Skin skin;

    /** Each point's first influence, and then the number of influences. */
    private final int[] starts;

    private final int[] slots;
    private final float[] weights;

    /** One slot of the skin, with the points that it moves. */
    private static final class Cluster {
        final int joint;
        final Affine inverseBind;
        final int[] points;
        final float[] weights;

        Cluster(int joint, Affine inverseBind, int[] points, float[] weights) {
            this.joint = joint;
            this.inverseBind = inverseBind;
            this.points = points;
            this.weights = weights;
        }

        /** Exporters leave weights of zero, and points that the mesh has since lost. */
        boolean counts(int entry, int pointCount) {
            return weights[entry] > 0 && points[entry] >= 0 && points[entry] < pointCount;
        }
    }

    /** Points that no joint claims follow the mesh's own node. */
    SkinWeights(
            SceneObject deformer,
            SceneObject node,
            int pointCount,
            BindPoses binds,
            JointTree tree,
            WorkAllowance allowance) {
        place = deformer.field();
        this.allowance = allowance;
        List<Cluster> clusters = new ArrayList<>();
        for (Link link : deformer.links(Kind.CLUSTER)) {
            allowance.hold(place, Budget.OBJECT);
            FbxField field = link.object().field();
            SceneObject bone = link.object().first(Kind.NODE);
            if (bone != null) {
                int[] points = field.child("Indexes").array(allowance).ints();
                float[] shares = field.child("Weights").array(allowance).floats();
                if (points.length != shares.length) {
                    throw field.bad("has " + points.length + " vertices, but " + shares.length + " weights");
                }
                clusters.add(new Cluster(tree.carrier(bone), binds.inverseBind(field, bone, node), points, shares));
            }
        }
        allowance.hold(place, 2L * pointCount);
        int[] counts = new int[pointCount];
        for (Cluster cluster : clusters) {
            for (int entry = 0; entry < cluster.points.length; entry++) {
                if (cluster.counts(entry, pointCount)) {
                    counts[cluster.points[entry]]++;
                }
            }
        }
        starts = new int[pointCount + 1];
        boolean unclaimed = false;
        for (int point = 0; point < pointCount; point++) {
            starts[point + 1] = starts[point] + counts[point];
            unclaimed |= counts[point] == 0;
        }
        slots = new int[starts[pointCount]];
        weights = new float[slots.length];
        for (int slot = 0; slot < clusters.size(); slot++) {
            Cluster cluster = clusters.get(slot);
            for (int entry = 0; entry < cluster.points.length; entry++) {
                if (cluster.counts(entry, pointCount)) {
                    int point = cluster.points[entry];
                    int at = starts[point + 1] - counts[point]--;
                    slots[at] = slot;
                    weights[at] = cluster.weights[entry];
                }
            }
        }
        if (unclaimed) {
            clusters.add(new Cluster(tree.carrier(node), Affine.IDENTITY, new int[0], new float[0]));
        }
        skin = skinOf(clusters);
    }

    private static Skin skinOf(List<Cluster> clusters) {
        float[] matrices = new float[16 * clusters.size()];
        for (int slot = 0; slot < clusters.size(); slot++) {
            Affine map = clusters.get(slot).inverseBind;
            map.direction(new Vec(1, 0, 0)).store(matrices, 16 * slot);
            map.direction(new Vec(0, 1, 0)).store(matrices, 16 * slot + 4);
            map.direction(new Vec(0, 0, 1)).store(matrices, 16 * slot + 8);
            map.origin().store(matrices, 16 * slot + 12);
            matrices[16 * slot + 15] = 1;
        }
        return new Skin(clusters.stream().mapToInt(cluster -> cluster.joint).toArray(), matrices);
    }

    Skin skin() {
        return skin;
    }

    /** Gives a part, whose vertices lie at these points, all their influences. */
    void addTo(MeshPart.Builder part, int[] points) {
        int most = 1;
        for (int point : points) {
            most = Math.max(most, starts[point + 1] - starts[point]);
        }
        allowance.hold(place, 4L * most * points.length);
        int[] partSlots = new int[most * points.length];
        float[] partWeights = new float[partSlots.length];
        for (int vertex = 0; vertex < points.length; vertex++) {
            int at = most * vertex;
            // With no weights, a vertex follows its first slot.
            partSlots[at] = skin.slotCount() - 1;
            for (int from = starts[points[vertex]]; from < starts[points[vertex] + 1]; from++, at++) {
                partSlots[at] = slots[from];
                partWeights[at] = weights[from];
            }
        }
        part.influences(most, partSlots, partWeights);
    }
}
