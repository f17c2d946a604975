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
        for (int g = 0; g < rows.moving.length / 2 && rows.moving[2 * g] < limit; g++) {
            int at = rows.moving[2 * g];
            int first = row * stride + rows.moving[2 * g + 1];
            for (int lane = 0; lane < GROUP; lane++) {
                int field = fields[g * GROUP + lane];
                int word = first + (field & Rows.WORD_MASK);
                int shift = field >>> Rows.SHIFT_AT;
                float from = (float) (words[word] << shift);
                float to = (float) (words[word + stride] << shift);
                locals[at + lane] = (from + (to - from) * share) * Float.intBitsToFloat(field & Rows.SCALE_MASK)
                        + bases[g * GROUP + lane];
            }
        }
        for (int g = 0; g < rows.still.length && rows.still[g] < limit; g++) {
            System.arraycopy(rows.constants, g * GROUP, locals, rows.still[g], GROUP);
        }
    }

    @Override
    public void addRotations(float[] sample, float weight, float length, float[] locals, int blocks) {
        for (int block = 0; block < blocks; block++) {
            for (int lane = 0; lane < GROUP; lane++) {
                addRotation(sample, weight, length, locals, block * BLOCK + lane);
            }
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
    public void addLinear(int[] groups, float[] sample, float[] rest, float weight, float[] locals, int limit) {
        for (int g = 0; g < groups.length && groups[g] < limit; g++) {
            for (int lane = 0; lane < GROUP; lane++) {
                int at = groups[g] + lane;
                locals[at] += (sample[at] - rest[at]) * weight;
            }
        }
    }

    @Override
    public void override(float[] sample, float[] mask, float weight, float[] locals, int blocks) {
        for (int lane = 0; lane < blocks * GROUP; lane++) {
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
    public void prepare(float[] locals, Terms terms, int blocks) {
        // One joint at a time, a local matrix is best kept in registers.
    }

    @Override
    public void follow(float[] locals, Terms terms, int[] parents, int from, int to, float[] matrices) {
        for (int lane = from; lane < to; lane++) {
            Hierarchy.follow(locals, lane, matrices, parents[lane] * MATRIX);
        }
    }
}
