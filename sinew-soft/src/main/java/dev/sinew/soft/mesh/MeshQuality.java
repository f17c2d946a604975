package dev.sinew.soft.mesh;

import java.util.Arrays;
import java.util.BitSet;
import org.joml.Vector3d;

/**
 * How well a mesh is shaped for simulation.
 *
 * @param smallestDihedral the smallest angle between two faces of a tet, in degrees
 * @param largestDihedral the largest such angle
 * @param medianHeight the median of the tets' {@linkplain #height heights}, which with the material
 *     decides how many substeps a body needs
 * @param slivers the tets with an angle under 5° or over 175°
 * @param negativeTets the tets whose corners are listed the other way round, which is harmless
 * @param unusedParticles the particles that belong to no tet
 */
public record MeshQuality(
        double smallestDihedral,
        double largestDihedral,
        double medianHeight,
        int slivers,
        int negativeTets,
        int unusedParticles) {
    private static final double SLIVER_COSINE = StrictMath.cos(Math.toRadians(5));

    /** Measures a mesh. */
    public static MeshQuality of(TetMesh mesh) {
        Vector3d[] normals = new Vector3d[4];
        double[] heights = new double[mesh.tetCount()];
        BitSet used = new BitSet();
        double highest = -1;
        double lowest = 1;
        int slivers = 0;
        int negative = 0;
        for (int tet = 0; tet < heights.length; tet++) {
            heights[tet] = height(mesh, tet);
            negative += mesh.signedVolume(tet) < 0 ? 1 : 0;
            boolean sliver = false;
            for (int a = 0; a < 4; a++) {
                used.set(mesh.corner(tet, a));
                normals[a] = doubleArea(mesh, 4 * tet + a);
                for (int b = 0; b < a; b++) {
                    double lengths = normals[a].length() * normals[b].length();
                    double cosine = lengths > 0 ? -normals[a].dot(normals[b]) / lengths : 1;
                    highest = Math.max(highest, cosine);
                    lowest = Math.min(lowest, cosine);
                    sliver |= Math.abs(cosine) > SLIVER_COSINE;
                }
            }
            slivers += sliver ? 1 : 0;
        }
        Arrays.sort(heights);
        return new MeshQuality(
                Math.toDegrees(StrictMath.acos(Math.min(1, highest))),
                Math.toDegrees(StrictMath.acos(Math.max(-1, lowest))),
                heights[heights.length / 2],
                slivers,
                negative,
                mesh.particleCount() - used.cardinality());
    }

    /** The height of a tet above its largest face. */
    public static double height(TetMesh mesh, int tet) {
        double largest = 0;
        for (int face = 4 * tet; face < 4 * tet + 4; face++) {
            largest = Math.max(largest, doubleArea(mesh, face).length());
        }
        return largest > 0 ? 6 * Math.abs(mesh.signedVolume(tet)) / largest : 0;
    }

    private static Vector3d doubleArea(TetMesh mesh, int face) {
        Vector3d origin = corner(mesh, face, 0);
        return corner(mesh, face, 1).sub(origin).cross(corner(mesh, face, 2).sub(origin));
    }

    private static Vector3d corner(TetMesh mesh, int face, int corner) {
        int particle = mesh.faceCorner(face, corner);
        return new Vector3d(mesh.coordinate(particle, 0), mesh.coordinate(particle, 1), mesh.coordinate(particle, 2));
    }
}
