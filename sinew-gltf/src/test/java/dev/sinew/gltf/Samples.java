package dev.sinew.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.Clip;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.ClipSource;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.MorphTarget;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Morph;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.joml.Matrix4f;
import org.joml.Quaternionf;

/** Models made in code, and ways to pose and export them. */
final class Samples {
    static final Texture TEXTURE =
            new Texture("skin", "image/png", Texture.Wrap.CLAMP, Texture.Wrap.MIRROR, Samples::png);

    /** A small file with something of every kind in it. */
    static final byte[] EXPORT = export(model(
            arm(),
            List.of(triangle(new Skin(new int[] {1, 2}, identities(2)))
                    .influences(2, new int[] {0, 1, 1, 0, 0, 1}, new float[] {1, 0, 1, 0, 0.5f, 0.5f})
                    .morphTarget(new MorphTarget(0, new float[] {1, 0, 0, 0, 0, 0, 0, 0, 0}, new float[0]))
                    .material(Material.matt("m", 1, 0, 0).withTexture(Material.Slot.COLOR, TEXTURE))
                    .build()),
            clip(
                    "bend",
                    1,
                    turn(1, Curve.Interpolation.SLERP, 1, 1),
                    channel(0, Channel.Kind.MORPH, Curve.Interpolation.LINEAR, new float[] {0, 1}, 0, 1))));

    private Samples() {}

    /** A chain of four joints, of which the third may ignore its parent, and two morph weights. */
    static Skeleton arm(Joint.Ignore... ignored) {
        return new Skeleton(
                List.of(
                        new Joint("root", 0, -1, Transform.IDENTITY),
                        new Joint("upper", 1, 0, Transform.translation(0, 1, 0)),
                        new Joint("lower", 2, 1, Transform.translation(1, 0, 0), Set.of(ignored)),
                        new Joint("hand", 3, 2, Transform.translation(1, 0.5f, 0))),
                List.of(new Morph("smile", 0), new Morph("frown", 0.25f)));
    }

    static MeshPart.Builder triangle(Skin skin) {
        return MeshPart.builder("triangle", new float[] {0, 0, 0, 2, 0, 0, 0, 2, 0}, new int[] {0, 1, 2}, skin)
                .uvs(new float[] {0, 0, 1, 0, 0, 1});
    }

    static float[] identities(int count) {
        float[] matrices = new float[16 * count];
        IntStream.range(0, count).forEach(i -> new Matrix4f().get(matrices, 16 * i));
        return matrices;
    }

    static Model model(Skeleton skeleton, List<MeshPart> parts, ClipSource... clips) {
        return new Model("sample", skeleton, parts, List.of(), List.of(clips));
    }

    static ClipSource clip(String name, float duration, Channel... channels) {
        return ClipSource.of(new ClipCurves(name, duration, List.of(channels), List.of()), ClipInfo.Playback.LOOP);
    }

    static ClipSource global(String name, float duration, Channel... channels) {
        return ClipSource.of(new ClipCurves(name, duration, List.of(channels), List.of()), ClipInfo.Playback.GLOBAL);
    }

    static Channel channel(
            int target, Channel.Kind kind, Curve.Interpolation interpolation, float[] times, float... values) {
        return new Channel(target, kind, new Curve(interpolation, kind.width(), times, values));
    }

    /** Turns a joint about a slanted axis. */
    static Channel turn(int joint, Curve.Interpolation interpolation, float seconds, float radians) {
        Quaternionf q = new Quaternionf().rotationAxis(radians, 0.6f, 0, 0.8f);
        return channel(
                joint, Channel.Kind.ROTATION, interpolation, new float[] {0, seconds}, 0, 0, 0, 1, q.x, q.y, q.z, q.w);
    }

    static byte[] export(Model model) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            Gltf.write(model, out, WriteOptions.DEFAULT);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    static Model readBack(Model model) {
        return Gltf.read(export(model), "export.glb");
    }

    /** A clip's poses at some times, with the global loops on the same clock. */
    static List<Pose> poses(Model model, int clip, float... times) {
        Clip played = model.baker().bake(model.curves(clip));
        List<Clip> loops = IntStream.range(0, model.clips().size())
                .filter(i -> model.clips().get(i).playback() == ClipInfo.Playback.GLOBAL)
                .mapToObj(i -> model.baker().bake(model.curves(i)))
                .toList();
        List<Pose> poses = new ArrayList<>();
        for (float seconds : times) {
            Poser poser = new Poser(model.skeleton()).layer(played, seconds, 1);
            loops.forEach(loop -> poser.loop(loop, seconds));
            poses.add(new Pose(model.skeleton()));
            poser.into(poses.get(poses.size() - 1));
        }
        return poses;
    }

    /** Exports and reads back, then compares every joint, by name, at 13 times of a clip. */
    static Model assertPosesSurviveExport(Model source, int clip) {
        Model copy = readBack(source);
        float[] times = new float[13];
        for (int t = 0; t < times.length; t++) {
            times[t] = source.clips().get(clip).duration() * t / (times.length - 1);
        }
        List<Pose> wanted = poses(source, clip, times);
        List<Pose> got = poses(copy, clip, times);
        for (int t = 0; t < times.length; t++) {
            for (int joint = 0; joint < source.skeleton().jointCount(); joint++) {
                String name = source.skeleton().joints().get(joint).name();
                assertThat(matrix(got.get(t), copy.skeleton().jointIndex(name)))
                        .as("%s at %s s", name, times[t])
                        .containsExactly(matrix(wanted.get(t), joint), within(0.015f));
            }
        }
        return copy;
    }

    private static float[] matrix(Pose pose, int joint) {
        return pose.matrix(joint, new Matrix4f()).get(new float[16]);
    }

    private static byte[] png() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            ImageIO.write(new BufferedImage(2, 2, BufferedImage.TYPE_INT_RGB), "png", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }
}
