package dev.sinew.rewind.hitbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.clip.Baker;
import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.pose.JointMask;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.snapshot.AnimSet;
import dev.sinew.core.snapshot.AnimSnapshot;
import dev.sinew.rewind.testing.Bodies;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class RoughPoseTest {
    private static final int JOINTS = 6;

    private final Random random = new Random(1);

    @Test
    void anEstimateThatIsGivenHoldsTheTrueShape() {
        int estimates = 0;
        for (int rig = 0; rig < 120; rig++) {
            Body body = rig % 4 == 0 ? Bodies.monster(random) : arm();
            PosedBody posed = new PosedBody(body);
            RoughPose rough = new RoughPose(body);
            for (int round = 0; round < 60; round++) {
                CharacterState state = anyState(body);
                if (!rough.pose(state)) {
                    continue;
                }
                estimates++;
                posed.pose(state, random.nextDouble());
                for (int hitbox = 0; hitbox < body.hitboxes().size(); hitbox++) {
                    PlacedShape estimate = rough.place(hitbox, 0, new PlacedShape());
                    assertThat(estimate.travelTo(posed.place(hitbox, new PlacedShape())))
                            .isLessThanOrEqualTo(error(rough, hitbox));
                }
            }
        }
        assertThat(estimates).isGreaterThan(800);
    }

    @Test
    void aSwordSwungOnTheRunIsKnownToACentimetreOrTwo() {
        AnimSet animations = Bodies.HUMAN.animations();
        Shape blade = new Shape.Capsule(Point.ZERO, new Point(0, 0, 1), 0.02);
        Body sword = new Body(
                animations,
                List.of(new Hitbox("blade", "blade", animations.skeleton().jointIndex("LeftHand"), blade)));
        RoughPose rough = new RoughPose(sword);
        CharacterState state = new CharacterState(sword).setAim(0.4, -0.2);
        state.snapshot()
                .set(0, Bodies.RUN, 0.3f, 0.6f)
                .set(1, Bodies.IDLE, 0.3f, 0.4f)
                .set(AnimSnapshot.OVERLAY, 3, 0.4f, 1);

        assertThat(rough.pose(state)).isTrue();
        assertThat(error(rough, 0)).isLessThan(0.02);
    }

    private static double error(RoughPose rough, int hitbox) {
        return rough.place(hitbox, 0, new PlacedShape()).travelTo(rough.place(hitbox, 1, new PlacedShape()));
    }

    private CharacterState anyState(Body body) {
        CharacterState state = Bodies.scramble(new CharacterState(body), random);
        int clips = body.animations().entries().size();
        if (random.nextBoolean()) {
            state.snapshot().set(0, 0, random.nextFloat(), 1).clear(1).clear(2).clear(3);
        }
        if (random.nextBoolean()) {
            state.snapshot().set(AnimSnapshot.OVERLAY, random.nextInt(clips), random.nextFloat(), 1);
        }
        return state.setPosition(1e6 * random.nextInt(2), random.nextDouble(), 3)
                .setScale(random.nextDouble(0.5, 2))
                .setTilt(random.nextInt(20) == 0 ? 0.3 : 0, 0);
    }

    /** A chain that may fork, with shapes on two joints, keys at uneven times, a few that step, and a little uneven scale. */
    private Body arm() {
        List<Joint> joints = new ArrayList<>();
        for (int j = 0; j < JOINTS; j++) {
            Vector3f bone = new Vector3f(random.nextFloat(), random.nextFloat(), 0.2f);
            Transform rest = new Transform(bone, turn(3), new Vector3f(random.nextInt(4) == 0 ? 1.5f : 1));
            joints.add(new Joint("j" + j, j, j > 2 && random.nextInt(5) == 0 ? j - 2 : j - 1, rest));
        }
        Skeleton skeleton = new Skeleton(joints);
        Baker baker = new Baker(skeleton, 30);
        List<AnimSet.Entry> entries = new ArrayList<>();
        for (int id = 0; id < 4; id++) {
            entries.add(AnimSet.Entry.loop(baker.bake(clip("c" + id, joints))));
        }
        JointMask mask = JointMask.subtree(skeleton, random.nextInt(1, 4));
        entries.set(
                2,
                entries.get(2)
                        .masked(random.nextBoolean() ? mask : mask.with(3, 0.5f))
                        .inLayer(random.nextInt(2)));
        entries.set(3, random.nextInt(4) == 0 ? entries.get(3).asAdditive() : entries.get(3));
        List<AnimSet.AimShare> aim = List.of(new AnimSet.AimShare(random.nextInt(2), 1), new AnimSet.AimShare(2, 3));
        return new Body(
                new AnimSet(skeleton, entries, List.of(), aim.subList(random.nextInt(3), 2)),
                List.of(
                        new Hitbox("tip", "blade", JOINTS - 1, Bodies.shape(random)),
                        new Hitbox("other", "blade", random.nextInt(JOINTS), Bodies.shape(random))),
                random.nextDouble(0.5, 2),
                random.nextDouble(7));
    }

    private ClipCurves clip(String name, List<Joint> joints) {
        float[] times = {0, random.nextFloat(0.1f, 0.4f), 0.5f};
        List<Channel> channels = new ArrayList<>();
        for (int j = random.nextInt(1, 3); j < JOINTS; j += random.nextInt(1, 3)) {
            float[] keys = new float[4 * times.length];
            for (int key = 0; key < times.length; key++) {
                Quaternionf q =
                        new Quaternionf(joints.get(j).rest().rotation()).mul(turn(random.nextInt(8) == 0 ? 2 : 0.5f));
                System.arraycopy(new float[] {q.x, q.y, q.z, q.w}, 0, keys, 4 * key, 4);
            }
            Curve.Interpolation how = random.nextInt(10) == 0 ? Curve.Interpolation.STEP : Curve.Interpolation.NLERP;
            channels.add(new Channel(j, Channel.Kind.ROTATION, new Curve(how, 4, times, keys)));
        }
        float[] slide = {0, 1, 0, random.nextFloat(), 1, 0, 0, 1, random.nextFloat()};
        channels.add(new Channel(1, Channel.Kind.TRANSLATION, new Curve(Curve.Interpolation.LINEAR, 3, times, slide)));
        if (random.nextInt(3) == 0) {
            int joint = random.nextInt(JOINTS);
            float[] swelling = new float[3 * times.length];
            for (int i = 0; i < swelling.length; i++) {
                swelling[i] = joints.get(joint).rest().scale().x() * random.nextFloat(0.995f, 1.005f);
            }
            channels.add(
                    new Channel(joint, Channel.Kind.SCALE, new Curve(Curve.Interpolation.LINEAR, 3, times, swelling)));
        }
        return new ClipCurves(name, 0.5f, channels, List.of());
    }

    private Quaternionf turn(float most) {
        return new Quaternionf()
                .rotateXYZ(random.nextFloat(-most, most), random.nextFloat(-most, most), random.nextFloat(-most, most));
    }
}
