package dev.sinew.cli.soft;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sinew.cli.Run;
import dev.sinew.gltf.Gltf;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulateSessionTest {
    @TempDir
    Path folder;

    private Path gem;

    @BeforeEach
    void writeAnOctahedronOfTwoMaterials() throws IOException {
        Files.writeString(folder.resolve("gem.mtl"), "newmtl top\nKd 0 1 0\nnewmtl base\nKd 0.25\n");
        gem = Files.writeString(folder.resolve("gem.obj"), """
                mtllib gem.mtl
                v 0.1 0 0
                v 0 0 -0.1
                v -0.1 0 0
                v 0 0 0.1
                v 0 0.1 0
                v 0 -0.1 0
                usemtl top
                f 5 1 2 3 4 1
                usemtl base
                f 6 1 4 3 2 1
                """);
    }

    private Run drop(Object seconds, String option, Path file) {
        return sinew(
                "soft",
                "simulate",
                "--skin",
                gem,
                "--tets",
                150,
                "--youngs",
                1e5,
                "--drop",
                0.02,
                "--cut",
                "x@0.1",
                "--seconds",
                seconds,
                option,
                file,
                "--json");
    }

    @Test
    void aRunInTwoPartsEndsAsOneWholeRunDoes() throws IOException {
        Path session = folder.resolve("half.session");
        Path whole = Files.createDirectory(folder.resolve("whole")).resolve("end.glb");
        Path joined = folder.resolve("end.glb");
        JsonNode expected = drop(0.4, "-o", whole).json();
        assertThat(drop(0.2, "--save", session).exit()).isZero();
        JsonNode resumed = sinew("soft", "simulate", "--resume", session, "--seconds", 0.2, "-o", joined, "--json")
                .json();

        assertThat(joined).hasSameBinaryContentAs(whole);
        for (String figure : new String[] {"pieces", "lowestPoint", "centreOfMassFall", "peakStrain"}) {
            assertThat(resumed.required(figure)).isEqualTo(expected.get(figure));
        }
        assertThat(Gltf.read(joined).parts())
                .extracting(
                        part -> part.material().name(),
                        part -> part.material().color().y())
                .containsExactly(tuple("top", 1f), tuple("base", 0.25f), tuple("inside", 0.06f));
    }

    @Test
    void anObjOfASkinDefinesEachMaterialThatItUses() throws IOException {
        assertThat(drop(0.1, "-o", folder.resolve("end.obj")).exit()).isZero();
        assertThat(Files.readString(folder.resolve("end.obj")).lines().filter(line -> line.startsWith("usemtl")))
                .containsExactly("usemtl skin_0", "usemtl skin_1", "usemtl inside");
        assertThat(folder.resolve("end.mtl"))
                .content()
                .contains("newmtl skin_0\nKd 0.0 1.0 0.0", "newmtl skin_1", "newmtl inside");
    }

    @Test
    void aSkinWhoseImageIsMissingIsExportedWithAWarning() throws IOException {
        Files.writeString(folder.resolve("gem.mtl"), "newmtl top\nmap_Kd lost.png\n");
        Run run = drop(0.1, "-o", folder.resolve("end.glb"));
        assertThat(run.exit()).isZero();
        assertThat(run.err()).contains("lost.png");
    }

    @Test
    void anEnclosingMeshHasAllOfTheVolumeAndWearsItsSurface() throws IOException {
        Path mesh = folder.resolve("gem.vtk");
        JsonNode report = sinew("soft", "mesh", gem, "--tets", 150, "--enclose", "-o", mesh, "--json")
                .json();
        assertThat(report.required("volumeKept").asDouble()).isGreaterThan(1);
        Path still = folder.resolve("still.glb");
        assertThat(sinew("soft", "simulate", mesh, "--skin", gem, "--seconds", 0, "-o", still)
                        .exit())
                .isZero();
        assertThat(Gltf.read(still).parts())
                .extracting(part -> part.triangles().limit())
                .containsExactly(12, 12);
    }

    @Test
    void savingNeverReplacesAnotherKindOfFileAndResumingNamesOne() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");
        assertThat(drop(0.1, "--save", notes).exit()).isNotZero();
        assertThat(notes).hasContent("mine");
        assertThat(sinew("soft", "simulate", "--resume", notes).err()).contains("notes.txt: is not a saved session");
        assertThat(sinew("soft", "simulate", "--resume", notes, "--youngs", 5).err())
                .contains("--youngs is fixed");
    }
}
