package dev.sinew.core.animator;

import static dev.sinew.core.animator.Condition.finished;
import static dev.sinew.core.animator.Condition.trigger;
import static java.lang.Math.PI;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.clip.Baker;
import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.clip.RootMotion;
import dev.sinew.core.pose.JointMask;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.snapshot.AnimSet;
import dev.sinew.core.testing.Garbage;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** The rig is in centimetres, under a root that stands it up from Z to Y, as exporters write them. */
class RootStepTest {
    private static final Quaternionf STAND = new Quaternionf().rotateX((float) (-PI / 2));
    private static final Skeleton SKELETON = new Skeleton(List.of(
            new Joint("root", 0, -1, new Transform(new Vector3f(), STAND, new Vector3f(1))),
            new Joint("hips", 1, 0, new Transform(new Vector3f(0, 0, 100), new Quaternionf(), new Vector3f(1))),
            new Joint("hand", 2, 1, new Transform(new Vector3f(40, -30, 20), new Quaternionf(), new Vector3f(1)))));

    /** A quarter of a circle to the left, of radius 2 m, in a second. */
    private static final ClipCurves ARC =
            curves("arc", 1, u -> 200 * (1 - Math.cos(u * PI / 2)), u -> 200 * Math.sin(u * PI / 2), u -> u * PI / 2);

    private static final AnimSet SET = new AnimSet(
            SKELETON,
            List.of(
                    entry(curves("walk", 1.1f, u -> 0, u -> 110 * u, u -> 0), true),
                    entry(curves("run", 0.6f, u -> 0, u -> 240 * u, u -> 0), true),
                    entry(ARC, true),
                    entry(curves("lunge", 0.5f, u -> 0, u -> 300 * u * u, u -> 0), false),
                    entry(curves("spin", 0.5f, u -> 0, u -> 0, u -> -3 * PI * u), false),
                    entry(curves("stab", 0.5f, u -> 0, u -> 300 * u, u -> 0), false)
                            .masked(JointMask.of(SKELETON, 2))));

    private double x;
    private double z;
    private double facing;

    private static ClipCurves curves(
            String name, float seconds, DoubleUnaryOperator x, DoubleUnaryOperator z, DoubleUnaryOperator turn) {
        float[] times = new float[61];
        float[] places = new float[3 * 61];
        float[] turns = new float[4 * 61];
        for (int key = 0; key <= 60; key++) {
            double u = key / 60.0;
            times[key] = (float) (u * seconds);
            places[3 * key] = (float) x.applyAsDouble(u);
            places[3 * key + 1] = (float) -z.applyAsDouble(u);
            places[3 * key + 2] = 100;
            turns[4 * key + 2] = (float) Math.sin(turn.applyAsDouble(u) / 2);
            turns[4 * key + 3] = (float) Math.cos(turn.applyAsDouble(u) / 2);
        }
        return new ClipCurves(
                name,
                seconds,
                List.of(
                        new Channel(
                                1, Channel.Kind.TRANSLATION, new Curve(Curve.Interpolation.LINEAR, 3, times, places)),
                        new Channel(1, Channel.Kind.ROTATION, new Curve(Curve.Interpolation.SLERP, 4, times, turns))),
                List.of());
    }

    private static AnimSet.Entry entry(ClipCurves curves, boolean looping) {
        RootMotion motion = RootMotion.turning(SKELETON, curves);
        return new AnimSet.Entry(
                        curves.name(), new Baker(SKELETON, 30).bake(motion.inPlace()), looping, null, false, List.of())
                .along(motion.path(0.01, 0));
    }

    private static Animator playing(State state, int tickRate) {
        return new Animator(
                AnimGraph.builder(SET.table())
                        .parameter("speed", 2.5f)
                        .state(state)
                        .build(),
                tickRate);
    }

    private static AnimGraph busyGraph() {
        return AnimGraph.builder(SET.table())
                .parameter("speed", 1)
                .trigger("go")
                .trigger("spin")
                .state(State.blend("move", "speed").at(1, "walk").at(2, "arc").at(4, "run"))
                .state(State.clip("lunge", "lunge"))
                .state(State.clip("spin", "spin").asOverlay())
                .transition(Transition.of(Transition.ANY, "lunge", 0.2f, trigger("go")))
                .transition(Transition.of("lunge", "move", 0.2f, finished()))
                .transition(Transition.of(Transition.ANY, "spin", 0.2f, trigger("spin")))
                .transition(Transition.of("spin", Transition.NONE, 0.2f, finished()))
                .build();
    }

    private static void drive(Animator animator, Random random) {
        int choice = random.nextInt(20);
        if (choice < 2) {
            animator.trigger(choice);
        }
        animator.set(0, 1 + 3 * random.nextFloat()).step();
    }

    private void move(RootStep step) {
        x += step.worldX(facing);
        z += step.worldZ(facing);
        facing += step.turn();
    }

    private void run(Animator animator, int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            animator.step();
            move(animator.rootMotion());
        }
    }

    private void assertAt(double wantedX, double wantedZ, double wantedFacing) {
        assertThat(new double[] {x, z, facing})
                .containsExactly(new double[] {wantedX, wantedZ, wantedFacing}, within(1e-3));
    }

    @Test
    void anArcGoesRoundItsCircleAcrossWrapsAtAnyRate() {
        for (int tickRate : new int[] {1, 7, 64}) {
            x = z = facing = 0;
            run(playing(State.clip("arc", "arc").withSpeed(2.25f), tickRate), 2 * tickRate);
            assertAt(2 - Math.sqrt(2), Math.sqrt(2), 2.25 * PI);
        }
    }

    @Test
    void backwardsItGoesTheOtherWayRound() {
        run(playing(State.blend("arc").with(new State.Point("arc", 0, 0, -1.5f)), 7), 14);
        assertAt(2, 2, -1.5 * PI);
    }

    @Test
    void theMovedCharacterStandsWhereTheAuthoredClipDoes() {
        Animator animator = playing(State.clip("arc", "arc"), 20);
        Pose pose = new Pose(SKELETON);
        for (int tick = 1; tick < 20; tick++) {
            run(animator, 1);
            SET.apply(animator.snapshot(), 0, 0, 0, new Poser(SKELETON)).into(pose);
            Vector3f hand = pose.matrix(2, new Matrix4f())
                    .getTranslation(new Vector3f())
                    .mul(0.01f);
            hand.rotateY((float) facing).add((float) x, 0, (float) z);
            Vector3f wanted = new Vector3f(0.4f - 2, 1.2f, 0.3f)
                    .rotateY((float) (tick * PI / 40))
                    .add(2, 0, 0);
            assertThat(hand.distance(wanted)).isLessThan(1e-3f);
        }
    }

    @Test
    void aBlendByVelocityTravelsAtThatVelocity() {
        run(playing(State.blend("move", "speed").at(1, "walk").at(4, "run").byVelocity(), 64), 640);
        assertAt(0, 25, 0);
    }

    @Test
    void aCrossfadeBlendsTheSpeeds() {
        AnimGraph graph = AnimGraph.builder(SET.table())
                .state(State.clip("walk", "walk"))
                .state(State.clip("run", "run"))
                .transition(Transition.of("walk", "run", 2))
                .build();
        Animator animator = new Animator(graph, 10);
        for (int tick = 1; tick <= 30; tick++) {
            animator.step();
            assertThat(animator.rootMotion().z()).isCloseTo(0.1 * (1 + 3 * Math.min(1, tick / 20.0)), within(1e-5));
        }
    }

    @Test
    void aRestartedOneShotNeverStepsBackAndStopsAtItsEnd() {
        AnimGraph graph = AnimGraph.builder(SET.table())
                .trigger("again")
                .state(State.clip("lunge", "lunge"))
                .transition(Transition.of(Transition.ANY, "lunge", 0, trigger("again")))
                .build();
        Animator animator = new Animator(graph, 20);
        run(animator, 5);
        assertAt(0, 0.75, 0);
        run(animator.trigger("again"), 30);
        assertAt(0, 3.75, 0);
    }

    @Test
    void onlyAnOverlayOfTheWholeBodyTakesOverTheTravel() {
        for (String overlay : List.of("stab", "spin")) {
            AnimGraph graph = AnimGraph.builder(SET.table())
                    .state(State.clip("walk", "walk"))
                    .state(State.clip("over", overlay).asOverlay())
                    .transition(Transition.of(Transition.NONE, "over", 0))
                    .build();
            x = z = facing = 0;
            run(new Animator(graph, 20), 20);
            assertAt(0, overlay.equals("stab") ? 1 : 0, overlay.equals("stab") ? 0 : -3 * PI);
        }
    }

    @Test
    void aModelThatFacesAnotherWayStillTravelsAhead() {
        ClipCurves sideways = curves("sideways", 1, u -> -100 * u, u -> 0, u -> 0);
        assertThat(RootMotion.of(SKELETON, sideways).path(0.02, PI / 2).z(1)).isCloseTo(2, within(1e-5));
    }

    @Test
    void aRestoredAnimatorGivesTheSameBits() {
        Animator original = new Animator(busyGraph(), 20);
        for (int round = 0; round < 60; round++) {
            ByteBuffer saved = ByteBuffer.allocate(original.savedSize());
            original.save(saved);
            Animator copy = new Animator(original.graph(), 20);
            copy.step();
            copy.restore(saved.flip());
            Random ours = new Random(round);
            Random theirs = new Random(round);
            for (int tick = 0; tick < 7; tick++) {
                assertThat(copy.rootMotion()).hasToString(original.rootMotion().toString());
                drive(original, ours);
                drive(copy, theirs);
            }
        }
    }

    @Test
    void framesAddUpToTheTicks() {
        Playback playback = new Playback(SET);
        playback.play(playing(State.clip("arc", "arc"), 20), null);
        for (float seconds : new float[] {1 / 128f, 1 / 4f}) {
            for (int frame = 0; frame < 1 / seconds; frame++) {
                playback.advance(seconds);
                move(playback.rootMotion());
                assertThat(playback.rootMotion().turn()).isCloseTo(seconds * PI / 2, within(1e-4));
            }
        }
        assertAt(4, 0, PI);
    }

    @Test
    void rootMotionMakesNoGarbage() {
        Animator animator = new Animator(busyGraph(), 20);
        Random random = new Random(1);
        assertThat(Garbage.bytes(2000, () -> {
                    drive(animator, random);
                    move(animator.rootMotion());
                }))
                .isZero();
    }
}
