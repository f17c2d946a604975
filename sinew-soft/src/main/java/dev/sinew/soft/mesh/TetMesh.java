package dev.sinew.soft.mesh;

import dev.sinew.core.support.Require;
import dev.sinew.soft.uv.WedgeUvLayout;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * A tetrahedral mesh at rest, with optional regions and wedge UVs. Immutable, so threads and bodies
 * may share one.
 *
 * <p>Particles, tets and corners keep the order that they were given in. Tets of negative or zero
 * volume and particles that no tet uses are allowed. A <em>face</em> is numbered {@code tet * 4 +
 * faceSlot}, with the slots of {@link WedgeUvLayout}.
 */
public final class TetMesh {
    /** The most tets in a mesh. */
    public static final int MAX_TETS = 20_000_000;

    private final float[] positions;
    private final int[] corners;
    private final int[] regions;
    private final int[] neighbours;
    private final float @Nullable [] uvs;

    /** The same array as the positions, unless the mesh is strained. */
    private final float[] rest;

    private TetMesh(
            float[] positions, float[] rest, int[] corners, int[] regions, int[] neighbours, float @Nullable [] uvs) {
        this.rest = rest;
        this.positions = positions;
        this.corners = corners;
        this.regions = regions;
        this.neighbours = neighbours;
        this.uvs = uvs;
    }

    /**
     * Makes a mesh, all in region 0, from copies of the arrays.
     *
     * @param positions x, y, z of each particle
     * @param corners four particles for each tet, counted from 0
     * @throws IllegalArgumentException if there is no tet, an index is out of range or a number not finite
     */
    public static TetMesh of(float[] positions, int[] corners) {
        if (positions.length % 3 != 0 || corners.length % 4 != 0) {
            throw new IllegalArgumentException(
                    "A mesh needs 3 numbers a particle and 4 indices a tet, but has %s and %s in all."
                            .formatted(positions.length, corners.length));
        }
        if (corners.length == 0 || corners.length / 4 > MAX_TETS) {
            throw new IllegalArgumentException(
                    "A mesh needs from 1 to %s tets, but has %s.".formatted(MAX_TETS, corners.length / 4));
        }
        requireFinite(positions, 3, "Particle");
        int particles = positions.length / 3;
        for (int i = 0; i < corners.length; i++) {
            if (corners[i] < 0 || corners[i] >= particles) {
                throw new IllegalArgumentException(
                        "Tet %s uses particle %s, but there are only %s.".formatted(i / 4, corners[i], particles));
            }
        }
        int[] own = corners.clone();
        float[] places = positions.clone();
        return new TetMesh(places, places, own, new int[own.length / 4], Adjacency.faces(own, particles), null);
    }

    /** This mesh with a region tag for each tet. Each region can have a material of its own. */
    public TetMesh withRegions(int[] tags) {
        if (tags.length != tetCount()) {
            throw new IllegalArgumentException(
                    "There are %s region tags for %s tets.".formatted(tags.length, tetCount()));
        }
        return new TetMesh(positions, rest, corners, tags.clone(), neighbours, uvs);
    }

    /** This mesh with u and v for each wedge, in the order of {@link WedgeUvLayout}. */
    public TetMesh withUvs(float[] tetCornerUVs) {
        if (tetCornerUVs.length != WedgeUvLayout.floatCount(tetCount())) {
            throw new IllegalArgumentException("%s tets need %s floats of wedge UVs, not %s."
                    .formatted(tetCount(), WedgeUvLayout.floatCount(tetCount()), tetCornerUVs.length));
        }
        requireFinite(tetCornerUVs, 2, "Wedge");
        return new TetMesh(positions, rest, corners, regions, neighbours, tetCornerUVs.clone());
    }

    /** This mesh with its particles moved by an affine matrix. Regions and UVs stay valid. */
    public TetMesh transformed(Matrix4fc matrix) {
        float[] moved = transform(positions, matrix);
        return new TetMesh(
                moved, rest == positions ? moved : transform(rest, matrix), corners, regions, neighbours, uvs);
    }

    /**
     * This mesh with its particles elsewhere, and the same shape {@linkplain #atRest() at rest}. A body made from it
     * starts out strained.
     *
     * @param present x, y, z of each particle
     */
    public TetMesh strainedTo(float[] present) {
        Require.length("the position list", present.length, positions.length);
        requireFinite(present, 3, "Particle");
        return new TetMesh(present.clone(), rest, corners, regions, neighbours, uvs);
    }

    /** The shape that a body made from this mesh returns to: the mesh itself, unless it has been strained. */
    public TetMesh atRest() {
        return rest == positions ? this : new TetMesh(rest, rest, corners, regions, neighbours, uvs);
    }

    /** The number of particles, used by a tet or not. */
    public int particleCount() {
        return positions.length / 3;
    }

    /** The number of tets, which a sidecar calls volume constraints. */
    public int tetCount() {
        return corners.length / 4;
    }

    /** One coordinate of a particle: axis 0 is x, 1 is y and 2 is z. */
    public float coordinate(int particle, int axis) {
        return positions[3 * particle + axis];
    }

    /** Stores the position of a particle in {@code dest} and returns it. */
    public Vector3f position(int particle, Vector3f dest) {
        return dest.set(positions[3 * particle], positions[3 * particle + 1], positions[3 * particle + 2]);
    }

    /** The particle at corner 0 to 3 of a tet. */
    public int corner(int tet, int corner) {
        return corners[4 * tet + corner];
    }

    /** The particle at corner 0 to 2 of a face. */
    public int faceCorner(int face, int cornerInFace) {
        return corners[(face & ~3) + WedgeUvLayout.tetCorner(face & 3, cornerInFace)];
    }

    /** The face of another tet that lies against this one, or -1 on the boundary. */
    public int neighbour(int face) {
        return neighbours[face];
    }

    /** The region tag of a tet. */
    public int region(int tet) {
        return regions[tet];
    }

    /** The region tags in use, in ascending order. */
    public int[] regions() {
        return Arrays.stream(regions).distinct().sorted().toArray();
    }

    /** A copy of the wedge UVs, if the mesh has them. */
    public Optional<float[]> tetCornerUVs() {
        return Optional.ofNullable(uvs).map(float[]::clone);
    }

    /** The volume of a tet, negative if its faces wind inward. */
    public double signedVolume(int tet) {
        int origin = 3 * corners[4 * tet];
        int a = 3 * corners[4 * tet + 1];
        int b = 3 * corners[4 * tet + 2];
        int c = 3 * corners[4 * tet + 3];
        double sum = 0;
        for (int i = 0; i < 3; i++) {
            int j = (i + 1) % 3;
            int k = (i + 2) % 3;
            sum += span(origin, a, i)
                    * (span(origin, b, j) * span(origin, c, k) - span(origin, b, k) * span(origin, c, j));
        }
        return sum / 6;
    }

    /** The sum of the tets' volumes, each taken as positive. */
    public double volume() {
        double sum = 0;
        for (int tet = 0; tet < tetCount(); tet++) {
            sum += Math.abs(signedVolume(tet));
        }
        return sum;
    }

    /** Counts the distinct edges. */
    public int edgeCount() {
        return Adjacency.edgeCount(corners, particleCount());
    }

    /** Counts the faces that belong to one tet only. */
    public int boundaryFaceCount() {
        return (int) Arrays.stream(neighbours).filter(face -> face < 0).count();
    }

    /** The faces that belong to one tet only, facing outward, with their UVs if the mesh has them. */
    public TriangleSurface boundary() {
        int[] faces = IntStream.range(0, neighbours.length)
                .filter(face -> neighbours[face] < 0)
                .toArray();
        int[] triangles = new int[3 * faces.length];
        float[] cornerUvs = new float[uvs == null ? 0 : 2 * triangles.length];
        for (int i = 0; i < triangles.length; i++) {
            int face = faces[i / 3];
            int corner = signedVolume(face >> 2) < 0 ? 2 - i % 3 : i % 3;
            triangles[i] = faceCorner(face, corner);
            if (uvs != null) {
                System.arraycopy(uvs, 2 * (3 * face + corner), cornerUvs, 2 * i, 2);
            }
        }
        return new TriangleSurface(positions, triangles, cornerUvs);
    }

    /** The piece of each tet, counted from 0. Tets that share a face are in one piece. */
    public int[] pieces() {
        return Adjacency.pieces(neighbours);
    }

    /** Measures the box round the particles that tets use. */
    public Bounds bounds() {
        return Bounds.of(positions, corners);
    }

    private double span(int from, int to, int axis) {
        return (double) positions[to + axis] - positions[from + axis];
    }

    static float[] transform(float[] positions, Matrix4fc matrix) {
        float[] moved = new float[positions.length];
        Vector3f point = new Vector3f();
        for (int i = 0; i < positions.length; i += 3) {
            matrix.transformPosition(positions[i], positions[i + 1], positions[i + 2], point);
            moved[i] = point.x;
            moved[i + 1] = point.y;
            moved[i + 2] = point.z;
        }
        requireFinite(moved, 3, "Once transformed, point");
        return moved;
    }

    static void requireFinite(float[] values, int each, String what) {
        for (int i = 0; i < values.length; i++) {
            if (!Float.isFinite(values[i])) {
                throw new IllegalArgumentException(
                        "%s %s has the coordinate %s, which is not finite.".formatted(what, i / each, values[i]));
            }
        }
    }
}
