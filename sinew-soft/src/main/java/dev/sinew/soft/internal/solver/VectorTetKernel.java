package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Particles.LANES;
import static dev.sinew.soft.internal.solver.Particles.Y;
import static dev.sinew.soft.internal.solver.Particles.Z;
import static dev.sinew.soft.internal.solver.VectorQuads.EXACT;
import static dev.sinew.soft.internal.solver.VectorQuads.WIDE;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The tets' kernel with one stretch of the walk in each vector lane.
 *
 * <p>Gather and scatter instructions would cost more than all the arithmetic. Instead each particle's quad is copied
 * whole into a scratch and transposed there, and forces go back the same way.
 *
 * <p>Each pass is a method of its own and takes no vector, so that the JIT inlines every operation, boxes nothing and
 * spills little.
 */
final class VectorTetKernel implements TetKernel {
    private static final VectorSpecies<Float> QUAD = FloatVector.SPECIES_128;

    /** As {@link VectorQuads#EXACT}. */
    private static final Class<? extends FloatVector> EXACT_QUAD =
            FloatVector.zero(QUAD).getClass();

    /** The scratch has four rows for each of a block's fetches, and later stores. This is the fourth. */
    private static final int STIFFENING = 3 * LANES;

    @Override
    public void addForces(Block block, float[] arms, float[] forces, boolean gauge, float[] rows) {
        int steps = block.steps;
        fetch(block.fetches, (steps + 3) * LANES, arms, rows);
        VectorQuads.toCoordinates(rows, PADDING, steps + 3);
        for (int lane = 0; lane < LANES; lane += WIDE.length()) {
            if (gauge) {
                gauge(block, lane, rows);
            }
            forces(block.constants, steps, lane, rows);
        }
        VectorQuads.transpose(rows, PADDING, Quads.GROUP, rows, PADDING, steps + 3);
        store(block.stores, (steps + 3) * LANES, forces, rows);
    }

    private static void fetch(int[] offsets, int count, float[] arms, float[] rows) {
        for (int i = 0; i < count; i++) {
            EXACT_QUAD.cast(fromArray(QUAD, arms, offsets[i])).intoArray(rows, PADDING + 4 * i);
        }
    }

    private static void store(int[] offsets, int count, float[] forces, float[] rows) {
        for (int i = 0; i < count; i++) {
            EXACT_QUAD
                    .cast(EXACT_QUAD
                            .cast(fromArray(QUAD, rows, PADDING + 4 * i))
                            .add(fromArray(QUAD, forces, offsets[i])))
                    .intoArray(forces, offsets[i]);
        }
    }

    /** Finds the forces, and sums those on each seat until it is vacated. */
    private static void forces(float[] constants, int steps, int lane, float[] rows) {
        int first = PADDING + lane;
        var seatAx = fromArray(WIDE, rows, first);
        var seatAy = fromArray(WIDE, rows, first + Y);
        var seatAz = fromArray(WIDE, rows, first + Z);
        var seatBx = fromArray(WIDE, rows, first + Quads.GROUP);
        var seatBy = fromArray(WIDE, rows, first + Quads.GROUP + Y);
        var seatBz = fromArray(WIDE, rows, first + Quads.GROUP + Z);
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
        for (int step = 0; step < steps; step++) {
            int at = first + step * Quads.GROUP;
            int k = step * Block.STEP + lane;
            var vacated = EXACT.cast(fromArray(WIDE, constants, k + Block.VACATED));
            var leavesA = vacated.eq(0);
            var leavesC = vacated.eq(2);
            var seatCx = EXACT.cast(fromArray(WIDE, rows, at + 2 * Quads.GROUP));
            var seatCy = EXACT.cast(fromArray(WIDE, rows, at + 2 * Quads.GROUP + Y));
            var seatCz = EXACT.cast(fromArray(WIDE, rows, at + 2 * Quads.GROUP + Z));
            var x = EXACT.cast(fromArray(WIDE, rows, at + 3 * Quads.GROUP));
            var y = EXACT.cast(fromArray(WIDE, rows, at + 3 * Quads.GROUP + Y));
            var z = EXACT.cast(fromArray(WIDE, rows, at + 3 * Quads.GROUP + Z));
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

            var nax = by.mul(cz).sub(bz.mul(cy));
            var nay = bz.mul(cx).sub(bx.mul(cz));
            var naz = bx.mul(cy).sub(by.mul(cx));
            var determinant = ax.mul(nax).add(ay.mul(nay)).add(az.mul(naz));
            var pressure = determinant
                    .mul(fromArray(WIDE, constants, k + Block.RELIEF))
                    .add(fromArray(WIDE, constants, k + Block.PRESSURE));
            var ka = fromArray(WIDE, constants, k + Block.SPRINGS);
            var kb = fromArray(WIDE, constants, k + Block.SPRINGS + LANES);
            var kc = fromArray(WIDE, constants, k + Block.SPRINGS + 2 * LANES);

            var fa = nax.mul(pressure).add(ax.mul(ka));
            var fb = cy.mul(az).sub(cz.mul(ay)).mul(pressure).add(bx.mul(kb));
            var fc = ay.mul(bz).sub(az.mul(by)).mul(pressure).add(cx.mul(kc));
            var fd = fa.add(fb).add(fc);
            fa = fa.add(sumAx);
            fb = fb.add(sumBx);
            fc = fc.sub(owedCx);
            EXACT.cast(fb.blend(fa, leavesA).blend(fc, leavesC)).intoArray(rows, at);
            sumAx = fa.blend(fb, leavesA);
            sumBx = fc.blend(fb, leavesC);
            owedCx = fd;

            fa = nay.mul(pressure).add(ay.mul(ka));
            fb = cz.mul(ax).sub(cx.mul(az)).mul(pressure).add(by.mul(kb));
            fc = az.mul(bx).sub(ax.mul(bz)).mul(pressure).add(cy.mul(kc));
            fd = fa.add(fb).add(fc);
            fa = fa.add(sumAy);
            fb = fb.add(sumBy);
            fc = fc.sub(owedCy);
            EXACT.cast(fb.blend(fa, leavesA).blend(fc, leavesC)).intoArray(rows, at + Y);
            sumAy = fa.blend(fb, leavesA);
            sumBy = fc.blend(fb, leavesC);
            owedCy = fd;

            fa = naz.mul(pressure).add(az.mul(ka));
            fb = cx.mul(ay).sub(cy.mul(ax)).mul(pressure).add(bz.mul(kb));
            fc = ax.mul(by).sub(ay.mul(bx)).mul(pressure).add(cz.mul(kc));
            fd = fa.add(fb).add(fc);
            fa = fa.add(sumAz);
            fb = fb.add(sumBz);
            fc = fc.sub(owedCz);
            EXACT.cast(fb.blend(fa, leavesA).blend(fc, leavesC)).intoArray(rows, at + Z);
            sumAz = fa.blend(fb, leavesA);
            sumBz = fc.blend(fb, leavesC);
            owedCz = fd;
        }
        int at = first + steps * Quads.GROUP;
        EXACT.cast(sumAx).intoArray(rows, at);
        EXACT.cast(sumAy).intoArray(rows, at + Y);
        EXACT.cast(sumAz).intoArray(rows, at + Z);
        EXACT.cast(sumBx).intoArray(rows, at + Quads.GROUP);
        EXACT.cast(sumBy).intoArray(rows, at + Quads.GROUP + Y);
        EXACT.cast(sumBz).intoArray(rows, at + Quads.GROUP + Z);
        EXACT.cast(zero.sub(owedCx)).intoArray(rows, at + 2 * Quads.GROUP);
        EXACT.cast(zero.sub(owedCy)).intoArray(rows, at + 2 * Quads.GROUP + Y);
        EXACT.cast(zero.sub(owedCz)).intoArray(rows, at + 2 * Quads.GROUP + Z);
    }

    /** Finds each tet's stiffening, which is summed in the same way, and from that its constants of pressure. */
    private static void gauge(Block block, int lane, float[] rows) {
        float[] constants = block.constants;
        float[] gauges = block.gauges;
        int first = PADDING + lane;
        var seatAx = fromArray(WIDE, rows, first);
        var seatAy = fromArray(WIDE, rows, first + Y);
        var seatAz = fromArray(WIDE, rows, first + Z);
        var seatBx = fromArray(WIDE, rows, first + Quads.GROUP);
        var seatBy = fromArray(WIDE, rows, first + Quads.GROUP + Y);
        var seatBz = fromArray(WIDE, rows, first + Quads.GROUP + Z);
        var most = EXACT.cast(FloatVector.broadcast(WIDE, MOST_STIFFENING));
        var sumA = FloatVector.zero(WIDE);
        var sumB = sumA;
        var sumC = sumA;
        for (int step = 0; step < block.steps; step++) {
            int at = first + step * Quads.GROUP;
            int k = step * Block.STEP + lane;
            var vacated = EXACT.cast(fromArray(WIDE, constants, k + Block.VACATED));
            var leavesA = vacated.eq(0);
            var leavesC = vacated.eq(2);
            var seatCx = EXACT.cast(fromArray(WIDE, rows, at + 2 * Quads.GROUP));
            var seatCy = EXACT.cast(fromArray(WIDE, rows, at + 2 * Quads.GROUP + Y));
            var seatCz = EXACT.cast(fromArray(WIDE, rows, at + 2 * Quads.GROUP + Z));
            var x = EXACT.cast(fromArray(WIDE, rows, at + 3 * Quads.GROUP));
            var y = EXACT.cast(fromArray(WIDE, rows, at + 3 * Quads.GROUP + Y));
            var z = EXACT.cast(fromArray(WIDE, rows, at + 3 * Quads.GROUP + Z));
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
        int at = first + block.steps * Quads.GROUP + STIFFENING;
        EXACT.cast(sumA).intoArray(rows, at);
        EXACT.cast(sumB).intoArray(rows, at + Quads.GROUP);
        EXACT.cast(sumC).intoArray(rows, at + 2 * Quads.GROUP);
    }
}
