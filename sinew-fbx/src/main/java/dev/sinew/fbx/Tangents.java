package dev.sinew.fbx;

/**
 * How a curve leaves each key and reaches the next. The file stores attributes once for each run of keys that share
 * them, and leaves automatic and TCB slopes for the reader to work out.
 */
final class Tangents {
    /** How a curve crosses the span after a key. */
    enum Span {
        HOLD,
        /** Takes the next key's value at once. */
        LEAP,
        LINE,
        CUBIC
    }

    /** The weight of a tangent that has none of its own. */
    static final float THIRD = 1f / 3;

    private static final int CONSTANT = 0x2;
    private static final int CUBIC = 0x8;
    private static final int CONSTANT_NEXT = 0x100;
    private static final int TCB = 0x200;
    private static final int USER = 0x400;
    private static final int FLAT_BESIDE_EQUAL = 0x1000;
    private static final int TIME_INDEPENDENT = 0x2000;
    private static final int NO_OVERSHOOT = 0x4000;
    private static final int WEIGHTED_OUT = 0x1000000;
    private static final int WEIGHTED_NEXT_IN = 0x2000000;

    /** Numbers in a run's attributes. */
    private static final int STRIDE = 4;

    final Span[] spans;

    /** Per second, arriving at a key and leaving it. The arrays for arriving have a spare place at the end. */
    final float[] slopeIn;

    final float[] slopeOut;

    /** The share of the span before a key, and after it, that its tangent reaches across. */
    final float[] weightIn;

    final float[] weightOut;

    private final double[] ticks;
    private final float[] values;
    private final FileClock clock;

    Tangents(FbxField curve, double[] ticks, float[] values, FbxScene scene, WorkAllowance allowance) {
        this.ticks = ticks;
        this.values = values;
        clock = scene.clock();
        int count = values.length;
        allowance.hold(curve, 5L * count);
        spans = new Span[count];
        slopeIn = new float[count + 1];
        slopeOut = new float[count];
        weightIn = new float[count + 1];
        weightOut = new float[count];
        int[] flags = curve.child("KeyAttrFlags").array(allowance).ints();
        int[] runs = curve.child("KeyAttrRefCount").array(allowance).ints();
        float[] data = attributes(curve.child("KeyAttrDataFloat").array(allowance), scene);
        int key = 0;
        for (int run = 0; run < Math.min(Math.min(flags.length, runs.length), data.length / STRIDE); run++) {
            for (int left = runs[run]; left > 0 && key < count; left--) {
                read(key++, flags[run], data, STRIDE * run);
            }
        }
        if (key < count) {
            throw curve.bad("has " + count + " keys, but attributes for " + key);
        }
    }

    private static float[] attributes(NumberArray array, FbxScene scene) {
        if (!(array instanceof TextArray && scene.spellsTangentsAsBits())) {
            return array.floats();
        }
        int[] bits = array.ints();
        float[] data = new float[bits.length];
        for (int i = 0; i < data.length; i++) {
            data[i] = Float.intBitsToFloat(bits[i]);
        }
        return data;
    }

    private void read(int key, int flags, float[] data, int at) {
        weightOut[key] = THIRD;
        weightIn[key + 1] = THIRD;
        if ((flags & CONSTANT) != 0) {
            spans[key] = (flags & CONSTANT_NEXT) != 0 ? Span.LEAP : Span.HOLD;
            return;
        }
        if ((flags & CUBIC) == 0) {
            spans[key] = Span.LINE;
            slopeOut[key] = (float) chord(key);
            slopeIn[key + 1] = slopeOut[key];
            return;
        }
        spans[key] = Span.CUBIC;
        // The third float is really two weights, in ten-thousandths.
        int weights = Float.floatToRawIntBits(data[at + 2]);
        if ((flags & WEIGHTED_OUT) != 0) {
            weightOut[key] = (weights & 0xFFFF) / 1e4f;
        }
        if ((flags & WEIGHTED_NEXT_IN) != 0) {
            weightIn[key + 1] = (weights >>> 16) / 1e4f;
        }
        if ((flags & TCB) != 0) {
            solveTcb(key, data[at], data[at + 1], data[at + 2]);
            return;
        }
        slopeOut[key] = data[at];
        slopeIn[key + 1] = data[at + 1];
        if ((flags & USER) == 0) {
            solveAutomatic(key, flags);
        }
    }

    /** The slopes of Kochanek and Bartels. */
    private void solveTcb(int key, double tension, double continuity, double bias) {
        double share = (seconds(key - 1) > 0 && seconds(key) > 0 ? 0.5 : 1) * (1 - tension);
        double before = share * (1 + bias) * chord(key - 1);
        double after = share * (1 - bias) * chord(key);
        slopeIn[key] = (float) ((1 - continuity) * before + (1 + continuity) * after);
        slopeOut[key] = (float) ((1 + continuity) * before + (1 - continuity) * after);
    }

    /** In place of each slope, an automatic key stores a bias in percent towards the chord on that side. */
    private void solveAutomatic(int key, int flags) {
        double biasIn = -slopeIn[key] / 100;
        double biasOut = slopeOut[key] / 100;
        if (seconds(key - 1) > 0 && seconds(key) > 0) {
            slopeIn[key] = (float) innerSlope(key, flags, biasIn);
            slopeOut[key] = (float) innerSlope(key, flags, biasOut);
            return;
        }
        boolean last = seconds(key - 1) > 0;
        double slope = chord(last ? key - 1 : key);
        double bias = last ? biasIn : biasOut;
        if ((flags & NO_OVERSHOOT) != 0 || ((flags & FLAT_BESIDE_EQUAL) != 0 && slope == 0)) {
            slope = 0;
        } else if ((flags & TIME_INDEPENDENT) == 0) {
            slope += Math.signum(bias) * excess(bias);
        }
        slopeIn[key] = (float) slope;
        slopeOut[key] = (float) slope;
    }

    private double innerSlope(int key, int flags, double bias) {
        double before = chord(key - 1);
        double after = chord(key);
        if ((flags & FLAT_BESIDE_EQUAL) != 0 && (before == 0 || after == 0)) {
            return 0;
        }
        double slope;
        if ((flags & TIME_INDEPENDENT) != 0) {
            slope = ((double) values[key + 1] - values[key - 1]) / (seconds(key - 1) + seconds(key));
        } else {
            double mean = (before + after) / 2;
            double pull = (bias > 0 ? after : before) - mean;
            slope = mean + Math.abs(bias) * pull + Math.signum(Math.abs(pull) > 1e-5 ? pull : bias) * excess(bias);
        }
        if ((flags & NO_OVERSHOOT) == 0) {
            return slope;
        }
        double sign = slope < 0 ? -1 : 1;
        double room = Math.min(reach(sign * before, weightIn[key]), reach(sign * after, weightOut[key]));
        return sign * Math.min(sign * slope, room);
    }

    /** The steepest rising tangent whose handle does not pass the neighbouring key's value. */
    private static double reach(double chord, double weight) {
        return chord > 0 && weight > 0 ? chord / weight : 0;
    }

    /** What a bias beyond 500% adds to a slope outright. */
    private static double excess(double bias) {
        double beyond = Math.max(Math.abs(bias) - 5, 0);
        return 40 * beyond * beyond;
    }

    /** The length of the span after a key; 0 where there is none. */
    private double seconds(int key) {
        return key < 0 || key + 1 >= ticks.length ? 0 : clock.seconds(ticks[key + 1] - ticks[key]);
    }

    private double chord(int key) {
        return seconds(key) > 0 ? ((double) values[key + 1] - values[key]) / seconds(key) : 0;
    }
}
