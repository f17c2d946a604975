package dev.sinew.soft.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.soft.Shapes;
import dev.sinew.soft.mesh.MeshQuality;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.uv.TetUvSidecar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hexahedra, prisms and pyramids become tets that fill the same space and fit each other. */
class MixedCellsTest {
    /** A unit cube, the apex of a pyramid on its top, and two points beyond its side at x = 1. */
    private static final String POINTS =
            "0 0 0  1 0 0  1 1 0  0 1 0  0 0 1  1 0 1  1 1 1  0 1 1  0.5 0.5 2  2 0 0  2 1 0";

    private static final String CUBE = "12 0 1 2 3 4 5 6 7";
    private static final String PYRAMID = "14 4 5 6 7 8";
    private static final String WEDGE = "13 1 9 5 2 10 6";

    @TempDir
    Path folder;

    /** Each cell is its VTK type and then its points. */
    private TetMesh read(String points, List<String> cells) throws IOException {
        StringBuilder rows = new StringBuilder();
        StringBuilder types = new StringBuilder();
        int numbers = 0;
        for (String cell : cells) {
            String[] words = cell.split(" ", 2);
            int count = words[1].split(" ", -1).length;
            rows.append(count).append(' ').append(words[1]).append('\n');
            types.append(words[0]).append('\n');
            numbers += count + 1;
        }
        String text =
                "# vtk DataFile Version 3.0\n\nASCII\nDATASET UNSTRUCTURED_GRID\nPOINTS %d float\n%s\nCELLS %d %d\n%s"
                                .formatted(points.split(" +", -1).length / 3, points, cells.size(), numbers, rows)
                        + "CELL_TYPES " + cells.size() + "\n" + types;
        return TetMeshFiles.read(Files.writeString(folder.resolve("mixed.vtk"), text));
    }

    @Test
    void eachShapeKeepsItsVolumeAndSharesItsFaces() throws IOException {
        TetMesh mesh = read(POINTS, List.of(CUBE, PYRAMID, WEDGE));

        assertThat(mesh.volume()).isCloseTo(1 + 1 / 3.0 + 0.5, within(1e-9));
        assertThat(mesh.boundaryFaceCount()).isEqualTo(4 * 2 + 4 + (2 * 2 + 2));
        assertThat(MeshQuality.of(mesh).negativeTets()).isZero();
    }

    @Test
    void voxelsAndCollapsedHexahedraAreRead() throws IOException {
        assertThat(read(POINTS, List.of("11 0 1 3 2 4 5 7 6")).volume()).isCloseTo(1, within(1e-9));
        assertThat(read(POINTS, List.of("12 4 5 6 7 8 8 8 8")).volume()).isCloseTo(1 / 3.0, within(1e-9));
    }

    @Test
    void aQuadFollowsTheTetsThatLieAgainstIt() throws IOException {
        for (List<String> roof : List.of(List.of("10 4 5 6 8", "10 4 6 7 8"), List.of("10 4 5 7 8", "10 5 6 7 8"))) {
            TetMesh mesh = read(POINTS, List.of(CUBE, roof.get(0), roof.get(1)));

            assertThat(mesh.boundaryFaceCount()).isEqualTo(5 * 2 + 4);
            assertThat(mesh.volume()).isCloseTo(1 + 1 / 3.0, within(1e-9));
        }
    }

    @Test
    void aWarpedGridConformsHoweverItsPointsAreNumbered() throws IOException {
        Random random = new Random(5);
        List<Integer> number = new ArrayList<>(IntStream.range(0, 125).boxed().toList());
        Collections.shuffle(number, random);
        String[] points = new String[125];
        List<String> cells = new ArrayList<>();
        for (int i = 0; i < 125; i++) {
            int[] at = {i % 5, i / 5 % 5, i / 25};
            boolean inner = IntStream.of(at).allMatch(c -> c % 4 != 0);
            points[number.get(i)] = IntStream.of(at)
                    .mapToObj(c -> String.valueOf(c + (inner ? 0.6f * random.nextFloat() - 0.3f : 0)))
                    .collect(Collectors.joining(" "));
            int origin = i;
            if (IntStream.of(at).allMatch(c -> c < 4)) {
                cells.add(IntStream.of(0, 1, 6, 5, 25, 26, 31, 30)
                        .mapToObj(step -> String.valueOf(number.get(origin + step)))
                        .collect(Collectors.joining(" ", "12 ", "")));
            }
        }
        TetMesh mesh = read(String.join(" ", points), cells);

        assertThat(mesh.volume()).isCloseTo(64, within(1e-4));
        assertThat(mesh.boundaryFaceCount()).isEqualTo(6 * 16 * 2);
        assertThat(MeshQuality.of(mesh).negativeTets()).isZero();
    }

    @Test
    void aSidecarOfTheFilesOwnTetsIsCarriedOver() throws IOException {
        float[] uvs = new float[48];
        for (int i = 0; i < uvs.length; i++) {
            uvs[i] = 0.25f + i / 100f;
        }
        Files.writeString(
                folder.resolve("mixed.tetuv"), TetUvSidecar.write(uvs, 2, 11).replaceAll("# sinew.*", ""));
        TetMesh mesh = read(POINTS, List.of(CUBE, "10 4 5 6 8", "10 4 6 7 8"));

        assertThat(Shapes.corners(mesh)).startsWith(4, 5, 6, 8, 4, 6, 7, 8);
        float[] carried = mesh.tetCornerUVs().orElseThrow();
        assertThat(Arrays.copyOf(carried, 48)).containsExactly(uvs);
        for (int face = 8; face < 4 * mesh.tetCount(); face++) {
            if (mesh.neighbour(face) < 0) {
                assertThat(carried[6 * face]).isBetween(0.25f, 0.72f);
            }
        }
    }

    @Test
    void meditCellsOfAnyOrderGiveTheirCorners() throws IOException {
        String vertices = POINTS.replace("  ", " 0\n") + " 0\n";
        TetMesh mesh = TetMeshFiles.read(Files.writeString(
                folder.resolve("mixed.mesh"),
                "MeshVersionFormatted 2\nDimension 3\nVertices 11\n" + vertices + "Hexahedra 1\n1 2 3 4 5 6 7 8 3\n"
                        + "Prisms 1\n2 10 6 3 11 7 4\nTetrahedraP3 1\n5 6 7 9" + " 1".repeat(16) + " 5\nEnd\n"));

        assertThat(mesh.volume()).isCloseTo(1 + 0.5 + 1 / 6.0, within(1e-9));
        assertThat(mesh.region(0)).isEqualTo(5);
        assertThat(mesh.regions()).containsExactly(3, 4, 5);
    }

    @Test
    void polyhedraAreRefusedRatherThanDropped() {
        assertThatThrownBy(() -> read(POINTS, List.of(CUBE, "42 1 3 0 1 2")))
                .hasMessageContainingAll("mixed.vtk", "polyhedral", "Tetrahedralize");
    }
}
