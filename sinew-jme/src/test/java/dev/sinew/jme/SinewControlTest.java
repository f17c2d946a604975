package dev.sinew.jme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.jme3.anim.Armature;
import com.jme3.anim.Joint;
import com.jme3.anim.SkinningControl;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.scene.Node;
import dev.sinew.core.animator.AnimGraph;
import dev.sinew.core.animator.Animator;
import dev.sinew.core.animator.State;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.core.snapshot.AnimSet;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.core.testing.Garbage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SinewControlTest {
    private static final Model MODEL = Mannequin.create();
    private static final AnimSet CLIPS = Scenes.loops(MODEL, "Walk", "Run");
    private static final float WALK_SECONDS = MODEL.clip("Walk").duration();

    private final Node character = SinewSpatials.character(MODEL, Scenes.ASSETS);

    @Test
    void snapshotReachesModelSpaceInTheSameFrame() {
        PackedSnapshot blend = new PackedSnapshot().set(0, 0, 0.3f, 0.6f).set(1, 1, 0.3f, 0.4f);
        SinewControl.attach(character, CLIPS).show(blend);
        Scenes.update(character, 0.1f);
        assertShows(character, Scenes.pose(CLIPS, blend, 0));
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 20, 60, 144})
    void animatorKeepsItsOwnTimeAtAnyFrameRate(int framesPerSecond) {
        SinewControl control = SinewControl.attach(character, CLIPS);
        List<String> events = new ArrayList<>();
        control.play(walker(20), (clip, event) -> events.add(event.name()));
        for (int frame = 1; frame <= 2 * framesPerSecond; frame++) {
            Scenes.update(character, 1f / framesPerSecond);
            float off = control.snapshot(new PackedSnapshot()).timeRatio(0) - frame / (framesPerSecond * WALK_SECONDS);
            assertThat(off).isCloseTo(Math.round(off), within(0.001f));
        }
        assertShows(character, Scenes.pose(CLIPS, control.snapshot(new PackedSnapshot()), 0));
        assertThat(events).endsWith(Mannequin.RIGHT_FOOTFALL, Mannequin.LEFT_FOOTFALL, Mannequin.RIGHT_FOOTFALL);
    }

    @Test
    void showingASnapshotLetsTheAnimatorGo() {
        SinewControl control = SinewControl.attach(character, CLIPS);
        control.play(walker(60));
        control.show(Scenes.at(1, 0.25f));
        Scenes.update(character, 0.5f);
        assertShows(character, Scenes.pose(CLIPS, Scenes.at(1, 0.25f), 0));
    }

    @Test
    void aimTurnsTheChain() {
        var chain = List.of(new AnimSet.AimShare(MODEL.skeleton().jointIndex("Chest"), 1));
        SinewControl.attach(character, new AnimSet(MODEL.skeleton(), CLIPS.entries(), List.of(), chain))
                .aim(0.5f, 0);
        Scenes.update(character, 0);
        float[] angles = armature(character)
                .getJoint("Head")
                .getModelTransform()
                .getRotation()
                .toAngles(null);
        assertThat(angles[1]).isCloseTo(0.5f, within(1e-4f));
    }

    @Test
    void cloneIsPosedApartFromItsOriginal() {
        SinewControl.attach(character, CLIPS).show(Scenes.at(0, 0.1f));
        Node copy = character.clone(false);
        copy.getControl(SinewControl.class).show(Scenes.at(1, 0.6f));
        Scenes.update(copy, 0);
        Scenes.update(character, 0);
        assertShows(character, Scenes.pose(CLIPS, Scenes.at(0, 0.1f), 0));
        assertShows(copy, Scenes.pose(CLIPS, Scenes.at(1, 0.6f), 0));
    }

    @Test
    void attachingAgainReplacesTheControl() {
        SinewControl.attach(character, CLIPS).show(Scenes.at(0, 0.1f));
        SinewControl.attach(character, CLIPS).show(Scenes.at(1, 0.6f));
        Scenes.update(character, 0);
        assertShows(character, Scenes.pose(CLIPS, Scenes.at(1, 0.6f), 0));
    }

    @Test
    void updateMakesNoGarbage() {
        SinewControl control = SinewControl.attach(character, CLIPS);
        control.play(walker(60));
        assertThat(Garbage.bytes(1000, () -> control.update(0.01f))).isZero();
    }

    @Test
    void renamedJointIsRefusedUnderBothNames() {
        armature(character).getJoint("LeftHand").setName("Hand.L");
        assertThatThrownBy(() -> SinewControl.attach(character, CLIPS))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("only in the jMonkeyEngine model: Hand.L\n")
                .hasMessageContaining("only in the Sinew skeleton: LeftHand\n")
                .hasMessageNotContaining("LeftFingers");
        assertThat(character.getControl(SinewControl.class)).isNull();
    }

    @Test
    void jointUnderAnotherParentIsRefused() {
        armature(character).getJoint("Chest").addChild(armature(character).getJoint("Head"));
        assertThatThrownBy(() -> SinewControl.attach(character, CLIPS))
                .hasMessageContaining("under another parent: Head\n");
    }

    @Test
    void modelWithoutAnArmatureIsRefused() {
        assertThatThrownBy(() -> SinewControl.attach(new Node("Crate"), CLIPS))
                .hasMessageContaining("Crate")
                .hasMessageContaining("only in the Sinew skeleton: Hips, Spine");
    }

    @Test
    void badValuesAreRefusedAtOnceAndNotInTheUpdateLoop() {
        SinewControl control = SinewControl.attach(character, CLIPS);
        assertThatThrownBy(() -> control.show(Scenes.at(2, 0))).hasMessageContaining("beyond the 2");
        assertThatThrownBy(() -> control.aim(Float.NaN, 0)).hasMessageContaining("NaN");
        assertThatThrownBy(() -> control.setClock(Double.POSITIVE_INFINITY)).hasMessageContaining("Infinity");
    }

    @Test
    void animatorOfOtherClipsIsRefused() {
        SinewControl control = SinewControl.attach(character, Scenes.loops(MODEL, "Run", "Walk"));
        assertThatThrownBy(() -> control.play(walker(60))).hasMessageContainingAll("[Walk, Run]", "[Run, Walk]");
    }

    @Test
    void savingSaysToRemoveTheControl() {
        SinewControl.attach(character, CLIPS);
        assertThatThrownBy(() -> new BinaryExporter().save(character, new ByteArrayOutputStream()))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("Remove it first");
    }

    private static Animator walker(int tickRate) {
        return new Animator(
                AnimGraph.builder(CLIPS.table())
                        .state(State.clip("walk", "Walk"))
                        .build(),
                tickRate);
    }

    private static Armature armature(Node model) {
        return model.getControl(SkinningControl.class).getArmature();
    }

    private static void assertShows(Node model, Pose pose) {
        for (Joint joint : armature(model).getJointList()) {
            var actual = joint.getModelTransform().getTranslation();
            assertThat(pose.position(joint.getId(), new Vector3f()).distance(actual.x, actual.y, actual.z))
                    .as(joint.getName())
                    .isLessThan(1e-5f);
        }
    }
}
