package dev.sinew.core.testing;

import dev.sinew.core.clip.Baker;
import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.Channel.Kind;
import dev.sinew.core.clip.Clip;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.clip.Curve.Interpolation;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.MorphTarget;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Morph;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;

/** Skeletons, clips and meshes for tests. The random ones are the same on every JVM for one seed. */
public final class Rigs {
    private Rigs() {}

    /** Joints one unit apart along +Y, starting at the origin. */
    public static Skeleton chain(String... names) {
        return new Skeleton(IntStream.range(0, names.length)
                .mapToObj(j -> new Joint(names[j], j, j - 1, Transform.translation(0, Math.min(j, 1), 0)))
                .toList());
    }

    public static ClipCurves curves(float duration, Channel... channels) {
        return new ClipCurves("clip", duration, List.of(channels), List.of());
    }

    public static Clip bake(Skeleton skeleton, float duration, Channel... channels) {
        return new Baker(skeleton, 1).withTolerance(1e-5f).bake(curves(duration, channels));
    }

    public static Channel held(int target, Kind kind, float... value) {
        return new Channel(target, kind, Curve.constant(value));
    }

    /** Holds a joint turned about +Z. */
    public static Channel turned(int joint, double radians) {
        return held(joint, Kind.ROTATION, 0, 0, (float) Math.sin(radians / 2), (float) Math.cos(radians / 2));
    }

    /** Moves a joint through points one second apart. */
    public static Channel moving(int joint, float... points) {
        float[] times = new float[points.length / 3];
        for (int k = 0; k < times.length; k++) {
            times[k] = k;
        }
        return new Channel(joint, Kind.TRANSLATION, new Curve(Interpolation.LINEAR, 3, times, points));
    }

    /** A forest with two morph weights, in which some joints are scaled and, if asked, some ignore their parent. */
    public static Skeleton skeleton(Random random, int count, boolean ignoring) {
        List<Joint> joints = new ArrayList<>();
        for (int j = 0; j < count; j++) {
            int parent = j == 0 || random.nextInt(20) == 0 ? -1 : j - 1 - random.nextInt(Math.min(j, 12));
            float[] q = numbers(random, 4, 0, 1);
            Transform rest = new Transform(
                    new Vector3f(numbers(random, 3, 0, 0.2f)),
                    new Quaternionf(q[0], q[1], q[2], q[3]),
                    new Vector3f(numbers(random, 3, 1, random.nextInt(4) == 0 ? 0.2f : 0)));
            Set<Joint.Ignore> ignored = EnumSet.noneOf(Joint.Ignore.class);
            for (Joint.Ignore part : Joint.Ignore.values()) {
                if (ignoring && random.nextInt(12) == 0) {
                    ignored.add(part);
                }
            }
            joints.add(new Joint("joint" + j, j, parent, rest, ignored));
        }
        return new Skeleton(joints, List.of(new Morph("smile", 0), new Morph("blink", 0.25f)));
    }

    /** One second of every kind of channel and interpolation, keyed at uneven times. */
    public static ClipCurves curves(Random random, Skeleton skeleton) {
        List<Channel> channels = new ArrayList<>();
        for (int j = 0; j < skeleton.jointCount(); j++) {
            Quaternionfc q = skeleton.joints().get(j).rest().rotation();
            if (random.nextInt(4) > 0) {
                channels.add(channel(random, j, Kind.ROTATION, 0.25f, q.x(), q.y(), q.z(), q.w()));
            }
            if (random.nextInt(6) == 0) {
                channels.add(channel(random, j, Kind.TRANSLATION, 0.2f, 0, 0, 0));
            }
            if (random.nextInt(10) == 0) {
                channels.add(channel(random, j, Kind.SCALE, 0.2f, 1, 1, 1));
            }
        }
        channels.add(channel(random, random.nextInt(2), Kind.MORPH, 0.5f, 0.5f));
        return new ClipCurves("random", 1, channels, List.of());
    }

    private static Channel channel(Random random, int target, Kind kind, float spread, float... centre) {
        Interpolation straight = kind != Kind.ROTATION
                ? Interpolation.LINEAR
                : random.nextBoolean() ? Interpolation.SLERP : Interpolation.NLERP;
        Interpolation interpolation = List.of(Interpolation.STEP, Interpolation.CUBIC, straight, straight)
                .get(random.nextInt(4));
        float[] times = new float[1 + random.nextInt(4)];
        for (int k = 0; k < times.length; k++) {
            times[k] = (3 * k + random.nextInt(3)) / 10f;
        }
        int parts = interpolation == Interpolation.CUBIC ? 3 : 1;
        float[] values = numbers(random, times.length * parts * centre.length, 0, spread);
        for (int i = 0; i < values.length; i++) {
            values[i] += parts == 1 || i / centre.length % 3 == 1 ? centre[i % centre.length] : 0;
        }
        return new Channel(target, kind, new Curve(interpolation, centre.length, times, values));
    }

    /** Loose vertices with two morph targets, some of whose weights are 0. */
    public static MeshPart part(Random random, Skeleton skeleton, int vertices, int influences) {
        int[] joints = IntStream.range(0, 7)
                .map(slot -> random.nextInt(skeleton.jointCount()))
                .toArray();
        float[] inverseBinds = numbers(random, 16 * joints.length, 0, 1);
        for (int i = 3; i < inverseBinds.length; i += 4) {
            inverseBinds[i] = i % 16 == 15 ? 1 : 0;
        }
        return MeshPart.builder("part", numbers(random, 3 * vertices, 0, 1), new int[0], new Skin(joints, inverseBinds))
                .normals(numbers(random, 3 * vertices, 0, 1))
                .influences(
                        influences,
                        IntStream.range(0, vertices * influences)
                                .map(i -> random.nextInt(joints.length))
                                .toArray(),
                        numbers(random, vertices * influences, 0.5f, 1))
                .morphTarget(new MorphTarget(0, numbers(random, 3 * vertices, 0, 0.1f), new float[0]))
                .morphTarget(new MorphTarget(
                        1, numbers(random, 3 * vertices, 0, 0.1f), numbers(random, 3 * vertices, 0, 0.1f)))
                .build();
    }

    private static float[] numbers(Random random, int count, float centre, float spread) {
        float[] numbers = new float[count];
        for (int i = 0; i < count; i++) {
            numbers[i] = centre + spread * (2 * random.nextFloat() - 1);
        }
        return numbers;
    }
}
