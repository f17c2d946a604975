package dev.sinew.core.internal.kernel;

import static dev.sinew.core.internal.kernel.Layout.BLOCK;
import static dev.sinew.core.internal.kernel.Layout.GROUP;
import static dev.sinew.core.internal.kernel.Layout.TRANSLATION;
import static dev.sinew.core.support.VectorWidth.FLOATS;
import static dev.sinew.core.support.VectorWidth.LANES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Posing with lanes across joints. No vector crosses a call: one that the JIT compiler chose not to inline would box it.
 */
final class VectorPoseKernel implements PoseKernel {
    private static final VectorSpecies<Integer> INTS = FLOATS.withLanes(int.class);

    @Override
    public int lanes() {
        return LANES;
    }

    @Override
    public void decode(Rows rows, int row, float share, float[] locals, int limit) {
        int[] words = rows.words;
        int[] fields = rows.fields;
        int[] moving = rows.moving;
        float[] bases = rows.bases;
        int stride = rows.stride;
        int start = row * stride;
        for (int s = 0, strips = rows.movingBefore(limit); s < strips; s++) {
            IntVector field = IntVector.fromArray(INTS, fields, s * LANES);
            int first = start + moving[2 * s + 1];
            IntVector word = field.and(LANES - 1);
            IntVector shift = field.lanewise(VectorOperators.LSHR, Rows.SHIFT_AT);
            FloatVector from = (FloatVector) word.selectFrom(IntVector.fromArray(INTS, words, first))
                    .lanewise(VectorOperators.LSHL, shift)
                    .convert(VectorOperators.I2F, 0);
            FloatVector to = (FloatVector) word.selectFrom(IntVector.fromArray(INTS, words, first + stride))
                    .lanewise(VectorOperators.LSHL, shift)
                    .convert(VectorOperators.I2F, 0);
            from.add(to.sub(from).mul(share))
                    .mul(field.and(Rows.SCALE_MASK).reinterpretAsFloats())
                    .add(FloatVector.fromArray(FLOATS, bases, s * LANES))
                    .intoArray(locals, moving[2 * s]);
        }
        int[] still = rows.still;
        float[] constants = rows.constants;
        for (int s = 0, strips = rows.stillBefore(limit); s < strips; s++) {
            FloatVector.fromArray(FLOATS, constants, s * LANES).intoArray(locals, still[s]);
        }
    }

    @Override
    public void addRotations(float[] sample, float weight, float length, float[] locals, int joints) {
        for (int lane = 0; lane < joints; lane += LANES) {
            int at = Layout.local(lane);
            FloatVector x = FloatVector.fromArray(FLOATS, sample, at);
            FloatVector y = FloatVector.fromArray(FLOATS, sample, at + GROUP);
            FloatVector z = FloatVector.fromArray(FLOATS, sample, at + 2 * GROUP);
            FloatVector w = FloatVector.fromArray(FLOATS, sample, at + 3 * GROUP);
            FloatVector ax = FloatVector.fromArray(FLOATS, locals, at);
            FloatVector ay = FloatVector.fromArray(FLOATS, locals, at + GROUP);
            FloatVector az = FloatVector.fromArray(FLOATS, locals, at + 2 * GROUP);
            FloatVector aw = FloatVector.fromArray(FLOATS, locals, at + 3 * GROUP);
            if (length != AS_THEY_ARE) {
                FloatVector keep = FloatVector.broadcast(FLOATS, length)
                        .div(ax.mul(ax)
                                .add(ay.mul(ay))
                                .add(az.mul(az).add(aw.mul(aw)))
                                .sqrt());
                ax = ax.mul(keep);
                ay = ay.mul(keep);
                az = az.mul(keep);
                aw = aw.mul(keep);
            }
            FloatVector share = FloatVector.broadcast(FLOATS, weight)
                    .div(x.mul(x).add(y.mul(y)).add(z.mul(z).add(w.mul(w))).sqrt());
            FloatVector signed = share.blend(
                    share.neg(),
                    ax.mul(x).add(ay.mul(y)).add(az.mul(z).add(aw.mul(w))).lt(0));
            ax.add(x.mul(signed)).intoArray(locals, at);
            ay.add(y.mul(signed)).intoArray(locals, at + GROUP);
            az.add(z.mul(signed)).intoArray(locals, at + 2 * GROUP);
            aw.add(w.mul(signed)).intoArray(locals, at + 3 * GROUP);
        }
    }

    @Override
    public void addLinear(int[] strips, float[] sample, float[] rest, float weight, float[] locals, int limit) {
        for (int s = 0; s < strips.length && strips[s] < limit; s++) {
            int at = strips[s];
            FloatVector.fromArray(FLOATS, sample, at)
                    .sub(FloatVector.fromArray(FLOATS, rest, at))
                    .mul(weight)
                    .add(FloatVector.fromArray(FLOATS, locals, at))
                    .intoArray(locals, at);
        }
    }

    @Override
    public void override(float[] sample, float[] mask, float weight, float[] locals, int joints) {
        for (int lane = 0; lane < joints; lane += LANES) {
            int at = Layout.local(lane);
            FloatVector share = FloatVector.fromArray(FLOATS, mask, lane).mul(weight);
            FloatVector keep = FloatVector.broadcast(FLOATS, 1f).sub(share);
            for (int c = TRANSLATION; c < BLOCK; c += GROUP) {
                FloatVector.fromArray(FLOATS, locals, at + c)
                        .mul(keep)
                        .add(FloatVector.fromArray(FLOATS, sample, at + c).mul(share))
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
            ax.add(x.mul(share)).intoArray(locals, at);
            ay.add(y.mul(share)).intoArray(locals, at + GROUP);
            az.add(z.mul(share)).intoArray(locals, at + 2 * GROUP);
            aw.add(w.mul(share)).intoArray(locals, at + 3 * GROUP);
        }
    }

    @Override
    public void prepare(float[] locals, LocalMatrices scratch, int joints) {
        VectorHierarchy.localMatrices(locals, scratch.groups, joints);
        if (LANES == GROUP) {
            VectorHierarchy.transpose(scratch.groups, 0, scratch.first, joints);
            VectorHierarchy.transpose(scratch.groups, 1, scratch.second, joints);
            VectorHierarchy.transpose(scratch.groups, 2, scratch.third, joints);
        }
    }

    @Override
    public void follow(float[] locals, LocalMatrices scratch, int[] parents, int from, int to, float[] matrices) {
        if (LANES == GROUP) {
            VectorHierarchy.followByMatrix(scratch, parents, from, to, matrices);
        } else {
            VectorHierarchy.followByColumn(scratch.groups, parents, from, to, matrices);
        }
    }
}
