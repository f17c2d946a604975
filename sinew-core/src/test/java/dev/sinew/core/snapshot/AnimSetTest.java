package dev.sinew.core.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.animator.AnimGraph;
import dev.sinew.core.animator.Animator;
import dev.sinew.core.animator.Condition;
import dev.sinew.core.animator.State;
import dev.sinew.core.animator.Transition;
import dev.sinew.core.clip.Clip;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.JointMask;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.core.skeleton.Skeleton;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.junit.jupiter.api.Test;

class AnimSetTest {
    private static final Model MODEL = Mannequin.create();
    private static final Skeleton SKELETON = MODEL.skeleton();
    private static final JointMask UPPER = JointMask.subtree(SKELETON, SKELETON.jointIndex("Spine"));
    private static final AnimSet SET = new AnimSet(
            SKELETON,
            List.of(
                    AnimSet.Entry.loop(MODEL.clip("Walk")),
                    AnimSet.Entry.loop(MODEL.clip("Run")),
                    AnimSet.Entry.loop(MODEL.clip("Crouch")),
                    AnimSet.Entry.once(MODEL.clip("Wave")).masked(UPPER),
                    AnimSet.Entry.once(MODEL.clip("Jump")).asAdditive()));

    private final Poser poser = new Poser(SKELETON);

    private static Pose pose(Poser loaded) {
        Pose pose = new Pose(SKELETON);
        loaded.into(pose);
        return pose;
    }

    @Test
    void aSnapshotPosesAsItsLayersDo() {
        PackedSnapshot snapshot =
                new PackedSnapshot().set(0, 0, 0.2f, 0.4f).set(2, 1, 1, 0.6f).set(4, 4, 0.6f, 0.2f);
        Clip walk = MODEL.clip("Walk");
        Clip run = MODEL.clip("Run");
        Clip jump = MODEL.clip("Jump");
        long wanted = pose(poser.layer(walk, 0.2f * walk.duration(), 0.4f)
                        .layer(run, run.duration(), 0.6f)
                        .additive(jump, 0.6f * jump.duration(), 0.2f, JointMask.all(SKELETON)))
                .hash();
        assertThat(pose(SET.apply(snapshot, 0, 0, 0, poser)).hash()).isEqualTo(wanted);
    }

    @Test
    void aMaskCoversEveryClipOfABlendThatIsItselfFading() {
        AnimGraph graph = AnimGraph.builder(SET.table())
                .parameter("speed", 0.5f)
                .trigger("go")
                .state(State.blend("move", "speed").at(0, "Walk").at(1, "Run"))
                .state(State.clip("crouch", "Crouch"))
                .state(State.clip("wave", "Wave").asOverlay())
                .transition(Transition.of("move", "crouch", 1, Condition.trigger("go")))
                .transition(Transition.of(Transition.NONE, "wave", 0, Condition.trigger("go")))
                .build();
        Animator animator = new Animator(graph, 64).trigger("go");
        IntStream.range(0, 20).forEach(tick -> animator.step());
        PackedSnapshot all = animator.snapshot();
        assertThat(IntStream.range(0, 5).filter(all::isActive)).hasSize(4);
        Pose mixed = pose(SET.apply(all, 0, 0, 0, poser));
        Pose base = pose(SET.apply(new PackedSnapshot().set(all).clear(4), 0, 0, 0, poser));
        Pose wave = pose(SET.apply(new PackedSnapshot().setWord(0, all.word(4)), 0, 0, 0, poser));
        for (int joint = 1; joint < SKELETON.jointCount(); joint++) {
            assertThat(local(mixed, joint).equals(local(UPPER.contains(joint) ? wave : base, joint), 1e-4f))
                    .as(SKELETON.joints().get(joint).name())
                    .isTrue();
        }
    }

    private static Matrix4f local(Pose pose, int joint) {
        return pose.matrix(SKELETON.joints().get(joint).parent(), new Matrix4f())
                .invert()
                .mul(pose.matrix(joint, new Matrix4f()));
    }

    @Test
    void anUnknownClipIsRefused() {
        assertThatThrownBy(() -> SET.apply(new PackedSnapshot().set(1, 5, 0, 1), 0, 0, 0, poser))
                .hasMessageContaining("beyond the 5");
    }
}
