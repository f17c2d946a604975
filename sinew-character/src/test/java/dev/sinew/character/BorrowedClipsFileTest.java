package dev.sinew.character;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.clip.Clip;
import dev.sinew.core.clip.ClipBinding;
import dev.sinew.core.clip.ClipEvent;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.testing.HumanRig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The keys of a character file that fetch a clip from another model, or reshape it. */
class BorrowedClipsFileTest {
    private static final Model MANNEQUIN = Mannequin.create();
    private static final Model LENDER = new HumanRig().model("lender").withClipsFrom(MANNEQUIN);
    private static final String LENT = "\"file\": \"lender\", \"source\": \"Walk\"";

    @TempDir
    Path folder;

    private GameCharacter read(Model model, int version, String keys, String clip) throws IOException {
        String text = """
                {"version": %d, "model": "hero", %s
                 "clips": {"walk": {%s}}, "states": {"walk": {"clip": "walk"}},
                 "hitboxes": {"all": {"joint": "Hips", "sphere": {"radius": 1}}}}
                """.formatted(version, keys, clip);
        return CharacterFile.read(
                Files.writeString(folder.resolve("hero.json"), text), path -> path.endsWith("hero") ? model : LENDER);
    }

    private static Clip clip(GameCharacter character) {
        return character.body().animations().entries().get(0).clip();
    }

    private static Pose pose(Model model, Clip clip, float seconds) {
        Pose pose = new Pose(model.skeleton());
        new Poser(model.skeleton()).layer(clip, seconds, 1).into(pose);
        return pose;
    }

    private long hash(Model model, int version) throws IOException {
        return pose(model, clip(read(model, version, "", LENT)), 0.3f).hash();
    }

    @Test
    void theFirstVersionKeepsItsBindingByNameUnlessThatManglesThePose() throws IOException {
        Model shorter = new HumanRig(0.11f, 0.42f, 0.4f, 3).model("hero");
        Model rolled = new HumanRig().scrambleAxes().model("hero");
        Clip byName = shorter.baker()
                .bake(new ClipBinding(LENDER.skeleton(), shorter.skeleton())
                        .bind(LENDER.curves(LENDER.clipIndex("Walk"))));

        assertThat(hash(shorter, 1))
                .isEqualTo(pose(shorter, byName, 0.3f).hash())
                .isNotEqualTo(hash(shorter, 2));
        assertThat(hash(rolled, 1))
                .isEqualTo(pose(rolled, rolled.withClipsFrom(LENDER).clip("Walk"), 0.3f)
                        .hash());
    }

    @Test
    void theHumanoidKeyChangesOnlyTheBonesThatItNames() throws IOException {
        Model hero = new HumanRig().pair("Palm", "Hand", 0.78f, 1.5f, 0).model("hero");

        Model corrected = read(hero, 2, "\"humanoid\": {\"LeftHand\": \"LeftPalm\", \"neck\": \"none\"},", LENT)
                .model();

        assertThat(corrected.humanoid().orElseThrow().joints())
                .hasSize(51)
                .containsEntry(HumanBone.LEFT_HAND, hero.skeleton().jointIndex("LeftPalm"))
                .doesNotContainKey(HumanBone.NECK);
        assertThatThrownBy(() -> read(hero, 2, "\"humanoid\": {\"leftHnad\": \"LeftPalm\"},", LENT))
                .hasMessageContainingAll("line 1", "the nearest are \"leftHand\"");
        assertThatThrownBy(() -> read(hero, 2, "", LENT + ", \"humanoid\": {\"hips\": \"none\"}"))
                .hasMessageContainingAll("line 2", "needs a joint for hips");
    }

    @Test
    void lendersAreListedWithTheirCorrectedMaps() throws IOException {
        read(MANNEQUIN, 2, "", LENT + ", \"humanoid\": {\"neck\": \"none\"}");

        assertThat(CharacterFile.lenders(
                        folder.resolve("hero.json"), path -> path.endsWith("hero") ? MANNEQUIN : LENDER))
                .singleElement()
                .satisfies(lender -> assertThat(lender.humanoid().orElseThrow().joints())
                        .containsKey(HumanBone.HEAD)
                        .doesNotContainKey(HumanBone.NECK));
    }

    @Test
    void aRangeOfALoopWrapsRoundWithItsEvents() throws IOException {
        Clip late = clip(read(MANNEQUIN, 2, "", "\"range\": [0.8, 1.85]"));

        int foot = MANNEQUIN.skeleton().jointIndex("LeftFoot");
        Vector3f wanted = pose(MANNEQUIN, MANNEQUIN.clip("Walk"), 0.25f).position(foot, new Vector3f());
        assertThat(pose(MANNEQUIN, late, 0.5f).position(foot, new Vector3f()).distance(wanted))
                .isLessThan(0.003f);
        ClipEvent first = late.events().get(0);
        assertThat(first.name()).isEqualTo(Mannequin.LEFT_FOOTFALL);
        assertThat(first.seconds()).isCloseTo(0.25f, within(1e-5f));
        assertThatThrownBy(() -> read(MANNEQUIN, 2, "", "\"range\": [0.8, 1.85], \"loop\": false"))
                .hasMessageContainingAll("line 2", "a range must lie within its clip");
    }

    @Test
    void aClipThatVeersTurnsItsHipsAndKeepsItsGaze() throws IOException {
        String aim = "\"aim\": [{\"joint\": \"Spine\"}, {\"joint\": \"Chest\"}],";
        Pose straight = pose(MANNEQUIN, MANNEQUIN.clip("Walk"), 0.2f);

        Pose veering = pose(MANNEQUIN, clip(read(MANNEQUIN, 2, aim, "\"veer\": 60")), 0.2f);

        assertThat(yaw(veering, "Hips") - yaw(straight, "Hips")).isCloseTo(-60, within(0.5));
        assertThat(yaw(veering, "Head") - yaw(straight, "Head")).isCloseTo(0, within(0.5));
        assertThatThrownBy(() -> read(MANNEQUIN, 2, "", "\"veer\": 60")).hasMessageContaining("\"aim\"");
    }

    private static double yaw(Pose pose, String joint) {
        Matrix4f frame = pose.matrix(MANNEQUIN.skeleton().jointIndex(joint), new Matrix4f());
        return Math.toDegrees(Math.atan2(frame.m20(), frame.m22()));
    }
}
