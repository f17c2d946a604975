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

    /** A joint's floats in the scratch: each of its ten numbers, and later its matrix's twelve, for every member. */
    private static final int JOINT = SCRATCH / SIZE;

    private static final VectorShuffle<Float> XOR_1 = VectorShuffle.fromOp(MEMBERS, lane -> lane ^ 1);
    private static final VectorShuffle<Float> XOR_2 = VectorShuffle.fromOp(MEMBERS, lane -> lane ^ 2);
    private static final VectorShuffle<Float> XOR_3 = VectorShuffle.fromOp(MEMBERS, lane -> lane ^ 3);
    private static final VectorShuffle<Float> XOR_4 = VectorShuffle.fromOp(MEMBERS, lane -> lane ^ 4);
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
            int to = Math.min(from + SIZE, end);
            makeMatrices(layout, from, to, numbers, scratch);
            applyParents(layout.parents, from, to, scratch, matrices);
        }
    }

    /**
     * Once each of four members' joints are shuffled by its own number, no two want the same lane, and blends do the rest.
     * The first four wait in the scratch for the others. Were a vector to spill to the stack instead, the time would depend on
     * how that is aligned.
     */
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
            FloatVector b0 = a0.blend(a1, BIT_1);
            FloatVector b1 = a1.blend(a0, BIT_1);
            FloatVector b2 = a2.blend(a3, BIT_1);
            FloatVector b3 = a3.blend(a2, BIT_1);
            EIGHT.cast(b0.blend(b2, BIT_2)).intoArray(scratch, out);
            EIGHT.cast(b1.blend(b3, BIT_2).rearrange(XOR_1)).intoArray(scratch, out + JOINT);
            EIGHT.cast(b2.blend(b0, BIT_2).rearrange(XOR_2)).intoArray(scratch, out + 2 * JOINT);
            EIGHT.cast(b3.blend(b1, BIT_2).rearrange(XOR_3)).intoArray(scratch, out + 3 * JOINT);

            a0 = EIGHT.cast(FloatVector.fromArray(MEMBERS, locals4, at));
            a1 = EIGHT.cast(FloatVector.fromArray(MEMBERS, locals5, at)).rearrange(XOR_1);
            a2 = EIGHT.cast(FloatVector.fromArray(MEMBERS, locals6, at)).rearrange(XOR_2);
            a3 = EIGHT.cast(FloatVector.fromArray(MEMBERS, locals7, at)).rearrange(XOR_3);
            b0 = a0.blend(a1, BIT_1);
            b1 = a1.blend(a0, BIT_1);
            b2 = a2.blend(a3, BIT_1);
            b3 = a3.blend(a2, BIT_1);

            FloatVector low = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, out));
            FloatVector high = b0.blend(b2, BIT_2);
            FloatVector crossed = high.blend(low, BIT_4).rearrange(XOR_4);
            EIGHT.cast(low.blend(crossed, BIT_4)).intoArray(scratch, out);
            EIGHT.cast(crossed.blend(high, BIT_4)).intoArray(scratch, out + 4 * JOINT);

            low = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, out + JOINT));
            high = b1.blend(b3, BIT_2).rearrange(XOR_1);
            crossed = high.blend(low, BIT_4).rearrange(XOR_4);
            EIGHT.cast(low.blend(crossed, BIT_4)).intoArray(scratch, out + JOINT);
            EIGHT.cast(crossed.blend(high, BIT_4)).intoArray(scratch, out + 5 * JOINT);

            low = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, out + 2 * JOINT));
            high = b2.blend(b0, BIT_2).rearrange(XOR_2);
            crossed = high.blend(low, BIT_4).rearrange(XOR_4);
            EIGHT.cast(low.blend(crossed, BIT_4)).intoArray(scratch, out + 2 * JOINT);
            EIGHT.cast(crossed.blend(high, BIT_4)).intoArray(scratch, out + 6 * JOINT);

            low = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, out + 3 * JOINT));
            high = b3.blend(b1, BIT_2).rearrange(XOR_3);
            crossed = high.blend(low, BIT_4).rearrange(XOR_4);
            EIGHT.cast(low.blend(crossed, BIT_4)).intoArray(scratch, out + 3 * JOINT);
            EIGHT.cast(crossed.blend(high, BIT_4)).intoArray(scratch, out + 7 * JOINT);
        }
    }

    /** Replaces each joint's numbers in the scratch by its local matrix. */
    private void makeMatrices(Layout layout, int from, int to, int numbers, float[] scratch) {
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
            EIGHT.cast(x0).intoArray(scratch, at);
            EIGHT.cast(x1).intoArray(scratch, at + SIZE);
            EIGHT.cast(x2).intoArray(scratch, at + 2 * SIZE);
            EIGHT.cast(y0).intoArray(scratch, at + 3 * SIZE);
            EIGHT.cast(y1).intoArray(scratch, at + 4 * SIZE);
            EIGHT.cast(y2).intoArray(scratch, at + 5 * SIZE);
            EIGHT.cast(z0).intoArray(scratch, at + 6 * SIZE);
            EIGHT.cast(z1).intoArray(scratch, at + 7 * SIZE);
            EIGHT.cast(z2).intoArray(scratch, at + 8 * SIZE);
            EIGHT.cast(t0).intoArray(scratch, at + 9 * SIZE);
            EIGHT.cast(t1).intoArray(scratch, at + 10 * SIZE);
            EIGHT.cast(t2).intoArray(scratch, at + 11 * SIZE);
        }
    }

    private void applyParents(int[] parents, int from, int to, float[] scratch, float[] matrices) {
        int step = this.step;
        for (int lane = from, at = 0; lane < to; lane += step, at += JOINT) {
            int parent = parents[lane] * MATRIX;
            int out = lane * MATRIX;
            FloatVector x0 = EIGHT.cast(FloatVector.fromArray(MEMBERS, matrices, parent));
            FloatVector x1 = EIGHT.cast(FloatVector.fromArray(MEMBERS, matrices, parent + SIZE));
            FloatVector x2 = EIGHT.cast(FloatVector.fromArray(MEMBERS, matrices, parent + 2 * SIZE));
            FloatVector y0 = EIGHT.cast(FloatVector.fromArray(MEMBERS, matrices, parent + COLUMN));
            FloatVector y1 = EIGHT.cast(FloatVector.fromArray(MEMBERS, matrices, parent + COLUMN + SIZE));
            FloatVector y2 = EIGHT.cast(FloatVector.fromArray(MEMBERS, matrices, parent + COLUMN + 2 * SIZE));
            FloatVector z0 = EIGHT.cast(FloatVector.fromArray(MEMBERS, matrices, parent + 2 * COLUMN));
            FloatVector z1 = EIGHT.cast(FloatVector.fromArray(MEMBERS, matrices, parent + 2 * COLUMN + SIZE));
            FloatVector z2 = EIGHT.cast(FloatVector.fromArray(MEMBERS, matrices, parent + 2 * COLUMN + 2 * SIZE));

            FloatVector a = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, at));
            FloatVector b = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, at + SIZE));
            FloatVector c = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, at + 2 * SIZE));
            EIGHT.cast(x0.mul(a).add(y0.mul(b)).add(z0.mul(c))).intoArray(matrices, out);
            EIGHT.cast(x1.mul(a).add(y1.mul(b)).add(z1.mul(c))).intoArray(matrices, out + SIZE);
            EIGHT.cast(x2.mul(a).add(y2.mul(b)).add(z2.mul(c))).intoArray(matrices, out + 2 * SIZE);

            a = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, at + 3 * SIZE));
            b = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, at + 4 * SIZE));
            c = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, at + 5 * SIZE));
            EIGHT.cast(x0.mul(a).add(y0.mul(b)).add(z0.mul(c))).intoArray(matrices, out + COLUMN);
            EIGHT.cast(x1.mul(a).add(y1.mul(b)).add(z1.mul(c))).intoArray(matrices, out + COLUMN + SIZE);
            EIGHT.cast(x2.mul(a).add(y2.mul(b)).add(z2.mul(c))).intoArray(matrices, out + COLUMN + 2 * SIZE);

            a = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, at + 6 * SIZE));
            b = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, at + 7 * SIZE));
            c = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, at + 8 * SIZE));
            EIGHT.cast(x0.mul(a).add(y0.mul(b)).add(z0.mul(c))).intoArray(matrices, out + 2 * COLUMN);
            EIGHT.cast(x1.mul(a).add(y1.mul(b)).add(z1.mul(c))).intoArray(matrices, out + 2 * COLUMN + SIZE);
            EIGHT.cast(x2.mul(a).add(y2.mul(b)).add(z2.mul(c))).intoArray(matrices, out + 2 * COLUMN + 2 * SIZE);

            a = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, at + 9 * SIZE));
            b = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, at + 10 * SIZE));
            c = EIGHT.cast(FloatVector.fromArray(MEMBERS, scratch, at + 11 * SIZE));
            EIGHT.cast(x0.mul(a)
                            .add(y0.mul(b))
                            .add(z0.mul(c)
                                    .add(EIGHT.cast(FloatVector.fromArray(MEMBERS, matrices, parent + 3 * COLUMN)))))
                    .intoArray(matrices, out + 3 * COLUMN);
            EIGHT.cast(x1.mul(a)
                            .add(y1.mul(b))
                            .add(z1.mul(c)
                                    .add(EIGHT.cast(
                                            FloatVector.fromArray(MEMBERS, matrices, parent + 3 * COLUMN + SIZE)))))
                    .intoArray(matrices, out + 3 * COLUMN + SIZE);
            EIGHT.cast(x2.mul(a)
                            .add(y2.mul(b))
                            .add(z2.mul(c)
                                    .add(EIGHT.cast(
                                            FloatVector.fromArray(MEMBERS, matrices, parent + 3 * COLUMN + 2 * SIZE)))))
                    .intoArray(matrices, out + 3 * COLUMN + 2 * SIZE);
        }
    }
}
