package dev.sinew.core.internal.kernel;

import static dev.sinew.core.internal.kernel.Fields.between;
import static dev.sinew.core.internal.kernel.Layout.BLOCK;
import static dev.sinew.core.internal.kernel.Layout.GROUP;
import static dev.sinew.core.internal.kernel.Layout.TRANSLATION;
import static java.lang.Float.intBitsToFloat;

/** Posing in plain loops, which define the bits that the vector kernel must match. */
final class PlainPoseKernel implements PoseKernel {
    /** The lengths of records at one lane. These loops are long enough to gain from a constant step. */
    private static final int ENTRY = 4;

    private static final int TURN = 4 * ENTRY;
    private static final int HOLD = 5;

    @Override
    public int lanes() {
        return 1;
    }

    @Override
    public void mixTurning(
            Rows rows,
            int start,
            float share,
            float weight,
            boolean first,
            boolean wide,
            float[] locals,
            int limit,
            float[] scratch) {
        int[] table = rows.strips.turning;
        int joints = records(table, TURN, limit);
        decode(rows, start, share, 4 * joints, scratch);
        for (int j = 0; j < joints; j++) {
            float x = scratch[4 * j];
            float y = scratch[4 * j + 1];
            float z = scratch[4 * j + 2];
            float w = scratch[4 * j + 3];
            float part = wide ? weight / (float) Math.sqrt(Hierarchy.squaredLength(x, y, z, w)) : weight;
            mix(x, y, z, w, part, first, locals, table[TURN * j]);
        }
    }

    /** A small loop keeps its values in registers, and needs few checks of bounds. */
    private static void decode(Rows rows, int start, float share, int count, float[] dest) {
        int[] table = rows.strips.turning;
        int[] words = rows.words;
        int next = start + rows.stride;
        for (int i = 0; i < count; i++) {
            int word = table[ENTRY * i + 1];
            dest[i] = between(words[start + word], words[next + word], share, table[ENTRY * i + 2])
                    + intBitsToFloat(table[ENTRY * i + 3]);
        }
    }

    /** How many records lie before {@code limit}. It counts from the end, because most poses want them all. */
    private static int records(int[] table, int length, int limit) {
        int count = table.length / length;
        while (count > 0 && table[length * (count - 1)] >= limit) {
            count--;
        }
        return count;
    }

    @Override
    public void mixHeld(int[] table, int from, float weight, boolean first, float[] locals, int limit) {
        for (int j = from / HOLD, joints = records(table, HOLD, limit); j < joints; j++) {
            mix(
                    intBitsToFloat(table[HOLD * j + 1]),
                    intBitsToFloat(table[HOLD * j + 2]),
                    intBitsToFloat(table[HOLD * j + 3]),
                    intBitsToFloat(table[HOLD * j + 4]),
                    weight,
                    first,
                    locals,
                    table[HOLD * j]);
        }
    }

    private static void mix(float x, float y, float z, float w, float weight, boolean first, float[] locals, int at) {
        if (first) {
            locals[at] = x * weight;
            locals[at + 3 * GROUP] = w * weight;
            locals[at + GROUP] = y * weight;
            locals[at + 2 * GROUP] = z * weight;
            return;
        }
        float ax = locals[at];
        float aw = locals[at + 3 * GROUP];
        float ay = locals[at + GROUP];
        float az = locals[at + 2 * GROUP];
        float signed = (ax * x + ay * y) + (az * z + aw * w) < 0 ? -weight : weight;
        locals[at] = ax + x * signed;
        locals[at + GROUP] = ay + y * signed;
        locals[at + 2 * GROUP] = az + z * signed;
        locals[at + 3 * GROUP] = aw + w * signed;
    }

    @Override
    public void mixSliding(Rows rows, int start, float share, float weight, boolean alone, float[] locals, int limit) {
        // At one lane, all those numbers are singles.
    }

    @Override
    public void override(float[] sample, float[] mask, float weight, float[] locals, int joints) {
        for (int lane = 0; lane < joints; lane++) {
            int at = Layout.local(lane);
            float share = mask[lane] * weight;
            float keep = 1 - share;
            mixNormalised(locals, at, keep, true, locals);
            mixNormalised(sample, at, share, false, locals);
            for (int i = at + TRANSLATION; i < at + BLOCK; i += GROUP) {
                locals[i] = locals[i] * keep + sample[i] * share;
            }
        }
    }

    @Override
    public void normalise(float[] locals, float[] dest, int joints) {
        for (int lane = 0; lane < joints; lane++) {
            mixNormalised(locals, Layout.local(lane), 1, true, dest);
        }
    }

    private static void mixNormalised(float[] sample, int at, float weight, boolean first, float[] locals) {
        float part = weight / (float) Math.sqrt(Hierarchy.squaredLength(sample, at));
        mix(sample[at], sample[at + GROUP], sample[at + 2 * GROUP], sample[at + 3 * GROUP], part, first, locals, at);
    }

    @Override
    public void prepare(float[] locals, LocalMatrices scratch, int joints, int scaledEnd) {
        // One joint at a time, a local matrix is best kept in registers.
    }

    @Override
    public void follow(
            float[] locals, LocalMatrices scratch, int[] parents, int from, int to, int scaledEnd, float[] matrices) {
        Hierarchy.follow(locals, parents, from, to, scaledEnd, matrices);
    }
}
