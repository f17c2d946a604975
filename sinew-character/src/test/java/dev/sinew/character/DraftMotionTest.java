package dev.sinew.character;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.animator.Animator;
import dev.sinew.core.animator.State;
import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.ClipSource;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.testing.HumanRig;
import dev.sinew.core.testing.Rigs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** What the draft takes from a clip's motion. */
class DraftMotionTest {
    private static final Model MANNEQUIN = Mannequin.create();
    private static final Skeleton WORM = Rigs.chain("root", "body", "tip");

    private static ClipSource clip(String name, ClipCurves curves) {
        return ClipSource.of(
                new ClipCurves(name, curves.duration(), curves.channels(), List.of()), ClipInfo.Playback.LOOP);
    }

    private static ClipSource clip(String name, String ofMannequin) {
        return clip(name, MANNEQUIN.curves(MANNEQUIN.clipIndex(ofMannequin)));
    }

    private static Model mannequin(ClipSource... clips) {
        return new Model("m", MANNEQUIN.skeleton(), MANNEQUIN.parts(), List.of(), List.of(clips));
    }

    private static Model worm(ClipSource... clips) {
        return new Model("worm", WORM, List.of(), List.of(), List.of(clips));
    }

    private static Channel turned(String joint, Quaternionf q) {
        return Rigs.held(MANNEQUIN.skeleton().jointIndex(joint), Channel.Kind.ROTATION, q.x, q.y, q.z, q.w);
    }

    private static State.Point point(Draft draft, String clip) {
        return draft.character().graph().states().stream()
                .flatMap(state -> state.points().stream())
                .filter(point -> point.clip().equals(clip))
                .findFirst()
                .orElseThrow();
    }

    /** Plays for two seconds, and takes the median velocity of the toes that are on the floor. */
    private static void assertMoves(GameCharacter character, double speed, int degrees) {
        float forward = (float) (speed * Math.cos(Math.toRadians(degrees)));
        float right = (float) (speed * Math.sin(Math.toRadians(degrees)));
        Animator animator = new Animator(character.graph(), 120)
                .set("speed", (float) speed)
                .set("forward", forward)
                .set("strafe", right);
        Skeleton skeleton = character.model().skeleton();
        int toes = character.model().humanoid().orElseThrow().joint(HumanBone.LEFT_TOES);
        Poser poser = new Poser(skeleton);
        Pose pose = new Pose(skeleton);
        List<Vector3f> path = new ArrayList<>();
        for (int tick = -30; tick < 240; tick++) {
            animator.step();
            character
                    .body()
                    .animations()
                    .apply(animator.snapshot(), 0, 0, 0, poser)
                    .into(pose);
            if (tick >= 0) {
                path.add(pose.position(toes, new Vector3f())
                        .rotateY((float) character.body().facing()));
            }
        }
        double floor = path.stream().mapToDouble(place -> place.y).min().orElseThrow();
        List<Vector3f> velocities = new ArrayList<>();
        for (int tick = 1; tick < path.size(); tick++) {
            if (Math.max(path.get(tick - 1).y, path.get(tick).y) < floor + 0.015) {
                velocities.add(
                        new Vector3f(path.get(tick - 1)).sub(path.get(tick)).mul(120, 0, 120));
            }
        }
        velocities.sort(Comparator.comparingDouble(Vector3f::length));
        Vector3f velocity = velocities.get(velocities.size() / 2);
        assertThat((double) velocity.length()).as("at %d degrees", degrees).isCloseTo(speed, within(0.03 * speed));
        assertThat(Math.toDegrees(velocity.angle(new Vector3f(-right, 0, forward))))
                .as("at %d degrees", degrees)
                .isLessThan(2);
    }

    @Test
    void theFeetKeepPaceWithThreeMetresASecondInEightDirections() {
        Draft draft = Draft.of(MANNEQUIN);

        assertThat(point(draft, "walk").x()).isCloseTo(Mannequin.WALK_SPEED, within(0.02f));
        assertThat(point(draft, "left").y()).isCloseTo(-Mannequin.STRAFE_SPEED, within(0.03f));
        for (int degrees = 0; degrees < 360; degrees += 45) {
            assertMoves(draft.character(), 3, degrees);
        }
    }

    @Test
    void aRigThatFacesBackwardsAndBorrowsOnlyARunStillGoesEveryWay() {
        Model hero = new HumanRig().turn("Armature", 180, 0, 1, 0).model("hero");
        Draft draft = Draft.of(hero, Map.of("run.glb", mannequin(clip("Idle", "Idle"), clip("Run", "Run"))));

        assertThat(Math.toDegrees(draft.character().body().facing())).isEqualTo(180);
        for (int degrees = 0; degrees < 360; degrees += 45) {
            assertMoves(draft.character(), 3, degrees);
        }
    }

    @Test
    void aNameThatTheMotionBeliesIsPassedOver() {
        ClipCurves sitting = Rigs.curves(
                1,
                Rigs.moving(0, 0, 0.1f, 0, 0, 0.1f, 0),
                turned("LeftUpperLeg", new Quaternionf().rotateX(-1.5f)),
                turned("RightUpperLeg", new Quaternionf().rotateX(-1.5f)));
        Model model = mannequin(
                clip("Idle", sitting),
                clip("Idle B", "Idle"),
                clip("Crouch", sitting),
                clip("Walk", "Walk"),
                clip("RunLeft", "Run"),
                clip("ShuffleRight", "Idle"),
                clip("Strafe 2", "StrafeRight"));

        assertThat(Draft.of(model).clips())
                .containsAllEntriesOf(Map.of("idle", "Idle B", "left", "Walk", "right", "Strafe 2"))
                .doesNotContainKey("crouch");
    }

    @Test
    void withoutAnIdleACalmClipStandsInOrElseAFirstFrame() {
        ClipSource death = clip("Action", Rigs.curves(1, Rigs.moving(1, 0, 1, 0, 0, -0.5f, 0)));
        ClipSource graze = clip("Eating", Rigs.curves(2, Rigs.moving(2, 0, 1, 0, 0.1f, 0.9f, 0, 0, 1, 0)));

        assertThat(Draft.of(worm(death, graze)).clips()).containsEntry("idle", "Eating");
        Draft dying = Draft.of(worm(death));
        assertThat(dying.character().graph().clips().entry(0).duration()).isZero();
        assertThat(dying.warnings()).anyMatch(line -> line.contains("the first frame of Action"));
    }

    @Test
    void aBeastFacesTheWayThatItsRootTravelsAndAtThatSpeed() {
        Draft draft = Draft.of(worm(
                clip("Idle", Rigs.curves(1)),
                clip("Walk", Rigs.curves(1, Rigs.moving(0, 0, 0, 0, 2, 0, 0))),
                clip("Walk Back", Rigs.curves(1, Rigs.moving(0, 0, 0, 0, -3.2f, 0, 0)))));

        assertThat(Math.toDegrees(draft.character().body().facing())).isEqualTo(270);
        assertThat(point(draft, "walk").x()).isEqualTo(2);
        assertThat(point(draft, "back").x()).isEqualTo(-3.2f);
    }

    @Test
    void aMoveSpeedInTheFileIsBelieved() {
        ClipInfo run = new ClipInfo("Run", 1, ClipInfo.Playback.LOOP, false, -1, 6.944f);

        Draft draft = Draft.of(worm(clip("Stand", Rigs.curves(1)), new ClipSource(run, () -> Rigs.curves(1))));

        assertThat(point(draft, "run").x()).isEqualTo(6.944f);
    }

    @Test
    void aGaitOfSeveralCyclesIsCutToOne() {
        ClipCurves run = MANNEQUIN.curves(MANNEQUIN.clipIndex("Run"));
        List<Channel> channels = run.channels().stream()
                .map(channel -> new Channel(channel.target(), channel.kind(), thrice(channel.curve(), run.duration())))
                .toList();
        Model model = mannequin(
                clip("Idle", "Idle"),
                clip("Walk", "Walk"),
                clip("Run", new ClipCurves("Run", 3 * run.duration(), channels, List.of())));

        assertMoves(Draft.of(model).character(), 3, 0);
    }

    private static Curve thrice(Curve curve, float duration) {
        float[] times = new float[3 * 42 + 1];
        float[] values = new float[curve.width() * times.length];
        for (int key = 0; key < times.length; key++) {
            times[key] = duration * key / 42;
            curve.sample(duration * (key % 42) / 42, values, curve.width() * key);
        }
        return new Curve(
                curve.width() == 4 ? Curve.Interpolation.NLERP : Curve.Interpolation.LINEAR,
                curve.width(),
                times,
                values);
    }
}
