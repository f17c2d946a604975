package dev.sinew.rewind.testing;

import dev.sinew.core.clip.Baker;
import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.Clip;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.JointMask;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.snapshot.AimPoses;
import dev.sinew.core.snapshot.AnimSet;
import dev.sinew.core.snapshot.AnimSnapshot;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Hitbox;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Bodies for tests. */
public final class Bodies {
    public static final Model MANNEQUIN = Mannequin.create();
    public static final int IDLE = 0;
    public static final int RUN = 1;
    public static final int CROUCH = 2;

    /** The mannequin, with a sphere on its head, a box on its hips and a capsule on every long bone. */
    public static final Body HUMAN = human();

    private Bodies() {}

    private static Body human() {
        Skeleton skeleton = MANNEQUIN.skeleton();
        int spine = skeleton.jointIndex("Spine");
        AnimSet animations = new AnimSet(
                skeleton,
                List.of(
                        AnimSet.Entry.loop(MANNEQUIN.clip("Idle")),
                        AnimSet.Entry.loop(MANNEQUIN.clip("Run")),
                        AnimSet.Entry.loop(MANNEQUIN.clip("Crouch")),
                        AnimSet.Entry.once(MANNEQUIN.clip("Wave")).masked(JointMask.subtree(skeleton, spine)),
                        AnimSet.Entry.once(MANNEQUIN.clip("Jump")).asAdditive()),
                List.of(),
                List.of(new AnimSet.AimShare(spine, 1)));
        List<Hitbox> hitboxes = new ArrayList<>();
        hitboxes.add(
                new Hitbox("head", "head", skeleton.jointIndex("Head"), new Shape.Sphere(new Point(0, 0.1, 0), 0.12)));
        hitboxes.add(new Hitbox(
                "hips", "body", skeleton.jointIndex("Hips"), new Shape.Box(Point.ZERO, new Point(0.17, 0.1, 0.1))));
        for (Joint joint : skeleton.joints()) {
            Vector3fc end = joint.rest().translation();
            if (joint.parent() > 0 && end.length() > 0.15) {
                Shape bone = new Shape.Capsule(Point.ZERO, new Point(end.x(), end.y(), end.z()), 0.06);
                hitboxes.add(new Hitbox("to " + joint.name(), "limb", joint.parent(), bone));
            }
        }
        return new Body(animations, hitboxes);
    }

    /** A body of one shape on one joint that never moves. */
    public static Body statue(Shape shape, double scale, double facing) {
        Skeleton skeleton = new Skeleton(List.of(new Joint("root", 0, -1, Transform.IDENTITY)));
        return new Body(new AnimSet(skeleton, List.of()), List.of(new Hitbox("all", "body", 0, shape)), scale, facing);
    }

    /** A creature with random joints, clips and shapes: stretched, mirrored, sliding and ignoring their parents. */
    public static Body monster(Random random) {
        List<Joint> joints = new ArrayList<>();
        List<Hitbox> hitboxes = new ArrayList<>();
        for (int j = 0; j < 4; j++) {
            Set<Joint.Ignore> ignored = Stream.of(Joint.Ignore.values())
                    .filter(part -> random.nextInt(8) == 0)
                    .collect(Collectors.toSet());
            float[] turn = values(random, Channel.Kind.ROTATION);
            float[] at = values(random, Channel.Kind.TRANSLATION);
            float[] size = random.nextBoolean() ? new float[] {1, 1, 1} : values(random, Channel.Kind.SCALE);
            Transform rest = new Transform(
                    new Vector3f(at[0], at[1], at[2]),
                    new Quaternionf(turn[0], turn[1], turn[2], turn[3]),
                    new Vector3f(size[0], size[1], size[2]));
            joints.add(new Joint("j" + j, j, random.nextInt(j + 1) - 1, rest, ignored));
            hitboxes.add(new Hitbox("h" + j, "body", j, shape(random)));
        }
        Skeleton skeleton = new Skeleton(joints);
        Baker baker = new Baker(skeleton, 30);
        List<Clip> clips = Stream.of("a", "b", "c", "level", "up")
                .map(name -> baker.bake(curves(name, random)))
                .toList();
        AnimSet animations = new AnimSet(
                skeleton,
                List.of(
                        AnimSet.Entry.loop(clips.get(0)),
                        AnimSet.Entry.once(clips.get(1)).asAdditive().inLayer(random.nextInt(2))),
                random.nextBoolean() ? List.of(clips.get(2)) : List.of(),
                random.nextBoolean() ? List.of(new AnimSet.AimShare(random.nextInt(4), 1)) : List.of(),
                random.nextBoolean()
                        ? List.of(AimPoses.around(clips.get(3))
                                .toward(AimPoses.Direction.UP, clips.get(4), 1)
                                .toward(AimPoses.Direction.LEFT, clips.get(4), 1))
                        : List.of());
        return new Body(
                animations, hitboxes.subList(random.nextInt(4), 4), 0.3 + random.nextDouble(), random.nextDouble() * 7);
    }

    public static Shape shape(Random random) {
        Point centre = point(random, 0.3);
        return switch (random.nextInt(3)) {
            case 0 -> new Shape.Sphere(centre, 0.1 + 0.3 * random.nextDouble());
            case 1 -> new Shape.Capsule(centre, point(random, 0.5), 0.1 + 0.2 * random.nextDouble());
            default ->
                new Shape.Box(
                        centre,
                        new Point(0.1 + 0.3 * random.nextDouble(), 0.1 + 0.3 * random.nextDouble(), 0.2),
                        new Shape.Rotation(
                                random.nextGaussian(),
                                random.nextGaussian(),
                                random.nextGaussian(),
                                random.nextGaussian()));
        };
    }

    public static Point point(Random random, double spread) {
        return new Point(
                random.nextDouble(-spread, spread),
                random.nextDouble(-spread, spread),
                random.nextDouble(-spread, spread));
    }

    /** Gives a state any angles and any mix of its body's clips. */
    public static CharacterState scramble(CharacterState state, Random random) {
        int clips = state.body().animations().entries().size();
        for (int slot = 0; slot < AnimSnapshot.SLOTS && clips > 0; slot++) {
            state.snapshot().set(slot, random.nextInt(clips), random.nextFloat(), random.nextFloat() * 2.5f - 1);
        }
        return state.setAngleSteps((short) random.nextInt(), (short) random.nextInt(), (short) random.nextInt());
    }

    private static ClipCurves curves(String name, Random random) {
        List<Channel> channels = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            Channel.Kind kind = List.of(Channel.Kind.TRANSLATION, Channel.Kind.ROTATION, Channel.Kind.SCALE)
                    .get(random.nextInt(3));
            float[] keys = Arrays.copyOf(values(random, kind), 2 * kind.width());
            System.arraycopy(values(random, kind), 0, keys, kind.width(), kind.width());
            Curve.Interpolation how =
                    kind == Channel.Kind.ROTATION ? Curve.Interpolation.NLERP : Curve.Interpolation.LINEAR;
            channels.add(new Channel(random.nextInt(4), kind, new Curve(how, kind.width(), new float[] {0, 1}, keys)));
        }
        return new ClipCurves(name, 1, channels, List.of());
    }

    private static float[] values(Random random, Channel.Kind kind) {
        float[] values = new float[kind.width()];
        for (int i = 0; i < values.length; i++) {
            values[i] = kind == Channel.Kind.SCALE
                    ? random.nextFloat(0.5f, 1.6f) * (random.nextInt(9) == 0 ? -1 : 1)
                    : random.nextFloat(-1, 1);
        }
        return values;
    }
}
