package dev.sinew.bench.soft;

import dev.sinew.soft.body.SoftMaterial;
import dev.sinew.soft.io.TetMeshFiles;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.meshing.SampleBody;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The bodies that the benchmark measures. */
final class Specimens {
    /** A cell's five tets by its corners, whose bits are x, y and z. Neighbouring cells mirror each other. */
    private static final int[] FIVE_TETS = {1, 2, 4, 7, 0, 1, 2, 4, 3, 1, 2, 7, 5, 1, 4, 7, 6, 2, 4, 7};

    private Specimens() {}

    /** A tet mesh's file, or the number of tets in a generated watermelon. */
    static TetMesh open(String name) {
        return name.matches("\\d{2,7}")
                ? SampleBody.melon(Integer.parseInt(name)).mesh()
                : TetMeshFiles.readWithoutUvs(Path.of(name));
    }

    /** A mesh in the default material. */
    static BodyRecipe of(TetMesh mesh) {
        float[] positions = new float[3 * mesh.particleCount()];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = mesh.coordinate(i / 3, i % 3);
        }
        return of(
                positions,
                IntStream.range(0, 4 * mesh.tetCount())
                        .map(i -> mesh.corner(i / 4, i % 4))
                        .toArray());
    }

    private static BodyRecipe of(float[] positions, int[] corners) {
        SoftMaterial material = SoftMaterial.DEFAULT;
        double[] youngs = {material.youngsModulus()};
        return new BodyRecipe(positions, corners, new int[corners.length / 4], youngs, material.poissonRatio(), false);
    }

    /** A mesh as soft as liver. */
    static BodyRecipe liver(TetMesh mesh) {
        return of(mesh).withYoungs(5e3);
    }

    /** 80 x 20 x 60 mm, pinned at its base: 8 mm of muscle, 10 of fat and 2 of skin. */
    static BodyRecipe pad() {
        return pad(16, 12);
    }

    /** The same with other numbers of 5 mm cells along x and z. */
    static BodyRecipe pad(int along, int across) {
        float[] heights = {0, 0.004f, 0.008f, 0.013f, 0.018f, 0.02f};
        BodyRecipe block = block(steps(along, 0.005f), heights, steps(across, 0.005f));
        int[] regions = IntStream.range(0, block.tetCount())
                .map(tet -> tet / (5 * along) % 5 / 2)
                .toArray();
        return new BodyRecipe(
                block.positions(), block.corners(), regions, new double[] {3e4, 3e3, 2e5}, block.poisson(), true);
    }

    /** Where so many equal cells begin and end. */
    static float[] steps(int cells, float size) {
        float[] planes = new float[cells + 1];
        for (int i = 0; i <= cells; i++) {
            planes[i] = i * size;
        }
        return planes;
    }

    /** The cells between some planes along each axis, x changing fastest, in the default material. */
    static BodyRecipe block(float[] xs, float[] ys, float[] zs) {
        float[] positions = new float[3 * xs.length * ys.length * zs.length];
        IntStream.Builder corners = IntStream.builder();
        for (int particle = 0; particle < positions.length / 3; particle++) {
            int x = particle % xs.length;
            int y = particle / xs.length % ys.length;
            int z = particle / xs.length / ys.length;
            positions[3 * particle] = xs[x];
            positions[3 * particle + 1] = ys[y];
            positions[3 * particle + 2] = zs[z];
            if (x + 1 < xs.length && y + 1 < ys.length && z + 1 < zs.length) {
                int first = particle;
                Arrays.stream(FIVE_TETS)
                        .map(corner -> corner ^ ((x + y + z) & 1))
                        .map(corner ->
                                first + (corner & 1) + xs.length * ((corner >> 1 & 1) + ys.length * (corner >> 2)))
                        .forEach(corners);
            }
        }
        return of(positions, corners.build().toArray());
    }
}
