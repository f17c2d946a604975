package dev.sinew.soft.mesh;

import dev.sinew.core.support.Require;
import org.joml.Matrix4fc;

/**
 * Triangles to fill with tets or to take UVs from. They need not be welded, closed or free of overlaps, but those of
 * one part should all wind the same way. Immutable.
 */
public final class TriangleSurface {
    private final float[] positions;
    private final int[] triangles;
    private final float[] uvs;

    /**
     * Copies the arrays.
     *
     * @param positions x, y and z of each vertex
     * @param triangles three vertices each, counted from 0
     * @param uvs u and v for each entry of {@code triangles}, with (0, 0) at the bottom left; empty if there are none
     * @throws IllegalArgumentException if there is no triangle, an index is out of range or a number is not finite
     */
    public TriangleSurface(float[] positions, int[] triangles, float[] uvs) {
        if (triangles.length == 0) {
            throw new IllegalArgumentException("there are no triangles");
        }
        Require.length("the position list", positions.length, positions.length / 3 * 3L);
        Require.length("the triangle list", triangles.length, triangles.length / 3 * 3L);
        Require.length("the UV list", uvs.length, uvs.length == 0 ? 0 : 2L * triangles.length);
        Require.finite("a position", positions);
        Require.finite("a UV", uvs);
        for (int vertex : triangles) {
            Require.index("vertex", vertex, positions.length / 3);
        }
        this.positions = positions.clone();
        this.triangles = triangles.clone();
        this.uvs = uvs.clone();
    }

    /** This surface with its vertices moved by an affine matrix. */
    public TriangleSurface transformed(Matrix4fc matrix) {
        return new TriangleSurface(TetMesh.transform(positions, matrix), triangles, uvs);
    }

    /** The number of triangles. */
    public int triangleCount() {
        return triangles.length / 3;
    }

    /** One coordinate of corner 0 to 2 of a triangle: axis 0 is x, 1 is y and 2 is z. */
    public float coordinate(int triangle, int corner, int axis) {
        return positions[3 * triangles[3 * triangle + corner] + axis];
    }

    /** Whether the corners have UVs. */
    public boolean hasUvs() {
        return uvs.length > 0;
    }

    /** The u (axis 0) or v (axis 1) of a corner of a triangle, on a surface that has UVs. */
    public float uv(int triangle, int corner, int axis) {
        return uvs[6 * triangle + 2 * corner + axis];
    }

    /** Measures the box round the triangles. */
    public Bounds bounds() {
        return Bounds.of(positions, triangles);
    }
}
