package dev.sinew.core.internal.kernel;

import static dev.sinew.core.internal.kernel.Layout.BLOCK;
import static dev.sinew.core.internal.kernel.Layout.GROUP;
import static dev.sinew.core.internal.kernel.Layout.TRANSLATION;
import static dev.sinew.core.support.VectorWidth.FLOATS;
import static dev.sinew.core.support.VectorWidth.LANES;
import static dev.sinew.core.support.VectorWidth.WIDE;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Posing with lanes across joints. No vector crosses a call: one that the JIT compiler chose not to inline would box it.
 * Conversions name their species, because JDK 21 sometimes boxes round the lookup that {@code convert} makes.
 */
final class VectorPoseKernel implements PoseKernel {
    private static final VectorSpecies<Integer> INTS = FLOATS.withLanes(int.class);
    private static final int ENTRY = Strips.entryLength(LANES);

    /** Not a constant: see {@link Strips}. */
    private final int heldLength = Strips.heldLength(LANES);

    @Override
    public int lanes() {
        return LANES;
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
        if (wide) {
            decodeAndMix(rows, start, share, 1, true, scratch, limit);
            normaliseAndMix(rows.strips, scratch, weight, first, locals, limit);
        } else {
            decodeAndMix(rows, start, share, weight, first, locals, limit);
        }
    }

    /** This is about as large as the JIT compiler will take without boxing its vectors. */
    private static void decodeAndMix(
            Rows rows, int start, float share, float weight, boolean first, float[] locals, int limit) {
        int[] table = rows.strips.turning;
        int step = 4 * rows.strips.entryLength;
        int[] words = rows.words;
        int stride = rows.stride;
        // Spread once. With a scalar at each use, the method is too large for JDK 21 to keep all its vectors unboxed.
        IntVector lastLane = IntVector.broadcast(INTS, LANES - 1);
        IntVector codeMask = IntVector.broadcast(INTS, Fields.CODE_MASK);
        FloatVector back = FloatVector.broadcast(FLOATS, 1 - share);
        FloatVector along = FloatVector.broadcast(FLOATS, share);
        for (int r = 0; table[r] < limit; r += step) {
            int at = table[r];
            int entry = r;
            int word = start + table[entry + 1];
            IntVector code = IntVector.fromArray(INTS, table, entry + 2);
            IntVector pick = code.lanewise(LSHR, Fields.WORD_AT).and(lastLane);
            FloatVector from = (FloatVector) pick.selectFrom(IntVector.fromArray(INTS, words, word))
                    .lanewise(LSHL, code)
                    .convertShape(I2F, FLOATS, 0);
            FloatVector to = (FloatVector) pick.selectFrom(IntVector.fromArray(INTS, words, word + stride))
                    .lanewise(LSHL, code)
                    .convertShape(I2F, FLOATS, 0);
            FloatVector x = from.mul(back)
                    .add(to.mul(along))
                    .mul(code.and(codeMask).reinterpretAsFloats())
                    .add(IntVector.fromArray(INTS, table, entry + 2 + LANES).reinterpretAsFloats());

            entry += ENTRY;
            word = start + table[entry + 1];
            code = IntVector.fromArray(INTS, table, entry + 2);
            pick = code.lanewise(LSHR, Fields.WORD_AT).and(lastLane);
            from = (FloatVector) pick.selectFrom(IntVector.fromArray(INTS, words, word))
                    .lanewise(LSHL, code)
                    .convertShape(I2F, FLOATS, 0);
            to = (FloatVector) pick.selectFrom(IntVector.fromArray(INTS, words, word + stride))
                    .lanewise(LSHL, code)
                    .convertShape(I2F, FLOATS, 0);
            FloatVector y = from.mul(back)
                    .add(to.mul(along))
                    .mul(code.and(codeMask).reinterpretAsFloats())
                    .add(IntVector.fromArray(INTS, table, entry + 2 + LANES).reinterpretAsFloats());

            entry += ENTRY;
            word = start + table[entry + 1];
            code = IntVector.fromArray(INTS, table, entry + 2);
            pick = code.lanewise(LSHR, Fields.WORD_AT).and(lastLane);
            from = (FloatVector) pick.selectFrom(IntVector.fromArray(INTS, words, word))
                    .lanewise(LSHL, code)
                    .convertShape(I2F, FLOATS, 0);
            to = (FloatVector) pick.selectFrom(IntVector.fromArray(INTS, words, word + stride))
                    .lanewise(LSHL, code)
                    .convertShape(I2F, FLOATS, 0);
            FloatVector z = from.mul(back)
                    .add(to.mul(along))
                    .mul(code.and(codeMask).reinterpretAsFloats())
                    .add(IntVector.fromArray(INTS, table, entry + 2 + LANES).reinterpretAsFloats());

            entry += ENTRY;
            word = start + table[entry + 1];
            code = IntVector.fromArray(INTS, table, entry + 2);
            pick = code.lanewise(LSHR, Fields.WORD_AT).and(lastLane);
            from = (FloatVector) pick.selectFrom(IntVector.fromArray(INTS, words, word))
                    .lanewise(LSHL, code)
                    .convertShape(I2F, FLOATS, 0);
            to = (FloatVector) pick.selectFrom(IntVector.fromArray(INTS, words, word + stride))
                    .lanewise(LSHL, code)
                    .convertShape(I2F, FLOATS, 0);
            FloatVector w = from.mul(back)
                    .add(to.mul(along))
                    .mul(code.and(codeMask).reinterpretAsFloats())
                    .add(IntVector.fromArray(INTS, table, entry + 2 + LANES).reinterpretAsFloats());

            FloatVector part = FloatVector.broadcast(FLOATS, weight);
            if (first) {
                WIDE.cast(x.mul(part)).intoArray(locals, at);
                WIDE.cast(y.mul(part)).intoArray(locals, at + GROUP);
                WIDE.cast(z.mul(part)).intoArray(locals, at + 2 * GROUP);
                WIDE.cast(w.mul(part)).intoArray(locals, at + 3 * GROUP);
            } else {
                FloatVector ax = FloatVector.fromArray(FLOATS, locals, at);
                FloatVector ay = FloatVector.fromArray(FLOATS, locals, at + GROUP);
                FloatVector az = FloatVector.fromArray(FLOATS, locals, at + 2 * GROUP);
                FloatVector aw = FloatVector.fromArray(FLOATS, locals, at + 3 * GROUP);
                FloatVector signed = part.blend(
                        part.neg(),
                        ax.mul(x).add(ay.mul(y)).add(az.mul(z).add(aw.mul(w))).lt(0));
                WIDE.cast(ax.add(x.mul(signed))).intoArray(locals, at);
                WIDE.cast(ay.add(y.mul(signed))).intoArray(locals, at + GROUP);
                WIDE.cast(az.add(z.mul(signed))).intoArray(locals, at + 2 * GROUP);
                WIDE.cast(aw.add(w.mul(signed))).intoArray(locals, at + 3 * GROUP);
            }
        }
    }

    private static void normaliseAndMix(
            Strips strips, float[] sample, float weight, boolean first, float[] locals, int limit) {
        int[] table = strips.turning;
        for (int r = 0; table[r] < limit; r += 4 * strips.entryLength) {
            int at = table[r];
            FloatVector x = FloatVector.fromArray(FLOATS, sample, at);
            FloatVector y = FloatVector.fromArray(FLOATS, sample, at + GROUP);
            FloatVector z = FloatVector.fromArray(FLOATS, sample, at + 2 * GROUP);
            FloatVector w = FloatVector.fromArray(FLOATS, sample, at + 3 * GROUP);
            // A joint that holds still is left alone, as it would be in a strip of its own.
            FloatVector codes = IntVector.fromArray(INTS, table, r + 2)
                    .or(IntVector.fromArray(INTS, table, r + 2 + ENTRY))
                    .or(IntVector.fromArray(INTS, table, r + 2 + 2 * ENTRY))
                    .or(IntVector.fromArray(INTS, table, r + 2 + 3 * ENTRY))
                    .reinterpretAsFloats();
            FloatVector part = FloatVector.broadcast(FLOATS, weight);
            part = part.div(x.mul(x).add(y.mul(y)).add(z.mul(z).add(w.mul(w))).sqrt())
                    .blend(part, codes.eq(0));
            if (first) {
                WIDE.cast(x.mul(part)).intoArray(locals, at);
                WIDE.cast(y.mul(part)).intoArray(locals, at + GROUP);
                WIDE.cast(z.mul(part)).intoArray(locals, at + 2 * GROUP);
                WIDE.cast(w.mul(part)).intoArray(locals, at + 3 * GROUP);
            } else {
                FloatVector ax = FloatVector.fromArray(FLOATS, locals, at);
                FloatVector ay = FloatVector.fromArray(FLOATS, locals, at + GROUP);
                FloatVector az = FloatVector.fromArray(FLOATS, locals, at + 2 * GROUP);
                FloatVector aw = FloatVector.fromArray(FLOATS, locals, at + 3 * GROUP);
                FloatVector signed = part.blend(
                        part.neg(),
                        ax.mul(x).add(ay.mul(y)).add(az.mul(z).add(aw.mul(w))).lt(0));
                WIDE.cast(ax.add(x.mul(signed))).intoArray(locals, at);
                WIDE.cast(ay.add(y.mul(signed))).intoArray(locals, at + GROUP);
                WIDE.cast(az.add(z.mul(signed))).intoArray(locals, at + 2 * GROUP);
                WIDE.cast(aw.add(w.mul(signed))).intoArray(locals, at + 3 * GROUP);
            }
        }
    }

    @Override
    public void mixHeld(int[] table, int from, float weight, boolean first, float[] locals, int limit) {
        for (int r = from; table[r] < limit; r += heldLength) {
            int at = table[r];
            FloatVector x = IntVector.fromArray(INTS, table, r + 1).reinterpretAsFloats();
            FloatVector y = IntVector.fromArray(INTS, table, r + 1 + LANES).reinterpretAsFloats();
            FloatVector z = IntVector.fromArray(INTS, table, r + 1 + 2 * LANES).reinterpretAsFloats();
            FloatVector w = IntVector.fromArray(INTS, table, r + 1 + 3 * LANES).reinterpretAsFloats();
            FloatVector part = FloatVector.broadcast(FLOATS, weight);
            if (first) {
                WIDE.cast(x.mul(part)).intoArray(locals, at);
                WIDE.cast(y.mul(part)).intoArray(locals, at + GROUP);
                WIDE.cast(z.mul(part)).intoArray(locals, at + 2 * GROUP);
                WIDE.cast(w.mul(part)).intoArray(locals, at + 3 * GROUP);
            } else {
                FloatVector ax = FloatVector.fromArray(FLOATS, locals, at);
                FloatVector ay = FloatVector.fromArray(FLOATS, locals, at + GROUP);
                FloatVector az = FloatVector.fromArray(FLOATS, locals, at + 2 * GROUP);
                FloatVector aw = FloatVector.fromArray(FLOATS, locals, at + 3 * GROUP);
                FloatVector signed = part.blend(
                        part.neg(),
                        ax.mul(x).add(ay.mul(y)).add(az.mul(z).add(aw.mul(w))).lt(0));
                WIDE.cast(ax.add(x.mul(signed))).intoArray(locals, at);
                WIDE.cast(ay.add(y.mul(signed))).intoArray(locals, at + GROUP);
                WIDE.cast(az.add(z.mul(signed))).intoArray(locals, at + 2 * GROUP);
                WIDE.cast(aw.add(w.mul(signed))).intoArray(locals, at + 3 * GROUP);
            }
        }
    }

    @Override
    public void mixSliding(Rows rows, int start, float share, float weight, boolean alone, float[] locals, int limit) {
        int[] table = rows.strips.sliding;
        int[] words = rows.words;
        int stride = rows.stride;
        for (int r = 0; table[r] < limit; r += rows.strips.entryLength) {
            int at = table[r];
            int entry = r;
            int word = start + table[entry + 1];
            IntVector code = IntVector.fromArray(INTS, table, entry + 2);
            IntVector pick = code.lanewise(LSHR, Fields.WORD_AT).and(LANES - 1);
            FloatVector from = (FloatVector) pick.selectFrom(IntVector.fromArray(INTS, words, word))
                    .lanewise(LSHL, code)
                    .convertShape(I2F, FLOATS, 0);
            FloatVector to = (FloatVector) pick.selectFrom(IntVector.fromArray(INTS, words, word + stride))
                    .lanewise(LSHL, code)
                    .convertShape(I2F, FLOATS, 0);
            FloatVector value = from.mul(1 - share)
                    .add(to.mul(share))
                    .mul(code.and(Fields.CODE_MASK).reinterpretAsFloats())
                    .add(IntVector.fromArray(INTS, table, entry + 2 + LANES).reinterpretAsFloats());
            if (alone) {
                WIDE.cast(value).intoArray(locals, at);
            } else {
                WIDE.cast(value.sub(FloatVector.fromArray(FLOATS, rows.layout.rest, at))
                                .mul(weight)
                                .add(FloatVector.fromArray(FLOATS, locals, at)))
                        .intoArray(locals, at);
            }
        }
    }

    @Override
    public void override(float[] sample, float[] mask, float weight, float[] locals, int joints) {
        for (int lane = 0; lane < joints; lane += LANES) {
            int at = Layout.local(lane);
            FloatVector share =
                    WIDE.cast(FloatVector.fromArray(FLOATS, mask, lane)).mul(weight);
            FloatVector keep = FloatVector.broadcast(FLOATS, 1f).sub(share);
            for (int c = TRANSLATION; c < BLOCK; c += GROUP) {
                WIDE.cast(FloatVector.fromArray(FLOATS, locals, at + c)
                                .mul(keep)
                                .add(FloatVector.fromArray(FLOATS, sample, at + c)
                                        .mul(share)))
                        .intoArray(locals, at + c);
            }
            FloatVector ax = FloatVector.fromArray(FLOATS, locals, at);
            FloatVector ay = FloatVector.fromArray(FLOATS, locals, at + GROUP);
            FloatVector az = FloatVector.fromArray(FLOATS, locals, at + 2 * GROUP);
            FloatVector aw = FloatVector.fromArray(FLOATS, locals, at + 3 * GROUP);
            keep = keep.div(
                    ax.mul(ax).add(ay.mul(ay)).add(az.mul(az).add(aw.mul(aw))).sqrt());
            ax = ax.mul(keep);
            ay = ay.mul(keep);
            az = az.mul(keep);
            aw = aw.mul(keep);
            FloatVector x = FloatVector.fromArray(FLOATS, sample, at);
            FloatVector y = FloatVector.fromArray(FLOATS, sample, at + GROUP);
            FloatVector z = FloatVector.fromArray(FLOATS, sample, at + 2 * GROUP);
            FloatVector w = FloatVector.fromArray(FLOATS, sample, at + 3 * GROUP);
            share = share.div(x.mul(x).add(y.mul(y)).add(z.mul(z).add(w.mul(w))).sqrt());
            share = share.blend(
                    share.neg(),
                    ax.mul(x).add(ay.mul(y)).add(az.mul(z).add(aw.mul(w))).lt(0));
            WIDE.cast(ax.add(x.mul(share))).intoArray(locals, at);
            WIDE.cast(ay.add(y.mul(share))).intoArray(locals, at + GROUP);
            WIDE.cast(az.add(z.mul(share))).intoArray(locals, at + 2 * GROUP);
            WIDE.cast(aw.add(w.mul(share))).intoArray(locals, at + 3 * GROUP);
        }
    }

    @Override
    public void normalise(float[] locals, float[] dest, int joints) {
        for (int lane = 0; lane < joints; lane += LANES) {
            int at = Layout.local(lane);
            FloatVector x = FloatVector.fromArray(FLOATS, locals, at);
            FloatVector y = FloatVector.fromArray(FLOATS, locals, at + GROUP);
            FloatVector z = FloatVector.fromArray(FLOATS, locals, at + 2 * GROUP);
            FloatVector w = FloatVector.fromArray(FLOATS, locals, at + 3 * GROUP);
            FloatVector part = FloatVector.broadcast(FLOATS, 1f)
                    .div(x.mul(x).add(y.mul(y)).add(z.mul(z).add(w.mul(w))).sqrt());
            WIDE.cast(x.mul(part)).intoArray(dest, at);
            WIDE.cast(y.mul(part)).intoArray(dest, at + GROUP);
            WIDE.cast(z.mul(part)).intoArray(dest, at + 2 * GROUP);
            WIDE.cast(w.mul(part)).intoArray(dest, at + 3 * GROUP);
        }
    }

    @Override
    public void prepare(float[] locals, LocalMatrices scratch, int joints, int scaledEnd) {
        if (LANES == GROUP) {
            VectorMatrixWalk.prepare(locals, scratch, joints, scaledEnd);
        } else {
            VectorColumnWalk.prepare(locals, scratch.groups, joints, scaledEnd);
        }
    }

    @Override
    public void follow(
            float[] locals, LocalMatrices scratch, int[] parents, int from, int to, int scaledEnd, float[] matrices) {
        if (LANES == GROUP) {
            int fours = from + ((to - from) & ~3);
            VectorMatrixWalk.followByFours(scratch, parents, from, fours, matrices);
            VectorMatrixWalk.follow(scratch, parents, fours, to, matrices);
        } else {
            VectorColumnWalk.follow(scratch.groups, parents, from, to, matrices);
        }
    }
}
