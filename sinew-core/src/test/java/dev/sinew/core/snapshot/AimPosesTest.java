package dev.sinew.core.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.clip.Baker;
import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.Clip;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.pose.JointMask;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.snapshot.AimPoses.Direction;
import dev.sinew.core.testing.Garbage;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** A spine that the chain turns, carrying an arm that the poses turn, and a head. */
class AimPosesTest {
    private static final int SPINE = 0;
    private static final int ARM = 1;
    private static final int HEAD = 2;
    private static final Skeleton SKELETON = new Skeleton(List.of(
            new Joint("spine", 0, -1, Transform.IDENTITY),
            new Joint("arm", 1, 0, Transform.IDENTITY),
            new Joint("head", 2, 0, Transform.IDENTITY)));
    private static final AimPoses POSES = AimPoses.around(arm("level", 0, 0))
            .toward(Direction.UP, arm("up", 0, 0.8f), 0.8f)
            .toward(Direction.DOWN, arm("down", 0, -0.4f), 0.4f)
            .toward(Direction.LEFT, arm("left", 0.5f, 0), 0.5f);
    private static final List<AnimSet.Entry> CLIPS = List.of(
            AnimSet.Entry.loop(arm("hold", 0, 0)),
            AnimSet.Entry.loop(arm("walk", 0, 0)),
            AnimSet.Entry.loop(arm("nod", 0, 0))
                    .masked(JointMask.of(SKELETON, HEAD))
                    .inLayer(1),
            AnimSet.Entry.loop(arm("recoil", 0, 0.2f)));

    private final Poser poser = new Poser(SKELETON);
    private final Pose pose = new Pose(SKELETON);
    private final PackedSnapshot snapshot = new PackedSnapshot().set(0, 0, 0, 1);

    private static Clip arm(String name, float yaw, float pitch) {
        Quaternionf turn = new Quaternionf().rotateY(yaw).rotateX(-pitch);
        Channel channel = new Channel(ARM, Channel.Kind.ROTATION, Curve.constant(turn.x, turn.y, turn.z, turn.w));
        return new Baker(SKELETON, 30).bake(new ClipCurves(name, 0.2f, List.of(channel), List.of()));
    }

    private static AnimSet set(AimPoses... poses) {
        return new AnimSet(SKELETON, CLIPS, List.of(), List.of(new AnimSet.AimShare(SPINE, 1)), List.of(poses));
    }

    private Vector3f ahead(int joint) {
        return pose.matrix(joint, new Matrix4f()).transformDirection(new Vector3f(0, 0, 1));
    }

    private void assertPitches(AnimSet set, float pitch, double spine, double arm) {
        set.apply(snapshot, 0, pitch, 0, poser).into(pose);
        assertThat(Math.asin(ahead(SPINE).y)).isCloseTo(spine, within(0.004));
        assertThat(Math.asin(ahead(ARM).y)).isCloseTo(arm, within(0.004));
    }

    @Test
    void thePosesTakeWhatTheyReachAndTheChainTheRest() {
        for (float pitch = -1.2f; pitch < 1.3f; pitch += 0.1f) {
            assertPitches(set(POSES), pitch, pitch - Math.max(-0.4, Math.min(0.8, pitch)), pitch);
        }
    }

    @Test
    void aSideWithoutAPoseIsLeftToTheChain() {
        for (float yaw : new float[] {0.25f, -0.25f}) {
            set(POSES).apply(snapshot, yaw + 2 * (float) Math.PI, 0, 0, poser).into(pose);
            assertThat(Math.asin(ahead(ARM).x)).isCloseTo(yaw, within(0.001));
            assertThat(Math.asin(ahead(SPINE).x)).isCloseTo(Math.min(0, yaw), within(0.001));
        }
    }

    @Test
    void thePosesFadeWithTheirClips() {
        AnimSet set = set(POSES.masked(JointMask.of(SKELETON, ARM)).during("hold", "recoil"));
        snapshot.set(0, 0, 0, 0.4f).set(1, 1, 0, 0.6f);
        assertPitches(set, 0.5f, 0.3, 0.5);
        snapshot.set(2, 2, 0, 1);
        assertPitches(set, 0.5f, 0.3, 0.5);
        snapshot.set(4, 1, 0, 1);
        assertPitches(set, 0.5f, 0.5, 0.5);
        snapshot.set(4, 3, 0, 1);
        assertPitches(set, 0.5f, 0, 0.7);
    }

    @Test
    void twoSetsMayNotShareAClip() {
        assertThatThrownBy(() -> set(POSES.during("hold"), POSES.during("walk", "hold")))
                .hasMessage("two sets of aim poses go with hold");
    }

    @Test
    void aimingMakesNoGarbage() {
        AnimSet set = set(POSES.during("hold"));
        snapshot.set(2, 2, 0, 1);
        assertThat(Garbage.bytes(
                        2000, () -> set.apply(snapshot, 0.2f, 0.3f, 0, poser).into(pose)))
                .isZero();
    }
}
