package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Particles.LANES;
import static jdk.incubator.vector.FloatVector.fromArray;

import dev.sinew.core.support.VectorWidth;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** Turns {@link Quads} into rows, and rows into quads: it is the same operation. */
final class VectorQuads {
    private static final VectorSpecies<Float> WIDE = VectorWidth.FLOATS;
    private static final VectorShuffle<Float> LEFT = turn(1);
    private static final VectorShuffle<Float> ACROSS = turn(2);
    private static final VectorShuffle<Float> RIGHT = turn(3);
    private static final VectorMask<Float> ODD = VectorMask.fromLong(WIDE, 0xAAAA);
    private static final VectorMask<Float> UPPER = VectorMask.fromLong(WIDE, 0xCCCC);
    private static final VectorMask<Float> MIDDLE = VectorMask.fromLong(WIDE, 0x6666);

    private VectorQuads() {}

    private static VectorShuffle<Float> turn(int by) {
        return VectorShuffle.fromOp(WIDE, lane -> (lane & ~3) | ((lane + by) & 3));
    }

    /** Transposes some sets of four rows: turns row k by k lanes, picks the diagonals, and turns them back. */
    static void transpose(float[] source, int from, int fromStride, float[] dest, int to, int toStride, int count) {
        for (int lane = 0; lane < LANES; lane += WIDE.length()) {
            for (int set = 0; set < count; set++) {
                int i = from + lane + set * fromStride;
                int j = to + lane + set * toStride;
                var a = fromArray(WIDE, source, i);
                var b = fromArray(WIDE, source, i + LANES).rearrange(RIGHT);
                var c = fromArray(WIDE, source, i + 2 * LANES).rearrange(ACROSS);
                var d = fromArray(WIDE, source, i + 3 * LANES).rearrange(LEFT);
                var ab = a.blend(b, ODD);
                var ba = b.blend(a, ODD);
                var cd = c.blend(d, ODD);
                var dc = d.blend(c, ODD);
                ab.blend(cd, UPPER).intoArray(dest, j);
                dc.blend(ba, MIDDLE).rearrange(LEFT).intoArray(dest, j + LANES);
                cd.blend(ab, UPPER).rearrange(ACROSS).intoArray(dest, j + 2 * LANES);
                ba.blend(dc, MIDDLE).rearrange(RIGHT).intoArray(dest, j + 3 * LANES);
            }
        }
    }
}
