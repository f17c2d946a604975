package dev.sinew.cli.model;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sinew.cli.Run;
import dev.sinew.core.clip.Clip;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.RootMotion;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.core.testing.Corpus;
import dev.sinew.gltf.Gltf;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelCommandsTest {
    @TempDir
    Path folder;

    @Test
    void withoutAModelTheMannequinIsUsed() throws IOException {
        assertThat(sinew("inspect", "--json").json().get("clips").findValuesAsText("name"))
                .contains("Idle", "Walk", "Run", "Wave");
        assertThat(sinew("inspect", "--joints").out()).containsPattern("Spine +Hips");
    }

    @Test
    void aFileOfNoKnownKindIsNeitherAMeshNorAModel() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.txt"), "hello");
        Path scene = Files.writeString(folder.resolve("scene"), "#usda 1.0");

        assertThat(sinew("inspect", notes).err()).contains("notes.txt", "VTU mesh", "Nor is it a model", "glTF");
        assertThat(sinew("inspect", scene).err()).contains("is USD", "Blender");
    }

    @Test
    void aClipCanBeGivenByIndexOrByNameInAnyCase() throws IOException {
        JsonNode poses = sinew("pose", "--at", "2:0.3", "--at", "run:0.3:1", "--at", "rest", "--vertices", "--json")
                .json()
                .get("poses");
        assertThat(poses.get(0).get("joints"))
                .isEqualTo(poses.get(1).get("joints"))
                .isNotEqualTo(poses.get(2).get("joints"));
        assertThat(poses.get(0).get("vertices").size())
                .isEqualTo(3
                        * Mannequin.create().parts().stream()
                                .mapToInt(MeshPart::vertexCount)
                                .sum());
    }

    @Test
    void clipNamesMayHoldColonsAndCommas() {
        assertThat(PoseSpec.parse("rig:Run, fast:1.5:.25, 3:2e-1").layers())
                .containsExactly(new PoseSpec.Layer("rig:Run, fast", 1.5f, 0.25f), new PoseSpec.Layer("3", 0.2f, 1));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "pose --at Runn:0; 1; the nearest are \"Run\"",
                "pose --at 99:0; 1; no clip 99",
                "pose --at Run; 2; CLIP:SECONDS",
                "pose --at Run:0,5; 2; CLIP:SECONDS",
                "pose --at Run:0:-1; 2; not negative",
                "crowd --characters 0; 2; at least 1",
                "crowd --characters 2000000000; 2; the heap has room",
                "inspect absent.glb; 1; absent.glb: no such file",
                "dance; 2; Commands:"
            })
    void aMistakeGivesItsCauseAndExitCode(String line, int exit, String cause) {
        Run run = sinew((Object[]) line.split(" ", -1));
        assertThat(run.exit()).isEqualTo(exit);
        assertThat(run.err()).contains(cause).doesNotContain("\tat ");
        assertThat(run.out()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "a.bin, BLENDER, Blender",
        "a.glb, version https://git-lfs.github.com/spec/v1, git lfs pull",
        "a.dae, <COLLADA>, Collada"
    })
    void aFileOfAnotherKindSaysWhatToDo(String name, String content, String advice) throws IOException {
        Run run = sinew("inspect", Files.writeString(folder.resolve(name), content + "  \0" + " ".repeat(40)));
        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.err()).contains(name, advice);
    }

    @Test
    void clipsFromAnotherFileAreNamedAfterItAndPoseTheSame() throws IOException {
        Path sprint = folder.resolve("Sprint é.glb");
        assertThat(sinew("convert", "-o", sprint, "--clips", "Run").exit()).isZero();
        JsonNode poses = sinew("pose", "--clips-from", sprint, "--at", "Run:0.2", "--at", "Sprint é:0.2", "--json")
                .json()
                .get("poses");
        for (int j = 0; j < poses.get(0).get("joints").size(); j++) {
            for (int i = 0; i < 16; i++) {
                String number = "/joints/" + j + "/matrix/" + i;
                assertThat(poses.get(1).at(number).asDouble())
                        .isCloseTo(poses.get(0).at(number).asDouble(), within(0.01));
            }
        }
    }

    @Test
    void theCrowdsHashDependsOnThePosesAndNotOnTheThreads() throws IOException {
        Function<String, Run> crowd = more ->
                sinew((Object[]) ("crowd --characters 100 --ticks 3 --warm-up 0 --json " + more).split(" ", -1));
        JsonNode hash = crowd.apply("--threads 1").json().get("poseHash");
        assertThat(crowd.apply("--threads 3").json().get("poseHash")).isEqualTo(hash);
        assertThat(crowd.apply("--random-times").json().get("poseHash")).isNotEqualTo(hash);
    }

    @Test
    void aRollGivesUpItsTravelAndStaysInPlace() {
        Model model = Gltf.read(Corpus.file("gltf/humanoid/QuaterniusUAL/AnimationLibrary_Godot_Standard.gltf"));
        ClipCurves roll = model.curves(model.clipIndex("Roll_RM"));
        RootMotion motion = RootMotion.of(model.skeleton(), roll);
        Clip inPlace = model.baker().bake(motion.inPlace());
        int hips = model.skeleton().jointIndex("DEF-hips");
        Pose pose = new Pose(model.skeleton());
        for (float seconds = 0; seconds < roll.duration(); seconds += 0.1f) {
            new Poser(model.skeleton()).layer(model.clip("Roll_RM"), seconds, 1).into(pose);
            Vector3f travelling = pose.position(hips, new Vector3f());
            new Poser(model.skeleton()).layer(inPlace, seconds, 1).into(pose);
            assertThat(Math.abs(pose.position(hips, new Vector3f()).z)).isLessThan(1);
            assertThat(pose.position(hips, new Vector3f())
                            .add(motion.travel(0, seconds, false, new Vector3f()))
                            .distance(travelling))
                    .isLessThan(3e-3f);
        }
        assertThat(motion.travel(0, roll.duration(), false, new Vector3f()).z).isGreaterThan(2);
    }
}
