package dev.sinew.core.sample;

import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.support.Vec;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;

/** Collects the triangles of one material. */
final class TriangleBatch {
    /**
     * A loop of vertices, anticlockwise from above, or a single one at a pole.
     *
     * @param share the weight of the lower joint
     */
    record Ring(List<Vec> points, List<Vec> normals, int upperJoint, int lowerJoint, double share) {}

    private final Material material;
    private final List<Ring> rings = new ArrayList<>();
    private final IdentityHashMap<Ring, Integer> firstVertices = new IdentityHashMap<>();
    private final IntStream.Builder triangles = IntStream.builder();
    private int vertexCount;

    TriangleBatch(Material material) {
        this.material = material;
    }

    /** Adds the band between two rings. */
    void join(Ring above, Ring below) {
        int top = firstVertices.computeIfAbsent(above, this::add);
        int bottom = firstVertices.computeIfAbsent(below, this::add);
        int upper = above.points.size();
        int lower = below.points.size();
        for (int i = 0; i < Math.max(upper, lower); i++) {
            if (lower > 1) {
                triangles.add(top + i % upper).add(bottom + i).add(bottom + (i + 1) % lower);
            }
            if (upper > 1) {
                triangles.add(top + i).add(bottom + (i + 1) % lower).add(top + (i + 1) % upper);
            }
        }
    }

    private int add(Ring ring) {
        rings.add(ring);
        vertexCount += ring.points.size();
        return vertexCount - ring.points.size();
    }

    MeshPart part(Skin skin) {
        float[] positions = new float[3 * vertexCount];
        float[] normals = new float[3 * vertexCount];
        int[] slots = new int[2 * vertexCount];
        float[] weights = new float[2 * vertexCount];
        int vertex = 0;
        for (Ring ring : rings) {
            for (int i = 0; i < ring.points.size(); i++, vertex++) {
                ring.points.get(i).store(positions, 3 * vertex);
                ring.normals.get(i).store(normals, 3 * vertex);
                slots[2 * vertex] = ring.lowerJoint;
                slots[2 * vertex + 1] = ring.upperJoint;
                weights[2 * vertex] = (float) ring.share;
                weights[2 * vertex + 1] = (float) (1 - ring.share);
            }
        }
        return MeshPart.builder(material.name(), positions, triangles.build().toArray(), skin)
                .normals(normals)
                .influences(2, slots, weights)
                .material(material)
                .build();
    }
}
