package dev.sinew.cli.soft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sinew.cli.Run;
import dev.sinew.gltf.Gltf;
import dev.sinew.soft.io.SurfaceFiles;
import dev.sinew.soft.io.TetMeshFiles;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.meshing.SampleBody;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public class SoftCommandTest {
    /** An octahedron in millimetres, 400 tall on z and 200 wide. */
    public static final String GEM = """
            v 100 0 0
            v 0 100 0
            v -100 0 0
            v 0 -100 0
            v 0 0 200
            v 0 0 -200
            f 1 2 5
            f 2 3 5
            f 3 4 5
            f 4 1 5
            f 2 1 6
            f 3 2 6
            f 4 3 6
            f 1 4 6
            """;

    @TempDir
    Path folder;

    private Path surface;
    private Path mesh;

    @BeforeEach
    void meshTheGem() throws IOException {
        surface = Files.writeString(folder.resolve("gem.obj"), GEM);
        mesh = folder.resolve("gem.vtk");
        assertThat(Run.sinew("soft", "mesh", surface, "--tets", 400, "--scale", "mm", "--up", "z", "-o", mesh)
                        .err())
                .isEmpty();
    }

    private Run simulate(Object... options) {
        return Run.sinew(
                Stream.concat(Stream.of("soft", "simulate", mesh, "--youngs", "5e4", "--json"), Stream.of(options))
                        .toArray());
    }

    @Test
    void scanInMillimetresBecomesAnUprightMeshInMetres() throws IOException {
        JsonNode report = Run.sinew("inspect", mesh, "--json").json();
        // So few tets round off the edges, and lose some of the volume.
        assertThat(report.get("volume").asDouble() / (0.02 * 0.4 / 3)).isBetween(0.8, 1.0);
        assertThat(report.get("max").get(1).asDouble()).isGreaterThan(0.14);
        assertThat(report.get("sidecar").asText()).endsWith("gem.tetuv");
        assertThat(Run.sinew("soft", "mesh", surface, "--tets", 100, "-o", mesh).err())
                .contains("489.9 m across", "--scale mm");
    }

    @Test
    void surfaceInAnotherUnitIsNotBaked() {
        Run wrong = Run.sinew("soft", "bake", mesh, "--surface", surface);
        assertThat(wrong.exit()).isOne();
        assertThat(wrong.err()).contains("gem.obj", "--scale");
        assertThat(Run.sinew("soft", "bake", mesh, "--surface", surface, "--scale", "0.001", "--up", "z")
                        .exit())
                .isZero();
    }

    @Test
    void cutPieceFallsAndIsWrittenWithBothMaterials() throws IOException {
        Path obj = folder.resolve("cut.obj");
        JsonNode report = simulate("--seconds", 0.5, "--pin", "top", "--cut", "y@0.1", "-o", obj)
                .json();
        assertThat(report.get("pieces").asInt()).isEqualTo(2);
        assertThat(report.get("lowestPoint").asDouble()).isCloseTo(0, within(0.02));
        assertThat(Files.readString(obj)).contains("usemtl outside", "usemtl inside");
        assertThat(SurfaceFiles.read(obj).hasUvs()).isTrue();
    }

    @Test
    void glbHasTheOutsideAndTheInsideAndCanBeMeshedAgain() throws IOException {
        Path glb = folder.resolve("cut.glb");
        simulate("--seconds", 0, "--cut", "plane:0,0,0:1,0,0", "-o", glb).json();
        assertThat(Gltf.read(glb).parts())
                .extracting(part -> part.material().name())
                .containsExactly("outside", "inside");
        JsonNode again = Run.sinew("soft", "mesh", glb, "--tets", 400, "-o", folder.resolve("again.vtk"), "--json")
                .json();
        assertThat(again.get("volume").asDouble()).isCloseTo(0.02 * 0.4 / 3, within(5e-4));
        assertThat(again.get("uvs").asText()).isEqualTo("from the surface");
    }

    @Test
    void eachRegionHasItsOwnInsideMaterialAndTearLimit() throws IOException {
        TetMesh gem = TetMeshFiles.read(mesh);
        int[] layers = IntStream.range(0, gem.tetCount())
                .map(tet -> gem.coordinate(gem.corner(tet, 0), 1)
                                > gem.bounds().centre().y()
                        ? 5
                        : 2)
                .toArray();
        TetMeshFiles.writeVtk(gem.withRegions(layers), mesh);
        Path image = Files.write(
                folder.resolve("fat.png"), SampleBody.melon(50).inside().bytes());
        Path obj = folder.resolve("layers.obj");
        simulate("--seconds", 0, "--cut", "x", "--region-texture", "5=" + image, "-o", obj)
                .json();
        assertThat(Files.readAllLines(obj).stream().filter(line -> line.startsWith("usemtl")))
                .containsExactly("usemtl outside", "usemtl inside", "usemtl inside_5");
        assertThat(folder.resolve("layers.inside_5.png")).hasSameBinaryContentAs(image);

        Path torn = folder.resolve("torn.obj");
        simulate("--seconds", 0.2, "--pin", "top", "--region-tear", "5=0.002", "-o", torn)
                .json();
        assertThat(torn).content().contains("usemtl inside_5");
        assertThat(simulate("--region-tear", "3=0.5").err()).contains("no region 3");
        assertThat(simulate("--region-texture", "3=" + image).err()).contains("no region 3");
    }

    @Test
    void seriesListsFramesThatFallFreely() throws IOException {
        simulate("--seconds", 0.1, "--every", 3, "-o", folder.resolve("fall.vtk"))
                .json();
        JsonNode files = new ObjectMapper()
                .readTree(folder.resolve("fall.vtk.series").toFile())
                .get("files");
        assertThat(files).hasSize(3);
        float after = TetMeshFiles.read(folder.resolve(files.get(2).get("name").asText()))
                .bounds()
                .min()
                .y();
        assertThat(TetMeshFiles.read(mesh).bounds().min().y() - after).isCloseTo(9.81f * 0.01f / 2, within(0.001f));
    }

    @Test
    void regionTakesItsOwnDensity() throws IOException {
        double usual = simulate("--seconds", 0).json().get("mass").asDouble();
        assertThat(simulate("--seconds", 0, "--region", "0:density=500")
                        .json()
                        .get("mass")
                        .asDouble())
                .isCloseTo(usual / 2, within(1e-4));
    }

    @Test
    void mistakesAreExplained() {
        assertThat(simulate("--poisson", 0.5)).extracting(Run::exit).isEqualTo(1);
        assertThat(simulate("--poisson", 0.5).err()).contains("gem.vtk", "Poisson's ratio is 0.5");
        assertThat(simulate("--region", "3:density=5").err()).contains("no region 3");
        assertThat(simulate("--cut", "plane:0,0:1,0,0").err()).contains("three numbers");
        assertThat(simulate("--pin", "y>9").err()).contains("holds nothing");
        assertThat(simulate("--seconds", 0, "--cut", "disc:9,9,9:1,0,0:1", "--max-substeps", 1)
                        .err())
                .contains("missed", "softer");
    }

    @Test
    void sourceSurfaceIsNotWrittenOverButAnEarlierResultIs() {
        assertThat(simulate("--seconds", 0, "-o", surface).err()).contains("gem.obj: exists");
        assertThat(surface).hasContent(GEM);
        for (int run = 0; run < 2; run++) {
            assertThat(simulate("--seconds", 0, "-o", folder.resolve("result.obj"))
                            .exit())
                    .isZero();
        }
    }

    @Test
    void seriesEndsWhenNoTetIsLeft() throws IOException {
        JsonNode report = simulate(
                        "--seconds", 0.1, "--cut", "drill:0,-9,0:0,9,0:9@0.05", "-o", folder.resolve("gone.vtk"))
                .json();

        assertThat(report.get("tets").asInt()).isZero();
        assertThat(folder.resolve("gone.vtk.series"))
                .content()
                .contains("gone_0001.vtk")
                .doesNotContain("gone_0002");
    }

    @Test
    void bodyFarFromTheOriginGetsAWarning() throws IOException {
        TetMeshFiles.writeVtk(TetMeshFiles.read(mesh).transformed(new Matrix4f().translate(500, 0, 0)), mesh);

        assertThat(simulate("--seconds", 0).err()).contains("m from the origin");
    }

    @Test
    void optionThatWouldBeIgnoredIsRefused() {
        assertThat(Run.sinew("soft", "simulate", "--scale", "mm").err()).contains("--scale needs a TETMESH");
        assertThat(Run.sinew("inspect", "--uv", "a.tetuv").exit()).isEqualTo(2);
    }
}
