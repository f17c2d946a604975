package dev.sinew.soft;

import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.mesh.TriangleSurface;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Meshes and surfaces made in code. */
public final class Shapes {
    private static final int[][] ORDERS = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};

    private Shapes() {}

    /** A block of cubes from the origin, six tets each, half of them negative. Cubes mirror their neighbours. */
    public static TetMesh block(int nx, int ny, int nz, float cell) {
        float[] positions = new float[3 * (nx + 1) * (ny + 1) * (nz + 1)];
        for (int p = 0; p < positions.length / 3; p++) {
            int row = p / (nx + 1);
            int layer = row / (ny + 1);
            positions[3 * p] = cell * (p % (nx + 1));
            positions[3 * p + 1] = cell * (row % (ny + 1));
            positions[3 * p + 2] = cell * layer;
        }
        IntList corners = new IntList();
        for (int cube = 0; cube < nx * ny * nz; cube++) {
            int[] at = {cube % nx, cube / nx % ny, cube / nx / ny};
            for (int[] order : ORDERS) {
                int[] p = {at[0] + at[0] % 2, at[1] + at[1] % 2, at[2] + at[2] % 2};
                for (int step = 0; step < 4; step++) {
                    corners.add(p[0] + (nx + 1) * (p[1] + (ny + 1) * p[2]));
                    if (step < 3) {
                        p[order[step]] += at[order[step]] % 2 == 0 ? 1 : -1;
                    }
                }
            }
        }
        return TetMesh.of(positions, corners.toArray());
    }

    /** The same tets with each particle moved at random by up to a distance along each axis. */
    public static TetMesh jittered(TetMesh mesh, float distance, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        float[] positions = positions(mesh);
        for (int i = 0; i < positions.length; i++) {
            positions[i] += (float) random.nextDouble(-distance, distance);
        }
        return TetMesh.of(positions, corners(mesh));
    }

    public static float[] positions(TetMesh mesh) {
        float[] positions = new float[3 * mesh.particleCount()];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = mesh.coordinate(i / 3, i % 3);
        }
        return positions;
    }

    public static int[] corners(TetMesh mesh) {
        return IntStream.range(0, 4 * mesh.tetCount())
                .map(i -> mesh.corner(i / 4, i % 4))
                .toArray();
    }

    /** Unwelded unit spheres at places along x, u round the y axis with a seam, less the first few quads of the equator. */
    public static TriangleSurface spheres(int missingQuads, float... centres) {
        int around = 48;
        int along = 24;
        int[][] quad = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
        IntList positions = new IntList();
        IntList uvs = new IntList();
        for (float centre : centres) {
            for (int i = 0; i < 6 * around * along; i++) {
                int column = i / 6 % around;
                int row = i / 6 / around;
                if (row != along / 2 || column >= missingQuads) {
                    float u = (column + quad[i % 6][0]) / (float) around;
                    float v = (row + quad[i % 6][1]) / (float) along;
                    positions.addFloat((float) (centre + Math.sin(Math.PI * v) * Math.sin(2 * Math.PI * u)));
                    positions.addFloat((float) -Math.cos(Math.PI * v));
                    positions.addFloat((float) (Math.sin(Math.PI * v) * Math.cos(2 * Math.PI * u)));
                    uvs.addFloat(u);
                    uvs.addFloat(v);
                }
            }
        }
        return new TriangleSurface(
                positions.toFloats(), IntStream.range(0, uvs.size() / 2).toArray(), uvs.toFloats());
    }
}
