package dev.sinew.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.cli.soft.SoftCommandTest;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.model.Model;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.core.testing.Corpus;
import dev.sinew.gltf.Gltf;
import dev.sinew.soft.io.TetMeshFiles;
import dev.sinew.soft.mesh.TetMesh;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Which files each command may replace. In a command line, {@code @name} is a file in the test's folder. */
class KeptFilesTest {
    private static final String INPUT = "is an input";
    private static final String FOREIGN = "add --force";
    private static final String MESH = "soft mesh @gem.obj --scale mm --tets 100 -o @gem.vtk";
    private static final String SIMULATE = "soft simulate @gem.vtk --seconds 0 ";
    private static final String ARENA = "arena --players 2 --seconds 0.1 --log ";

    @TempDir
    Path folder;

    @BeforeEach
    void writeATexturedSurface() throws IOException {
        put("gem.obj", "mtllib gem.mtl\n" + SoftCommandTest.GEM);
        put("gem.mtl", "newmtl gem\nmap_Kd red.png\n");
        put("red.png", png("red"));
    }

    @Test
    void theMannequinReplacesNeitherAnotherToolsModelNorAnExportOfAnother() throws IOException {
        put("mine.glb", "made with another tool");
        refused("convert -o @mine.glb", "mine.glb", FOREIGN);
        done("convert -o @mine.glb --force");
        done("convert @mine.glb -o @Knight.glb");

        refused("convert -o @Knight.glb", "Knight.glb", FOREIGN);
        refused("soft simulate --seconds 0 -o @Knight.glb", "Knight.glb", FOREIGN);
        done("convert @mine.glb -o @Knight.glb --clips Walk");
        assertThat(Gltf.read(folder.resolve("Knight.glb")).clips()).hasSize(1);
    }

    @Test
    void twoCharactersOnOneRigAreTwoModels() throws IOException {
        Model first = Mannequin.create();
        MeshPart other = MeshPart.builder("Robot", new float[9], new int[] {0, 1, 2}, Skin.rigid(0))
                .build();
        Gltf.write(first, folder.resolve("scene.glb"));
        done("convert @scene.glb -o @out.glb");
        Gltf.write(
                new Model("scene", first.skeleton(), List.of(other), List.of(), List.of()),
                folder.resolve("scene.glb"));

        refused("convert @scene.glb -o @out.glb", "out.glb", FOREIGN);
    }

    @Test
    void twoDownloadsOfOneNameAreTwoModels() throws IOException {
        put("scene.gltf", "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"name\":\"fox\"}]}");
        done("convert @scene.gltf -o @out.glb");
        put("scene.gltf", "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"name\":\"hen\"}]}");

        refused("convert @scene.gltf -o @out.glb", "out.glb", FOREIGN);
    }

    @Test
    void whatTheFirstReleaseWroteCountsAsOwn() throws IOException {
        for (String name : new String[] {"mannequin.glb", "shots.jsonl", "cube.vtk", "cube.tetuv"}) {
            Files.copy(Corpus.released("0.1.0", name), folder.resolve(name));
        }

        refused("soft simulate --seconds 0 -o @mannequin.glb", "mannequin.glb", FOREIGN);
        done("convert -o @mannequin.glb --clips Walk");
        // That release did not tell a server's log from a simulated one.
        refused(ARENA + "@shots.jsonl", "shots.jsonl", FOREIGN);
        done("soft mesh @gem.obj --tets 100 -o @cube.vtk");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "links need a privilege")
    void forceReplacesNoInputUnderAnyName() throws IOException {
        done("convert -o @hero.glb");
        done("character @hero.glb -o @hero.json");
        Files.createSymbolicLink(folder.resolve("soft.glb"), folder.resolve("hero.glb"));
        Files.createLink(folder.resolve("hard.glb"), folder.resolve("hero.glb"));

        refused("character @hero.glb -o @hero.glb --force", "hero.glb", INPUT);
        refused("convert @hero.glb -o @soft.glb --force", "soft.glb", INPUT);
        refused("convert --clips-from @hard.glb -o @hero.glb --force", "hero.glb", INPUT);
        refused(ARENA + "@hero.glb @hero.json --force", "hero.glb", INPUT);
    }

    @Test
    void filesThatAnInputNamesAreInputs() throws IOException {
        put("data.glb", "x".repeat(36));
        put("image.glb", png("never read"));
        put("a.gltf", """
                {"asset":{"version":"2.0"},"nodes":[{"name":"a","mesh":0}],
                 "buffers":[{"uri":"data.glb","byteLength":36}],"bufferViews":[{"buffer":0,"byteLength":36}],
                 "accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":3}],
                 "meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],
                 "materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
                 "textures":[{"source":0}],"images":[{"uri":"image.glb"}]}""");
        put("one.node", "4 3 0 0\n1 0 0 0\n2 .1 0 0\n3 0 .1 0\n4 0 0 .1\n");
        put("one.ele", "1 4 0\n1 1 2 3 4\n");

        refused("convert @a.gltf -o @data.glb --force", "data.glb", INPUT);
        refused("convert @a.gltf -o @image.glb --force", "image.glb", INPUT);
        for (String name : new String[] {"one.ele", "gem.mtl", "red.png"}) {
            refused("soft bake @one.node --surface @gem.obj --scale mm --force -o @" + name, name, INPUT);
        }
    }

    @Test
    void aDraftIsReplacedUntilItIsEdited() throws IOException {
        done("convert -o @hero.glb");
        done("character @hero.glb -o @hero.json");
        refused("character -o @hero.json", "hero.json", FOREIGN);
        done("convert -o @hero.glb --clips Idle,Walk");
        done("character @hero.glb -o @hero.json");
        assertThat(text("hero.json")).contains("Walk").doesNotContain("\"Run\"");

        put("hero.json", text("hero.json").replace("\"scale\": 1", "\"scale\": 2"));
        refused("character @hero.glb -o @hero.json", "hero.json", FOREIGN);
    }

    @Test
    void aLogReplacesOnlyALog() throws IOException {
        put("save.json", "{\"character\":\"Ann\",\"level\":3}\n");

        refused(ARENA + "@save.json", "save.json", FOREIGN);
        refused("serve --port 0 --log @save.json", "save.json", "not a shot log");
    }

    @Test
    void meshingAgainReplacesItsOwnSkinButNotAPaintedOne() throws IOException {
        done(MESH);
        put("red.png", png("redder"));
        done(MESH);
        assertThat(text("gem.skin.png")).isEqualTo(png("redder"));

        put("gem.skin.png", png("painted"));
        refused(MESH.replace("100", "200"), "gem.skin.png", FOREIGN);
    }

    @Test
    void aSkinThatWasThereFirstNeverBecomesSinews() throws IOException {
        put("gem.skin.png", png("red"));
        done(MESH);
        put("red.png", png("redder"));

        refused(MESH, "gem.skin.png", FOREIGN);
    }

    @Test
    void theMeshOfAnotherSurfaceIsKept() throws IOException {
        done(MESH);
        put("other.obj", text("gem.obj"));

        refused(MESH.replace("gem.obj", "other.obj"), "gem.vtk", FOREIGN);
    }

    @Test
    void theSidecarOfAnotherMeshIsKept() throws IOException {
        done(MESH);
        Files.copy(folder.resolve("gem.vtk"), folder.resolve("gem.msh"));
        refused(MESH.replace("100", "200"), "gem.tetuv", FOREIGN);
        Files.delete(folder.resolve("gem.vtk"));
        done("soft mesh @gem.obj --scale mm --tets 300 -o @fine.vtk");

        refused(MESH.replace("100", "200"), "gem.tetuv", FOREIGN);
        refused("soft bake @fine.vtk --surface @gem.obj --scale mm -o @gem.tetuv", "gem.tetuv", FOREIGN);
    }

    @Test
    void bakingReplacesItsOwnSidecarOrAStaleOneButNotAnotherTools() throws IOException {
        String bake = "soft bake @one.vtk --surface @gem.obj --scale mm";
        float[] corners = {0, 0, -.1f, .1f, 0, 0, 0, .1f, 0, 0, 0, .1f};
        TetMeshFiles.writeVtk(TetMesh.of(corners, new int[] {0, 1, 2, 3}), folder.resolve("one.vtk"));
        String authored = "# MAGES per-wedge tet UV sidecar(.tetuv)\nversion 2\nvolumeConstraints 1\nparticles 4\n"
                + "0 0.5\n".repeat(12);
        put("one.tetuv", authored);
        refused(bake, "one.tetuv", FOREIGN);

        put("one.tetuv", authored.replace("particles 4", "particles 5"));
        done(bake);
        done(bake.replace("mm", "0.0009"));
    }

    @Test
    void aShorterSeriesTakesThePlaceOfTheWholeOfALongerOne() throws IOException {
        done(MESH);
        done("soft simulate @gem.vtk --seconds 0.1 -o @fall.vtk");
        assertThat(folder.resolve("fall_0003.vtk")).exists();
        refused("soft simulate @fall_0000.vtk --seconds 0 -o @fall.vtk --force", "fall_0000.vtk", INPUT);

        done(SIMULATE + "-o @fall.vtk");
        assertThat(contents().keySet())
                .filteredOn(name -> name.startsWith("fall"))
                .containsExactly("fall.vtk.series", "fall_0000.vtk");

        put("fall_0002.vtk", "a scan");
        refused("soft simulate @gem.vtk --seconds 0.1 -o @fall.vtk", "fall_0002.vtk", FOREIGN);
    }

    @Test
    void aResultComesWithItsOwnMaterialsAndImages() throws IOException {
        done(MESH);
        put("blue.png", png("blue"));
        put("cut.mtl", "newmtl mine\n");
        refused(SIMULATE + "-o @cut.obj", "cut.mtl", FOREIGN);

        done(SIMULATE + "-o @cut.obj --force");
        done(SIMULATE + "-o @cut.obj --outside-texture @blue.png");
        assertThat(text("cut.skin.png")).isEqualTo(png("blue"));
        done(SIMULATE + "-o @cut.glb");
        done(SIMULATE + "-o @cut.glb --cut x");
        refused("convert -o @cut.glb", "cut.glb", FOREIGN);
    }

    private static String png(String content) {
        return (char) 0x89 + "PNG" + content;
    }

    private void put(String name, String content) throws IOException {
        Files.writeString(folder.resolve(name), content, StandardCharsets.ISO_8859_1);
    }

    private String text(String name) throws IOException {
        return Files.readString(folder.resolve(name), StandardCharsets.ISO_8859_1);
    }

    private Run run(String line) {
        return Run.sinew(Stream.of(line.split(" "))
                .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)) : word)
                .toArray());
    }

    private void done(String line) {
        Run run = run(line);
        assertThat(run.exit()).as(run.err()).isZero();
    }

    /** The command must fail, say why, and leave the folder exactly as it was. */
    private void refused(String line, String file, String why) throws IOException {
        Map<String, String> before = contents();
        Run run = run(line);
        assertThat(run.err()).as(line).contains(file + ": ", why);
        assertThat(run.exit()).isOne();
        assertThat(contents()).isEqualTo(before);
    }

    private Map<String, String> contents() throws IOException {
        Map<String, String> contents = new TreeMap<>();
        for (String name : folder.toFile().list()) {
            contents.put(name, text(name));
        }
        return contents;
    }
}
