package dev.sinew.character;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.BadInputException;
import dev.sinew.core.animator.Animator;
import dev.sinew.core.animator.State;
import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.model.Model;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.core.snapshot.AimPoses;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The keys of a character file for layers, aim poses and root motion. */
class AnimationFileTest {
    private static final Model MODEL = Mannequin.create();
    private static final String FILE = """
            {"version": 2,
             "clips": {
              "idle": {"source": "Idle"}, "low": {"source": "Crouch"},
              "guard": {"source": "Wave", "mask": "Spine"},
              "flinch": {"source": "Jump", "loop": false, "additive": true}},
             "aimPoses": {"level": "idle", "mask": "Spine", "during": "idle",
              "down": {"clip": "low", "angle": 30}},
             "triggers": "hit",
             "states": {"idle": {"clip": "idle"}, "guard": {"clip": "guard", "overlay": true},
              "flinch": {"clip": "flinch", "overlay": true}},
             "transitions": [{"from": "none", "to": "guard"}, {"from": "any", "to": "flinch", "when": "hit"}],
             "hitboxes": {"all": {"joint": "Hips", "sphere": {"radius": 1}}}}
            """;

    private static GameCharacter read(String old, String replacement) {
        assertThat(FILE).contains(old);
        return CharacterFile.parse("hero.json", FILE.replace(old, replacement), MODEL);
    }

    private static String overlayAfterAHit(GameCharacter character) {
        Animator animator = new Animator(character.graph(), 20);
        animator.step();
        animator.trigger("hit").step();
        return animator.overlayState();
    }

    @Test
    void anAdditiveClipHasALayerOfItsOwnFromVersionTwo() {
        assertThat(overlayAfterAHit(read("", ""))).isEqualTo("guard");
        assertThat(overlayAfterAHit(read("\"version\": 2", "\"version\": 1"))).isEqualTo("flinch");
        assertThat(overlayAfterAHit(read("\"additive\"", "\"layer\": 0, \"additive\"")))
                .isEqualTo("flinch");
    }

    @Test
    void aimPosesAreReadInDegrees() {
        AimPoses poses = read("", "").body().animations().aimPoses().get(0);
        assertThat(poses.clips()).containsExactly("idle");
        assertThat(poses.extremes()).singleElement().satisfies(down -> {
            assertThat(down.direction()).isEqualTo(AimPoses.Direction.DOWN);
            assertThat(down.pose().name()).isEqualTo("Crouch");
            assertThat(down.angle()).isCloseTo(0.5236f, within(1e-4f));
        });
    }

    @Test
    void eachNewKeyChangesTheFingerprint() {
        assertThat(Stream.of(
                                read("", ""),
                                read("30", "31"),
                                read("\"down\"", "\"up\""),
                                read("\"clip\": \"low\"", "\"clip\": \"guard\""),
                                read("\"Spine\", \"during\"", "\"Chest\", \"during\""),
                                read("\"during\": \"idle\"", "\"during\": \"low\""),
                                read("\"additive\"", "\"layer\": 2, \"additive\""),
                                read("\"Crouch\"", "\"Crouch\", \"rootMotion\": \"turn\""))
                        .map(GameCharacter::fingerprint))
                .doesNotHaveDuplicates();
    }

    @Test
    void aMistakeIsReportedWithItsLine() {
        assertThatThrownBy(() -> read("30", "-30"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("line 7", "above 0");
        assertThatThrownBy(() -> read("\"level\": \"idle\"", "\"level\": \"idel\""))
                .hasMessageContainingAll("line 6", "idle");
        assertThatThrownBy(() -> read("\"additive\"", "\"layer\": 300, \"additive\""))
                .hasMessageContainingAll("line 5", "0 to 255");
    }

    @Test
    void rootMotionIsInMetresAheadWhateverTheScaleAndFacing() {
        Curve.Interpolation straight = Curve.Interpolation.LINEAR;
        float[] times = {0, 1};
        ClipCurves turn = new ClipCurves(
                "turn",
                1,
                List.of(
                        new Channel(0, Channel.Kind.TRANSLATION, new Curve(straight, 3, times, new float[] {
                            0, 1, 0, 0, 1, -4
                        })),
                        new Channel(
                                0,
                                Channel.Kind.ROTATION,
                                new Curve(Curve.Interpolation.SLERP, 4, times, new float[] {0, 0, 0, 1, 0, 1, 0, 1}))),
                List.of());
        GameCharacter character = GameCharacter.builder(MODEL)
                .clip(ClipSpec.once("turn", turn).takingTurn())
                .scale(0.5)
                .facing(Math.PI)
                .hitbox(read("", "").body().hitboxes().get(0))
                .states(graph -> graph.state(State.clip("turn", "turn")))
                .build();
        Animator animator = new Animator(character.graph(), 1);
        animator.step();
        assertThat(animator.rootMotion().z()).isCloseTo(2, within(1e-4));
        assertThat(animator.rootMotion().turn()).isCloseTo(Math.PI / 2, within(1e-4));
    }
}
