package dev.sinew.core.clip;

import static dev.sinew.core.testing.Points.assertAt;
import static dev.sinew.core.testing.Points.assertNear;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.testing.Garbage;
import dev.sinew.core.testing.Rigs;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class RootMotionTest {
    private final Skeleton body = Rigs.chain("root", "hips", "spine");

    private static Pose inPlace(Skeleton skeleton, RootMotion motion, float seconds) {
        Pose pose = new Pose(skeleton);
        new Poser(skeleton)
                .layer(new Baker(skeleton, 1).withTolerance(1e-5f).bake(motion.inPlace()), seconds, 1)
                .into(pose);
        return pose;
    }

    @Test
    void aRootBoneGivesItsTravelAndTheHipsKeepTheirSway() {
        RootMotion motion = RootMotion.of(
                body,
                Rigs.curves(
                        2, Rigs.moving(0, 0, 0, 0, 0, 0, 1, 0, 0, 4), Rigs.moving(1, 0, 1, 0, 0.2f, 1, 0, 0, 1, 0)));
        assertThat(motion.joint()).isZero();
        assertAt(inPlace(body, motion, 1), 1, 0.2, 1, 0);
        assertNear(motion.travel(0.5, 1.5, false, new Vector3f()), 0, 0, 2);
    }

    @Test
    void hipsUnderATurnedAndScaledArmatureKeepTheirHeight() {
        Transform zUpCentimetres =
                new Transform(new Vector3f(), new Quaternionf().rotateX((float) -Math.PI / 2), new Vector3f(0.01f));
        Skeleton mixamo = new Skeleton(List.of(
                new Joint("Armature", 0, -1, zUpCentimetres),
                new Joint("Hips", 1, 0, Transform.translation(0, 0, 100))));
        RootMotion motion = RootMotion.of(mixamo, Rigs.curves(1, Rigs.moving(1, 0, 0, 100, 50, -300, 80)));
        assertAt(inPlace(mixamo, motion, 1), 1, 0, 0.8, 0);
        assertNear(motion.travel(0, 1, false, new Vector3f()), 0.5, 0, 3);
    }

    @Test
    void travelAddsUpAcrossTheLoopWithoutGarbage() {
        RootMotion motion = RootMotion.of(body, Rigs.curves(2, Rigs.moving(0, 0, 0, 0, 0, 0, 1, 0, 0, 4)));
        Vector3f travel = new Vector3f();
        assertThat(Garbage.bytes(1000, () -> motion.travel(1.5, 6.5, true, travel)))
                .isZero();
        assertNear(travel, 0, 0, 1.5 + 4 + 4 + 0.5);
        assertNear(motion.travel(1.5, 6.5, false, travel), 0, 0, 1.5);
    }

    @Test
    void steadyTravelLeavesTheHipsTheirSwayAndSurge() {
        RootMotion motion = RootMotion.of(body, Rigs.curves(2, Rigs.moving(1, 0, 1, 0, 0.2f, 1, 1.5f, 0, 1, 4)))
                .steady();
        assertAt(inPlace(body, motion, 1), 1, 0.2, 1, -0.5);
        assertAt(inPlace(body, motion, 2), 1, 0, 1, 0);
        assertNear(motion.travel(0, 1, false, new Vector3f()), 0, 0, 2);
    }

    @Test
    void aClipThatOnlySwaysIsLeftAlone() {
        ClipCurves sway = Rigs.curves(2, Rigs.moving(1, 0, 1, 0, 0.3f, 1, 0, 0, 1, 0));
        assertThat(RootMotion.of(body, sway).inPlace()).isSameAs(sway);
        assertAt(inPlace(body, RootMotion.of(body, sway, 1), 1), 1, 0, 1, 0);
    }
}
