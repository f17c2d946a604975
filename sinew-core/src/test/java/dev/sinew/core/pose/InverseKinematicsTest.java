package dev.sinew.core.pose;

import static dev.sinew.core.testing.Points.assertAt;
import static dev.sinew.core.testing.Points.assertNear;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.testing.Rigs;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class InverseKinematicsTest {
    private final Skeleton chain = Rigs.chain("a", "b", "c");
    private final Poser poser = new Poser(chain);
    private final Pose pose = new Pose(chain);
    private final Limb limb = new Limb(chain, 0, 1, 2);
    private final AimChain spine = new AimChain(chain, new int[] {0, 1, 2}, new float[] {1, 1, 2});

    private static Vector3f point(Random random) {
        return new Vector3f(random.nextFloat(), random.nextFloat(), random.nextFloat())
                .sub(0.5f, 0.5f, 0.5f)
                .mul(2);
    }

    private Vector3f forward(int joint) {
        return pose.matrix(joint, new Matrix4f()).transformDirection(new Vector3f(0, 0, 1));
    }

    @Property(tries = 200, seed = "7")
    void aLimbReachesItsTargetWithTheKneeTowardThePole(@ForAll long seed, @ForAll boolean mirrored) {
        Random random = new Random(seed);
        List<Joint> joints = new ArrayList<>();
        for (int j = 0; j < 5; j++) {
            Vector3f turn = point(random);
            Vector3f scale = j == 0 ? new Vector3f(mirrored ? -2 : 2, 2, 2) : new Vector3f(1);
            joints.add(new Joint(
                    "j" + j,
                    j,
                    j - 1,
                    new Transform(
                            new Vector3f(0, j == 4 ? 0.5f : 0.3f, 0),
                            new Quaternionf().rotateXYZ(turn.x, turn.y, turn.z),
                            scale)));
        }
        Skeleton leg = new Skeleton(joints);
        Pose pose = new Pose(leg);
        Vector3f hip = pose.position(1, new Vector3f());
        Vector3f axis = point(random).normalize();
        Vector3f target = new Vector3f(hip).fma(0.6f + random.nextFloat(), axis);
        Vector3f pole = point(random).mul(5);
        new Poser(leg).reach(new Limb(leg, 1, 3, 4), target, pole, 1).into(pose);
        assertAt(pose, 4, target.x, target.y, target.z);
        Vector3f kneeSide =
                pose.position(3, new Vector3f()).sub(hip).cross(axis).normalize();
        assertThat(kneeSide.dot(pole.sub(hip).cross(axis).normalize())).isGreaterThan(0.999f);
    }

    @Test
    void aStraightLimbBendsTowardThePole() {
        poser.reach(limb, new Vector3f(0, 1.2f, 0), new Vector3f(0, 1, 5), 1).into(pose);
        assertAt(pose, 1, 0, 0.6, 0.8);
    }

    @Test
    void aTargetOutOfReachStraightensTheLimbTowardIt() {
        poser.layer(Rigs.bake(chain, 0, Rigs.turned(1, 1)), 0, 1)
                .reach(limb, new Vector3f(0, -30, 40), new Vector3f(1, 0, 0), 1)
                .into(pose);
        assertAt(pose, 2, 0, -1.2, 1.6);
    }

    @Test
    void halfTheWeightGoesHalfTheWay() {
        poser.reach(limb, new Vector3f(1, 0, 0), new Vector3f(0, 0, 1), 0.5f).into(pose);
        assertAt(pose, 2, 0.5, 1, 0);
    }

    @Test
    void aimSharesItsAnglesAlongTheChain() {
        poser.aim(spine, 1.2f, 0.8f).into(pose);
        assertNear(forward(2), Math.sin(1.2) * Math.cos(0.8), Math.sin(0.8), Math.cos(1.2) * Math.cos(0.8));
        assertNear(forward(0), Math.sin(0.3) * Math.cos(0.2), Math.sin(0.2), Math.cos(0.3) * Math.cos(0.2));
    }

    @Test
    void aimTurnsInModelSpaceWhateverTheClipDoes() {
        poser.layer(Rigs.bake(chain, 0, Rigs.turned(0, 1), Rigs.turned(1, 1)), 0, 1)
                .aim(spine, (float) (2.5 * Math.PI), 0)
                .into(pose);
        assertNear(forward(2), 1, 0, 0);
    }

    @Property(tries = 100, seed = "8")
    void theLastJointLooksExactlyAtItsTarget(@ForAll long seed) {
        Vector3f target = point(new Random(seed)).normalize(6);
        poser.lookAt(spine, target, 1).into(pose);
        Vector3f wanted = target.sub(pose.position(2, new Vector3f())).normalize();
        assertNear(forward(2), wanted.x, wanted.y, wanted.z);
    }

    @Test
    void aChainCanLookAlongAnotherAxis() {
        poser.lookAt(
                        new AimChain(chain, new int[] {1}, new float[] {1}).withForward(new Vector3f(0, 3, 0)),
                        new Vector3f(4, 1, 0),
                        1)
                .into(pose);
        assertAt(pose, 2, 1, 1, 0);
    }

    @Test
    void jointsOutOfOrderAreRefusedByName() {
        assertThatThrownBy(() -> new Limb(chain, 0, 2, 1)).hasMessage("joint b is not a descendant of c");
    }
}
