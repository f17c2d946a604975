package dev.sinew.soft.internal.solver;

import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernel with one tet in each vector lane.
 *
 * <p>Gather and scatter instructions would cost more than all the arithmetic. Instead each particle
 * is copied whole, 128 bits at a time, into a scratch of rows: four rows for each corner, which
 * take the batch's tets in turn. Transposing every 4x4 block of those rows gives rows of x, y, z
 * and inverse mass in the order of the tets, at any vector width. Corrections go back the same way.
 *
 * <p>Each pass is a method of its own, and none passes a vector to another, so that the JIT inlines
 * every operation and nothing is boxed.
 */
public final class VectorTetKernel implements TetKernel {
    private static final VectorSpecies<Float> QUAD = FloatVector.SPECIES_128;
    private static final VectorSpecies<Float> WIDE = FloatVector.SPECIES_PREFERRED.length() > Batches.GROUP
            ? FloatVector.SPECIES_512
            : FloatVector.SPECIES_PREFERRED;

    private static final int ROW = Batches.GROUP;
    private static final int X = 0;
    private static final int Y = ROW;
    private static final int Z = 2 * ROW;
    private static final int W = 3 * ROW;
    private static final int CORNER = 4 * ROW;
    private static final int C1 = CORNER;
    private static final int C2 = 2 * CORNER;
    private static final int C3 = 3 * CORNER;

    private static final VectorShuffle<Float> LEFT = turn(1);
    private static final VectorShuffle<Float> ACROSS = turn(2);
    private static final VectorShuffle<Float> RIGHT = turn(3);
    private static final VectorMask<Float> ODD = VectorMask.fromLong(WIDE, 0xAAAA);
    private static final VectorMask<Float> UPPER = VectorMask.fromLong(WIDE, 0xCCCC);
    private static final VectorMask<Float> MIDDLE = VectorMask.fromLong(WIDE, 0x6666);

    private static VectorShuffle<Float> turn(int by) {
        return VectorShuffle.fromOp(WIDE, lane -> (lane & ~3) | ((lane + by) & 3));
    }

    @Override
    public void solve(Batches batches, int from, int to, Particles particles, float[] scratch) {
        for (int batch = from; batch < to; batch++) {
            int first = batches.firstSlot[batch];
            int size = batches.firstSlot[batch + 1] - first;
            gather(batches.offsets, first, size, particles.position, particles.motion, scratch);
            transpose(scratch, size);
            project(batches.constants, first, size, scratch);
            transpose(scratch, size);
            scatter(batches.offsets, first, size, particles.motion, scratch);
        }
    }

    private static void gather(int[] offsets, int first, int size, float[] position, float[] motion, float[] rows) {
        for (int i = 0; i < 4 * size; i += 4) {
            int p0 = offsets[4 * first + i];
            int p1 = offsets[4 * first + i + 1];
            int p2 = offsets[4 * first + i + 2];
            int p3 = offsets[4 * first + i + 3];
            var m0 = fromArray(QUAD, position, p0).add(fromArray(QUAD, motion, p0));
            var m1 = fromArray(QUAD, position, p1).add(fromArray(QUAD, motion, p1));
            var m2 = fromArray(QUAD, position, p2).add(fromArray(QUAD, motion, p2));
            var m3 = fromArray(QUAD, position, p3).add(fromArray(QUAD, motion, p3));
            m0.intoArray(rows, 4 * i);
            m1.intoArray(rows, 4 * i + 4);
            m2.intoArray(rows, 4 * i + 8);
            m3.intoArray(rows, 4 * i + 12);
        }
    }

    private static void scatter(int[] offsets, int first, int size, float[] motion, float[] rows) {
        for (int i = 0; i < 4 * size; i += 4) {
            int p0 = offsets[4 * first + i];
            int p1 = offsets[4 * first + i + 1];
            int p2 = offsets[4 * first + i + 2];
            int p3 = offsets[4 * first + i + 3];
            var m0 = fromArray(QUAD, motion, p0).add(fromArray(QUAD, rows, 4 * i));
            var m1 = fromArray(QUAD, motion, p1).add(fromArray(QUAD, rows, 4 * i + 4));
            var m2 = fromArray(QUAD, motion, p2).add(fromArray(QUAD, rows, 4 * i + 8));
            var m3 = fromArray(QUAD, motion, p3).add(fromArray(QUAD, rows, 4 * i + 12));
            m3.intoArray(motion, p3);
            m2.intoArray(motion, p2);
            m1.intoArray(motion, p1);
            m0.intoArray(motion, p0);
        }
    }
    /** Turns row k by k lanes, picks the diagonals, and turns them back. */
    private static void transpose(float[] rows, int size) {
        for (int lane = 0; lane < ROW; lane += WIDE.length()) {
            for (int at = lane; at < 16 * size; at += CORNER) {
                var a = fromArray(WIDE, rows, at + X);
                var b = fromArray(WIDE, rows, at + Y).rearrange(RIGHT);
                var c = fromArray(WIDE, rows, at + Z).rearrange(ACROSS);
                var d = fromArray(WIDE, rows, at + W).rearrange(LEFT);
                var ab = a.blend(b, ODD);
                var ba = b.blend(a, ODD);
                var cd = c.blend(d, ODD);
                var dc = d.blend(c, ODD);
                ab.blend(cd, UPPER).intoArray(rows, at + X);
                dc.blend(ba, MIDDLE).rearrange(LEFT).intoArray(rows, at + Y);
                cd.blend(ab, UPPER).rearrange(ACROSS).intoArray(rows, at + Z);
                ba.blend(dc, MIDDLE).rearrange(RIGHT).intoArray(rows, at + W);
            }
        }
    }

    private static final FloatVector ONE = FloatVector.broadcast(WIDE, 1f);

    private static void project(float[] constants, int first, int size, float[] rows) {
        for (int lane = 0; lane < ROW; lane += WIDE.length())
            for (int group = 0; group < size / ROW; group++) {
                int at = lane + group * 4 * CORNER;
                int k = (first / ROW + group) * Batches.CONSTANTS + lane;
                var x = fromArray(WIDE, rows, at + X);
                var y = fromArray(WIDE, rows, at + Y);
                var z = fromArray(WIDE, rows, at + Z);
                var e1x = fromArray(WIDE, rows, at + C1 + X).sub(x);
                var e1y = fromArray(WIDE, rows, at + C1 + Y).sub(y);
                var e1z = fromArray(WIDE, rows, at + C1 + Z).sub(z);
                var e2x = fromArray(WIDE, rows, at + C2 + X).sub(x);
                var e2y = fromArray(WIDE, rows, at + C2 + Y).sub(y);
                var e2z = fromArray(WIDE, rows, at + C2 + Z).sub(z);
                var e3x = fromArray(WIDE, rows, at + C3 + X).sub(x);
                var e3y = fromArray(WIDE, rows, at + C3 + Y).sub(y);
                var e3z = fromArray(WIDE, rows, at + C3 + Z).sub(z);

                var b11 = fromArray(WIDE, constants, k + Batches.B11);
                var b12 = fromArray(WIDE, constants, k + Batches.B12);
                var b13 = fromArray(WIDE, constants, k + Batches.B13);
                var b22 = fromArray(WIDE, constants, k + Batches.B22);
                var b23 = fromArray(WIDE, constants, k + Batches.B23);
                var b33 = fromArray(WIDE, constants, k + Batches.B33);
                var f1x = e1x.mul(b11);
                var f2x = e1x.mul(b12).add(e2x.mul(b22));
                var f3x = e1x.mul(b13).add(e2x.mul(b23)).add(e3x.mul(b33));
                var f1y = e1y.mul(b11);
                var f2y = e1y.mul(b12).add(e2y.mul(b22));
                var f3y = e1y.mul(b13).add(e2y.mul(b23)).add(e3y.mul(b33));
                var f1z = e1z.mul(b11);
                var f2z = e1z.mul(b12).add(e2z.mul(b22));
                var f3z = e1z.mul(b13).add(e2z.mul(b23)).add(e3z.mul(b33));
                var rrx = f1x.mul(f1x).add(f2x.mul(f2x)).add(f3x.mul(f3x));
                var rry = f1y.mul(f1y).add(f2y.mul(f2y)).add(f3y.mul(f3y));
                var rrz = f1z.mul(f1z).add(f2z.mul(f2z)).add(f3z.mul(f3z));
                var rr = rrx.add(rry).add(rrz);

                var g1x = f1x.mul(b11).add(f2x.mul(b12)).add(f3x.mul(b13));
                var g2x = f2x.mul(b22).add(f3x.mul(b23));
                var g3x = f3x.mul(b33);
                var g0x = g1x.add(g2x).add(g3x);
                var g1y = f1y.mul(b11).add(f2y.mul(b12)).add(f3y.mul(b13));
                var g2y = f2y.mul(b22).add(f3y.mul(b23));
                var g3y = f3y.mul(b33);
                var g0y = g1y.add(g2y).add(g3y);
                var g1z = f1z.mul(b11).add(f2z.mul(b12)).add(f3z.mul(b13));
                var g2z = f2z.mul(b22).add(f3z.mul(b23));
                var g3z = f3z.mul(b33);
                var g0z = g1z.add(g2z).add(g3z);
                var n1x = e2y.mul(e3z).sub(e2z.mul(e3y));
                var n1y = e2z.mul(e3x).sub(e2x.mul(e3z));
                var n1z = e2x.mul(e3y).sub(e2y.mul(e3x));
                var n2x = e3y.mul(e1z).sub(e3z.mul(e1y));
                var n2y = e3z.mul(e1x).sub(e3x.mul(e1z));
                var n2z = e3x.mul(e1y).sub(e3y.mul(e1x));
                var n3x = e1y.mul(e2z).sub(e1z.mul(e2y));
                var n3y = e1z.mul(e2x).sub(e1x.mul(e2z));
                var n3z = e1x.mul(e2y).sub(e1y.mul(e2x));
                var n0x = n1x.add(n2x).add(n3x);
                var n0y = n1y.add(n2y).add(n3y);
                var n0z = n1z.add(n2z).add(n3z);
                var gap = fromArray(WIDE, constants, k + Batches.TARGET)
                        .sub(e1x.mul(n1x).add(e1y.mul(n1y)).add(e1z.mul(n1z)));

                var w0 = fromArray(WIDE, rows, at + W);
                var w1 = fromArray(WIDE, rows, at + C1 + W);
                var w2 = fromArray(WIDE, rows, at + C2 + W);
                var w3 = fromArray(WIDE, rows, at + C3 + W);
                var gg = w0.mul(g0x.mul(g0x).add(g0y.mul(g0y)).add(g0z.mul(g0z)));
                gg = gg.add(w1.mul(g1x.mul(g1x).add(g1y.mul(g1y)).add(g1z.mul(g1z))));
                gg = gg.add(w2.mul(g2x.mul(g2x).add(g2y.mul(g2y)).add(g2z.mul(g2z))));
                gg = gg.add(w3.mul(g3x.mul(g3x).add(g3y.mul(g3y)).add(g3z.mul(g3z))));
                var gn = w0.mul(g0x.mul(n0x).add(g0y.mul(n0y)).add(g0z.mul(n0z)));
                gn = gn.add(w1.mul(g1x.mul(n1x).add(g1y.mul(n1y)).add(g1z.mul(n1z))));
                gn = gn.add(w2.mul(g2x.mul(n2x).add(g2y.mul(n2y)).add(g2z.mul(n2z))));
                gn = gn.add(w3.mul(g3x.mul(n3x).add(g3y.mul(n3y)).add(g3z.mul(n3z))));
                var nn = w0.mul(n0x.mul(n0x).add(n0y.mul(n0y)).add(n0z.mul(n0z)));
                nn = nn.add(w1.mul(n1x.mul(n1x).add(n1y.mul(n1y)).add(n1z.mul(n1z))));
                nn = nn.add(w2.mul(n2x.mul(n2x).add(n2y.mul(n2y)).add(n2z.mul(n2z))));
                nn = nn.add(w3.mul(n3x.mul(n3x).add(n3y.mul(n3y)).add(n3z.mul(n3z))));
                var a11 = gg.add(fromArray(WIDE, constants, k + Batches.SHEAR).mul(rr));
                var a22 = nn.add(fromArray(WIDE, constants, k + Batches.BULK));
                var inverse = ONE.div(a11.mul(a22).mul(MARGIN).sub(gn.mul(gn)).add(TINY));
                var s = rr.mul(a22).add(gn.mul(gap)).neg().mul(inverse);
                var t = a11.mul(gap).add(gn.mul(rr)).mul(inverse);

                var d1x = g1x.mul(s).add(n1x.mul(t));
                var d2x = g2x.mul(s).add(n2x.mul(t));
                var d3x = g3x.mul(s).add(n3x.mul(t));
                d1x.add(d2x).add(d3x).mul(w0.neg()).intoArray(rows, at + X);
                d1x.mul(w1).intoArray(rows, at + C1 + X);
                d2x.mul(w2).intoArray(rows, at + C2 + X);
                d3x.mul(w3).intoArray(rows, at + C3 + X);
                var d1y = g1y.mul(s).add(n1y.mul(t));
                var d2y = g2y.mul(s).add(n2y.mul(t));
                var d3y = g3y.mul(s).add(n3y.mul(t));
                d1y.add(d2y).add(d3y).mul(w0.neg()).intoArray(rows, at + Y);
                d1y.mul(w1).intoArray(rows, at + C1 + Y);
                d2y.mul(w2).intoArray(rows, at + C2 + Y);
                d3y.mul(w3).intoArray(rows, at + C3 + Y);
                var d1z = g1z.mul(s).add(n1z.mul(t));
                var d2z = g2z.mul(s).add(n2z.mul(t));
                var d3z = g3z.mul(s).add(n3z.mul(t));
                d1z.add(d2z).add(d3z).mul(w0.neg()).intoArray(rows, at + Z);
                d1z.mul(w1).intoArray(rows, at + C1 + Z);
                d2z.mul(w2).intoArray(rows, at + C2 + Z);
                d3z.mul(w3).intoArray(rows, at + C3 + Z);
                FloatVector.zero(WIDE).intoArray(rows, at + W);
                FloatVector.zero(WIDE).intoArray(rows, at + C1 + W);
                FloatVector.zero(WIDE).intoArray(rows, at + C2 + W);
                FloatVector.zero(WIDE).intoArray(rows, at + C3 + W);
            }
    }
}
