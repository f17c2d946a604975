package dev.sinew.character;

import static dev.sinew.core.support.Spatial.about;
import static dev.sinew.core.support.Spatial.between;
import static dev.sinew.core.support.Spatial.inverse;
import static dev.sinew.core.support.Spatial.mix;
import static dev.sinew.core.support.Spatial.product;
import static dev.sinew.core.support.Spatial.ramp;
import static dev.sinew.core.support.Spatial.rotation;
import static dev.sinew.core.support.Spatial.swing;
import static dev.sinew.core.support.Spatial.turned;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.pose.JointMask;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.support.Affine;
import dev.sinew.core.support.ExactPose;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;

/** Makes an attack for a rig that has none: from a held pose, the arm comes up and the body turns from right to left. */
final class Slash {
    // Seconds.
    static final float DURATION = 0.7f;
    static final double CUT_STARTS = 0.2;
    static final double CUT_ENDS = 0.45;

    private static final int KEYS = 43;
    private static final double TWIST_DEGREES = 65;
    private static final Vec UP = new Vec(0, 1, 0);

    private final Skeleton skeleton;
    private final Affine[] frames;
    private final List<Channel> channels;

    private Slash(Skeleton skeleton, ClipCurves held) {
        this.skeleton = skeleton;
        frames = ExactPose.at(skeleton, held, 0);
        channels = new ArrayList<>(held.channels());
    }

    /**
     * @param clip its first frame is the pose
     * @param joints the one that turns, and then any of an arm below it, which is stretched out ahead
     * @param facing the turn about +Y, in degrees, that makes the model face +Z
     * @throws IllegalArgumentException if there are no joints, or one does not hang from the one before
     */
    static ClipCurves of(Skeleton skeleton, ClipCurves clip, List<Integer> joints, double facing) {
        boolean chained = !joints.isEmpty();
        for (int i = 1; i < joints.size(); i++) {
            chained &= !joints.get(i).equals(joints.get(i - 1))
                    && JointMask.subtree(skeleton, joints.get(i - 1)).contains(joints.get(i));
        }
        if (!chained) {
            throw new IllegalArgumentException(
                    "a slash needs a joint to turn, and then any of an arm, each hanging from the one before");
        }
        Slash slash = new Slash(skeleton, Excerpt.of(clip, 0, 0, false));
        slash.turn(joints.get(0), seconds -> about(UP, TWIST_DEGREES * twist(seconds)));
        Vec ahead = ahead(facing).add(-0.15, UP);
        Quat carried = new Quat();
        for (int i = 1; i + 1 < joints.size(); i++) {
            Vec bone = between(slash.frames[joints.get(i)].origin(), slash.frames[joints.get(i + 1)].origin());
            Quat whole = product(swing(turned(carried, bone), ahead), carried);
            Quat own = product(inverse(carried), whole);
            slash.turn(joints.get(i), seconds -> mix(new Quat(), own, raised(seconds)));
            carried = whole;
        }
        return new ClipCurves(clip.name(), DURATION, slash.channels, List.of());
    }

    /** The way that a model faces in its own frame. */
    static Vec ahead(double facing) {
        return turned(about(UP, -facing), new Vec(0, 0, 1));
    }

    /** From -1, drawn back to the right, to 1. */
    private static double twist(double seconds) {
        return 2 * ease(seconds, CUT_STARTS, CUT_ENDS)
                - ease(seconds, 0, CUT_STARTS)
                - ease(seconds, CUT_ENDS, DURATION);
    }

    private static double raised(double seconds) {
        return ease(seconds, 0, CUT_STARTS) - ease(seconds, CUT_ENDS, DURATION);
    }

    private static double ease(double seconds, double from, double to) {
        double share = ramp(seconds, from, to);
        return share * share * (3 - 2 * share);
    }

    /** Keys a joint to add a turn, which is given in the model's frame as the held pose has it. */
    private void turn(int joint, DoubleFunction<Quat> turnAt) {
        int parent = skeleton.joints().get(joint).parent();
        Quat above = parent < 0 ? new Quat() : rotation(frames[parent]);
        float[] times = new float[KEYS];
        float[] values = new float[4 * KEYS];
        for (int key = 0; key < KEYS; key++) {
            times[key] = DURATION * (key / (KEYS - 1f));
            product(inverse(above), turnAt.apply(times[key]), rotation(frames[joint]))
                    .store(values, 4 * key, 1);
        }
        channels.removeIf(channel -> channel.target() == joint && channel.kind() == Channel.Kind.ROTATION);
        channels.add(new Channel(joint, Channel.Kind.ROTATION, new Curve(Curve.Interpolation.NLERP, 4, times, values)));
    }
}
