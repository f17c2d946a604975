package dev.sinew.core.internal.kernel;

import static dev.sinew.core.internal.kernel.Layout.GROUP;
import static dev.sinew.core.internal.kernel.Layout.MATRIX;
import static dev.sinew.core.internal.kernel.Layout.SCALE;
import static dev.sinew.core.internal.kernel.Layout.TRANSLATION;
import static dev.sinew.core.internal.kernel.PoseKernel.TERMS;
import static dev.sinew.core.internal.kernel.VectorPoseKernel.FLOATS;
import static dev.sinew.core.internal.kernel.VectorPoseKernel.LANES;

import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** From locals to model space on vectors, in {@link Hierarchy}'s order of operations. */
final class VectorHierarchy {
    private static final VectorSpecies<Float> COLUMN = FloatVector.SPECIES_128;
    private static final VectorSpecies<Float> WHOLE = FloatVector.SPECIES_512;

    /** In a block of terms, the groups of one row of the local matrices: one for each column. */
    private static final int ROW = 4 * GROUP;

    private static final VectorShuffle<Float> UP_1 = VectorShuffle.fromOp(WHOLE, i -> (i - 1) & 15);
    private static final VectorShuffle<Float> UP_2 = VectorShuffle.fromOp(WHOLE, i -> (i - 2) & 15);
    private static final VectorShuffle<Float> UP_3 = VectorShuffle.fromOp(WHOLE, i -> (i - 3) & 15);
    private static final VectorShuffle<Float> COLUMN_0 = VectorShuffle.fromOp(WHOLE, i -> i & 3);
    private static final VectorShuffle<Float> COLUMN_1 = VectorShuffle.fromOp(WHOLE, i -> 4 + (i & 3));
    private static final VectorShuffle<Float> COLUMN_2 = VectorShuffle.fromOp(WHOLE, i -> 8 + (i & 3));
    private static final VectorMask<Float> ODD = VectorMask.fromLong(WHOLE, 0xAAAA);
    private static final VectorMask<Float> UPPER_PAIR = VectorMask.fromLong(WHOLE, 0xCCCC);
    private static final VectorMask<Float> MIDDLE_PAIR = VectorMask.fromLong(WHOLE, 0x6666);
    private static final VectorMask<Float> LAST_COLUMN = VectorMask.fromLong(WHOLE, 0xF000);
    private static final int[] COLUMN_OF_LANE =
            IntStream.range(0, MATRIX).map(i -> i / 4).toArray();

    private VectorHierarchy() {}

    /** Writes each block's local matrices as twelve groups, row by row. */
    static void localMatrices(float[] locals, float[] terms, int blocks) {
        for (int lane = 0; lane < blocks * GROUP; lane += LANES) {
            int at = Layout.local(lane);
            int out = (lane >>> 4) * TERMS + (lane & (GROUP - 1));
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
            one.sub(yy.add(zz)).mul(sx).intoArray(terms, out);
            xy.sub(wz).mul(sy).intoArray(terms, out + GROUP);
            xz.add(wy).mul(sz).intoArray(terms, out + 2 * GROUP);
            FloatVector.fromArray(FLOATS, locals, at + TRANSLATION).intoArray(terms, out + 3 * GROUP);
            xy.add(wz).mul(sx).intoArray(terms, out + ROW);
            one.sub(xx.add(zz)).mul(sy).intoArray(terms, out + ROW + GROUP);
            yz.sub(wx).mul(sz).intoArray(terms, out + ROW + 2 * GROUP);
            FloatVector.fromArray(FLOATS, locals, at + TRANSLATION + GROUP).intoArray(terms, out + ROW + 3 * GROUP);
            xz.sub(wy).mul(sx).intoArray(terms, out + 2 * ROW);
            yz.add(wx).mul(sy).intoArray(terms, out + 2 * ROW + GROUP);
            one.sub(xx.add(yy)).mul(sz).intoArray(terms, out + 2 * ROW + 2 * GROUP);
            FloatVector.fromArray(FLOATS, locals, at + TRANSLATION + 2 * GROUP)
                    .intoArray(terms, out + 2 * ROW + 3 * GROUP);
        }
    }

    /**
     * Rearranges each row's four groups so that lane {@code j} finds its four columns side by side in group {@code j %
     * 4}, from position {@code j} on, wrapping round. That takes 11 operations where a true transposition takes 24.
     */
    static void interleave(float[] terms, int blocks) {
        for (int at = 0; at < blocks * TERMS; at += ROW) {
            FloatVector c0 = FloatVector.fromArray(WHOLE, terms, at);
            FloatVector c1 = FloatVector.fromArray(WHOLE, terms, at + GROUP).rearrange(UP_1);
            FloatVector c2 = FloatVector.fromArray(WHOLE, terms, at + 2 * GROUP).rearrange(UP_2);
            FloatVector c3 = FloatVector.fromArray(WHOLE, terms, at + 3 * GROUP).rearrange(UP_3);
            FloatVector c01 = c0.blend(c1, ODD);
            FloatVector c23 = c2.blend(c3, ODD);
            FloatVector c10 = c1.blend(c0, ODD);
            FloatVector c32 = c3.blend(c2, ODD);
            c01.blend(c23, UPPER_PAIR).intoArray(terms, at);
            c32.blend(c10, MIDDLE_PAIR).intoArray(terms, at + GROUP);
            c23.blend(c01, UPPER_PAIR).intoArray(terms, at + 2 * GROUP);
            c10.blend(c32, MIDDLE_PAIR).intoArray(terms, at + 3 * GROUP);
        }
    }

    /** With a whole matrix in one vector, from interleaved terms. */
    static void followByMatrix(float[] terms, int[] parents, int from, int to, float[] matrices) {
        IntVector columns = IntVector.fromArray(IntVector.SPECIES_512, COLUMN_OF_LANE, 0);
        for (int lane = from; lane < to; lane++) {
            int at = (lane >>> 4) * TERMS + (lane & 3) * GROUP;
            IntVector spread = columns.add(lane).and(GROUP - 1);
            FloatVector row0 = spread.selectFrom(
                            FloatVector.fromArray(WHOLE, terms, at).reinterpretAsInts())
                    .reinterpretAsFloats();
            FloatVector row1 = spread.selectFrom(
                            FloatVector.fromArray(WHOLE, terms, at + ROW).reinterpretAsInts())
                    .reinterpretAsFloats();
            FloatVector row2 = spread.selectFrom(
                            FloatVector.fromArray(WHOLE, terms, at + 2 * ROW).reinterpretAsInts())
                    .reinterpretAsFloats();
            FloatVector parent = FloatVector.fromArray(WHOLE, matrices, parents[lane] * MATRIX);
            parent.rearrange(COLUMN_0)
                    .mul(row0)
                    .add(parent.rearrange(COLUMN_1).mul(row1))
                    .add(parent.rearrange(COLUMN_2).mul(row2))
                    .add(parent, LAST_COLUMN)
                    .intoArray(matrices, lane * MATRIX);
        }
    }

    /** With a column in each vector, from terms as {@link #localMatrices} left them. */
    static void followByColumn(float[] terms, int[] parents, int from, int to, float[] matrices) {
        for (int lane = from; lane < to; lane++) {
            int at = (lane >>> 4) * TERMS + (lane & (GROUP - 1));
            int parent = parents[lane] * MATRIX;
            int out = lane * MATRIX;
            FloatVector a = FloatVector.fromArray(COLUMN, matrices, parent);
            FloatVector b = FloatVector.fromArray(COLUMN, matrices, parent + 4);
            FloatVector c = FloatVector.fromArray(COLUMN, matrices, parent + 8);
            FloatVector d = FloatVector.fromArray(COLUMN, matrices, parent + 12);
            a.mul(terms[at])
                    .add(b.mul(terms[at + ROW]))
                    .add(c.mul(terms[at + 2 * ROW]))
                    .intoArray(matrices, out);
            at += GROUP;
            a.mul(terms[at])
                    .add(b.mul(terms[at + ROW]))
                    .add(c.mul(terms[at + 2 * ROW]))
                    .intoArray(matrices, out + 4);
            at += GROUP;
            a.mul(terms[at])
                    .add(b.mul(terms[at + ROW]))
                    .add(c.mul(terms[at + 2 * ROW]))
                    .intoArray(matrices, out + 8);
            at += GROUP;
            a.mul(terms[at])
                    .add(b.mul(terms[at + ROW]))
                    .add(c.mul(terms[at + 2 * ROW]))
                    .add(d)
                    .intoArray(matrices, out + 12);
        }
    }
}
