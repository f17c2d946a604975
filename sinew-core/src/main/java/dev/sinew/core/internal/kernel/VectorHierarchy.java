package dev.sinew.core.internal.kernel;

import static dev.sinew.core.internal.kernel.Layout.GROUP;
import static dev.sinew.core.internal.kernel.Layout.MATRIX;
import static dev.sinew.core.internal.kernel.Layout.SCALE;
import static dev.sinew.core.internal.kernel.Layout.TRANSLATION;
import static dev.sinew.core.internal.kernel.LocalMatrices.BLOCK_ENTRIES;
import static dev.sinew.core.internal.kernel.LocalMatrices.ROW;
import static dev.sinew.core.support.VectorWidth.FLOATS;
import static dev.sinew.core.support.VectorWidth.LANES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** From locals to model space on vectors, in {@link Hierarchy}'s order of operations. */
final class VectorHierarchy {
    private static final VectorSpecies<Float> COLUMN = FloatVector.SPECIES_128;
    private static final VectorSpecies<Float> WHOLE = FloatVector.SPECIES_512;

    private static final VectorShuffle<Float> TURN_1 = VectorShuffle.fromOp(WHOLE, i -> (i - 4) & 15);
    private static final VectorShuffle<Float> TURN_2 = VectorShuffle.fromOp(WHOLE, i -> (i - 8) & 15);
    private static final VectorShuffle<Float> TURN_3 = VectorShuffle.fromOp(WHOLE, i -> (i - 12) & 15);
    private static final VectorShuffle<Float> SORT_0 = sorting(0);
    private static final VectorShuffle<Float> SORT_1 = sorting(1);
    private static final VectorShuffle<Float> SORT_2 = sorting(2);
    private static final VectorShuffle<Float> SORT_3 = sorting(3);
    private static final VectorShuffle<Float> SPREAD = VectorShuffle.fromOp(WHOLE, i -> i / 4);
    private static final VectorShuffle<Float> COLUMN_0 = VectorShuffle.fromOp(WHOLE, i -> i % 4);
    private static final VectorShuffle<Float> COLUMN_1 = VectorShuffle.fromOp(WHOLE, i -> 4 + i % 4);
    private static final VectorShuffle<Float> COLUMN_2 = VectorShuffle.fromOp(WHOLE, i -> 8 + i % 4);
    private static final VectorMask<Float> ODD_QUARTERS = VectorMask.fromLong(WHOLE, 0xF0F0);
    private static final VectorMask<Float> UPPER_HALF = VectorMask.fromLong(WHOLE, 0xFF00);
    private static final VectorMask<Float> MIDDLE_HALF = VectorMask.fromLong(WHOLE, 0x0FF0);
    private static final VectorMask<Float> LAST_COLUMN = VectorMask.fromLong(WHOLE, 0xF000);

    private VectorHierarchy() {}

    /** From four lanes' first columns in one quarter, and their others in the next, to each lane's four together. */
    private static VectorShuffle<Float> sorting(int quarter) {
        return VectorShuffle.fromOp(WHOLE, i -> (quarter + i) % 4 * 4 + i / 4);
    }

    /** Writes each block's local matrices as twelve groups, row by row. */
    static void localMatrices(float[] locals, float[] entries, int joints) {
        for (int lane = 0; lane < joints; lane += LANES) {
            int at = Layout.local(lane);
            int out = (lane >>> 4) * BLOCK_ENTRIES + (lane & (GROUP - 1));
            FloatVector x = FloatVector.fromArray(FLOATS, locals, at);
            FloatVector y = FloatVector.fromArray(FLOATS, locals, at + GROUP);
            FloatVector z = FloatVector.fromArray(FLOATS, locals, at + 2 * GROUP);
            FloatVector w = FloatVector.fromArray(FLOATS, locals, at + 3 * GROUP);
            FloatVector sx = FloatVector.fromArray(FLOATS, locals, at + SCALE);
            FloatVector sy = FloatVector.fromArray(FLOATS, locals, at + SCALE + GROUP);
            FloatVector sz = FloatVector.fromArray(FLOATS, locals, at + SCALE + 2 * GROUP);
            FloatVector one = FloatVector.broadcast(FLOATS, 1f);
            FloatVector s = FloatVector.broadcast(FLOATS, 2f)
                    .div(x.mul(x).add(y.mul(y)).add(z.mul(z).add(w.mul(w))));
            FloatVector xs = x.mul(s);
            FloatVector ys = y.mul(s);
            FloatVector zs = z.mul(s);
            FloatVector xx = x.mul(xs);
            FloatVector yy = y.mul(ys);
            FloatVector zz = z.mul(zs);
            FloatVector xy = x.mul(ys);
            FloatVector xz = x.mul(zs);
            FloatVector yz = y.mul(zs);
            FloatVector wx = w.mul(xs);
            FloatVector wy = w.mul(ys);
            FloatVector wz = w.mul(zs);
            one.sub(yy.add(zz)).mul(sx).intoArray(entries, out);
            xy.sub(wz).mul(sy).intoArray(entries, out + GROUP);
            xz.add(wy).mul(sz).intoArray(entries, out + 2 * GROUP);
            FloatVector.fromArray(FLOATS, locals, at + TRANSLATION).intoArray(entries, out + 3 * GROUP);
            xy.add(wz).mul(sx).intoArray(entries, out + ROW);
            one.sub(xx.add(zz)).mul(sy).intoArray(entries, out + ROW + GROUP);
            yz.sub(wx).mul(sz).intoArray(entries, out + ROW + 2 * GROUP);
            FloatVector.fromArray(FLOATS, locals, at + TRANSLATION + GROUP).intoArray(entries, out + ROW + 3 * GROUP);
            xz.sub(wy).mul(sx).intoArray(entries, out + 2 * ROW);
            yz.add(wx).mul(sy).intoArray(entries, out + 2 * ROW + GROUP);
            one.sub(xx.add(yy)).mul(sz).intoArray(entries, out + 2 * ROW + 2 * GROUP);
            FloatVector.fromArray(FLOATS, locals, at + TRANSLATION + 2 * GROUP)
                    .intoArray(entries, out + 2 * ROW + 3 * GROUP);
        }
    }

    /** Copies one row of the local matrices so that each lane's four columns lie side by side. */
    static void transpose(float[] entries, int row, float[] dest, int joints) {
        for (int block = 0; block * GROUP < joints; block++) {
            int at = block * BLOCK_ENTRIES + row * ROW;
            // Turning column c by c quarters lets blends gather four lanes' columns in each vector.
            FloatVector c0 = FloatVector.fromArray(WHOLE, entries, at);
            FloatVector c1 = FloatVector.fromArray(WHOLE, entries, at + GROUP).rearrange(TURN_1);
            FloatVector c2 =
                    FloatVector.fromArray(WHOLE, entries, at + 2 * GROUP).rearrange(TURN_2);
            FloatVector c3 =
                    FloatVector.fromArray(WHOLE, entries, at + 3 * GROUP).rearrange(TURN_3);
            FloatVector c01 = c0.blend(c1, ODD_QUARTERS);
            FloatVector c23 = c2.blend(c3, ODD_QUARTERS);
            FloatVector c10 = c1.blend(c0, ODD_QUARTERS);
            FloatVector c32 = c3.blend(c2, ODD_QUARTERS);
            c01.blend(c23, UPPER_HALF).rearrange(SORT_0).intoArray(dest, block * ROW);
            c32.blend(c10, MIDDLE_HALF).rearrange(SORT_1).intoArray(dest, block * ROW + GROUP);
            c23.blend(c01, UPPER_HALF).rearrange(SORT_2).intoArray(dest, block * ROW + 2 * GROUP);
            c10.blend(c32, MIDDLE_HALF).rearrange(SORT_3).intoArray(dest, block * ROW + 3 * GROUP);
        }
    }

    /** With a whole matrix in one vector, from the transposed rows. */
    static void followByMatrix(LocalMatrices scratch, int[] parents, int from, int to, float[] matrices) {
        float[] first = scratch.first;
        float[] second = scratch.second;
        float[] third = scratch.third;
        for (int lane = from; lane < to; lane++) {
            FloatVector row0 = FloatVector.fromArray(WHOLE, first, 4 * lane).rearrange(SPREAD);
            FloatVector row1 = FloatVector.fromArray(WHOLE, second, 4 * lane).rearrange(SPREAD);
            FloatVector row2 = FloatVector.fromArray(WHOLE, third, 4 * lane).rearrange(SPREAD);
            FloatVector parent = FloatVector.fromArray(WHOLE, matrices, parents[lane] * MATRIX);
            parent.rearrange(COLUMN_0)
                    .mul(row0)
                    .add(parent.rearrange(COLUMN_1).mul(row1))
                    .add(parent.rearrange(COLUMN_2).mul(row2))
                    .add(parent, LAST_COLUMN)
                    .intoArray(matrices, lane * MATRIX);
        }
    }

    /** With a column in each vector, from entries as {@link #localMatrices} left them. */
    static void followByColumn(float[] entries, int[] parents, int from, int to, float[] matrices) {
        for (int lane = from; lane < to; lane++) {
            int at = (lane >>> 4) * BLOCK_ENTRIES + (lane & (GROUP - 1));
            int parent = parents[lane] * MATRIX;
            int out = lane * MATRIX;
            FloatVector a = FloatVector.fromArray(COLUMN, matrices, parent);
            FloatVector b = FloatVector.fromArray(COLUMN, matrices, parent + 4);
            FloatVector c = FloatVector.fromArray(COLUMN, matrices, parent + 8);
            FloatVector d = FloatVector.fromArray(COLUMN, matrices, parent + 12);
            a.mul(entries[at])
                    .add(b.mul(entries[at + ROW]))
                    .add(c.mul(entries[at + 2 * ROW]))
                    .intoArray(matrices, out);
            at += GROUP;
            a.mul(entries[at])
                    .add(b.mul(entries[at + ROW]))
                    .add(c.mul(entries[at + 2 * ROW]))
                    .intoArray(matrices, out + 4);
            at += GROUP;
            a.mul(entries[at])
                    .add(b.mul(entries[at + ROW]))
                    .add(c.mul(entries[at + 2 * ROW]))
                    .intoArray(matrices, out + 8);
            at += GROUP;
            a.mul(entries[at])
                    .add(b.mul(entries[at + ROW]))
                    .add(c.mul(entries[at + 2 * ROW]))
                    .add(d)
                    .intoArray(matrices, out + 12);
        }
    }
}
