package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Particles.LANES;
import static jdk.incubator.vector.FloatVector.fromArray;

import dev.sinew.core.support.VectorWidth;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * Turns {@link Quads} into rows, and rows into quads. Either way it transposes blocks of 4x4: it turns row k by k lanes, picks
 * the diagonals, and turns them back.
 */
final class VectorQuads {
    static final VectorSpecies<Float> WIDE = VectorWidth.FLOATS;

    /**
     * The class of a wide vector. Each is cast to it before it is stored, and so is one that has been loaded or carried round
     * a loop before its methods are called. Otherwise the JIT guesses the class from all that the program has used, and
     * where that is two widths, JDK 17 and 21 box the vectors.
     */
    static final Class<? extends FloatVector> EXACT = FloatVector.zero(WIDE).getClass();

    static final VectorShuffle<Float> LEFT = turn(WIDE, 1);
    private static final VectorShuffle<Float> ACROSS = turn(WIDE, 2);
    private static final VectorShuffle<Float> RIGHT = turn(WIDE, 3);
    private static final VectorMask<Float> ODD = VectorMask.fromLong(WIDE, 0xAAAA);
    private static final VectorMask<Float> UPPER = VectorMask.fromLong(WIDE, 0xCCCC);
    private static final VectorMask<Float> MIDDLE = VectorMask.fromLong(WIDE, 0x6666);

    private VectorQuads() {}

    /** Turns each four lanes by so many. */
    static VectorShuffle<Float> turn(VectorSpecies<Float> species, int by) {
        return VectorShuffle.fromOp(species, lane -> (lane & ~3) | ((lane + by) & 3));
    }

    /** Copies the arms of some groups. The fourth number of each quad is left as anything. */
    static void fromArms(float[] rows, int from, int to, float[] quads) {
        for (int group = from; group < to; group++) {
            for (int lane = 0; lane < LANES; lane += WIDE.length()) {
                int i = group * Particles.GROUP + Particles.ARM + lane;
                int j = group * Quads.GROUP + lane;
                var x = EXACT.cast(fromArray(WIDE, rows, i));
                var y = EXACT.cast(fromArray(WIDE, rows, i + LANES)).rearrange(RIGHT);
                var z = EXACT.cast(fromArray(WIDE, rows, i + 2 * LANES)).rearrange(ACROSS);
                var xy = x.blend(y, ODD);
                var yx = y.blend(x, ODD);
                EXACT.cast(xy.blend(z, UPPER)).intoArray(quads, j);
                EXACT.cast(z.blend(yx, MIDDLE).rearrange(LEFT)).intoArray(quads, j + LANES);
                EXACT.cast(z.blend(xy, UPPER).rearrange(ACROSS)).intoArray(quads, j + 2 * LANES);
                EXACT.cast(yx.blend(z, MIDDLE).rearrange(RIGHT)).intoArray(quads, j + 3 * LANES);
            }
        }
    }

    /** Copies the forces and the stiffening of some groups. */
    static void toForces(float[] quads, int from, int to, float[] rows) {
        for (int group = from; group < to; group++) {
            for (int lane = 0; lane < LANES; lane += WIDE.length()) {
                int i = group * Quads.GROUP + lane;
                int j = group * Particles.GROUP + Particles.FORCE + lane;
                var a = EXACT.cast(fromArray(WIDE, quads, i));
                var b = EXACT.cast(fromArray(WIDE, quads, i + LANES)).rearrange(RIGHT);
                var c = EXACT.cast(fromArray(WIDE, quads, i + 2 * LANES)).rearrange(ACROSS);
                var d = EXACT.cast(fromArray(WIDE, quads, i + 3 * LANES)).rearrange(LEFT);
                var ab = a.blend(b, ODD);
                var ba = b.blend(a, ODD);
                var cd = c.blend(d, ODD);
                var dc = d.blend(c, ODD);
                EXACT.cast(ab.blend(cd, UPPER)).intoArray(rows, j);
                EXACT.cast(dc.blend(ba, MIDDLE).rearrange(LEFT)).intoArray(rows, j + LANES);
                EXACT.cast(cd.blend(ab, UPPER).rearrange(ACROSS)).intoArray(rows, j + 2 * LANES);
                EXACT.cast(ba.blend(dc, MIDDLE).rearrange(RIGHT)).intoArray(rows, j + 3 * LANES);
            }
        }
    }
}
