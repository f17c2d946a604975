package dev.sinew.character;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.BadInputException;
import dev.sinew.core.animator.Animator;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.ClipSource;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.model.Model;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.rewind.hitbox.Hitbox;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DraftTest {
    private static final Model MANNEQUIN = Mannequin.create();
    private static final Draft DRAFT = Draft.of(MANNEQUIN);

    private static ClipSource clip(String name) {
        return new ClipSource(new ClipInfo(name, 1, ClipInfo.Playback.LOOP), () -> {
            if (name.contains("missing")) {
                throw new BadInputException(name, "is missing");
            }
            return new ClipCurves(name, 1, List.of(), List.of());
        });
    }

    /** A robot of two rigid parts, 180 units tall. */
    private static Model robot(boolean meshes, String... clips) {
        Skeleton skeleton = new Skeleton(List.of(
                new Joint("", 0, -1, Transform.IDENTITY), new Joint("", 1, 0, Transform.translation(0, 100, 0))));
        float[] corners = {-20, 0, -10, 20, 0, 10, -20, 80, 10, 20, 80, -10};
        int[] triangles = {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2};
        List<MeshPart> parts = IntStream.range(0, meshes ? 2 : 0)
                .mapToObj(joint -> MeshPart.builder("part", corners, triangles, Skin.rigid(joint))
                        .build())
                .toList();
        return new Model(
                "robot",
                skeleton,
                parts,
                List.of(),
                Stream.of(clips).map(DraftTest::clip).toList());
    }

    @Test
    void theMannequinGetsItsGaitsAndCapsulesThatFit() {
        assertThat(DRAFT.clips())
                .containsAllEntriesOf(
                        Map.of("idle", "Idle", "run", "Run", "left", "StrafeLeft", "crouch", "Crouch", "jump", "Jump"));
        assertThat(DRAFT.character().body().scale()).isEqualTo(1);
        assertThat(DRAFT.character().body().hitboxes())
                .extracting(Hitbox::group)
                .contains("head", "body", "arm", "leg");
        assertThat(DRAFT.fit().coverage()).isBetween(0.85, 1.0);
        assertThat(DRAFT.fit().looseness()).isBetween(0.005, 0.03);
    }

    @Test
    void theWrittenDraftReadsBackAsTheSameCharacter(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("draft.json"), DRAFT.text("my hero.glb"));
        assertThat(CharacterFile.read(file, path -> MANNEQUIN).fingerprint())
                .isEqualTo(DRAFT.character().fingerprint());
    }

    @Test
    void clipsThatOtherModelsLendAreNamedWithTheirFile(@TempDir Path folder) throws IOException {
        Model bare = new Model("bare", MANNEQUIN.skeleton(), MANNEQUIN.parts(), List.of(), List.of());
        Model lender = new Model("Running", MANNEQUIN.skeleton(), List.of(), List.of(), List.of(clip("mixamo.com")));
        Draft draft = Draft.of(bare, Map.of("moves/Running.glb", lender));
        assertThat(draft.text("bare.glb"))
                .contains("\"run\": {\"file\": \"moves/Running.glb\", \"source\": \"mixamo.com\"");
        Path file = Files.writeString(folder.resolve("draft.json"), draft.text("bare.glb"));
        assertThat(CharacterFile.read(file, path -> path.endsWith("bare.glb") ? bare : lender)
                        .fingerprint())
                .isEqualTo(draft.character().fingerprint());
    }

    @Test
    void theDraftedStatesFollowTheParameters() {
        Animator animator = new Animator(DRAFT.character().graph(), 64);
        List<String> visited = new ArrayList<>();
        for (String parameter : List.of("speed", "airborne", "airborne", "speed", "crouch", "crouch")) {
            int handle = animator.graph().parameterIndex(parameter);
            animator.set(handle, 1 - animator.get(handle)).step();
            visited.add(animator.state());
        }
        assertThat(visited).containsExactly("move", "jump", "move", "idle", "crouch", "idle");
    }

    @Test
    void clipsAreGuessedFromNamesInManyStyles() {
        Model model = robot(
                true,
                "Armature|Sit_Idle",
                "Armature|Idle_Loop",
                "run missing",
                "JOG_FWD_LOOP",
                "walk-backwards",
                "Walking",
                "Jumping Jacks",
                "CrouchIdle",
                "Pistol_Shoot");
        assertThat(Draft.of(model).clips())
                .isEqualTo(Map.of(
                        "idle",
                        "Armature|Idle_Loop",
                        "run",
                        "JOG_FWD_LOOP",
                        "back",
                        "walk-backwards",
                        "walk",
                        "Walking",
                        "crouch",
                        "CrouchIdle",
                        "fire",
                        "Pistol_Shoot"));
    }

    @Test
    void rigidPartsGetBoxesAndCentimetresBecomeMetres() {
        Draft draft = Draft.of(robot(true, "Take 001"));
        assertThat(draft.character().body().scale()).isEqualTo(0.01);
        assertThat(draft.character().body().hitboxes())
                .extracting(Hitbox::joint)
                .containsExactly(0, 1);
        Shape.Box box = (Shape.Box) draft.character().body().hitboxes().get(1).shape();
        assertThat(box.halfSize().distance(new Point(20, 40, 10))).isLessThan(1);
        assertThat(box.centre().distance(new Point(0, 40, 0))).isLessThan(1);
        assertThat(draft.fit().coverage()).isEqualTo(1);
    }

    @Test
    void aModelWithoutAMeshGetsCapsulesOnItsBones() {
        assertThat(Draft.of(robot(false, "Idle")).character().body().hitboxes())
                .extracting(Hitbox::shape)
                .containsExactly(new Shape.Capsule(Point.ZERO, new Point(0, 100, 0), 3));
    }

    @Test
    void theHeightIsTheMeshsAndAMissingHeadIsMentioned() {
        Draft draft = Draft.of(robot(true, "Idle"));

        assertThat(draft.character().height()).isCloseTo(1.8, within(1e-6));
        assertThat(draft.warnings()).singleElement().asString().contains("group \"head\"");
        assertThat(DRAFT.warnings()).isEmpty();
    }

    @Test
    void aModelWithoutClipsIsRefusedWithAWayOut() {
        assertThatThrownBy(() -> Draft.of(robot(true, "missing")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("another model");
    }
}
