package dev.sinew.soft.internal.solver;

import static jdk.incubator.vector.FloatVector.fromArray;

import dev.sinew.core.support.VectorWidth;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernel with one tet in each vector lane.
 *
 * <p>Gather and scatter instructions would cost more than all the arithmetic. Instead each particle is copied whole,
 * 128 bits at a time, into a scratch with four rows for each corner of a group of tets. Transposing every 4x4 block of
 * those rows gives rows of x, y, z and mobility, at any vector width. Corrections go back the same way.
 *
 * <p>Each pass is a method of its own and takes no vector, so that the JIT inlines every operation, boxes nothing and
 * spills little.
 */
final class VectorTetKernel implements TetKernel {
    private static final VectorSpecies<Float> QUAD = FloatVector.SPECIES_128;
    private static final VectorSpecies<Float> WIDE = VectorWidth.FLOATS;

    private static final int ROW = Batches.GROUP;
    private static final int Y = ROW;
    private static final int Z = 2 * ROW;
    private static final int W = 3 * ROW;
    private static final int CORNER = 4 * ROW;
    private static final int GROUP = 4 * CORNER;

    /** The rows of corners 1 to 3: their positions, then the volume's gradients, then their corrections. */
    private static final int C1 = CORNER;

    private static final int C2 = 2 * CORNER;
    private static final int C3 = 3 * CORNER;

    /** In the second half of the scratch: the rows of single numbers, and of the shear's gradients. */
    private static final int RR = SCRATCH / 2 - PADDING;

    private static final int S = RR + ROW;
    private static final int T = RR + 2 * ROW;
    private static final int G1 = RR + C1;
    private static final int G2 = RR + C2;
    private static final int G3 = RR + C3;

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
    public void solve(Batches batches, int from, int to, Particles particles, float[] rows) {
        for (int batch = from; batch < to; batch++) {
            int first = batches.firstSlot[batch];
            int size = batches.firstSlot[batch + 1] - first;
            gather(batches.offsets, 4 * first, 4 * size, particles.position, particles.motion, rows);
            int constantsAt = Batches.constantsAt(first);
            toCoordinates(rows, size);
            shear(rows, size, batches.constants, constantsAt);
            volume(rows, size, batches.constants, constantsAt);
            multipliers(rows, size, batches.constants, constantsAt);
            corrections(rows, size);
            scatter(batches.offsets, 4 * first, 4 * size, particles.motion, rows);
        }
    }

    private static void gather(int[] offsets, int first, int count, float[] position, float[] motion, float[] rows) {
        for (int i = 0; i < count; i += 4) {
            int p0 = offsets[first + i];
            int p1 = offsets[first + i + 1];
            int p2 = offsets[first + i + 2];
            int p3 = offsets[first + i + 3];
            var c0 = fromArray(QUAD, position, p0).add(fromArray(QUAD, motion, p0));
            var c1 = fromArray(QUAD, position, p1).add(fromArray(QUAD, motion, p1));
            var c2 = fromArray(QUAD, position, p2).add(fromArray(QUAD, motion, p2));
            var c3 = fromArray(QUAD, position, p3).add(fromArray(QUAD, motion, p3));
            c0.intoArray(rows, PADDING + 4 * i);
            c1.intoArray(rows, PADDING + 4 * i + 4);
            c2.intoArray(rows, PADDING + 4 * i + 8);
            c3.intoArray(rows, PADDING + 4 * i + 12);
        }
    }

    /**
     * Loads ahead of storing, because a load waits for the addresses of earlier stores. Stores go last to first: a
     * filler repeats the first particle of its group, and must not undo that one's correction.
     */
    private static void scatter(int[] offsets, int first, int count, float[] motion, float[] rows) {
        for (int i = 0; i < count; i += 8) {
            int p0 = offsets[first + i];
            int p1 = offsets[first + i + 1];
            int p2 = offsets[first + i + 2];
            int p3 = offsets[first + i + 3];
            int p4 = offsets[first + i + 4];
            int p5 = offsets[first + i + 5];
            int p6 = offsets[first + i + 6];
            int p7 = offsets[first + i + 7];
            var m0 = fromArray(QUAD, motion, p0).add(fromArray(QUAD, rows, PADDING + 4 * i));
            var m1 = fromArray(QUAD, motion, p1).add(fromArray(QUAD, rows, PADDING + 4 * i + 4));
            var m2 = fromArray(QUAD, motion, p2).add(fromArray(QUAD, rows, PADDING + 4 * i + 8));
            var m3 = fromArray(QUAD, motion, p3).add(fromArray(QUAD, rows, PADDING + 4 * i + 12));
            var m4 = fromArray(QUAD, motion, p4).add(fromArray(QUAD, rows, PADDING + 4 * i + 16));
            var m5 = fromArray(QUAD, motion, p5).add(fromArray(QUAD, rows, PADDING + 4 * i + 20));
            var m6 = fromArray(QUAD, motion, p6).add(fromArray(QUAD, rows, PADDING + 4 * i + 24));
            var m7 = fromArray(QUAD, motion, p7).add(fromArray(QUAD, rows, PADDING + 4 * i + 28));
            m7.intoArray(motion, p7);
            m6.intoArray(motion, p6);
            m5.intoArray(motion, p5);
            m4.intoArray(motion, p4);
            m3.intoArray(motion, p3);
            m2.intoArray(motion, p2);
            m1.intoArray(motion, p1);
            m0.intoArray(motion, p0);
        }
    }

    /** Transposes: turns row k by k lanes, picks the diagonals, and turns them back. */
    private static void toCoordinates(float[] rows, int slots) {
        for (int i = 0; i < 4 * slots; i += WIDE.length()) {
            int at = PADDING + (i >>> 4) * CORNER + (i & (ROW - 1));
            var a = fromArray(WIDE, rows, at);
            var b = fromArray(WIDE, rows, at + Y).rearrange(RIGHT);
            var c = fromArray(WIDE, rows, at + Z).rearrange(ACROSS);
            var d = fromArray(WIDE, rows, at + W).rearrange(LEFT);
            var ab = a.blend(b, ODD);
            var ba = b.blend(a, ODD);
            var cd = c.blend(d, ODD);
            var dc = d.blend(c, ODD);
            ab.blend(cd, UPPER).intoArray(rows, at);
            dc.blend(ba, MIDDLE).rearrange(LEFT).intoArray(rows, at + Y);
            cd.blend(ab, UPPER).rearrange(ACROSS).intoArray(rows, at + Z);
            ba.blend(dc, MIDDLE).rearrange(RIGHT).intoArray(rows, at + W);
        }
    }

    /** Finds r² and g. */
    private static void shear(float[] rows, int slots, float[] constants, int constantsAt) {
        for (int slot = 0; slot < slots; slot += WIDE.length()) {
            int at = PADDING + (slot >>> 4) * GROUP + (slot & (ROW - 1));
            int k = constantsAt + Batches.constantsAt(slot);
            var b11 = fromArray(WIDE, constants, k + Batches.B11);
            var b12 = fromArray(WIDE, constants, k + Batches.B12);
            var b13 = fromArray(WIDE, constants, k + Batches.B13);
            var b22 = fromArray(WIDE, constants, k + Batches.B22);
            var b23 = fromArray(WIDE, constants, k + Batches.B23);
            var b33 = fromArray(WIDE, constants, k + Batches.B33);

            var x = fromArray(WIDE, rows, at);
            var e1x = fromArray(WIDE, rows, at + C1).sub(x);
            var e2x = fromArray(WIDE, rows, at + C2).sub(x);
            var e3x = fromArray(WIDE, rows, at + C3).sub(x);
            var f1x = e1x.mul(b11);
            var f2x = e1x.mul(b12).add(e2x.mul(b22));
            var f3x = e1x.mul(b13).add(e2x.mul(b23)).add(e3x.mul(b33));
            var rrx = f1x.mul(f1x).add(f2x.mul(f2x)).add(f3x.mul(f3x));
            f1x.mul(b11).add(f2x.mul(b12)).add(f3x.mul(b13)).intoArray(rows, at + G1);
            f2x.mul(b22).add(f3x.mul(b23)).intoArray(rows, at + G2);
            f3x.mul(b33).intoArray(rows, at + G3);

            var y = fromArray(WIDE, rows, at + Y);
            var e1y = fromArray(WIDE, rows, at + C1 + Y).sub(y);
            var e2y = fromArray(WIDE, rows, at + C2 + Y).sub(y);
            var e3y = fromArray(WIDE, rows, at + C3 + Y).sub(y);
            var f1y = e1y.mul(b11);
            var f2y = e1y.mul(b12).add(e2y.mul(b22));
            var f3y = e1y.mul(b13).add(e2y.mul(b23)).add(e3y.mul(b33));
            var rry = f1y.mul(f1y).add(f2y.mul(f2y)).add(f3y.mul(f3y));
            f1y.mul(b11).add(f2y.mul(b12)).add(f3y.mul(b13)).intoArray(rows, at + G1 + Y);
            f2y.mul(b22).add(f3y.mul(b23)).intoArray(rows, at + G2 + Y);
            f3y.mul(b33).intoArray(rows, at + G3 + Y);

            var z = fromArray(WIDE, rows, at + Z);
            var e1z = fromArray(WIDE, rows, at + C1 + Z).sub(z);
            var e2z = fromArray(WIDE, rows, at + C2 + Z).sub(z);
            var e3z = fromArray(WIDE, rows, at + C3 + Z).sub(z);
            var f1z = e1z.mul(b11);
            var f2z = e1z.mul(b12).add(e2z.mul(b22));
            var f3z = e1z.mul(b13).add(e2z.mul(b23)).add(e3z.mul(b33));
            var rrz = f1z.mul(f1z).add(f2z.mul(f2z)).add(f3z.mul(f3z));
            f1z.mul(b11).add(f2z.mul(b12)).add(f3z.mul(b13)).intoArray(rows, at + G1 + Z);
            f2z.mul(b22).add(f3z.mul(b23)).intoArray(rows, at + G2 + Z);
            f3z.mul(b33).intoArray(rows, at + G3 + Z);

            rrx.add(rry).add(rrz).intoArray(rows, at + RR);
        }
    }

    /** Finds n, and leaves in T how far the volume is from its target. */
    private static void volume(float[] rows, int slots, float[] constants, int constantsAt) {
        for (int slot = 0; slot < slots; slot += WIDE.length()) {
            int at = PADDING + (slot >>> 4) * GROUP + (slot & (ROW - 1));
            int k = constantsAt + Batches.constantsAt(slot);
            var x = fromArray(WIDE, rows, at);
            var e1x = fromArray(WIDE, rows, at + C1).sub(x);
            var e2x = fromArray(WIDE, rows, at + C2).sub(x);
            var e3x = fromArray(WIDE, rows, at + C3).sub(x);
            var y = fromArray(WIDE, rows, at + Y);
            var e1y = fromArray(WIDE, rows, at + C1 + Y).sub(y);
            var e2y = fromArray(WIDE, rows, at + C2 + Y).sub(y);
            var e3y = fromArray(WIDE, rows, at + C3 + Y).sub(y);
            var z = fromArray(WIDE, rows, at + Z);
            var e1z = fromArray(WIDE, rows, at + C1 + Z).sub(z);
            var e2z = fromArray(WIDE, rows, at + C2 + Z).sub(z);
            var e3z = fromArray(WIDE, rows, at + C3 + Z).sub(z);
            var n1x = e2y.mul(e3z).sub(e2z.mul(e3y));
            var n1y = e2z.mul(e3x).sub(e2x.mul(e3z));
            var n1z = e2x.mul(e3y).sub(e2y.mul(e3x));
            var n2x = e3y.mul(e1z).sub(e3z.mul(e1y));
            var n2y = e3z.mul(e1x).sub(e3x.mul(e1z));
            var n2z = e3x.mul(e1y).sub(e3y.mul(e1x));
            var n3x = e1y.mul(e2z).sub(e1z.mul(e2y));
            var n3y = e1z.mul(e2x).sub(e1x.mul(e2z));
            var n3z = e1x.mul(e2y).sub(e1y.mul(e2x));
            fromArray(WIDE, constants, k + Batches.TARGET)
                    .sub(e1x.mul(n1x).add(e1y.mul(n1y)).add(e1z.mul(n1z)))
                    .intoArray(rows, at + T);

            n1x.intoArray(rows, at + C1);
            n1y.intoArray(rows, at + C1 + Y);
            n1z.intoArray(rows, at + C1 + Z);
            n2x.intoArray(rows, at + C2);
            n2y.intoArray(rows, at + C2 + Y);
            n2z.intoArray(rows, at + C2 + Z);
            n3x.intoArray(rows, at + C3);
            n3y.intoArray(rows, at + C3 + Y);
            n3z.intoArray(rows, at + C3 + Z);
        }
    }

    /** Solves for s and t. */
    private static void multipliers(float[] rows, int slots, float[] constants, int constantsAt) {
        for (int slot = 0; slot < slots; slot += WIDE.length()) {
            int at = PADDING + (slot >>> 4) * GROUP + (slot & (ROW - 1));
            int k = constantsAt + Batches.constantsAt(slot);
            var n1x = fromArray(WIDE, rows, at + C1);
            var n2x = fromArray(WIDE, rows, at + C2);
            var n3x = fromArray(WIDE, rows, at + C3);
            var n1y = fromArray(WIDE, rows, at + C1 + Y);
            var n2y = fromArray(WIDE, rows, at + C2 + Y);
            var n3y = fromArray(WIDE, rows, at + C3 + Y);
            var n1z = fromArray(WIDE, rows, at + C1 + Z);
            var n2z = fromArray(WIDE, rows, at + C2 + Z);
            var n3z = fromArray(WIDE, rows, at + C3 + Z);
            var g1x = fromArray(WIDE, rows, at + G1);
            var g2x = fromArray(WIDE, rows, at + G2);
            var g3x = fromArray(WIDE, rows, at + G3);
            var g0x = g1x.add(g2x).add(g3x);
            var n0x = n1x.add(n2x).add(n3x);
            var g1y = fromArray(WIDE, rows, at + G1 + Y);
            var g2y = fromArray(WIDE, rows, at + G2 + Y);
            var g3y = fromArray(WIDE, rows, at + G3 + Y);
            var g0y = g1y.add(g2y).add(g3y);
            var n0y = n1y.add(n2y).add(n3y);
            var g1z = fromArray(WIDE, rows, at + G1 + Z);
            var g2z = fromArray(WIDE, rows, at + G2 + Z);
            var g3z = fromArray(WIDE, rows, at + G3 + Z);
            var g0z = g1z.add(g2z).add(g3z);
            var n0z = n1z.add(n2z).add(n3z);
            var w0 = fromArray(WIDE, rows, at + W);
            var gg = w0.mul(g0x.mul(g0x).add(g0y.mul(g0y)).add(g0z.mul(g0z)));
            var gn = w0.mul(g0x.mul(n0x).add(g0y.mul(n0y)).add(g0z.mul(n0z)));
            var nn = w0.mul(n0x.mul(n0x).add(n0y.mul(n0y)).add(n0z.mul(n0z)));
            var w1 = fromArray(WIDE, rows, at + C1 + W);
            gg = gg.add(w1.mul(g1x.mul(g1x).add(g1y.mul(g1y)).add(g1z.mul(g1z))));
            gn = gn.add(w1.mul(g1x.mul(n1x).add(g1y.mul(n1y)).add(g1z.mul(n1z))));
            nn = nn.add(w1.mul(n1x.mul(n1x).add(n1y.mul(n1y)).add(n1z.mul(n1z))));
            var w2 = fromArray(WIDE, rows, at + C2 + W);
            gg = gg.add(w2.mul(g2x.mul(g2x).add(g2y.mul(g2y)).add(g2z.mul(g2z))));
            gn = gn.add(w2.mul(g2x.mul(n2x).add(g2y.mul(n2y)).add(g2z.mul(n2z))));
            nn = nn.add(w2.mul(n2x.mul(n2x).add(n2y.mul(n2y)).add(n2z.mul(n2z))));
            var w3 = fromArray(WIDE, rows, at + C3 + W);
            gg = gg.add(w3.mul(g3x.mul(g3x).add(g3y.mul(g3y)).add(g3z.mul(g3z))));
            gn = gn.add(w3.mul(g3x.mul(n3x).add(g3y.mul(n3y)).add(g3z.mul(n3z))));
            nn = nn.add(w3.mul(n3x.mul(n3x).add(n3y.mul(n3y)).add(n3z.mul(n3z))));

            var gap = fromArray(WIDE, rows, at + T);
            var rr = fromArray(WIDE, rows, at + RR);
            var a11 = gg.add(fromArray(WIDE, constants, k + Batches.SHEAR).mul(rr));
            var a22 = nn.add(fromArray(WIDE, constants, k + Batches.BULK));
            var determinant = a11.mul(a22).mul(MARGIN).sub(gn.mul(gn)).add(TINY);
            var inverse = FloatVector.broadcast(WIDE, 1f).div(determinant);
            rr.mul(a22).add(gn.mul(gap)).neg().mul(inverse).intoArray(rows, at + S);
            a11.mul(gap).add(gn.mul(rr)).mul(inverse).intoArray(rows, at + T);
        }
    }

    /** Finds the corrections, and transposes them back with zero in place of the mobility. */
    private static void corrections(float[] rows, int slots) {
        for (int slot = 0; slot < slots; slot += WIDE.length()) {
            int at = PADDING + (slot >>> 4) * GROUP + (slot & (ROW - 1));
            var s = fromArray(WIDE, rows, at + S);
            var t = fromArray(WIDE, rows, at + T);
            var sumX = FloatVector.zero(WIDE);
            var sumY = sumX;
            var sumZ = sumX;
            for (int corner = C1; corner <= C3; corner += CORNER) {
                int row = at + corner;
                var x = fromArray(WIDE, rows, row + RR)
                        .mul(s)
                        .add(fromArray(WIDE, rows, row).mul(t));
                var y = fromArray(WIDE, rows, row + RR + Y)
                        .mul(s)
                        .add(fromArray(WIDE, rows, row + Y).mul(t));
                var z = fromArray(WIDE, rows, row + RR + Z)
                        .mul(s)
                        .add(fromArray(WIDE, rows, row + Z).mul(t));
                sumX = sumX.add(x);
                sumY = sumY.add(y);
                sumZ = sumZ.add(z);
                var w = fromArray(WIDE, rows, row + W);
                var a = x.mul(w);
                var b = y.mul(w).rearrange(RIGHT);
                var c = z.mul(w).rearrange(ACROSS);
                var d = FloatVector.zero(WIDE);
                var ab = a.blend(b, ODD);
                var ba = b.blend(a, ODD);
                var cd = c.blend(d, ODD);
                var dc = d.blend(c, ODD);
                ab.blend(cd, UPPER).intoArray(rows, row);
                dc.blend(ba, MIDDLE).rearrange(LEFT).intoArray(rows, row + Y);
                cd.blend(ab, UPPER).rearrange(ACROSS).intoArray(rows, row + Z);
                ba.blend(dc, MIDDLE).rearrange(RIGHT).intoArray(rows, row + W);
            }
            var w = fromArray(WIDE, rows, at + W).neg();
            var a = sumX.mul(w);
            var b = sumY.mul(w).rearrange(RIGHT);
            var c = sumZ.mul(w).rearrange(ACROSS);
            var d = FloatVector.zero(WIDE);
            var ab = a.blend(b, ODD);
            var ba = b.blend(a, ODD);
            var cd = c.blend(d, ODD);
            var dc = d.blend(c, ODD);
            ab.blend(cd, UPPER).intoArray(rows, at);
            dc.blend(ba, MIDDLE).rearrange(LEFT).intoArray(rows, at + Y);
            cd.blend(ab, UPPER).rearrange(ACROSS).intoArray(rows, at + Z);
            ba.blend(dc, MIDDLE).rearrange(RIGHT).intoArray(rows, at + W);
        }
    }
}
