package dev.sinew.soft.body;

import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.geometry.FlatMapping;
import dev.sinew.soft.mesh.TetMesh;
import java.util.Arrays;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * The indexed triangles that show a body, as of the last call of {@link SoftBody#surface()}.
 *
 * <p>Triangles wind anticlockwise seen from outside. The first {@link #outsideTriangleCount()} are
 * the mesh's own boundary, for the outside material; the rest were opened by cutting, for the
 * inside material. No vertex serves both. A mesh without UVs gets a flat mapping on every face.
 *
 * <p>The arrays belong to this object, may be longer than their contents, and are replaced when the
 * {@link #revision()} changes. Read them on the body's thread and do not write to them.
 */
public final class RenderSurface {
    /** Faces at a particle share a normal if the cosine between them at rest is above this. */
    private static final float OUTSIDE_CREASE = 0.5f;

    /** A cut's faces point every way, and look best smoothed unless they face each other. */
    private static final float INSIDE_CREASE = -0.4f;

    private static final int REST = 10;

    private final Tissue tissue;
    private final TetMesh mesh;
    private final float @Nullable [] wedgeUvs;
    private final FlatMapping flat;
    private final int boundaryFaces;
    private final Vector3f normal = new Vector3f();
    private final Vector3f origin = new Vector3f();
    private final Vector3f edge = new Vector3f();

    /** For each opened face: three UVs, its outward normal at rest, and -1 if its corners wind inward. */
    private float[] rest = new float[0];

    private int described;
    private float[] positions = new float[0];
    private float[] normals = new float[0];
    private float[] uvs = new float[0];
    private int[] indices = new int[0];
    private int[] particleOf = new int[0];

    /** The first vertex with the same particle and normal, which gathers the normal for them all. */
    private int[] smoothWith = new int[0];

    /** Lists of the vertices at each particle. */
    private int[] lastAt = new int[0];

    private int[] previous = new int[0];
    private int vertexCount;
    private int triangleCount;
    private int outsideTriangleCount;
    private int revision = -1;

    RenderSurface(Tissue tissue) {
        this.tissue = tissue;
        mesh = tissue.mesh;
        wedgeUvs = mesh.tetCornerUVs().orElse(null);
        flat = new FlatMapping(mesh);
        boundaryFaces = mesh.boundaryFaceCount();
    }

    /** Changes whenever the counts, the indices and the UVs do: after a cut, tear or removal. */
    public int revision() {
        return revision;
    }

    /** The number of vertices. */
    public int vertexCount() {
        return vertexCount;
    }

    /** The number of triangles, outside and inside. */
    public int triangleCount() {
        return triangleCount;
    }

    /** The number of triangles with the outside material, which come first. */
    public int outsideTriangleCount() {
        return outsideTriangleCount;
    }

    /** x, y, z of each vertex, in metres. */
    public float[] positions() {
        return positions;
    }

    /** x, y, z of each vertex's unit normal. */
    public float[] normals() {
        return normals;
    }

    /** u, v of each vertex, with (0, 0) at the bottom left of the texture. */
    public float[] uvs() {
        return uvs;
    }

    /** Three vertices for each triangle. */
    public int[] triangles() {
        return indices;
    }

    void update() {
        if (revision != tissue.topology.revision()) {
            rebuild();
        }
        for (int vertex = 0; vertex < vertexCount; vertex++) {
            positions[3 * vertex] = tissue.particles.position(particleOf[vertex], 0);
            positions[3 * vertex + 1] = tissue.particles.position(particleOf[vertex], 1);
            positions[3 * vertex + 2] = tissue.particles.position(particleOf[vertex], 2);
        }
        Arrays.fill(normals, 0, 3 * vertexCount, 0);
        for (int i = 0; i < 3 * triangleCount; i += 3) {
            read(positions, indices[i], origin);
            read(positions, indices[i + 2], edge).sub(origin);
            read(positions, indices[i + 1], normal).sub(origin).cross(edge);
            for (int corner = i; corner < i + 3; corner++) {
                int at = 3 * smoothWith[indices[corner]];
                normals[at] += normal.x;
                normals[at + 1] += normal.y;
                normals[at + 2] += normal.z;
            }
        }
        for (int vertex = 0; vertex < vertexCount; vertex++) {
            read(normals, smoothWith[vertex], normal);
            writeNormal(vertex, smoothWith[vertex] == vertex ? unit(normal) : normal);
        }
    }

    private void rebuild() {
        revision = tissue.topology.revision();
        IntList faces = tissue.topology.openedFaces();
        if (rest.length < REST * faces.size()) {
            rest = Arrays.copyOf(rest, REST * (faces.size() + faces.size() / 2));
        }
        for (; described < faces.size(); described++) {
            describe(faces.get(described), REST * described);
        }
        int corners = 3 * faces.size();
        if (indices.length < corners) {
            int room = corners + corners / 2;
            indices = new int[room];
            particleOf = new int[room];
            smoothWith = new int[room];
            previous = new int[room];
            positions = new float[3 * room];
            normals = new float[3 * room];
            uvs = new float[2 * room];
        }
        if (lastAt.length < tissue.particles.capacity()) {
            lastAt = new int[tissue.particles.capacity()];
        }
        vertexCount = 0;
        triangleCount = 0;
        addFaces(0, boundaryFaces, OUTSIDE_CREASE);
        outsideTriangleCount = triangleCount;
        addFaces(boundaryFaces, faces.size(), INSIDE_CREASE);
    }

    private void describe(int face, int at) {
        if (wedgeUvs == null) {
            flat.map(face, rest, at);
        } else {
            System.arraycopy(wedgeUvs, 6 * face, rest, at, 6);
        }
        float winding = mesh.signedVolume(face >> 2) < 0 ? -1 : 1;
        mesh.position(mesh.faceCorner(face, 0), origin);
        mesh.position(mesh.faceCorner(face, 2), edge).sub(origin);
        unit(mesh.position(mesh.faceCorner(face, 1), normal)
                .sub(origin)
                .cross(edge)
                .mul(winding));
        rest[at + 6] = normal.x;
        rest[at + 7] = normal.y;
        rest[at + 8] = normal.z;
        rest[at + 9] = winding;
    }

    private void addFaces(int from, int to, float crease) {
        Arrays.fill(lastAt, -1);
        for (int i = from; i < to; i++) {
            int face = tissue.topology.openedFaces().get(i);
            if (tissue.topology.exists(face >> 2)) {
                int at = REST * i;
                normal.set(rest[at + 6], rest[at + 7], rest[at + 8]);
                for (int corner = 0; corner < 3; corner++) {
                    int particle = tissue.topology.faceParticle(face, corner);
                    indices[3 * triangleCount + (rest[at + 9] < 0 ? 2 - corner : corner)] =
                            vertex(particle, rest[at + 2 * corner], rest[at + 2 * corner + 1], crease);
                }
                triangleCount++;
            }
        }
    }

    /** Finds or makes a vertex. While building, {@link #normals} has each group's first normal. */
    private int vertex(int particle, float u, float v, float crease) {
        int group = -1;
        for (int vertex = lastAt[particle]; vertex >= 0; vertex = previous[vertex]) {
            if (group < 0 && read(normals, smoothWith[vertex], edge).dot(normal) > crease) {
                group = smoothWith[vertex];
            }
            if (smoothWith[vertex] == group && uvs[2 * vertex] == u && uvs[2 * vertex + 1] == v) {
                return vertex;
            }
        }
        int vertex = vertexCount++;
        particleOf[vertex] = particle;
        smoothWith[vertex] = group < 0 ? vertex : group;
        previous[vertex] = lastAt[particle];
        lastAt[particle] = vertex;
        uvs[2 * vertex] = u;
        uvs[2 * vertex + 1] = v;
        writeNormal(vertex, normal);
        return vertex;
    }

    private void writeNormal(int vertex, Vector3f value) {
        normals[3 * vertex] = value.x;
        normals[3 * vertex + 1] = value.y;
        normals[3 * vertex + 2] = value.z;
    }

    private static Vector3f read(float[] array, int vertex, Vector3f dest) {
        return dest.set(array[3 * vertex], array[3 * vertex + 1], array[3 * vertex + 2]);
    }

    private static Vector3f unit(Vector3f vector) {
        float squared = vector.lengthSquared();
        return squared > 0 ? vector.mul(1 / (float) Math.sqrt(squared)) : vector.set(0, 1, 0);
    }
}
