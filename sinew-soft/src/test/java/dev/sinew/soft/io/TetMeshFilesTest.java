package dev.sinew.soft.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sinew.core.BadInputException;
import dev.sinew.core.testing.Corpus;
import dev.sinew.soft.Shapes;
import dev.sinew.soft.mesh.MeshQuality;
import dev.sinew.soft.mesh.TetMesh;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TetMeshFilesTest {
    @TempDir
    Path folder;

    private Path save(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private TetMesh read(byte[] bytes) throws IOException {
        return TetMeshFiles.read(Files.write(folder.resolve("mesh.dat"), bytes));
    }

    private static void assertIsTheMesh(String name, TetMesh mesh) {
        assertThat(Shapes.positions(mesh)).as(name).containsExactly(Encodings.POSITIONS);
        assertThat(Shapes.corners(mesh)).as(name).containsExactly(Encodings.CORNERS);
        assertThat(List.of(mesh.region(0), mesh.region(1))).as(name).containsExactly(7, 9);
    }

    private void assertRefused(String text, String... words) {
        assertThatThrownBy(() -> TetMeshFiles.read(save("bad.msh", text)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(words)
                .hasMessageContaining("bad.msh");
    }

    @Test
    void everyEncodingIsToldApartByContent() throws IOException {
        for (Map.Entry<String, byte[]> file : Encodings.all().entrySet()) {
            assertIsTheMesh(file.getKey(), read(file.getValue()));
        }
    }

    @Test
    void textAsPeopleSaveItReadsTheSame() throws IOException {
        for (Map.Entry<String, String> file : Encodings.text().entrySet()) {
            String text = file.getValue();
            for (String variant : List.of(
                    text.replace("\n", "\r\n"),
                    text.replace("\n", "\r"),
                    "\uFEFF" + text,
                    text.strip(),
                    text.replace("0 0", "0\u00A00"),
                    "\n" + text.replace("\n", " \t\n"))) {
                assertIsTheMesh(file.getKey(), read(variant.getBytes(StandardCharsets.UTF_8)));
            }
            assertIsTheMesh(file.getKey(), read(text.getBytes(StandardCharsets.UTF_16)));
        }
    }

    @Test
    void tetGenCountsFromZeroOrOneAndOpensFromEitherFile() throws IOException {
        save(
                "a.node",
                "# points\n6 3 0 1\n0 0 0 0 1\n1 1 0 0 1\n2 0 1 0 1\n\n3 0 0 1 1 # top\n4 0 0 -1.5 1\n5 5 5 5 0\n");
        assertIsTheMesh("from 0", TetMeshFiles.read(save("a.ele", "2 4 1\n0 0 1 2 3 7\n1 0 1 2 4 9.0\n# end")));
        save("b.ele", "2 10 1\n1 1 2 3 4 6 6 6 6 6 6 7\n2 1 2 3 5 6 6 6 6 6 6 9\n");
        assertIsTheMesh(
                "from 1",
                TetMeshFiles.read(
                        save("b.node", "6 3 0 0\n1 0 0 0\n2 1 0 0\n3 0 1 0\n4 0 0 1\n5 0 0 -1.5\n6 5 5 5\n")));
        assertThatThrownBy(() -> TetMeshFiles.read(save("c.node", "1 3 0 0\n0 0 0 0\n")))
                .hasMessageContaining("no c.ele");
    }

    @Test
    void faultsAreNamedWithTheirLine() {
        assertRefused(Encodings.GMSH_2.replace("1 2 3 4\n", "1 2 3 44\n"), "line 20", "point 44", "out of range");
        assertRefused(Encodings.GMSH_2.replace("-1.5", "nan"), "line 14", "not a finite");
        assertRefused(Encodings.GMSH_2.replace("-1.5", "-1,5"), "line 14", "decimal comma");
        assertRefused(Encodings.GMSH_2.replace("2 4 2", "2 3 2").replace("3 11 2", "3 9 2"), "no tets");
        assertRefused(Encodings.GMSH_2.replace("$Nodes\n6", "$Nodes\n2000000000"), "line 9", "count");
        assertRefused("v 0 0 0\n", "sinew soft mesh");
        assertRefused("", "empty");
    }

    @Test
    void damagedFilesGiveAMeshOrBadInput() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        int refused = 0;
        for (byte[] whole : Encodings.all().values()) {
            for (int i = 0; i < 100; i++) {
                byte[] damaged = Arrays.copyOf(whole, i % 5 == 0 ? random.nextInt(whole.length) + 1 : whole.length);
                for (int edits = i % 4; edits > 0; edits--) {
                    damaged[random.nextInt(damaged.length)] =
                            (byte) (random.nextBoolean() ? random.nextInt() : "-09 \n#e".charAt(random.nextInt(7)));
                }
                try {
                    assertThat(read(damaged).tetCount()).isPositive();
                } catch (BadInputException e) {
                    refused++;
                }
            }
        }
        assertThat(refused).isGreaterThan(1000);
    }

    @Test
    void writtenMeshComesBackWithItsSidecar() throws IOException {
        float[] uvs = new float[48];
        uvs[47] = 0.3f;
        TetMesh mesh = TetMesh.of(Encodings.POSITIONS, Encodings.CORNERS)
                .withRegions(new int[] {7, 9})
                .withUvs(uvs);
        Path file = folder.resolve("liver.vtk");
        TetMeshFiles.writeVtk(mesh, file);
        TetMeshFiles.writeSidecar(mesh, folder.resolve("liver.tetuv"));
        assertIsTheMesh("written", TetMeshFiles.read(file));
        assertThat(TetMeshFiles.read(file).tetCornerUVs().orElseThrow()).containsExactly(uvs);

        TetMeshFiles.writeVtk(Shapes.block(1, 1, 1, 1), file);
        assertThatThrownBy(() -> TetMeshFiles.read(file))
                .hasMessageContainingAll("liver.tetuv", "2 tets and 6 particles", "6 and 8", "sinew soft bake");
    }

    @Test
    void sidecarOfAMeshWhoseTetsWereRenumberedIsRefused() throws IOException {
        Path file = folder.resolve("liver.vtk");
        TetMeshFiles.writeSidecar(
                TetMesh.of(Encodings.POSITIONS, Encodings.CORNERS).withUvs(new float[48]),
                folder.resolve("liver.tetuv"));
        TetMeshFiles.writeVtk(TetMesh.of(Encodings.POSITIONS, new int[] {0, 1, 2, 4, 0, 1, 2, 3}), file);

        assertThatThrownBy(() -> TetMeshFiles.read(file))
                .hasMessageContainingAll("liver.tetuv", "numbered or joined in another way", "sinew soft bake");
    }

    @Test
    void gmshNodesMayCarryTheirPlaceOnACurveOrSurface() throws IOException {
        TetMesh mesh = TetMeshFiles.read(save("parametric.msh", """
                $MeshFormat
                2.2 0 8
                $EndMeshFormat
                $ParametricNodes
                4
                1 0 0 0 0 1
                2 1 0 0 1 1 0.5
                3 0 1 0 2 1 0.5 0.25
                4 0 0 3 3 1
                $EndParametricNodes
                $Elements
                1
                1 71 2 7 1 1 2 3 4%s
                $EndElements
                """.formatted(" 1".repeat(80))));

        assertThat(mesh.volume()).isEqualTo(0.5);
    }

    @Test
    void vtkRegionsAreFoundPastBinaryStrings() throws IOException {
        TetMesh mesh = read(Encodings.bytes(
                ByteOrder.BIG_ENDIAN,
                "# vtk DataFile Version 4.2\n\nBINARY\nDATASET UNSTRUCTURED_GRID\nPOINTS 4 float\n",
                new float[] {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1},
                "\nCELLS 1 5\n",
                new int[] {4, 0, 1, 2, 3},
                "\nCELL_TYPES 1\n",
                10,
                "\nCELL_DATA 1\nFIELD FieldData 2\norgan 2 1 string\n",
                new byte[] {(byte) 0xC5},
                "liver",
                new byte[] {(byte) 0x81, 0x2C},
                "x".repeat(300) + "\nregion 1 1 int\n",
                7));

        assertThat(mesh.regions()).containsExactly(7);
    }

    @Test
    void publicMeshesHaveTheCountsThatOtherToolsFind() throws IOException {
        for (String line : Files.readAllLines(Corpus.expected("tet.tsv"))) {
            String[] row = line.split("\t", -1);
            if (!row[0].equals("file") && !row[0].contains("200k")) {
                TetMesh mesh = TetMeshFiles.read(Corpus.file(row[0]));
                assertThat(Stream.of(mesh.particleCount(), mesh.tetCount(), mesh.edgeCount(), mesh.boundaryFaceCount())
                                .map(String::valueOf))
                        .as(row[0])
                        .containsExactly(row[1], row[2], row[3], row[4]);
                assertThat(mesh.volume()).as(row[0]).isCloseTo(Double.parseDouble(row[5]), withinPercentage(0.01));
            }
        }
    }

    @Test
    void qualityOfACornerTetIsKnown() {
        MeshQuality quality = MeshQuality.of(TetMesh.of(Encodings.POSITIONS, new int[] {1, 0, 2, 3}));
        assertThat(quality.smallestDihedral()).isCloseTo(54.7356, within(1e-3));
        assertThat(quality.largestDihedral()).isCloseTo(90, within(1e-3));
        assertThat(quality.medianHeight()).isCloseTo(1 / Math.sqrt(3), within(1e-6));
        assertThat(List.of(quality.negativeTets(), quality.unusedParticles(), quality.slivers()))
                .containsExactly(1, 2, 0);
    }

    @Test
    void gmshTetInTwoPhysicalGroupsIsOneTet() throws IOException {
        TetMesh mesh = TetMeshFiles.read(save("twice.msh", """
                $MeshFormat
                2.2 0 8
                $EndMeshFormat
                $Nodes
                4
                1 0 0 0
                2 1 0 0
                3 0 1 0
                4 0 0 1
                $EndNodes
                $Elements
                2
                1 4 2 7 1 1 2 3 4
                2 4 2 8 1 1 2 3 4
                $EndElements
                """));

        assertThat(List.of(mesh.tetCount(), mesh.boundaryFaceCount(), mesh.region(0)))
                .containsExactly(1, 4, 7);
    }

    @Test
    void partitionedGmshVolumeKeepsItsPhysicalTag() throws IOException {
        TetMesh mesh = TetMeshFiles.read(save("parts.msh", """
                $MeshFormat
                4.1 0 8
                $EndMeshFormat
                $Entities
                0 0 0 1
                1 0 0 0 1 1 1 1 7 0
                $EndEntities
                $PartitionedEntities
                2
                0
                0 0 0 1
                2 3 1 1 1 0 0 0 1 1 1 0 0
                $EndPartitionedEntities
                $Nodes
                1 4 1 4
                3 2 0 4
                1
                2
                3
                4
                0 0 0
                1 0 0
                0 1 0
                0 0 1
                $EndNodes
                $Elements
                1 1 1 1
                3 2 4 1
                1 1 2 3 4
                $EndElements
                """));

        assertThat(mesh.regions()).containsExactly(7);
    }

    @Test
    void vtkRegionsAreFoundPastStringsAndEmptyPhysicalTags() throws IOException {
        TetMesh mesh = TetMeshFiles.read(save("tags.vtk", """
                # vtk DataFile Version 4.2
                tags
                ASCII
                DATASET UNSTRUCTURED_GRID
                POINTS 4 float
                0 0 0 1 0 0 0 1 0 0 0 1
                CELLS 1 5
                4 0 1 2 3
                CELL_TYPES 1
                10
                CELL_DATA 1
                FIELD FieldData 3
                organ 1 1 string
                left%20lobe

                gmsh:physical 1 1 int
                0
                gmsh:geometrical 1 1 int
                2
                """));

        assertThat(mesh.regions()).containsExactly(2);
    }
}
