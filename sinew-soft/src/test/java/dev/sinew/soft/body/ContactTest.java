package dev.sinew.soft.body;

import static dev.sinew.soft.body.Bodies.FRAME;
import static dev.sinew.soft.body.Bodies.JELLY;
import static dev.sinew.soft.body.Bodies.at;
import static dev.sinew.soft.body.Bodies.cube;
import static dev.sinew.soft.body.Bodies.momentum;
import static dev.sinew.soft.body.Bodies.position;
import static dev.sinew.soft.body.Bodies.run;
import static dev.sinew.soft.body.Bodies.weightless;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sinew.core.clip.Clip;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.soft.Shapes;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class ContactTest {
    private static final float WEIGHT = 8 * 9.81f;

    @Test
    void everyShapeBearsTheWeightOnIt() {
        Quaternionf quarter = new Quaternionf().rotateZ((float) Math.PI / 2);
        for (List<Collider> colliders : List.of(
                List.of(Collider.ground(0)),
                List.of(Collider.sphere(at(0.1f, -2, 0.1f), 2)),
                List.of(Collider.box(at(0, -0.5f, 0), at(0.5f, 2, 2), quarter)),
                List.of(
                        Collider.capsule(at(-1, -0.2f, 0), at(1, -0.2f, 0), 0.2f),
                        Collider.capsule(at(-1, -0.2f, 0.2f), at(1, -0.2f, 0.2f), 0.2f)))) {
            SoftBody body = cube();
            body.setMaterial(JELLY.withDamping(100));
            colliders.forEach(body::add);
            run(body, 0.5);
            double borne = 0;
            for (int frame = 0; frame < 60; frame++) {
                body.step(FRAME);
                for (Collider collider : colliders) {
                    borne -= collider.force(new Vector3f()).y / 60;
                }
            }
            assertThat(borne).isCloseTo(WEIGHT, withinPercentage(2));
            assertThat(body.measure().lowestPoint()).isCloseTo(0, within(0.006f));
        }
    }

    /** The mean speed round the end of the first second, which leaves out the body's ringing. */
    private static double speedOnSlope(float friction) {
        SoftBody body = new SoftBody(Shapes.block(4, 1, 4, 0.05f), JELLY.withDamping(50));
        body.setGravity(at(3, -9, 0));
        body.add(Collider.ground(0).setFriction(friction));
        run(body, 0.75);
        float before = body.measure().centreOfMass().x();
        run(body, 0.5);
        return (body.measure().centreOfMass().x() - before) / 0.5;
    }

    @Test
    void frictionFollowsCoulombsLaw() {
        assertThat(speedOnSlope(0)).isCloseTo(3, withinPercentage(1));
        assertThat(speedOnSlope(0.2f)).isCloseTo(3 - 0.2 * 9, withinPercentage(3));
        assertThat(speedOnSlope(0.5f)).isCloseTo(0, within(1e-3));
    }

    @Test
    void movingBoxCarriesTheBody() {
        SoftBody body = new SoftBody(Shapes.block(4, 2, 4, 0.05f), JELLY.withDamping(100));
        Collider tray = body.add(
                Collider.box(at(0, -0.1f, 0), at(1, 0.1f, 1), new Quaternionf()).setFriction(1));
        for (int frame = 1; frame <= 60; frame++) {
            tray.moveTo(at(0.3f * frame * FRAME, -0.1f + 0.2f * frame * FRAME, 0));
            body.step(FRAME);
        }
        assertThat(momentum(body).div(4).distance(0.3, 0.2, 0)).isLessThan(0.02);
    }

    @Test
    void fastBodyDoesNotPassThroughTheGround() {
        SoftBody body = cube();
        body.add(Collider.ground(-0.3f));
        IntStream.range(0, 125).forEach(p -> body.setVelocity(p, at(0, -8, 0)));
        for (int frame = 0; frame < 10; frame++) {
            body.step(FRAME);
            assertThat(body.measure().lowestPoint()).isGreaterThan(-0.3001f);
        }
    }

    @Test
    void rayFindsTheNearestFace() {
        Pick pick = cube().pick(at(0.06f, 1, 0.07f), at(0, -5, 0)).orElseThrow();
        assertThat(pick.distance()).isCloseTo(0.8f, within(1e-6f));
        assertThat(pick.point().distance(0.06f, 0.2f, 0.07f)).isLessThan(1e-6f);
        assertThat(cube().pick(at(0.06f, 1, 0.07f), at(0, 1, 0))).isEmpty();
    }

    @Test
    void grabFeelsTheWeightUntilReleased() {
        SoftBody body = cube();
        Grab grab = body.grab(body.pick(at(0.1f, 1, 0.101f), at(0, -1, 0)).orElseThrow(), 0.08f);
        run(body, 4);
        assertThat(-grab.force(new Vector3f()).y).isCloseTo(WEIGHT, withinPercentage(2));
        grab.limitForce(WEIGHT / 2);
        run(body, 0.2);
        assertThat(momentum(body).y).isCloseTo(-WEIGHT / 2 * 0.2, withinPercentage(5));
        grab.release();
        run(body, 0.2);
        assertThat(momentum(body).y).isCloseTo(-WEIGHT * 0.3, withinPercentage(5));
    }

    @Test
    void fleshFollowsABone() {
        Skeleton arm = new Skeleton(List.of(
                new Joint("shoulder", 0, -1, Transform.translation(0, 10, 10)),
                new Joint("elbow", 1, 0, Transform.translation(20, 0, 0))));
        SoftBody body = weightless(Shapes.block(4, 4, 4, 0.05f));
        Pose pose = new Pose(arm);
        BoneBinding binding = new BoneBinding(body, pose, new Matrix4f().scaling(0.01f));
        assertThat(binding.attachNearBones(0.06f)).isEqualTo(25);
        for (int frame = 1; frame <= 90; frame++) {
            binding.follow(
                    pose,
                    new Matrix4f()
                            .rotationY((float) Math.PI / 2 * Math.min(1, frame / 30f))
                            .scale(0.01f));
            body.step(FRAME);
        }
        assertThat(position(body, 124).distance(0.2f, 0.2f, -0.2f)).isLessThan(1e-3f);
    }

    @Test
    void fleshFollowsAWalkingCharacter() {
        Model mannequin = Mannequin.create();
        Clip walk = mannequin.baker().bake(mannequin.curves(mannequin.clipIndex("Walk")));
        Poser poser = new Poser(mannequin.skeleton());
        Pose pose = new Pose(mannequin.skeleton());
        poser.layer(walk, 0, 1).into(pose);
        int foot = mannequin.skeleton().jointIndex("LeftFoot");
        Vector3f start = pose.position(foot, new Vector3f());
        SoftBody body = new SoftBody(
                Shapes.block(4, 4, 4, 0.02f)
                        .transformed(new Matrix4f().translation(start).translate(-0.04f, -0.04f, -0.04f)),
                JELLY);
        Vector3f local = pose.matrix(foot, new Matrix4f()).invert().transformPosition(position(body, 0));
        BoneBinding binding = new BoneBinding(body, pose, new Matrix4f());
        binding.attach(foot, 62, 61, 63, 57, 67, 37, 87);
        for (int frame = 1; frame <= 30; frame++) {
            poser.layer(walk, frame * FRAME, 1).into(pose);
            binding.follow(pose, new Matrix4f());
            body.step(FRAME);
        }
        assertThat(pose.position(foot, new Vector3f()).distance(start)).isGreaterThan(0.2f);
        assertThat(pose.matrix(foot, new Matrix4f()).transformPosition(local).distance(position(body, 0)))
                .isLessThan(0.02f);
    }
}
