package dev.sinew.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.format.ImportOptions;
import dev.sinew.core.format.ImportedModel;
import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.skeleton.Humanoid;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.snapshot.AnimSet;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.core.testing.Corpus;
import dev.sinew.formats.Models;
import dev.sinew.gltf.Gltf;
import dev.sinew.viewer.internal.character.CharacterScene;
import dev.sinew.viewer.internal.figure.Subject;
import dev.sinew.viewer.internal.figure.Wardrobe;
import dev.sinew.viewer.internal.wire.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CharacterSceneTest {
    private static final Model MANNEQUIN = Samples.MANNEQUIN;

    private static FakePage open(Subject subject) {
        FakePage page = new FakePage(() -> new CharacterScene(subject));
        page.await(() -> page.last("frame").at("/slots/0/clip").asInt() >= 0);
        return page;
    }

    private static void assign(FakePage page, int slot, int clip) {
        page.send("assign", "'slot':" + slot + ",'clip':" + clip);
        page.await(() -> page.last("frame").at("/slots/" + slot + "/wanted").asInt() < 0);
    }

    private static Vector3f place(float[] pose, int joint) {
        return new Vector3f(pose[16 * joint + 12], pose[16 * joint + 13], pose[16 * joint + 14]);
    }

    private static Vector3f thigh(float[] pose, Humanoid map) {
        return place(pose, map.joint(HumanBone.LEFT_LOWER_LEG)).sub(place(pose, map.joint(HumanBone.LEFT_UPPER_LEG)));
    }

    private static List<String> states(FakePage page) {
        return page.last("library")
                .path("states")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    @Test
    void frameHoldsOnlyTheMatricesThatAServerGetsFromItsTwentyBytes() {
        try (FakePage page = open(Samples.SUBJECT)) {
            assign(page, 1, MANNEQUIN.clipIndex("Run"));
            assign(page, 4, MANNEQUIN.clipIndex("Wave"));
            page.send("overlay", "'root':-1,'additive':false");
            page.send("weigh", "'slot':1,'weight':0.3");
            page.send("weigh", "'slot':4,'weight':0.7");
            PackedSnapshot sent =
                    PackedSnapshot.parse(page.frame(0.2).path("snapshot").asText());

            Skeleton skeleton = MANNEQUIN.skeleton();
            AnimSet clips = new AnimSet(
                    skeleton,
                    IntStream.range(0, MANNEQUIN.clips().size())
                            .mapToObj(clip -> AnimSet.Entry.loop(MANNEQUIN.clip(clip)))
                            .toList());
            Pose pose = new Pose(skeleton);
            clips.apply(sent, 0, 0, 0, new Poser(skeleton)).into(pose);
            float[] expected = new float[16 * skeleton.jointCount()];
            IntStream.range(0, skeleton.jointCount()).forEach(joint -> pose.matrix(joint, expected, 16 * joint));

            assertThat(sent.weight(1)).isCloseTo(0.3f, within(0.003f));
            assertThat(sent.timeRatio(4))
                    .isCloseTo(0.2f / MANNEQUIN.clip("Wave").duration(), within(1e-4f));
            assertThat(page.floats("frame", "/pose")).isEqualTo(expected);
            assertThat(page.arrayBytes("frame")).isEqualTo(64 * skeleton.jointCount());
        }
    }

    @Test
    void overlayLeavesTheLegsToTheBaseClip() {
        Humanoid map = MANNEQUIN.humanoid().orElseThrow();
        try (FakePage page = open(Samples.SUBJECT)) {
            assign(page, 0, MANNEQUIN.clipIndex("Run"));
            page.frame(0.2);
            float[] running = page.floats("frame", "/pose");
            assign(page, 4, MANNEQUIN.clipIndex("Wave"));
            float[] waving = page.floats("frame", "/pose");
            int foot = map.joint(HumanBone.LEFT_FOOT);
            int hand = map.joint(HumanBone.RIGHT_HAND);
            assertThat(place(waving, foot).distance(place(running, foot))).isLessThan(1e-5f);
            assertThat(place(waving, hand).distance(place(running, hand))).isGreaterThan(0.05f);
        }
    }

    @Test
    void sourceKeepsStepBesideABorrowerOfAnotherRig() {
        Model knight = Gltf.read(Corpus.file("gltf/humanoid/Knight.glb"));
        Humanoid from = MANNEQUIN.humanoid().orElseThrow();
        Humanoid to = knight.humanoid().orElseThrow();
        Model borrower = knight.withClipsFrom(Samples.meshless("Pack", "Walk"));
        try (FakePage page = open(new Subject(borrower, null, null))) {
            assertThat(page.last("frame").has("source")).isFalse();
            assign(page, 0, knight.clips().size());
            for (int frame = 0; frame < 6; frame++) {
                page.frame(0.15);
                float[] source = page.floats("frame", "/source");
                float[] own = page.floats("frame", "/pose");
                Vector3f gap = place(own, to.joint(HumanBone.HIPS)).sub(place(source, from.joint(HumanBone.HIPS)));
                assertThat(gap.x).isBetween(1f, 3f);
                assertThat(gap.z).isCloseTo(0, within(1e-4f));
                assertThat(thigh(source, from).angle(thigh(own, to))).isLessThan((float) Math.toRadians(15));
            }
        }
    }

    @Test
    void modelWithoutItsFilesNamesItsSkinAndTextures(@TempDir Path folder) throws IOException {
        Path alone = Files.copy(Corpus.file("m2/v264-hobgoblin/Hobgoblin.M2"), folder.resolve("Hobgoblin.M2"));
        ImportedModel m2 = Models.BUILT_IN.read(alone, ImportOptions.DEFAULT);
        try (FakePage page = open(new Subject(m2.model(), null, m2.outfit().orElseThrow()))) {
            assertThat(page.last("wardrobe").path("missing").valueStream().map(JsonNode::asText))
                    .startsWith("Hobgoblin00.skin")
                    .anyMatch(name -> name.matches("(?i).*\\.blp"));
        }
    }

    @Test
    void aTextureOnTheSecondUvSetIsSentWithThatSet() {
        Texture.Use second = new Texture.Use(1, Texture.Filter.NEAREST, Texture.Filter.ANY, 1);
        Texture glow =
                new Texture("glow", "image/png", Texture.Wrap.REPEAT, Texture.Wrap.REPEAT, () -> new byte[1], second);
        MeshPart part = MeshPart.builder("lamp", new float[9], new int[] {0, 1, 2}, Skin.rigid(0))
                .uvs(new float[6])
                .furtherUvs(new float[6])
                .material(Material.matt("lamp", 1, 1, 1).withTexture(Material.Slot.EMISSION, glow))
                .build();
        Model lamp = new Model("lamp", MANNEQUIN.skeleton(), List.of(part), List.of(), List.of());
        try (FakePage page = open(new Subject(lamp.withClipsFrom(MANNEQUIN), null, null))) {
            JsonNode mesh = page.last("mesh");

            assertThat(mesh.at("/parts/0/uvSets")).hasSize(2);
            assertThat(mesh.at("/parts/0/look/textures/EMISSION").asInt(-1)).isZero();
            assertThat(mesh.at("/images/0/use/uvSet").asInt()).isOne();
        }
    }

    @Test
    void baseSlotsShareAPhaseUnlessToldOtherwise() {
        try (FakePage page = open(Samples.SUBJECT)) {
            assign(page, 0, MANNEQUIN.clipIndex("Walk"));
            assign(page, 1, MANNEQUIN.clipIndex("Run"));
            page.send("scrub", "'slot':1,'ratio':0.25");
            assertThat(page.frame(0).at("/slots/0/ratio").asDouble()).isEqualTo(0.25);

            page.send("inStep", "'on':false");
            JsonNode slots = page.frame(0.1).path("slots");
            assertThat(slots.at("/0/ratio").asDouble())
                    .isCloseTo(0.25 + 0.1 / MANNEQUIN.clip("Walk").duration(), within(1e-6));
            assertThat(slots.at("/1/ratio").asDouble())
                    .isCloseTo(0.25 + 0.1 / MANNEQUIN.clip("Run").duration(), within(1e-6));
        }
    }

    @Test
    void missingClipIsReportedWhileTheOneBeforePlaysOn() {
        try (FakePage page = open(new Subject(Samples.streamed(), null, null))) {
            assign(page, 0, 2);
            assertThat(states(page)).containsExactly("RESIDENT", "ABSENT", "MISSING");
            assertThat(page.notices).singleElement().asString().contains(".anim", "is missing");
            assertThat(page.last("frame").at("/slots/0/clip").asInt()).isZero();

            page.send("retry", "");
            page.frame(0);
            assertThat(states(page)).containsExactly("RESIDENT", "ABSENT", "ABSENT");
        }
    }

    @Test
    void unloadingFreesTheClipAndEmptiesItsSlot() {
        try (FakePage page = open(new Subject(Samples.streamed(), null, null))) {
            assertThat(page.last("library").path("bytes").asLong())
                    .isEqualTo(MANNEQUIN.clip("Run").bytes());
            page.send("unload", "'clip':0");
            assertThat(page.frame(0).path("snapshot").asText()).isEqualTo("ff000000".repeat(5));
            assertThat(page.last("library").path("bytes").asLong()).isZero();
        }
    }

    @Test
    void exportLeavesOutHiddenPartsAndNamesTheClipsThatItLacks() {
        try (FakePage page = open(new Subject(Samples.streamed(), null, null))) {
            page.send("piece", "'piece':0,'on':false");
            page.send("export", "");
            Model exported = Gltf.read(page.bytes("export", "/bytes"), "exported");
            assertThat(exported.parts()).hasSize(MANNEQUIN.parts().size() - 1);
            assertThat(exported.clips()).extracting(ClipInfo::name).containsExactly("Run", "Walk");
            assertThat(page.notices).singleElement().asString().contains(Samples.MARKUP);
        }
    }

    @Test
    void badRequestsGetANoticeAndChangeNothing() {
        try (FakePage page = open(Samples.SUBJECT)) {
            JsonNode before = page.frame(0);
            page.sendRaw("not JSON");
            page.send("dance", "");
            page.send("assign", "'slot':5,'clip':0");
            page.send("weigh", "'slot':0,'weight':'heavy'");
            page.send("image", "'slot':11,'image':0");
            page.send("frame", "'seconds':-1");
            assertThat(page.notices).hasSize(6).noneMatch(notice -> notice.contains("fault"));
            assertThat(page.frame(0)).isEqualTo(before);
        }
    }

    @Test
    void vertexKeepsItsEightHeaviestJoints() {
        float[] identities = new float[16 * 10];
        IntStream.range(0, 40).forEach(i -> identities[i / 4 * 16 + i % 4 * 5] = 1);
        int[] ten = IntStream.range(0, 10).toArray();
        MeshPart point = MeshPart.builder("point", new float[3], new int[0], new Skin(ten, identities))
                .influences(10, ten, new float[] {1, 2, 3, 4, 5, 6, 7, 8, 9, 10})
                .build();
        Model model = new Model("many", MANNEQUIN.skeleton(), List.of(point), List.of(), List.of());
        try (FakePage page = new FakePage(() -> new CharacterScene(new Subject(model, null, null)))) {
            assertThat(page.floats("mesh", "/parts/0/slots")).containsExactly(9, 8, 7, 6, 5, 4, 3, 2);
            assertThat(page.floats("mesh", "/parts/0/weights")[0]).isCloseTo(10f / 52, within(1e-6f));
            assertThat(page.notices).singleElement().asString().contains("8 heaviest");
        }
    }

    @Test
    void creatureStartsInGuessedSkinsAndTakesAnotherByNumber() {
        ImportedModel m2 = Models.BUILT_IN.read(Corpus.file("m2/v264-hobgoblin/Hobgoblin.M2"), ImportOptions.DEFAULT);
        try (FakePage page = open(new Subject(m2.model(), null, m2.outfit().orElseThrow()))) {
            assertThat(page.last("mesh").path("images").findValuesAsText("name"))
                    .contains("Hobgoblin1Green.blp", "Hobgoblin2.blp");
            List<String> images = page.last("wardrobe")
                    .path("images")
                    .valueStream()
                    .map(JsonNode::asText)
                    .toList();
            page.send("image", "'slot':11,'image':" + images.indexOf("Hobgoblin1Red.blp"));
            assertThat(page.last("mesh").path("images").findValuesAsText("name"))
                    .contains("Hobgoblin1Red.blp")
                    .doesNotContain("Hobgoblin1Green.blp");
            page.send("image", "'slot':11,'image':" + images.size());
            assertThat(page.notices).singleElement().asString().contains("image must be");
        }
    }

    @Test
    void geosetThatWasNotChosenCanBeSwitchedOn() {
        ImportedModel m2 = Models.BUILT_IN.read(Corpus.file("m2/v256-dwarfmale/DwarfMale.m2"), ImportOptions.DEFAULT);
        Subject subject = new Subject(m2.model(), null, m2.outfit().orElseThrow());
        Wardrobe wardrobe = subject.newWardrobe();
        List<String> defaults = m2.model().parts().stream()
                .filter(MeshPart::visible)
                .map(MeshPart::name)
                .toList();
        assertThat(wardrobe.worn())
                .extracting(MeshPart::name)
                .isEqualTo(defaults)
                .doesNotContain("Geoset1502");
        try (FakePage page = new FakePage(() -> new CharacterScene(subject))) {
            int cape = page.last("wardrobe")
                    .path("pieces")
                    .findValuesAsText("name")
                    .indexOf("1502");
            wardrobe.switchPiece(new Request("{\"piece\":" + cape + ",\"on\":true}"));
        }
        assertThat(wardrobe.worn())
                .extracting(MeshPart::name)
                .containsAll(defaults)
                .contains("Geoset1502");
    }
}
