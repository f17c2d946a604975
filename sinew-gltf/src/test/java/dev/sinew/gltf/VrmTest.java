package dev.sinew.gltf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.model.Model;
import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.skeleton.Humanoid;
import dev.sinew.core.testing.Corpus;
import dev.sinew.core.testing.Posed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VrmTest {
    private static final List<String> BONES = List.of(
            "hips",
            "leftUpperLeg",
            "leftLowerLeg",
            "leftFoot",
            "rightUpperLeg",
            "rightLowerLeg",
            "rightFoot",
            "leftThumbProximal");

    private final List<String> warnings = new ArrayList<>();

    @TempDir
    Path folder;

    /** Nameless legs, in the order of {@link #BONES}, with the left one at {@code leftX}. */
    private Model avatar(String extension, double leftX, String humanBones) throws IOException {
        String json = """
                {"asset": {"version": "2.0"}, "extensionsUsed": ["%1$s"], "extensionsRequired": ["%1$s"],
                 "extensions": {"%1$s": {"humanoid": {"humanBones": %4$s}}},
                 "nodes": [{"translation": [0, 1, 0], "children": [1, 4, 7]},
                   {"translation": [%2$s, 0, 0], "children": [2]}, {"translation": [0, -0.5, 0], "children": [3]},
                   {"translation": [0, -0.4, 0]},
                   {"translation": [%3$s, 0, 0], "children": [5]}, {"translation": [0, -0.5, 0], "children": [6]},
                   {"translation": [0, -0.4, 0]}, {}]}
                """.formatted(extension, leftX, -leftX, humanBones);
        return Gltf.read(
                Files.writeString(folder.resolve("avatar.vrm"), json), ReadOptions.DEFAULT.withWarnings(warnings::add));
    }

    private static String bones(String format, int count) {
        return IntStream.range(0, count)
                .mapToObj(node -> format.formatted(BONES.get(node), node))
                .collect(Collectors.joining(", "));
    }

    @Test
    void theFirstVersionFacesBackwardsAndNamesTheThumbOneJointOn() throws IOException {
        String bones = "[" + bones("{\"bone\": \"%s\", \"node\": %s}", 8) + ", {\"bone\": \"jaw\", \"node\": -1}]";

        Humanoid humanoid = avatar("VRM", -0.1, bones).humanoid().orElseThrow();

        assertThat(humanoid.facing()).isEqualTo(180);
        assertThat(humanoid.joints())
                .hasSize(8)
                .containsEntry(HumanBone.RIGHT_FOOT, 6)
                .containsEntry(HumanBone.LEFT_THUMB_METACARPAL, 7);
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"VRMC_vrm", "VRMC_vrm_animation"})
    void theMapIsReadAndSurvivesAnExport(String extension) throws IOException {
        Model model = avatar(extension, 0.1, "{" + bones("\"%s\": {\"node\": %s}", 8) + "}");
        Gltf.write(model, folder.resolve("out.glb"));

        Humanoid humanoid = model.humanoid().orElseThrow();
        assertThat(humanoid.evidence()).isEqualTo(Humanoid.Evidence.DECLARED);
        assertThat(humanoid.facing()).isZero();
        assertThat(humanoid.joints()).hasSize(8).containsEntry(HumanBone.LEFT_THUMB_PROXIMAL, 7);
        assertThat(Gltf.read(folder.resolve("out.glb")).humanoid()).contains(humanoid);
    }

    @Test
    void aMapThatLacksALegCostsOnlyAWarning() throws IOException {
        Model model = avatar("VRMC_vrm", 0.1, "{" + bones("\"%s\": {\"node\": %s}", 6) + "}");

        assertThat(model.skeleton().jointCount()).isEqualTo(8);
        assertThat(warnings).singleElement().asString().contains("humanoid map was ignored", "rightFoot");
    }

    @Test
    void aRealAvatarTakesARealAnimation() {
        Model avatar = Gltf.read(Corpus.file("vrm/cryptovoxels.vrm"));
        Model animation = Gltf.read(Corpus.file("vrm/test.vrma"));

        assertThat(new Posed(avatar.withClipsFrom(animation)).limbAngle(new Posed(animation)))
                .isLessThan(15);
        assertThat(avatar.humanoid().orElseThrow().facing()).isEqualTo(180);
    }
}
