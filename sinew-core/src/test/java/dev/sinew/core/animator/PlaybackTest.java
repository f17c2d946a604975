package dev.sinew.core.animator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.core.snapshot.AnimSet;
import dev.sinew.core.snapshot.PackedSnapshot;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class PlaybackTest {
    private static final Model MODEL = Mannequin.create();
    private static final AnimSet CLIPS = new AnimSet(MODEL.skeleton(), List.of(AnimSet.Entry.loop(MODEL.clip("Walk"))));

    private final Playback playback = new Playback(CLIPS);
    private final Poser poser = new Poser(MODEL.skeleton());
    private final Animator animator = new Animator(
            AnimGraph.builder(CLIPS.table()).state(State.clip("walk", "Walk")).build(), 20);

    private Vector3f foot(Poser layers) {
        Pose pose = new Pose(MODEL.skeleton());
        layers.into(pose);
        return pose.position(MODEL.skeleton().jointIndex("LeftFoot"), new Vector3f());
    }

    @Test
    void framesBetweenTicksShowTheClipAtTheirOwnTime() {
        playback.play(animator, null);

        for (int frame = 1; frame <= 60; frame++) {
            playback.advance(1 / 144f);
            Vector3f shown = foot(playback.apply(poser));
            assertThat(shown.distance(foot(poser.layer(MODEL.clip("Walk"), frame / 144f, 1))))
                    .isCloseTo(0, within(0.002f));
        }
    }

    @Test
    void aCopyHoldsItsPoseAndLeavesTheAnimatorAlone() {
        playback.play(animator, null);
        playback.advance(0.22f);
        PackedSnapshot ticked = new PackedSnapshot().set(animator.snapshot());
        Playback copy = playback.copy();

        copy.advance(0.3f);

        assertThat(foot(copy.apply(poser))).isEqualTo(foot(playback.apply(poser)));
        assertThat(animator.snapshot()).isEqualTo(ticked);
    }
}
