package dev.sinew.character;

import static dev.sinew.core.support.Spatial.about;
import static dev.sinew.core.support.Spatial.inverse;
import static dev.sinew.core.support.Spatial.product;
import static dev.sinew.core.support.Spatial.rotation;
import static dev.sinew.core.support.Spatial.turned;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.support.Affine;
import dev.sinew.core.support.ExactPose;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaternionfc;

/** Makes a gait go another way: the body turns, and its spine twists back so that the chest faces as it did. */
final class Veer {
    private static final int KEYS_A_SECOND = 60;
    private static final int MOST_KEYS = 1 << 12;
    private static final Vec DOWN = new Vec(0, -1, 0);

    private final Skeleton skeleton;
    private final ClipCurves clip;
    private final float[] times;
    private final List<Channel> channels;

    private Veer(Skeleton skeleton, ClipCurves clip) {
        this.skeleton = skeleton;
        this.clip = clip;
        int steps = (int) Math.max(1, Math.min(MOST_KEYS, Math.rint(clip.duration() * KEYS_A_SECOND)));
        times = new float[steps + 1];
        for (int key = 0; key <= steps; key++) {
            times[key] = clip.duration() * key / steps;
        }
        channels = new ArrayList<>(clip.channels());
    }

    /**
     * @param degrees to the character's right
     * @param spine the joints that share the twist, each below the one before
     * @throws IllegalArgumentException if there are none
     */
    static ClipCurves of(Skeleton skeleton, ClipCurves clip, double degrees, List<Integer> spine) {
        int root = spine.isEmpty() ? -1 : spine.get(0);
        if (root < 0 || skeleton.joints().get(root).parent() < 0) {
            throw new IllegalArgumentException("a clip can only veer if \"aim\" lists the joints of a spine to twist");
        }
        while (skeleton.joints().get(root).parent() >= 0) {
            root = skeleton.joints().get(root).parent();
        }
        Veer veer = new Veer(skeleton, clip);
        veer.turn(List.of(root), about(DOWN, degrees));
        veer.turn(spine, about(DOWN, -degrees / spine.size()));
        veer.swing(root, about(DOWN, degrees));
        return new ClipCurves(clip.name(), clip.duration(), veer.channels, clip.events());
    }

    /** Adds a turn in model space to each of some joints. Turns about one axis commute, so their order is no matter. */
    private void turn(List<Integer> joints, Quat turn) {
        float[][] values = new float[joints.size()][4 * times.length];
        for (int key = 0; key < times.length; key++) {
            Affine[] frames = ExactPose.at(skeleton, clip, times[key]);
            for (int i = 0; i < values.length; i++) {
                int joint = joints.get(i);
                int parent = skeleton.joints().get(joint).parent();
                Quat above = parent < 0 ? new Quat() : rotation(frames[parent]);
                product(inverse(above), turn, above, local(joint, times[key])).store(values[i], 4 * key, 1);
            }
        }
        for (int i = 0; i < values.length; i++) {
            replace(joints.get(i), Channel.Kind.ROTATION, new Curve(Curve.Interpolation.NLERP, 4, times, values[i]));
        }
    }

    private Quat local(int joint, float seconds) {
        Quaternionfc rest = skeleton.joints().get(joint).rest().rotation();
        float[] value = {rest.x(), rest.y(), rest.z(), rest.w()};
        clip.channels().stream()
                .filter(channel -> channel.target() == joint && channel.kind() == Channel.Kind.ROTATION)
                .forEach(channel -> channel.curve().sample(seconds, value, 0));
        return new Quat().set(value, 0, 1);
    }

    /** Carries a root's path round the origin. */
    private void swing(int root, Quat turn) {
        float[] values = new float[3 * times.length];
        for (int key = 0; key < times.length; key++) {
            turned(turn, ExactPose.at(skeleton, clip, times[key])[root].origin())
                    .store(values, 3 * key);
        }
        replace(root, Channel.Kind.TRANSLATION, new Curve(Curve.Interpolation.LINEAR, 3, times, values));
    }

    private void replace(int joint, Channel.Kind kind, Curve curve) {
        channels.removeIf(channel -> channel.target() == joint && channel.kind() == kind);
        channels.add(new Channel(joint, kind, curve));
    }
}
