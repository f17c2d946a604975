package dev.sinew.core.internal.kernel;

import static dev.sinew.core.internal.kernel.Layout.BLOCK;
import static dev.sinew.core.internal.kernel.Layout.GROUP;
import static dev.sinew.core.internal.kernel.Layout.MATRIX;
import static dev.sinew.core.internal.kernel.Layout.TRANSLATION;

/** Posing in plain loops, which define the bits that the vector kernel must match. */
final class PlainPoseKernel implements PoseKernel {
    @Override
    public int lanes() {
        return 1;
    }

    @Override
    public void decode(Rows rows, int row, float share, float[] locals, int limit) {
        int[] words = rows.words;
        int[] fields = rows.fields;
        float[] bases = rows.bases;
        int stride = rows.stride;
        int[] moving = rows.moving;
        int start = row * stride;
        for (int s = 0, strips = rows.movingBefore(limit); s < strips; s++) {
            int word = start + moving[2 * s + 1];
            locals[moving[2 * s]] = between(words[word], words[word + stride], share, fields[s]) + bases[s];
        }
        int[] still = rows.still;
        float[] constants = rows.constants;
        for (int s = 0, strips = rows.stillBefore(limit); s < strips; s++) {
            locals[still[s]] = constants[s];
        }
    }

    /** A field's distance from its base, at a share of the way from one word to the next. */
    static float between(int first, int next, float share, int field) {
        int shift = field >>> Rows.SHIFT_AT;
        float from = (float) (first << shift);
        float to = (float) (next << shift);
        return (from + (to - from) * share) * Float.intBitsToFloat(field & Rows.SCALE_MASK);
    }

    @Override
    public void addRotations(float[] sample, float weight, float length, float[] locals, int joints) {
        for (int lane = 0; lane < joints; lane++) {
            addRotation(sample, weight, length, locals, Layout.local(lane));
        }
    }

    private static void addRotation(float[] sample, float weight, float length, float[] locals, int at) {
        float ax = locals[at];
        float ay = locals[at + GROUP];
        float az = locals[at + 2 * GROUP];
        float aw = locals[at + 3 * GROUP];
        if (length != AS_THEY_ARE) {
            float keep = length / (float) Math.sqrt((ax * ax + ay * ay) + (az * az + aw * aw));
            ax *= keep;
            ay *= keep;
            az *= keep;
            aw *= keep;
        }
        float x = sample[at];
        float y = sample[at + GROUP];
        float z = sample[at + 2 * GROUP];
        float w = sample[at + 3 * GROUP];
        float share = weight / (float) Math.sqrt((x * x + y * y) + (z * z + w * w));
        float signed = (ax * x + ay * y) + (az * z + aw * w) < 0 ? -share : share;
        locals[at] = ax + x * signed;
        locals[at + GROUP] = ay + y * signed;
        locals[at + 2 * GROUP] = az + z * signed;
        locals[at + 3 * GROUP] = aw + w * signed;
    }

    @Override
    public void addLinear(int[] strips, float[] sample, float[] rest, float weight, float[] locals, int limit) {
        for (int s = 0; s < strips.length && strips[s] < limit; s++) {
            int at = strips[s];
            locals[at] += (sample[at] - rest[at]) * weight;
        }
    }

    @Override
    public void override(float[] sample, float[] mask, float weight, float[] locals, int joints) {
        for (int lane = 0; lane < joints; lane++) {
            int at = Layout.local(lane);
            float share = mask[lane] * weight;
            float keep = 1 - share;
            addRotation(sample, share, keep, locals, at);
            for (int i = at + TRANSLATION; i < at + BLOCK; i += GROUP) {
                locals[i] = locals[i] * keep + sample[i] * share;
            }
        }
    }

    @Override
    public void prepare(float[] locals, LocalMatrices scratch, int joints) {
        // One joint at a time, a local matrix is best kept in registers.
    }

    @Override
    public void follow(float[] locals, LocalMatrices scratch, int[] parents, int from, int to, float[] matrices) {
        for (int lane = from; lane < to; lane++) {
            Hierarchy.follow(locals, lane, matrices, parents[lane] * MATRIX);
        }
    }
}
