package dev.sinew.soft.internal.cut;

import static dev.sinew.soft.internal.cut.Points.NONE;

import dev.sinew.soft.internal.IntList;
import java.util.Arrays;

/** The triangles of one material and their vertices, both numbered without gaps. An edit moves few of either. */
final class DrawnGroup {
    private final Knots knots;

    private int triangleCount;
    private int[] owners = new int[0];

    /** By corner of a triangle. */
    private int[] vertexAt = new int[0];

    private int[] knotAt = new int[0];

    private int vertexCount;
    private int[] knotOf = new int[0];
    private float[] uvs = new float[0];
    private int[] uses = new int[0];
    private final Chains atKnot = new Chains();
    private final IntList vacant = new IntList();

    DrawnGroup(Knots knots) {
        this.knots = knots;
    }

    int triangleCount() {
        return triangleCount;
    }

    int vertexCount() {
        return vertexCount;
    }

    /** Removes the triangles of some owners. That leaves gaps among the vertices until {@link #closeGaps}. */
    void remove(IntSet stale) {
        for (int triangle = triangleCount - 1; triangle >= 0; triangle--) {
            if (stale.contains(owners[triangle])) {
                owners[triangle] = owners[--triangleCount];
                for (int k = 0; k < 3; k++) {
                    release(vertexAt[3 * triangle + k]);
                    vertexAt[3 * triangle + k] = vertexAt[3 * triangleCount + k];
                    knotAt[3 * triangle + k] = knotAt[3 * triangleCount + k];
                }
            }
        }
    }

    /** Adds a triangle, given three knots and a u and a v for each. The owner is any number to remove it by. */
    void add(int owner, int[] corners, float[] cornerUvs) {
        if (triangleCount == owners.length) {
            owners = Arrays.copyOf(owners, 2 * triangleCount + 64);
            vertexAt = Arrays.copyOf(vertexAt, 3 * owners.length);
            knotAt = Arrays.copyOf(knotAt, 3 * owners.length);
        }
        for (int k = 0; k < 3; k++) {
            int vertex = weld(corners[k], cornerUvs[2 * k], cornerUvs[2 * k + 1]);
            uses[vertex]++;
            vertexAt[3 * triangleCount + k] = vertex;
            knotAt[3 * triangleCount + k] = corners[k];
        }
        owners[triangleCount++] = owner;
    }

    /** Moves the last vertices to the places of those that have gone. */
    void closeGaps() {
        if (vacant.size() == 0) {
            return;
        }
        int end = vertexCount;
        vertexCount -= vacant.size();
        for (int vertex = vertexCount; vertex < end; vertex++) {
            if (uses[vertex] > 0) {
                move(vertex);
            }
        }
        vacant.clear();
        for (int corner = 0; corner < 3 * triangleCount; corner++) {
            if (vertexAt[corner] >= vertexCount) {
                vertexAt[corner] = knotOf[vertexAt[corner]];
            }
        }
    }

    /** Leaves the vertex's new number in the place of its knot. */
    private void move(int vertex) {
        int to = vacant.removeLast();
        while (to >= vertexCount) {
            to = vacant.removeLast();
        }
        atKnot.remove(knotOf[vertex], vertex);
        set(to, knotOf[vertex], uvs[2 * vertex], uvs[2 * vertex + 1]);
        uses[to] = uses[vertex];
        knotOf[vertex] = to;
    }

    /** Writes the triangles and the UVs, after so many triangles and vertices of other groups. */
    void list(int[] indices, int firstTriangle, float[] allUvs, int firstVertex) {
        System.arraycopy(uvs, 0, allUvs, 2 * firstVertex, 2 * vertexCount);
        System.arraycopy(vertexAt, 0, indices, 3 * firstTriangle, 3 * triangleCount);
        for (int i = 3 * firstTriangle; firstVertex > 0 && i < 3 * (firstTriangle + triangleCount); i++) {
            indices[i] += firstVertex;
        }
    }

    void gatherNormals() {
        knots.gatherNormals(knotAt, triangleCount);
    }

    /** Gives each vertex the position and the normal of its knot. */
    void pose(float[] positions, float[] normals, int firstVertex) {
        float[] poses = knots.poses;
        for (int vertex = 0; vertex < vertexCount; vertex++) {
            int from = Knots.POSE * knotOf[vertex];
            int to = 3 * (firstVertex + vertex);
            positions[to] = poses[from];
            positions[to + 1] = poses[from + 1];
            positions[to + 2] = poses[from + 2];
            normals[to] = poses[from + Knots.NORMAL];
            normals[to + 1] = poses[from + Knots.NORMAL + 1];
            normals[to + 2] = poses[from + Knots.NORMAL + 2];
        }
    }

    private int weld(int knot, float u, float v) {
        for (int vertex = atKnot.first(knot); vertex != NONE; vertex = atKnot.next(vertex)) {
            if (uvs[2 * vertex] == u && uvs[2 * vertex + 1] == v) {
                return vertex;
            }
        }
        int vertex = vacant.size() > 0 ? vacant.removeLast() : vertexCount++;
        if (vertex == knotOf.length) {
            knotOf = Arrays.copyOf(knotOf, 2 * vertex + 64);
            uvs = Arrays.copyOf(uvs, 2 * knotOf.length);
            uses = Arrays.copyOf(uses, knotOf.length);
        }
        set(vertex, knot, u, v);
        uses[vertex] = 0;
        knots.hold(knot);
        return vertex;
    }

    private void set(int vertex, int knot, float u, float v) {
        knotOf[vertex] = knot;
        uvs[2 * vertex] = u;
        uvs[2 * vertex + 1] = v;
        atKnot.add(knot, vertex);
    }

    private void release(int vertex) {
        if (--uses[vertex] == 0) {
            atKnot.remove(knotOf[vertex], vertex);
            knots.release(knotOf[vertex]);
            vacant.add(vertex);
        }
    }
}
