package dev.sinew.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.animator.AnimGraph;
import dev.sinew.core.animator.Animator;
import dev.sinew.core.animator.State;
import dev.sinew.core.clip.RootMotion;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.snapshot.AimPoses;
import dev.sinew.core.snapshot.AnimSet;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.core.testing.Corpus;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** The expected numbers come from the file's own keys, by a separate evaluator that shares no code with Sinew. */
class QuaterniusAnimationTest {
    /** The pitch in degrees, and where the right hand is when the poses are blended that far. */
    private static final float[][] HANDS = {
        {0, -0.1869f, 1.4030f, 0.3736f},
        {30, -0.1976f, 1.5842f, 0.2955f},
        {60, -0.1977f, 1.7282f, 0.1409f},
        {90, -0.1870f, 1.8005f, -0.0642f},
        {-30, -0.1910f, 1.1924f, 0.3785f},
        {-60, -0.1894f, 1.0098f, 0.2881f},
        {-90, -0.1808f, 0.8981f, 0.1313f}
    };

    private final Model model =
            Gltf.read(Corpus.file("gltf/humanoid/QuaterniusUAL/AnimationLibrary_Godot_Standard.gltf"));

    @Test
    void thePistolFollowsThePitch() {
        AimPoses pistol = AimPoses.around(model.clip("Pistol_Aim_Neutral"))
                .toward(AimPoses.Direction.UP, model.clip("Pistol_Aim_Up"), (float) Math.PI / 2)
                .toward(AimPoses.Direction.DOWN, model.clip("Pistol_Aim_Down"), (float) Math.PI / 2);
        AnimSet set = new AnimSet(
                model.skeleton(), List.of(AnimSet.Entry.loop(pistol.level())), List.of(), List.of(), List.of(pistol));
        Pose pose = new Pose(model.skeleton());
        for (float[] row : HANDS) {
            set.apply(
                            new PackedSnapshot().set(0, 0, 0, 1),
                            0,
                            (float) Math.toRadians(row[0]),
                            0,
                            new Poser(model.skeleton()))
                    .into(pose);
            Vector3f hand = pose.matrix(model.skeleton().jointIndex("DEF-hand.R"), new Matrix4f())
                    .getTranslation(new Vector3f());
            assertThat(hand.distance(row[1], row[2], row[3]))
                    .as("at %s degrees", row[0])
                    .isLessThan(0.002f);
        }
    }

    @Test
    void aRollCarriesTheCharacterAsFarAsItsRootGoes() {
        int roll = model.clips().stream().map(clip -> clip.name()).toList().indexOf("Roll_RM");
        RootMotion motion = RootMotion.of(model.skeleton(), model.curves(roll));
        AnimSet.Entry entry =
                AnimSet.Entry.once(model.baker().bake(motion.inPlace())).along(motion.path(1, 0));
        AnimGraph graph = AnimGraph.builder(new AnimSet(model.skeleton(), List.of(entry)).table())
                .state(State.clip("roll", "Roll_RM"))
                .build();
        Animator animator = new Animator(graph, 20);
        double ahead = 0;
        for (int tick = 0; tick < 100; tick++) {
            animator.step();
            ahead += animator.rootMotion().z();
        }
        assertThat(ahead).isCloseTo(4.99143, within(1e-4));
    }
}
