package dev.sinew.core.animator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.snapshot.ClipTable;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.core.testing.Garbage;
import java.util.List;
import org.joml.Vector2d;
import org.junit.jupiter.api.Test;

class VelocityBlendTest {
    private static final int RATE = 16;
    private static final ClipTable CLIPS = new ClipTable(List.of(
            new ClipTable.Entry("walk", 1.1f, true),
            new ClipTable.Entry("run", 0.6f, true),
            new ClipTable.Entry("left", 0.8f, true),
            new ClipTable.Entry("right", 0.9f, true),
            new ClipTable.Entry("back", 1.3f, true),
            new ClipTable.Entry("idle", 4, true),
            new ClipTable.Entry("pose", 0, true)));
    private static final State AHEAD = State.blend("move", "x", "y")
            .at(1.4f, 0.02f, "walk")
            .at(4, -0.03f, "run")
            .byVelocity();
    private static final State COMPASS =
            AHEAD.at(0.4f, -2, "left").at(0, 2.2f, "right").at(-3.2f, 0, "back");

    private static Animator animator(State state) {
        return new Animator(
                AnimGraph.builder(CLIPS)
                        .parameter("x", 0)
                        .parameter("y", 0)
                        .state(state)
                        .build(),
                RATE);
    }

    /** Each clip covers its velocity times its length in a cycle, and the snapshots tell how much of a cycle passed. */
    private static Vector2d achieved(State state, double x, double y) {
        Animator animator = animator(state).set("x", (float) x).set("y", (float) y);
        animator.step();
        PackedSnapshot before = new PackedSnapshot().set(animator.snapshot());
        animator.step();
        Vector2d velocity = new Vector2d();
        for (int slot = 0; slot < 4; slot++) {
            if (before.isActive(slot)) {
                State.Point point = state.points().get(before.clip(slot));
                double cycles = animator.snapshot().timeRatio(slot) - before.timeRatio(slot);
                double seconds = cycles * CLIPS.entry(before.clip(slot)).duration();
                velocity.fma(before.weight(slot) * seconds * RATE, new Vector2d(point.x(), point.y()));
            }
        }
        return velocity;
    }

    @Test
    void everyVelocityIsMetWithinAndBeyondTheClips() {
        for (State state : List.of(COMPASS, COMPASS.at(0, 0, "idle"))) {
            for (int degrees = 0; degrees < 360; degrees += 5) {
                for (double speed : new double[] {0.7, 3, 6}) {
                    double x = speed * Math.cos(Math.toRadians(degrees));
                    double y = speed * Math.sin(Math.toRadians(degrees));
                    assertThat(achieved(state, x, y).distance(x, y))
                            .as("%s at %d degrees", speed, degrees)
                            .isLessThan(0.02 * speed);
                }
            }
        }
    }

    @Test
    void aDirectionThatNoClipTakesKeepsItsSpeedOnTheNearest() {
        State line = AHEAD.at(0.4f, -2, "left");

        assertThat(achieved(line, 0, 3).distance(3, 0)).isLessThan(0.08);
    }

    @Test
    void blendingMakesNoGarbage() {
        Animator animator = animator(COMPASS);

        assertThat(Garbage.bytes(
                        1000,
                        () -> animator.set(0, 1 - animator.get(0)).set(1, 2).step()))
                .isZero();
    }

    @Test
    void aPoseHasNoVelocity() {
        assertThatThrownBy(() -> animator(COMPASS.at(0, 0, "pose"))).hasMessageContaining("pose cannot have");
    }
}
