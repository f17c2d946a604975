package dev.sinew.core.clip;

import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.support.Affine;
import dev.sinew.core.support.ExactPose;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaternionfc;

/** Follows a clip's turning about the vertical, to take it out. No map of the keys can do that, so the clip is sampled. */
final class TurnTrace {
    /** A multiple of the usual frame rates, so that samples fall on keys. */
    private static final int SAMPLES_A_SECOND = 120;

    private static final int MAX_STEPS = 4096;

    /** In radians. A joint that ends within this of its first heading is swaying, not turning. */
    private static final double LEAST_TURN = 0.05;

    private final Skeleton skeleton;
    private final ClipCurves curves;
    private final float[] times;

    /** By sample and joint, the frame in model space. */
    private final Affine[][] frames;

    TurnTrace(Skeleton skeleton, ClipCurves curves) {
        this.skeleton = skeleton;
        this.curves = curves;
        int steps = Math.max(1, Math.min(MAX_STEPS, Math.round(curves.duration() * SAMPLES_A_SECOND)));
        times = new float[steps + 1];
        frames = new Affine[steps + 1][];
        for (int i = 0; i <= steps; i++) {
            times[i] = (float) ((double) curves.duration() * i / steps);
            frames[i] = ExactPose.at(skeleton, curves, times[i]);
        }
    }

    boolean turns(int joint) {
        return Math.abs(headings(joint)[times.length - 1]) > LEAST_TURN;
    }

    /** At each sample, how far a joint has twisted about the vertical since the first. */
    private double[] headings(int joint) {
        Affine fromStart = frames[0][joint].inverse();
        double[] headings = new double[times.length];
        for (int i = 1; i < times.length; i++) {
            Affine turned = frames[i][joint].after(fromStart);
            Vec x = turned.direction(new Vec(1, 0, 0)).normalise();
            Vec z = turned.direction(new Vec(0, 0, 1)).normalise();
            double change = StrictMath.atan2(z.x - x.z, x.x + z.z) - headings[i - 1];
            // Upside down, as in the middle of a roll, a body has no heading.
            boolean upright = turned.direction(new Vec(0, 1, 0)).normalise().y > -0.5;
            headings[i] = headings[i - 1] + (upright ? Math.IEEEremainder(change, 2 * Math.PI) : 0);
        }
        return headings;
    }

    /** The x, turn and z of a character under which one joint keeps its place and another, or the same, its heading. */
    Curve path(int travelling, int turning) {
        double[] headings = headings(turning);
        float[] values = new float[3 * times.length];
        for (int i = 0; i < times.length; i++) {
            Vec start = new Quat()
                    .yaw(headings[i])
                    .rotate(frames[0][travelling].origin().copy());
            Vec at = frames[i][travelling].origin().minus(start);
            new Vec(at.x, headings[i], at.z).store(values, 3 * i);
        }
        return new Curve(Curve.Interpolation.LINEAR, 3, times, values);
    }

    /** The clip with one joint moved back along a path. */
    ClipCurves without(Curve path, int joint) {
        Joint carrier = skeleton.joints().get(joint);
        Quaternionfc rest = carrier.rest().rotation();
        Curve authored = curves.channels().stream()
                .filter(channel -> channel.target() == joint && channel.kind() == Channel.Kind.ROTATION)
                .map(Channel::curve)
                .reduce((a, b) -> b)
                .orElse(Curve.constant(rest.x(), rest.y(), rest.z(), rest.w()));
        float[] steps = path.values();
        float[] places = new float[3 * times.length];
        float[] rotations = new float[4 * times.length];
        for (int i = 0; i < times.length; i++) {
            Affine toParent = carrier.parent() < 0 ? Affine.IDENTITY : frames[i][carrier.parent()].inverse();
            Quat back = new Quat().yaw(-steps[3 * i + 1]);
            Vec place = frames[i][joint].origin().minus(new Vec(steps[3 * i], 0, steps[3 * i + 2]));
            toParent.point(back.rotate(place)).store(places, 3 * i);
            // The cross product gives the vertical with the sense of its turn, also under a mirror.
            Vec axis = toParent.direction(new Vec(0, 0, 1))
                    .cross(toParent.direction(new Vec(1, 0, 0)))
                    .normalise()
                    .scale(back.y);
            authored.sample(times[i], rotations, 4 * i);
            new Quat()
                    .set(axis.x, axis.y, axis.z, back.w)
                    .mul(new Quat().set(rotations, 4 * i, 1))
                    .store(rotations, 4 * i, 1);
        }
        List<Channel> channels = new ArrayList<>(curves.channels());
        channels.removeIf(channel -> channel.target() == joint
                && (channel.kind() == Channel.Kind.TRANSLATION || channel.kind() == Channel.Kind.ROTATION));
        channels.add(
                new Channel(joint, Channel.Kind.TRANSLATION, new Curve(Curve.Interpolation.LINEAR, 3, times, places)));
        channels.add(
                new Channel(joint, Channel.Kind.ROTATION, new Curve(Curve.Interpolation.SLERP, 4, times, rotations)));
        return new ClipCurves(curves.name(), curves.duration(), channels, curves.events());
    }
}
