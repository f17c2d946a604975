package dev.sinew.core.internal.kernel;

import static dev.sinew.core.internal.kernel.Layout.GROUP;
import static dev.sinew.core.internal.kernel.Layout.TRANSLATION;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * Takes eight joints at a time: turns their locals from lanes across joints to lanes across members, and then computes
 * each joint's matrices. No vector crosses a call.
 */
final class VectorSquadKernel implements SquadKernel {
    private static final VectorSpecies<Float> MEMBERS = FloatVector.SPECIES_256;

    /** See {@link dev.sinew.core.support.VectorWidth#WIDE}. */
    private static final Class<? extends FloatVector> EIGHT =
            MEMBERS.vectorType().asSubclass(FloatVector.class);

    /** A joint's floats in the scratch: each of its ten numbers, for every member. */
    private static final int JOINT = SCRATCH / SIZE;

    private static final VectorShuffle<Float> XOR_1 = VectorShuffle.fromOp(MEMBERS, lane -> lane ^ 1);
    private static final VectorShuffle<Float> XOR_2 = VectorShuffle.fromOp(MEMBERS, lane -> lane ^ 2);
    private static final VectorShuffle<Float> XOR_3 = VectorShuffle.fromOp(MEMBERS, lane -> lane ^ 3);
    private static final VectorShuffle<Float> XOR_4 = VectorShuffle.fromOp(MEMBERS, lane -> lane ^ 4);
    private static final VectorShuffle<Float> XOR_5 = VectorShuffle.fromOp(MEMBERS, lane -> lane ^ 5);
    private static final VectorShuffle<Float> XOR_6 = VectorShuffle.fromOp(MEMBERS, lane -> lane ^ 6);
    private static final VectorShuffle<Float> XOR_7 = VectorShuffle.fromOp(MEMBERS, lane -> lane ^ 7);
    private static final VectorMask<Float> BIT_1 = VectorMask.fromLong(MEMBERS, 0xAA);
    private static final VectorMask<Float> BIT_2 = VectorMask.fromLong(MEMBERS, 0xCC);
    private static final VectorMask<Float> BIT_4 = VectorMask.fromLong(MEMBERS, 0xF0);

    /** A step that the JIT compiler takes for a constant costs these short loops a long preamble. See {@link Strips}. */
    private int step = 1;

    @Override
    public void walk(
            Layout layout, float[][] locals, int end, int movedEnd, int scaledEnd, float[] scratch, float[] matrices) {
        for (int from = 0; from < end; from += SIZE) {
            int numbers = from < scaledEnd ? 10 : from < movedEnd ? 7 : 4;
            transpose(locals, Layout.local(from), numbers, scratch);
            follow(layout, from, Math.min(from + SIZE, end), numbers, scratch, matrices);
        }
    }

    /** Once each member's joints are shuffled by its own number, no two want the same lane, and blends do the rest. */
    private void transpose(float[][] locals, int first, int numbers, float[] scratch) {
        float[] locals0 = locals[0];
        float[] locals1 = locals[1];
        float[] locals2 = locals[2];
        float[] locals3 = locals[3];
        float[] locals4 = locals[4];
        float[] locals5 = locals[5];
        float[] locals6 = locals[6];
        float[] locals7 = locals[7];

        for (int number = 0; number < numbers; number += step) {
            int at = first + number * GROUP;
            int out = number * SIZE;
            FloatVector a0 = EIGHT.cast(FloatVector.fromArray(MEMBERS, locals0, at));
            FloatVector a1 =
                    EIGHT.cast(FloatVector.fromArray(MEMBERS, locals1, at)).rearrange(XOR_1);
            FloatVector a2 =
                    EIGHT.cast(FloatVector.fromArray(MEMBERS, locals2, at)).rearrange(XOR_2);
            FloatVector a3 =
                    EIGHT.cast(FloatVector.fromArray(MEMBERS, locals3, at)).rearrange(XOR_3);
            FloatVector a4 =
                    EIGHT.cast(FloatVector.fromArray(MEMBERS, locals4, at)).rearrange(XOR_4);
            FloatVector a5 =
                    EIGHT.cast(FloatVector.fromArray(MEMBERS, locals5, at)).rearrange(XOR_5);
            FloatVector a6 =
                    EIGHT.cast(FloatVector.fromArray(MEMBERS, locals6, at)).rearrange(XOR_6);
            FloatVector a7 =
                    EIGHT.cast(FloatVector.fromArray(MEMBERS, locals7, at)).rearrange(XOR_7);
            FloatVector b0 = a0.blend(a1, BIT_1);
            FloatVector b1 = a1.blend(a0, BIT_1);
            FloatVector b2 = a2.blend(a3, BIT_1);
            FloatVector b3 = a3.blend(a2, BIT_1);
            FloatVector b4 = a4.blend(a5, BIT_1);
            FloatVector b5 = a5.blend(a4, BIT_1);
            FloatVector b6 = a6.blend(a7, BIT_1);
            FloatVector b7 = a7.blend(a6, BIT_1);
            FloatVector c0 = b0.blend(b2, BIT_2);
            FloatVector c1 = b1.blend(b3, BIT_2);
            FloatVector c2 = b2.blend(b0, BIT_2);
            FloatVector c3 = b3.blend(b1, BIT_2);
            FloatVector c4 = b4.blend(b6, BIT_2);
            FloatVector c5 = b5.blend(b7, BIT_2);
            FloatVector c6 = b6.blend(b4, BIT_2);
            FloatVector c7 = b7.blend(b5, BIT_2);
            EIGHT.cast(c0.blend(c4, BIT_4)).intoArray(scratch, out);
            EIGHT.cast(c7.blend(c3, BIT_4).rearrange(XOR_7)).intoArray(scratch, out + 7 * JOINT);
            EIGHT.cast(c1.blend(c5, BIT_4).rearrange(XOR_1)).intoArray(scratch, out + JOINT);
            EIGHT.cast(c2.blend(c6, BIT_4).rearrange(XOR_2)).intoArray(scratch, out + 2 * JOINT);
            EIGHT.cast(c3.blend(c7, BIT_4).rearrange(XOR_3)).intoArray(scratch, out + 3 * JOINT);
            EIGHT.cast(c4.blend(c0, BIT_4).rearrange(XOR_4)).intoArray(scratch, out + 4 * JOINT);
            EIGHT.cast(c5.blend(c1, BIT_4).rearrange(XOR_5)).intoArray(scratch, out + 5 * JOINT);
            EIGHT.cast(c6.blend(c2, BIT_4).rearrange(XOR_6)).intoArray(scratch, out + 6 * JOINT);
        }
    }

    private void follow(Layout layout, int from, int to, int numbers, float[] scratch, float[] matrices) {
        int[] parents = layout.parents;
        float[] rest = layout.rest;
        int resting = Layout.local(from) + TRANSLATION - from;
        for (int lane = from; lane < to; lane += step) {
            int at = (lane - from) * JOINT;
            FloatVector x = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, at));
            FloatVector y = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, at + SIZE));
            FloatVector z = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, at + 2 * SIZE));
            FloatVector w = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, at + 3 * SIZE));
            FloatVector s = FloatVector.broadcast(MEMBERS, 2f)
                    .div(x.mul(x).add(y.mul(y)).add(z.mul(z).add(w.mul(w))));
            FloatVector one = FloatVector.broadcast(MEMBERS, 1f);
            FloatVector xs = x.mul(s);
            FloatVector ys = y.mul(s);
            FloatVector zs = z.mul(s);
            FloatVector x0 = one.sub(y.mul(ys).add(z.mul(zs)));
            FloatVector x1 = x.mul(ys).add(w.mul(zs));
            FloatVector x2 = x.mul(zs).sub(w.mul(ys));
            FloatVector y0 = x.mul(ys).sub(w.mul(zs));
            FloatVector y1 = one.sub(x.mul(xs).add(z.mul(zs)));
            FloatVector y2 = y.mul(zs).add(w.mul(xs));
            FloatVector z0 = x.mul(zs).add(w.mul(ys));
            FloatVector z1 = y.mul(zs).sub(w.mul(xs));
            FloatVector z2 = one.sub(x.mul(xs).add(y.mul(ys)));
            if (numbers > 7) {
                FloatVector sx = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, at + 7 * SIZE));
                x0 = x0.mul(sx);
                x1 = x1.mul(sx);
                x2 = x2.mul(sx);
                FloatVector sy = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, at + 8 * SIZE));
                y0 = y0.mul(sy);
                y1 = y1.mul(sy);
                y2 = y2.mul(sy);
                FloatVector sz = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, at + 9 * SIZE));
                z0 = z0.mul(sz);
                z1 = z1.mul(sz);
                z2 = z2.mul(sz);
            }
            FloatVector t0;
            FloatVector t1;
            FloatVector t2;
            if (numbers > 4) {
                t0 = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, at + 4 * SIZE));
                t1 = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, at + 5 * SIZE));
                t2 = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, at + 6 * SIZE));
            } else {
                t0 = EIGHT.cast(FloatVector.broadcast(MEMBERS, rest[resting + lane]));
                t1 = EIGHT.cast(FloatVector.broadcast(MEMBERS, rest[resting + lane + GROUP]));
                t2 = EIGHT.cast(FloatVector.broadcast(MEMBERS, rest[resting + lane + 2 * GROUP]));
            }
            int parent = parents[lane] * MATRIX;
            int out = lane * MATRIX;

            FloatVector a = EIGHT.cast(FloatVector.fromArray(MEMBERS, matrices, parent));
            FloatVector b = EIGHT.cast(FloatVector.fromArray(MEMBERS, matrices, parent + COLUMN));
            FloatVector c = EIGHT.cast(FloatVector.fromArray(MEMBERS, matrices, parent + 2 * COLUMN));
            FloatVector d = EIGHT.cast(FloatVector.fromArray(MEMBERS, matrices, parent + 3 * COLUMN));
            EIGHT.cast(a.mul(x0).add(b.mul(x1)).add(c.mul(x2))).intoArray(matrices, out);
            EIGHT.cast(a.mul(y0).add(b.mul(y1)).add(c.mul(y2))).intoArray(matrices, out + COLUMN);
            EIGHT.cast(a.mul(z0).add(b.mul(z1)).add(c.mul(z2))).intoArray(matrices, out + 2 * COLUMN);
            EIGHT.cast(a.mul(t0).add(b.mul(t1)).add(c.mul(t2).add(d))).intoArray(matrices, out + 3 * COLUMN);

            a = EIGHT.cast(FloatVector.fromArray(MEMBERS, matrices, parent + SIZE));
            b = EIGHT.cast(FloatVector.fromArray(MEMBERS, matrices, parent + COLUMN + SIZE));
            c = EIGHT.cast(FloatVector.fromArray(MEMBERS, matrices, parent + 2 * COLUMN + SIZE));
            d = EIGHT.cast(FloatVector.fromArray(MEMBERS, matrices, parent + 3 * COLUMN + SIZE));
            EIGHT.cast(a.mul(x0).add(b.mul(x1)).add(c.mul(x2))).intoArray(matrices, out + SIZE);
            EIGHT.cast(a.mul(y0).add(b.mul(y1)).add(c.mul(y2))).intoArray(matrices, out + COLUMN + SIZE);
            EIGHT.cast(a.mul(z0).add(b.mul(z1)).add(c.mul(z2))).intoArray(matrices, out + 2 * COLUMN + SIZE);
            EIGHT.cast(a.mul(t0).add(b.mul(t1)).add(c.mul(t2).add(d))).intoArray(matrices, out + 3 * COLUMN + SIZE);

            a = EIGHT.cast(FloatVector.fromArray(MEMBERS, matrices, parent + 2 * SIZE));
            b = EIGHT.cast(FloatVector.fromArray(MEMBERS, matrices, parent + COLUMN + 2 * SIZE));
            c = EIGHT.cast(FloatVector.fromArray(MEMBERS, matrices, parent + 2 * COLUMN + 2 * SIZE));
            d = EIGHT.cast(FloatVector.fromArray(MEMBERS, matrices, parent + 3 * COLUMN + 2 * SIZE));
            EIGHT.cast(a.mul(x0).add(b.mul(x1)).add(c.mul(x2))).intoArray(matrices, out + 2 * SIZE);
            EIGHT.cast(a.mul(y0).add(b.mul(y1)).add(c.mul(y2))).intoArray(matrices, out + COLUMN + 2 * SIZE);
            EIGHT.cast(a.mul(z0).add(b.mul(z1)).add(c.mul(z2))).intoArray(matrices, out + 2 * COLUMN + 2 * SIZE);
            EIGHT.cast(a.mul(t0).add(b.mul(t1)).add(c.mul(t2).add(d))).intoArray(matrices, out + 3 * COLUMN + 2 * SIZE);
        }
    }
}
