package dev.sinew.rewind.hitbox;

import dev.sinew.core.clip.Clip;
import dev.sinew.core.pose.LocalPose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.support.Quat;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.Stream;

/**
 * What one clip does to the links of a {@link RoughRig}, at even times. Each span between two samples has a measure of how far
 * the clip strays from a straight line in it. Immutable.
 */
final class LinkSamples {
    private static final int SPANS_A_SECOND = 60;

    /**
     * A span is measured at its ends and between so many even parts, and the worst is doubled. That covers a bend or a step,
     * but not a twitch that is over within one part, which no sweep is sure to see either.
     */
    private static final int PARTS = 3;

    /** Covers the rounding of a pose's floats. */
    private static final double ROUNDING = 1e-4;

    // A row is a rotation, a translation and the errors of the span that it starts.
    private static final int TRANSLATION = 4;
    private static final int TURN_ERROR = 7;
    private static final int SHIFT_ERROR = 8;
    private static final int ROW = 9;

    private final int spans;

    /** By link, and then by time. */
    private final float[] rows;

    LinkSamples(Skeleton skeleton, Clip clip, RoughRig.Link[] links) {
        spans = Math.max(1, Math.round(clip.duration() * SPANS_A_SECOND));
        rows = new float[links.length * (spans + 1) * ROW];
        Poser poser = new Poser(skeleton);
        LocalPose[] poses = new LocalPose[PARTS + 1];
        Arrays.setAll(poses, unused -> new LocalPose(skeleton));
        poser.layer(clip, 0, 1).into(poses[PARTS]);
        for (int span = 0; span < spans; span++) {
            Collections.swap(Arrays.asList(poses), 0, PARTS);
            for (int i = 1; i <= PARTS; i++) {
                poser.layer(clip, clip.duration() * (span + (float) i / PARTS) / spans, 1)
                        .into(poses[i]);
            }
            for (int link = 0; link < links.length; link++) {
                putSpan(row(link, span), Stream.of(poses).map(links[link]::in).toArray(RoughTransform[]::new));
            }
        }
    }

    /** Reads all of a link but its scale, and returns {@code dest}. */
    RoughTransform read(int link, float timeRatio, RoughTransform dest) {
        float time = timeRatio * spans;
        int span = Math.min((int) time, spans - 1);
        between(row(link, span), time - span, dest);
        return dest;
    }

    private int row(int link, int span) {
        return (link * (spans + 1) + span) * ROW;
    }

    private void between(int at, float share, RoughTransform dest) {
        dest.shiftError = rows[at + SHIFT_ERROR];
        dest.turnError = rows[at + TURN_ERROR];
        dest.translation.set(
                lerp(at + TRANSLATION, share), lerp(at + TRANSLATION + 1, share), lerp(at + TRANSLATION + 2, share));
        float x = lerp(at, share);
        float y = lerp(at + 1, share);
        float z = lerp(at + 2, share);
        float w = lerp(at + 3, share);
        // One step of Newton's method, since the length is near 1.
        float toUnit = 1.5f - 0.5f * (x * x + y * y + z * z + w * w);
        dest.rotation.set(x * toUnit, y * toUnit, z * toUnit, w * toUnit);
    }

    private float lerp(int at, float share) {
        return rows[at] + (rows[at + ROW] - rows[at]) * share;
    }

    private void putSpan(int at, RoughTransform[] exact) {
        put(at, exact[0], at);
        put(at + ROW, exact[PARTS], at);
        RoughTransform line = new RoughTransform();
        double turnError = ROUNDING;
        double shiftError = 0;
        for (int i = 0; i <= PARTS; i++) {
            between(at, (float) i / PARTS, line);
            Quat off = line.rotation.invert().mul(exact[i].rotation);
            double turned = 2 * (Geometry.length(off.x, off.y, off.z) + Math.abs(1 - off.dot(off)));
            turnError = Math.max(turnError, turned + exact[i].turnError);
            shiftError = Math.max(
                    shiftError, line.translation.sub(exact[i].translation).length() + exact[i].shiftError);
        }
        rows[at + TURN_ERROR] = (float) (2 * turnError);
        rows[at + SHIFT_ERROR] = (float) (2 * shiftError);
    }

    /** Stores a sample, with its rotation in the hemisphere of a row's. */
    private void put(int at, RoughTransform sample, int near) {
        Quat q = sample.rotation;
        double sign = q.dot(new Quat().set(rows, near, 1)) < 0 ? -1 : 1;
        new Quat().set(sign * q.x, sign * q.y, sign * q.z, sign * q.w).store(rows, at, 1);
        sample.translation.store(rows, at + TRANSLATION);
    }
}
