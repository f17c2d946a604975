package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Particles.LANES;
import static dev.sinew.soft.internal.solver.Particles.Y;
import static dev.sinew.soft.internal.solver.Particles.Z;
import static dev.sinew.soft.internal.solver.VectorQuads.EXACT;
import static dev.sinew.soft.internal.solver.VectorQuads.WIDE;
import static jdk.incubator.vector.FloatVector.fromArray;

import dev.sinew.core.support.VectorWidth;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * The tets' kernel with one stretch of the walk in each vector lane.
 *
 * <p>Gather and scatter instructions would cost more than all the arithmetic. Instead the quads of four particles
 * are loaded whole and transposed into a scratch, as {@link VectorQuads} does, and forces go back the same way. That is done
 * 128 bits at a time: to fill a wider vector would take a store for each quad, and stores are what the kernel waits for.
 *
 * <p>Each pass is a method of its own and takes no vector, so that the JIT inlines every operation, boxes nothing and
 * spills little.
 */
final class VectorTetKernel implements TetKernel {
    private static final VectorSpecies<Float> QUAD = FloatVector.SPECIES_128;

    private static final Class<? extends FloatVector> EXACT_QUAD = VectorWidth.FOUR;
    private static final VectorShuffle<Float> LEFT = VectorQuads.turn(QUAD, 1);
    private static final VectorShuffle<Float> ACROSS = VectorQuads.turn(QUAD, 2);
    private static final VectorShuffle<Float> RIGHT = VectorQuads.turn(QUAD, 3);
    private static final VectorMask<Float> ODD = VectorMask.fromLong(QUAD, 0xA);
    private static final VectorMask<Float> UPPER = VectorMask.fromLong(QUAD, 0xC);
    private static final VectorMask<Float> MIDDLE = VectorMask.fromLong(QUAD, 0x6);

    /**
     * The scratch has rows of x, y, z and stiffening for each of a block's fetches, and later stores. They lie as far apart
     * as the steps' constants, so that one index serves both.
     */
    private static final int STEP = Block.STEP;

    private static final int STIFFENING = 3 * LANES;

    @Override
    public void addForces(Block block, float[] arms, float[] forces, boolean gauge, float[] rows) {
        for (int lane = 0; lane < LANES; lane += 4) {
            fetch(block, lane, arms, rows);
        }
        for (int lane = 0; lane < LANES; lane += WIDE.length()) {
            if (gauge) {
                gauge(block, lane, rows);
            }
            forces(block.constants, block.steps, lane, rows);
        }
        for (int lane = 0; lane < LANES; lane += 4) {
            if (gauge) {
                storeWithStiffening(block, lane, forces, rows);
            } else {
                store(block, lane, forces, rows);
            }
        }
    }

    private static void fetch(Block block, int lane, float[] arms, float[] rows) {
        int[] offsets = block.fetches;
        int from = block.turn(lane, 0);
        int to = block.turn(lane + 4, 0);
        int first = PADDING + lane - STEP / 4 * from;
        for (int i = from; i < to; i += 4) {
            int at = first + STEP / 4 * i;
            var a = EXACT_QUAD.cast(fromArray(QUAD, arms, offsets[i]));
            var b = EXACT_QUAD.cast(fromArray(QUAD, arms, offsets[i + 1])).rearrange(RIGHT);
            var c = EXACT_QUAD.cast(fromArray(QUAD, arms, offsets[i + 2])).rearrange(ACROSS);
            var d = EXACT_QUAD.cast(fromArray(QUAD, arms, offsets[i + 3])).rearrange(LEFT);
            var ab = a.blend(b, ODD);
            var cd = c.blend(d, ODD);
            EXACT_QUAD.cast(ab.blend(cd, UPPER)).intoArray(rows, at);
            EXACT_QUAD
                    .cast(d.blend(c, ODD).blend(b.blend(a, ODD), MIDDLE).rearrange(LEFT))
                    .intoArray(rows, at + Y);
            EXACT_QUAD.cast(cd.blend(ab, UPPER).rearrange(ACROSS)).intoArray(rows, at + Z);
        }
    }

    private static void store(Block block, int lane, float[] forces, float[] rows) {
        int[] offsets = block.stores;
        int from = block.turn(lane, 0);
        int to = block.turn(lane + 4, 0);
        int first = PADDING + lane - STEP / 4 * from;
        for (int i = from; i < to; i += 4) {
            int at = first + STEP / 4 * i;
            var x = EXACT_QUAD.cast(fromArray(QUAD, rows, at));
            var y = EXACT_QUAD.cast(fromArray(QUAD, rows, at + Y)).rearrange(RIGHT);
            var z = EXACT_QUAD.cast(fromArray(QUAD, rows, at + Z)).rearrange(ACROSS);
            var xy = x.blend(y, ODD);
            var yx = y.blend(x, ODD);
            EXACT_QUAD
                    .cast(xy.blend(z, UPPER).add(fromArray(QUAD, forces, offsets[i])))
                    .intoArray(forces, offsets[i]);
            EXACT_QUAD
                    .cast(z.blend(yx, MIDDLE).rearrange(LEFT).add(fromArray(QUAD, forces, offsets[i + 1])))
                    .intoArray(forces, offsets[i + 1]);
            EXACT_QUAD
                    .cast(z.blend(xy, UPPER).rearrange(ACROSS).add(fromArray(QUAD, forces, offsets[i + 2])))
                    .intoArray(forces, offsets[i + 2]);
            EXACT_QUAD
                    .cast(yx.blend(z, MIDDLE).rearrange(RIGHT).add(fromArray(QUAD, forces, offsets[i + 3])))
                    .intoArray(forces, offsets[i + 3]);
        }
    }

    private static void storeWithStiffening(Block block, int lane, float[] forces, float[] rows) {
        int[] offsets = block.stores;
        int from = block.turn(lane, 0);
        int to = block.turn(lane + 4, 0);
        int first = PADDING + lane - STEP / 4 * from;
        for (int i = from; i < to; i += 4) {
            int at = first + STEP / 4 * i;
            var x = EXACT_QUAD.cast(fromArray(QUAD, rows, at));
            var y = EXACT_QUAD.cast(fromArray(QUAD, rows, at + Y)).rearrange(RIGHT);
            var z = EXACT_QUAD.cast(fromArray(QUAD, rows, at + Z)).rearrange(ACROSS);
            var w = EXACT_QUAD.cast(fromArray(QUAD, rows, at + STIFFENING)).rearrange(LEFT);
            var xy = x.blend(y, ODD);
            var yx = y.blend(x, ODD);
            var zw = z.blend(w, ODD);
            var wz = w.blend(z, ODD);
            EXACT_QUAD
                    .cast(xy.blend(zw, UPPER).add(fromArray(QUAD, forces, offsets[i])))
                    .intoArray(forces, offsets[i]);
            EXACT_QUAD
                    .cast(wz.blend(yx, MIDDLE).rearrange(LEFT).add(fromArray(QUAD, forces, offsets[i + 1])))
                    .intoArray(forces, offsets[i + 1]);
            EXACT_QUAD
                    .cast(zw.blend(xy, UPPER).rearrange(ACROSS).add(fromArray(QUAD, forces, offsets[i + 2])))
                    .intoArray(forces, offsets[i + 2]);
            EXACT_QUAD
                    .cast(yx.blend(wz, MIDDLE).rearrange(RIGHT).add(fromArray(QUAD, forces, offsets[i + 3])))
                    .intoArray(forces, offsets[i + 3]);
        }
    }

    /** Finds the forces, and sums those on each seat until it is vacated. Each step's edges follow from the last one's. */
    private static void forces(float[] constants, int steps, int lane, float[] rows) {
        int first = PADDING + lane;
        FloatVector ax = EXACT.cast(fromArray(WIDE, rows, first + 2 * STEP)).sub(fromArray(WIDE, rows, first));
        FloatVector ay = EXACT.cast(fromArray(WIDE, rows, first + 2 * STEP + Y)).sub(fromArray(WIDE, rows, first + Y));
        FloatVector az = EXACT.cast(fromArray(WIDE, rows, first + 2 * STEP + Z)).sub(fromArray(WIDE, rows, first + Z));
        FloatVector bx = EXACT.cast(fromArray(WIDE, rows, first + 2 * STEP)).sub(fromArray(WIDE, rows, first + STEP));
        FloatVector by =
                EXACT.cast(fromArray(WIDE, rows, first + 2 * STEP + Y)).sub(fromArray(WIDE, rows, first + STEP + Y));
        FloatVector bz =
                EXACT.cast(fromArray(WIDE, rows, first + 2 * STEP + Z)).sub(fromArray(WIDE, rows, first + STEP + Z));
        var zero = EXACT.cast(FloatVector.zero(WIDE));
        FloatVector sumAx = zero;
        FloatVector sumAy = zero;
        FloatVector sumAz = zero;
        FloatVector sumBx = zero;
        FloatVector sumBy = zero;
        FloatVector sumBz = zero;
        FloatVector owedCx = zero;
        FloatVector owedCy = zero;
        FloatVector owedCz = zero;
        for (int k = lane; k < steps * STEP; k += STEP) {
            int at = PADDING + k;
            var cx = EXACT.cast(fromArray(WIDE, rows, at + 3 * STEP)).sub(fromArray(WIDE, rows, at + 2 * STEP));
            ax = cx.add(ax);
            bx = cx.add(bx);
            var cy = EXACT.cast(fromArray(WIDE, rows, at + 3 * STEP + Y)).sub(fromArray(WIDE, rows, at + 2 * STEP + Y));
            ay = cy.add(ay);
            by = cy.add(by);
            var cz = EXACT.cast(fromArray(WIDE, rows, at + 3 * STEP + Z)).sub(fromArray(WIDE, rows, at + 2 * STEP + Z));
            az = cz.add(az);
            bz = cz.add(bz);
            var nax = by.mul(cz).sub(bz.mul(cy));
            var nay = bz.mul(cx).sub(bx.mul(cz));
            var naz = bx.mul(cy).sub(by.mul(cx));
            var pressure = ax.mul(nax)
                    .add(ay.mul(nay))
                    .add(az.mul(naz))
                    .mul(fromArray(WIDE, constants, k + Block.RELIEF))
                    .add(fromArray(WIDE, constants, k + Block.PRESSURE));
            var px = ax.mul(pressure);
            var py = ay.mul(pressure);
            var pz = az.mul(pressure);
            var vacated = EXACT.cast(fromArray(WIDE, constants, k + Block.VACATED));
            var leavesA = vacated.eq(0);
            var leavesC = vacated.eq(2);

            var fa = nax.mul(pressure).add(ax.mul(fromArray(WIDE, constants, k + Block.SPRINGS)));
            var fb = cy.mul(pz).sub(cz.mul(py)).add(bx.mul(fromArray(WIDE, constants, k + Block.SPRINGS + LANES)));
            var fc = py.mul(bz).sub(pz.mul(by)).add(cx.mul(fromArray(WIDE, constants, k + Block.SPRINGS + 2 * LANES)));
            var fd = fa.add(fb).add(fc);
            fa = fa.add(sumAx);
            fb = fb.add(sumBx);
            fc = fc.sub(owedCx);
            EXACT.cast(fb.blend(fa, leavesA).blend(fc, leavesC)).intoArray(rows, at);
            sumAx = fa.blend(fb, leavesA);
            sumBx = fc.blend(fb, leavesC);
            owedCx = fd;

            fa = nay.mul(pressure).add(ay.mul(fromArray(WIDE, constants, k + Block.SPRINGS)));
            fb = cz.mul(px).sub(cx.mul(pz)).add(by.mul(fromArray(WIDE, constants, k + Block.SPRINGS + LANES)));
            fc = pz.mul(bx).sub(px.mul(bz)).add(cy.mul(fromArray(WIDE, constants, k + Block.SPRINGS + 2 * LANES)));
            fd = fa.add(fb).add(fc);
            fa = fa.add(sumAy);
            fb = fb.add(sumBy);
            fc = fc.sub(owedCy);
            EXACT.cast(fb.blend(fa, leavesA).blend(fc, leavesC)).intoArray(rows, at + Y);
            sumAy = fa.blend(fb, leavesA);
            sumBy = fc.blend(fb, leavesC);
            owedCy = fd;

            fa = naz.mul(pressure).add(az.mul(fromArray(WIDE, constants, k + Block.SPRINGS)));
            fb = cx.mul(py).sub(cy.mul(px)).add(bz.mul(fromArray(WIDE, constants, k + Block.SPRINGS + LANES)));
            fc = px.mul(by).sub(py.mul(bx)).add(cz.mul(fromArray(WIDE, constants, k + Block.SPRINGS + 2 * LANES)));
            fd = fa.add(fb).add(fc);
            fa = fa.add(sumAz);
            fb = fb.add(sumBz);
            fc = fc.sub(owedCz);
            EXACT.cast(fb.blend(fa, leavesA).blend(fc, leavesC)).intoArray(rows, at + Z);
            sumAz = fa.blend(fb, leavesA);
            sumBz = fc.blend(fb, leavesC);
            owedCz = fd;

            ax = ax.blend(bx, leavesA);
            bx = cx.blend(bx, leavesC);
            ay = ay.blend(by, leavesA);
            by = cy.blend(by, leavesC);
            az = az.blend(bz, leavesA);
            bz = cz.blend(bz, leavesC);
        }
        int at = first + steps * STEP;
        EXACT.cast(sumAx).intoArray(rows, at);
        EXACT.cast(sumAy).intoArray(rows, at + Y);
        EXACT.cast(sumAz).intoArray(rows, at + Z);
        EXACT.cast(sumBx).intoArray(rows, at + STEP);
        EXACT.cast(sumBy).intoArray(rows, at + STEP + Y);
        EXACT.cast(sumBz).intoArray(rows, at + STEP + Z);
        EXACT.cast(zero.sub(owedCx)).intoArray(rows, at + 2 * STEP);
        EXACT.cast(zero.sub(owedCy)).intoArray(rows, at + 2 * STEP + Y);
        EXACT.cast(zero.sub(owedCz)).intoArray(rows, at + 2 * STEP + Z);
    }

    /** Finds each tet's stiffening, which is summed in the same way, and from that its constants of pressure. */
    private static void gauge(Block block, int lane, float[] rows) {
        float[] constants = block.constants;
        float[] gauges = block.gauges;
        int first = PADDING + lane;
        var seatAx = fromArray(WIDE, rows, first);
        var seatAy = fromArray(WIDE, rows, first + Y);
        var seatAz = fromArray(WIDE, rows, first + Z);
        var seatBx = fromArray(WIDE, rows, first + STEP);
        var seatBy = fromArray(WIDE, rows, first + STEP + Y);
        var seatBz = fromArray(WIDE, rows, first + STEP + Z);
        var most = EXACT.cast(FloatVector.broadcast(WIDE, MOST_STIFFENING));
        var sumA = FloatVector.zero(WIDE);
        var sumB = sumA;
        var sumC = sumA;
        for (int step = 0; step < block.steps; step++) {
            int k = step * STEP + lane;
            int at = PADDING + k;
            var vacated = EXACT.cast(fromArray(WIDE, constants, k + Block.VACATED));
            var leavesA = vacated.eq(0);
            var leavesC = vacated.eq(2);
            var seatCx = EXACT.cast(fromArray(WIDE, rows, at + 2 * STEP));
            var seatCy = EXACT.cast(fromArray(WIDE, rows, at + 2 * STEP + Y));
            var seatCz = EXACT.cast(fromArray(WIDE, rows, at + 2 * STEP + Z));
            var x = EXACT.cast(fromArray(WIDE, rows, at + 3 * STEP));
            var y = EXACT.cast(fromArray(WIDE, rows, at + 3 * STEP + Y));
            var z = EXACT.cast(fromArray(WIDE, rows, at + 3 * STEP + Z));
            var ax = x.sub(seatAx);
            var ay = y.sub(seatAy);
            var az = z.sub(seatAz);
            var bx = x.sub(seatBx);
            var by = y.sub(seatBy);
            var bz = z.sub(seatBz);
            var cx = x.sub(seatCx);
            var cy = y.sub(seatCy);
            var cz = z.sub(seatCz);
            seatAx = EXACT.cast(seatAx).blend(seatBx, leavesA);
            seatAy = EXACT.cast(seatAy).blend(seatBy, leavesA);
            seatAz = EXACT.cast(seatAz).blend(seatBz, leavesA);
            seatBx = seatCx.blend(seatBx, leavesC);
            seatBy = seatCy.blend(seatBy, leavesC);
            seatBz = seatCz.blend(seatBz, leavesC);

            int g = step * Block.GAUGES + lane;
            var aa = ax.mul(ax).add(ay.mul(ay)).add(az.mul(az));
            var bb = bx.mul(bx).add(by.mul(by)).add(bz.mul(bz));
            var cc = cx.mul(cx).add(cy.mul(cy)).add(cz.mul(cz));
            var bc = bx.mul(cx).add(by.mul(cy)).add(bz.mul(cz));
            var ca = cx.mul(ax).add(cy.mul(ay)).add(cz.mul(az));
            var ab = ax.mul(bx).add(ay.mul(by)).add(az.mul(bz));
            var stretches = aa.mul(fromArray(WIDE, gauges, g + Block.METRIC))
                    .add(bb.mul(fromArray(WIDE, gauges, g + Block.METRIC + LANES)))
                    .add(cc.mul(fromArray(WIDE, gauges, g + Block.METRIC + 2 * LANES)))
                    .add(bc.mul(fromArray(WIDE, gauges, g + Block.METRIC + 3 * LANES)))
                    .add(ca.mul(fromArray(WIDE, gauges, g + Block.METRIC + 4 * LANES)))
                    .add(ab.mul(fromArray(WIDE, gauges, g + Block.METRIC + 5 * LANES)));
            var determinant = ax.mul(by.mul(cz).sub(bz.mul(cy)))
                    .add(ay.mul(bz.mul(cx).sub(bx.mul(cz))))
                    .add(az.mul(bx.mul(cy).sub(by.mul(cx))));
            var swelling = determinant
                    .mul(fromArray(WIDE, gauges, g + Block.PER_DETERMINANT))
                    .sub(1);
            var strain = stretches.sub(3).add(swelling.abs().sub(swelling));
            var twice = strain.add(strain.abs());
            var growth = twice.mul(SQUARED / 4).add(LINEAR / 2).mul(twice);
            var kept = most.div(most.blend(growth, most.lt(growth)));
            EXACT.cast(kept.mul(fromArray(WIDE, gauges, g + Block.FULL_PRESSURE)))
                    .intoArray(constants, k + Block.PRESSURE);
            EXACT.cast(kept.mul(fromArray(WIDE, gauges, g + Block.FULL_RELIEF))).intoArray(constants, k + Block.RELIEF);

            var stiffening = growth.mul(kept).mul(fromArray(WIDE, gauges, g + Block.WEIGHT));
            var a = stiffening.add(sumA);
            var b = stiffening.add(sumB);
            var c = stiffening.add(sumC);
            EXACT.cast(b.blend(a, leavesA).blend(c, leavesC)).intoArray(rows, at + STIFFENING);
            sumA = a.blend(b, leavesA);
            sumB = c.blend(b, leavesC);
            sumC = stiffening;
        }
        int at = first + block.steps * STEP + STIFFENING;
        EXACT.cast(sumA).intoArray(rows, at);
        EXACT.cast(sumB).intoArray(rows, at + STEP);
        EXACT.cast(sumC).intoArray(rows, at + 2 * STEP);
    }
}
