package dev.sinew.gltf.internal.write;

import dev.sinew.core.clip.Curve;
import dev.sinew.core.support.Quaternions;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3fc;

/** Keys as glTF allows them: step, linear or cubic, at strictly rising times from 0 on. Immutable. */
final class Keys {
    /** The error allowed in resampling, as a share of a unit quaternion, a scale, a weight or the model's size. */
    static final float TOLERANCE = 5e-5f;

    private static final int ROTATION = 4;
    private static final float UNIT_SLACK = 1e-3f;

    private final Curve.Interpolation interpolation;
    private final float[] times;
    private final float[] values;

    private Keys(Curve.Interpolation interpolation, float[] times, float[] values) {
        this.interpolation = interpolation;
        this.times = times;
        this.values = values;
    }

    /**
     * The keys of one joint's curve, or of several weights side by side. They are copied where glTF can hold them, and
     * otherwise resampled.
     */
    static Keys of(List<Curve> curves, float duration, float tolerance) {
        Curve first = curves.get(0);
        float[] times = first.times();
        boolean alike = curves.stream()
                .allMatch(c -> c.interpolation() == first.interpolation() && Arrays.equals(c.times(), times));
        if (alike && isLegal(first, duration)) {
            float[] values = first.values();
            if (curves.size() > 1) {
                values = new float[values.length * curves.size()];
                for (int c = 0; c < curves.size(); c++) {
                    float[] own = curves.get(c).values();
                    for (int i = 0; i < own.length; i++) {
                        values[i * curves.size() + c] = own[i];
                    }
                }
            }
            return new Keys(first.interpolation(), times, values);
        }
        Resampler.Signal signal = seconds -> {
            float[] value = new float[first.width() * curves.size()];
            for (int c = 0; c < curves.size(); c++) {
                curves.get(c).sample(seconds, value, c * first.width());
            }
            return value;
        };
        return linear(new Resampler(
                signal,
                first.width() == ROTATION,
                tolerance,
                Resampler.knots(curves.stream().map(Curve::times).toList(), duration)));
    }

    static Keys linear(Resampler resampled) {
        return new Keys(Curve.Interpolation.LINEAR, resampled.times(), resampled.values());
    }

    private static boolean isLegal(Curve curve, float duration) {
        float[] times = curve.times();
        boolean legal = curve.interpolation() != Curve.Interpolation.NLERP
                && times[0] >= 0
                && times[times.length - 1] <= duration;
        for (int k = 1; k < times.length; k++) {
            legal &= times[k] > times[k - 1];
        }
        if (curve.interpolation() == Curve.Interpolation.CUBIC) {
            legal &= times.length > 1;
            float[] values = curve.values();
            for (int at = ROTATION; curve.width() == ROTATION && at < values.length; at += 3 * ROTATION) {
                legal &= Math.abs(Quaternions.dot(values, at, values, at) - 1) < UNIT_SLACK;
            }
        }
        return legal;
    }

    float end() {
        return times[times.length - 1];
    }

    /** The same motion with a last key at a later time: a glTF animation lasts only as long as its keys. */
    Keys heldUntil(float seconds) {
        int stride = values.length / times.length;
        float[] longer = Arrays.copyOf(values, values.length + stride);
        if (interpolation == Curve.Interpolation.CUBIC) {
            int width = stride / 3;
            Arrays.fill(longer, values.length - width, values.length, 0);
            System.arraycopy(values, values.length - 2 * width, longer, values.length + width, width);
        } else {
            System.arraycopy(values, values.length - stride, longer, values.length, stride);
        }
        float[] later = Arrays.copyOf(times, times.length + 1);
        later[times.length] = seconds;
        return new Keys(interpolation, later, longer);
    }

    /** The same translations, measured from another origin. */
    Keys from(Vector3fc origin) {
        float[] moved = values.clone();
        for (int i = 0; i < moved.length; i++) {
            boolean tangent = interpolation == Curve.Interpolation.CUBIC && i / 3 % 3 != 1;
            moved[i] -= tangent ? 0 : origin.get(i % 3);
        }
        return new Keys(interpolation, times, moved);
    }

    Fields sampler(Document document, int width) {
        boolean linear = interpolation != Curve.Interpolation.STEP && interpolation != Curve.Interpolation.CUBIC;
        return new Fields()
                .put("input", document.times(times))
                .put("output", document.data(values, width))
                .putIf(!linear, "interpolation", interpolation == Curve.Interpolation.STEP ? "STEP" : "CUBICSPLINE");
    }
}
