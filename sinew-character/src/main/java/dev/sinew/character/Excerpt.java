package dev.sinew.character;

import static dev.sinew.core.support.Spatial.between;
import static dev.sinew.core.support.Spatial.inverse;
import static dev.sinew.core.support.Spatial.product;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipEvent;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.clip.Curve.Interpolation;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import java.util.List;
import java.util.TreeSet;

/** A stretch of a clip, as a clip of its own. */
final class Excerpt {
    /** A cubic curve is keyed this many times as densely, and followed in straight lines. */
    private static final int CUBIC_STEPS = 8;

    /** A length that was copied from a rounded listing may be this many seconds over. */
    private static final float ROUNDING = 0.005f;

    private final float duration;
    private final float from;
    private final float length;
    private final boolean looping;

    private Excerpt(float duration, float from, float length, boolean looping) {
        this.duration = duration;
        this.from = from;
        this.length = length;
        this.looping = looping && duration > 0;
    }

    /**
     * The stretch between two times. That of a loop may run past its end and on from its start, and is bent to be a loop
     * itself, which travels at the same speed.
     *
     * @throws IllegalArgumentException if the times do not lie within the clip
     */
    static ClipCurves of(ClipCurves clip, float from, float to, boolean looping) {
        float duration = clip.duration();
        float latest = looping ? from + duration : duration;
        if (!(from >= 0 && from <= duration && to >= from && to <= latest + ROUNDING)) {
            throw new IllegalArgumentException("a range must lie within its clip, which lasts " + duration
                    + " s. That of a loop may run on into the next pass");
        }
        Excerpt excerpt = new Excerpt(duration, from, Math.min(to, latest) - from, looping);
        List<ClipEvent> events = clip.events().stream()
                .map(event -> new ClipEvent(event.name(), excerpt.timeOf(event.seconds())))
                .filter(event -> event.seconds() >= 0 && event.seconds() <= excerpt.length)
                .toList();
        return new ClipCurves(
                clip.name(),
                excerpt.length,
                clip.channels().stream().map(excerpt::cut).toList(),
                events);
    }

    private float timeOf(float seconds) {
        return seconds - from + (looping && seconds < from ? duration : 0);
    }

    private Channel cut(Channel channel) {
        Curve curve = channel.curve();
        int width = curve.width();
        float[] times = times(curve);
        float[] values = new float[width * times.length];
        Vec travel = new Vec();
        if (looping && channel.kind() == Channel.Kind.TRANSLATION) {
            curve.sample(0, values, 0);
            travel.set(values, 0);
            curve.sample(duration, values, 0);
            travel = between(travel, new Vec().set(values, 0));
        }
        for (int key = 0; key < times.length; key++) {
            int passes = looping && from + times[key] > duration ? 1 : 0;
            curve.sample(from + times[key] - passes * duration, values, width * key);
            if (looping && width == 3) {
                new Vec()
                        .set(values, 3 * key)
                        .add(passes - from / duration, travel)
                        .store(values, 3 * key);
            }
        }
        if (looping && length > 0 && width > 1 && curve.interpolation() != Interpolation.STEP) {
            close(times, values, travel.scale(length / duration));
        }
        Interpolation interpolation = curve.interpolation() != Interpolation.CUBIC
                ? curve.interpolation()
                : width == 4 ? Interpolation.NLERP : Interpolation.LINEAR;
        return new Channel(channel.target(), channel.kind(), new Curve(interpolation, width, times, values));
    }

    private float[] times(Curve curve) {
        TreeSet<Float> times = new TreeSet<>(List.of(0f, length));
        float[] keys = curve.times();
        int steps = curve.interpolation() == Interpolation.CUBIC ? CUBIC_STEPS : 1;
        for (int key = 0; key < keys.length; key++) {
            float gap = keys[Math.min(key + 1, keys.length - 1)] - keys[key];
            for (int step = 0; step < steps; step++) {
                times.add(Math.max(0, Math.min(length, timeOf(keys[key] + gap * step / steps))));
            }
        }
        float[] array = new float[times.size()];
        int at = 0;
        for (float time : times) {
            array[at++] = time;
        }
        return array;
    }

    /** Spreads over all the keys whatever keeps the last from being the first, moved on by {@code travel}. */
    private void close(float[] times, float[] values, Vec travel) {
        int last = times.length - 1;
        if (values.length == 4 * times.length) {
            Quat gap = product(new Quat().set(values, 0, 1), inverse(new Quat().set(values, 4 * last, 1)));
            for (int key = 0; key <= last; key++) {
                product(new Quat().set(gap).fade(times[key] / length), new Quat().set(values, 4 * key, 1))
                        .store(values, 4 * key, 1);
            }
        } else {
            Vec gap = between(new Vec().set(values, 3 * last), new Vec().set(values, 0))
                    .add(1, travel);
            for (int key = 0; key <= last; key++) {
                new Vec().set(values, 3 * key).add(times[key] / length, gap).store(values, 3 * key);
            }
        }
    }
}
