package dev.sinew.soft.meshing;

import static dev.sinew.soft.meshing.Paint.lobules;
import static dev.sinew.soft.meshing.Paint.mix;
import static dev.sinew.soft.meshing.Paint.noise;
import static dev.sinew.soft.meshing.Paint.texture;

import dev.sinew.soft.body.SoftMaterial;
import dev.sinew.soft.internal.geometry.FlatMapping;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.meshing.SampleBody.Layer;
import dev.sinew.soft.uv.WedgeUvLayout;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/** Builds {@link SampleBody#pad}. Lengths are millimetres until the mesh is made. */
final class SkinPad {
    private static final int SKIN = 0;
    private static final int FAT = 1;
    private static final int MUSCLE = 2;

    private static final int CELL = 5;
    private static final int LENGTH = 80;
    private static final int WIDTH = 60;
    private static final int HEIGHT = 20;

    /** The heights between cells, and the region above each. */
    private static final int[] LEVELS = {0, 4, 8, 13, 18, HEIGHT};

    private static final int[] REGIONS = {MUSCLE, MUSCLE, FAT, FAT, SKIN};

    /** What one unit of a wall's UVs spans, which is the mesh's diagonal. */
    private static final double DIAGONAL = Math.sqrt(LENGTH * LENGTH + WIDTH * WIDTH + HEIGHT * HEIGHT);

    /** Five tets fill a cell: one on alternate corners, and one on each corner that is left. Bits are x, y and z. */
    private static final int[][] TETS = {{1, 2, 4, 7}, {0, 1, 2, 4}, {3, 2, 1, 7}, {5, 1, 4, 7}, {6, 4, 2, 7}};

    private SkinPad() {}

    static SampleBody create() {
        return new SampleBody(
                mapped(block()),
                material(200_000),
                texture("skin", (u, v) -> outside(LENGTH * u, LENGTH * v)),
                texture("dermis", (u, v) -> dermis(DIAGONAL * u, DIAGONAL * v)),
                List.of(
                        new Layer(FAT, material(3000), texture("fat", (u, v) -> fat(DIAGONAL * u, DIAGONAL * v))),
                        new Layer(
                                MUSCLE,
                                material(30_000),
                                texture("muscle", (u, v) -> muscle(DIAGONAL * u, DIAGONAL * v)))));
    }

    private static SoftMaterial material(double pascals) {
        return new SoftMaterial(pascals, 0.45, 1000, 40);
    }

    private static TetMesh block() {
        int columns = LENGTH / CELL + 1;
        int rows = WIDTH / CELL + 1;
        float[] positions = new float[3 * columns * rows * LEVELS.length];
        IntStream.Builder corners = IntStream.builder();
        IntStream.Builder regions = IntStream.builder();
        for (int particle = 0; 3 * particle < positions.length; particle++) {
            int x = particle % columns;
            int z = particle / columns % rows;
            int y = particle / columns / rows;
            positions[3 * particle] = (CELL * x - LENGTH / 2f) / 1000;
            positions[3 * particle + 1] = LEVELS[y] / 1000f;
            positions[3 * particle + 2] = (CELL * z - WIDTH / 2f) / 1000;
            if (x + 1 == columns || z + 1 == rows || y == REGIONS.length) {
                continue;
            }
            // Every other cell is mirrored, so that the diagonals of neighbours meet. Swapping two corners rights it.
            int mirrored = (x + y + z) & 1;
            for (int[] tet : TETS) {
                for (int k = 0; k < 4; k++) {
                    int bits = tet[k < 2 ? k ^ mirrored : k] ^ mirrored;
                    corners.add(particle + (bits & 1) + columns * ((bits >> 2) + rows * (bits >> 1 & 1)));
                }
                regions.add(REGIONS[y]);
            }
        }
        return TetMesh.of(positions, corners.build().toArray())
                .withRegions(regions.build().toArray());
    }

    /** The outside's image has the sides along its bottom, as high as the pad, and the top above them. */
    private static TetMesh mapped(TetMesh mesh) {
        float[] uvs = new float[WedgeUvLayout.floatCount(mesh.tetCount())];
        FlatMapping inner = new FlatMapping(mesh);
        for (int face = 0; face < 4 * mesh.tetCount(); face++) {
            if (mesh.neighbour(face) >= 0) {
                inner.map(face, uvs, 6 * face);
                continue;
            }
            Vector3f[] at = new Vector3f[3];
            for (int k = 0; k < 3; k++) {
                at[k] = mesh.position(mesh.faceCorner(face, k), new Vector3f()).mul(1000);
            }
            boolean top = at[0].y > LEVELS[4] && at[0].y == at[1].y && at[0].y == at[2].y;
            boolean end = at[0].x == at[1].x && at[0].x == at[2].x;
            for (int k = 0; k < 3; k++) {
                // The image repeats, so UVs keep clear of its edges.
                float v = (top ? HEIGHT + WIDTH / 2f + at[k].z : at[k].y) / LENGTH;
                uvs[6 * face + 2 * k] = 0.5f + 0.99f * (end ? at[k].z : at[k].x) / LENGTH;
                uvs[6 * face + 2 * k + 1] = 0.005f + 0.99f * v;
            }
        }
        return mesh.withUvs(uvs);
    }

    private static int outside(double x, double y) {
        if (y < LEVELS[4]) {
            return y < LEVELS[2] ? muscle(x, y) : fat(x, y);
        }
        if (y < HEIGHT - 0.6) {
            return dermis(x, y);
        }
        int tone = mix(0xC0937C, 0xD2A892, 0.6 * noise(x / 9, y / 9) + 0.4 * noise(x / 2, y / 2));
        return mix(0xA87C68, tone, 0.72 + 0.28 * lobules(x / 1.3, y / 0.8));
    }

    private static int dermis(double x, double y) {
        return mix(0xC2504C, 0xE8A69A, noise(x / 1.2, y / 0.7));
    }

    private static int fat(double x, double y) {
        int lobule = mix(0xD8AE5A, 0xEAD290, noise(x / 3, y / 3));
        return mix(0xB46048, lobule, 0.25 + 0.75 * lobules(x / 2.8, y / 2.2));
    }

    private static int muscle(double x, double y) {
        return mix(0x6E2C30, 0xB8585A, 0.6 * noise(x / 12, y / 0.45) + 0.4 * noise(x / 20, y / 1.6));
    }
}
