package dev.sinew.core.internal.kernel;

import static dev.sinew.core.internal.kernel.Layout.GROUP;

import dev.sinew.core.support.Quat;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Gives each moving number of a clip as few bits as it needs, and packs {@link Rows}. Joints are rounded parents first,
 * and each turns back by what rounding turned its parent, so errors of angle do not add up along a limb.
 */
public final class RowPacker {
    /** The most rows times numbers per pose in a clip: 46 minutes of a 64-joint rig at 150 rows a second. */
    public static final int MAX_NUMBERS = 1 << 28;

    /** A number of a rotation above this is larger than the other three together, and is rounded before them. */
    public static final double LEADING = 0.72;

    /** A narrower range would need a subnormal scale. */
    private static final double LEAST_RANGE = 1e-25;

    /** The cosine of half of 28 degrees. Midway through a lesser turn, a straight line is at most 0.75% short. */
    private static final float WIDE = 0.97f;

    /** Steps added to the range of a rotation's number, which turning back for its parent can take past either end. */
    private static final double HEADROOM = 0.7;

    /** How far, in steps, {@link #putAnotherWay} moves each number at most before it is rounded. */
    private static final double NUDGE = 0.4;

    private final Layout layout;
    private final float[] times;

    /** By index in locals. A number with 0 bits holds still at its base. */
    private final int[] bits;

    private final Fields fields;

    /** The indices with bits, in order. */
    private final int[] packed;

    private final int stride;
    private final int[] words;

    /** By lane, the turn in its own frame that would undo the rounding of it and its ancestors, in the row being put. */
    private final Quat[] owed;

    private final BitSet wide = new BitSet();
    private float[] previous;

    /** The Java specification fixes its sequence. */
    private final Random random = new Random(0);

    /** By index in locals, for the row being put. */
    private final double[] nudges;

    private final Quat wanted = new Quat();
    private final Quat exact = new Quat();

    /**
     * Lays out rows. The other arrays are by index in locals.
     *
     * @param step the widest gap allowed between two values that a number can take
     */
    public RowPacker(Layout layout, float[] times, float[] low, float[] high, double[] step) {
        this.layout = layout;
        this.times = times;
        previous = layout.rest;
        fields = new Fields(layout);
        int count = layout.rest.length;
        bits = new int[count];
        nudges = new double[count];
        double[] ranges = new double[count];
        for (int i = 0; i < count; i++) {
            double range = (double) high[i] - low[i];
            if (range > LEAST_RANGE && range > step[i] / 4) {
                ranges[i] = layout.isRotation(i) ? range + HEADROOM * step[i] : range;
            }
            // Exporters key every channel, with rounding noise. Snapping that to rest lets whole groups be left out.
            boolean atRest = Math.max(high[i] - layout.rest[i], layout.rest[i] - low[i]) <= step[i] / 16;
            fields.bases[i] = atRest ? layout.rest[i] : layout.denoised(i, (float) (low[i] + range / 2));
        }
        packed = IntStream.range(0, count).filter(i -> ranges[i] > 0).toArray();
        WordPlan plan = new WordPlan(
                Arrays.stream(packed).mapToDouble(i -> ranges[i] / step[i]).toArray());
        stride = packed.length == 0 ? 0 : plan.words[packed.length - 1] + 1;
        for (int f = 0; f < packed.length; f++) {
            bits[packed[f]] = plan.bits[f];
            fields.words[packed[f]] = plan.words[f];
        }
        // A field is picked to make up for those below it in its word, so the last to be rounded is the highest.
        int[] used = new int[stride];
        Arrays.stream(packed)
                .boxed()
                .sorted(Comparator.comparingInt(this::turn).reversed())
                .forEachOrdered(i -> {
                    double gap = ranges[i] / ((1 << bits[i]) - 1);
                    fields.codes[i] = Fields.code((float) (gap / (1L << (32 - bits[i]))), used[fields.words[i]]);
                    used[fields.words[i]] += bits[i];
                });
        words = new int[times.length * stride + GROUP];
        owed = new Quat[layout.joints + 1];
        Arrays.setAll(owed, lane -> new Quat().set(0, 0, 0, 1));
    }

    /** When a number is rounded: rotations joint by joint, each from its leading number round, and then the rest. */
    private int turn(int at) {
        if (!layout.isRotation(at)) {
            return bits.length + at;
        }
        int lane = Layout.lane(at);
        return 4 * lane + ((at % Layout.BLOCK / GROUP - leading(Layout.local(lane))) & 3);
    }

    /** Which of x, y, z and w is the largest, in the middle of their ranges. */
    private int leading(int at) {
        int largest = 0;
        for (int c = 1; c < 4; c++) {
            if (Math.abs(fields.bases[at + c * GROUP]) > Math.abs(fields.bases[at + largest * GROUP])) {
                largest = c;
            }
        }
        return largest;
    }

    /** Stores the next row, from locals within the ranges given. They must not change afterwards. */
    public void put(int row, float[] locals) {
        if (row > 0 && layout.leastCosine(previous, locals) < WIDE) {
            wide.set(row - 1);
        }
        previous = locals;
        Arrays.fill(nudges, 0);
        round(row, locals);
    }

    /** Stores the last row again, with some numbers of a lane and its ancestors rounded the other way. */
    public void putAnotherWay(int row, int lane) {
        Arrays.fill(words, row * stride, (row + 1) * stride, 0);
        for (int joint = lane; joint < layout.joints; joint = layout.parents[joint]) {
            for (int at = Layout.local(joint), c = 0; c < Layout.BLOCK; c += GROUP) {
                nudges[at + c] = NUDGE * (2 * random.nextDouble() - 1);
            }
        }
        round(row, previous);
    }

    private void round(int row, float[] locals) {
        for (int lane = 0; lane < layout.joints; lane++) {
            putRotation(row, lane, locals);
        }
        for (int at : packed) {
            if (!layout.isRotation(at)) {
                put(row, at, locals[at]);
            }
        }
    }

    private void putRotation(int row, int lane, float[] locals) {
        int at = Layout.local(lane);
        wanted.set(owed[layout.parents[lane]]).mul(exact.set(locals, at, GROUP));
        double[] q = {wanted.x, wanted.y, wanted.z, wanted.w};
        int first = leading(at);
        double rounded = put(row, at + first * GROUP, q[first]);
        // Scaling the others as rounding scaled this one keeps the rotation.
        double stretch = Math.abs(q[first]) > LEADING ? rounded / q[first] : 1;
        q[first] = rounded;
        for (int c = (first + 1) & 3; c != first; c = (c + 1) & 3) {
            q[c] = put(row, at + c * GROUP, stretch * q[c]);
        }
        owed[lane].set(-q[0], -q[1], -q[2], q[3]).mul(wanted).normalise();
    }

    /** Stores one number, and returns what it will decode as. */
    private double put(int row, int i, double value) {
        if (bits[i] == 0) {
            return fields.bases[i];
        }
        int at = row * stride + fields.words[i];
        int code = fields.codes[i];
        double scale = Float.intBitsToFloat(code);
        long limit = 1L << (bits[i] - 1);
        double steps = ((value - fields.bases[i]) / scale - (words[at] << code)) / (1L << (32 - bits[i]));
        long field = Math.round(steps + nudges[i]);
        words[at] |= (int) Math.max(-limit, Math.min(field, limit - 1)) << (32 - bits[i]) >>> code;
        return fields.bases[i] + scale * (words[at] << code);
    }

    /** The rows for a kernel of so many lanes. Their words are those of this packer, so rows that are put later show. */
    public Rows finish(BitSet driven, int width) {
        return new Rows(new Strips(fields, width), times, words, stride, wide, driven);
    }
}
