package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Particles.LANES;
import static dev.sinew.soft.internal.solver.Particles.Y;
import static dev.sinew.soft.internal.solver.Particles.Z;
import static jdk.incubator.vector.FloatVector.fromArray;

import dev.sinew.core.support.VectorWidth;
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
    private static final VectorSpecies<Float> WIDE = VectorWidth.FLOATS;

    /** The scratch has four rows for each of a block's fetches, and later stores. Then come these rows for each step. */
    private static final int A = 0;

    private static final int B = 3 * LANES;
    private static final int C = 6 * LANES;
    private static final int PRESSURE = 9 * LANES;
    private static final int GAUGED = 10 * LANES;
    private static final int STEP = 11 * LANES;

    /** The fourth of a store's rows. */
    private static final int STIFFENING = 3 * LANES;

    @Override
    public void addForces(Block block, float[] arms, float[] forces, boolean gauge, float[] rows) {
        int steps = block.steps;
        int work = PADDING + (steps + 3) * Quads.GROUP;
        fetch(block.fetches, (steps + 3) * LANES, arms, rows);
        VectorQuads.transpose(rows, PADDING, Quads.GROUP, rows, PADDING, Quads.GROUP, steps + 3);
        for (int lane = 0; lane < LANES; lane += WIDE.length()) {
            edges(block.constants, steps, lane, rows, work);
            if (gauge) {
                gauge(block, lane, rows, work);
            }
            forces(block.constants, steps, lane, rows, work);
            if (gauge) {
                sumStiffening(block.constants, steps, lane, rows, work);
            }
        }
        VectorQuads.transpose(rows, PADDING, Quads.GROUP, rows, PADDING, Quads.GROUP, steps + 3);
        store(block.stores, (steps + 3) * LANES, forces, rows);
    }

    private static void fetch(int[] offsets, int count, float[] arms, float[] rows) {
        for (int i = 0; i < count; i += 4) {
            var a = fromArray(QUAD, arms, offsets[i]);
            var b = fromArray(QUAD, arms, offsets[i + 1]);
            var c = fromArray(QUAD, arms, offsets[i + 2]);
            var d = fromArray(QUAD, arms, offsets[i + 3]);
            a.intoArray(rows, PADDING + 4 * i);
            b.intoArray(rows, PADDING + 4 * i + 4);
            c.intoArray(rows, PADDING + 4 * i + 8);
            d.intoArray(rows, PADDING + 4 * i + 12);
        }
    }

    private static void store(int[] offsets, int count, float[] forces, float[] rows) {
        for (int i = 0; i < count; i += 4) {
            int p = offsets[i];
            int q = offsets[i + 1];
            int r = offsets[i + 2];
            int s = offsets[i + 3];
            var a = fromArray(QUAD, rows, PADDING + 4 * i);
            var b = fromArray(QUAD, rows, PADDING + 4 * i + 4);
            var c = fromArray(QUAD, rows, PADDING + 4 * i + 8);
            var d = fromArray(QUAD, rows, PADDING + 4 * i + 12);
            fromArray(QUAD, forces, p).add(a).intoArray(forces, p);
            fromArray(QUAD, forces, q).add(b).intoArray(forces, q);
            fromArray(QUAD, forces, r).add(c).intoArray(forces, r);
            fromArray(QUAD, forces, s).add(d).intoArray(forces, s);
        }
    }

    /** Finds the edges from seat 3 to the others, and the pressure. With the forces, that would be too long a chain. */
    private static void edges(float[] constants, int steps, int lane, float[] rows, int work) {
        int first = PADDING + lane;
        var seatAx = fromArray(WIDE, rows, first);
        var seatAy = fromArray(WIDE, rows, first + Y);
        var seatAz = fromArray(WIDE, rows, first + Z);
        var seatBx = fromArray(WIDE, rows, first + Quads.GROUP);
        var seatBy = fromArray(WIDE, rows, first + Quads.GROUP + Y);
        var seatBz = fromArray(WIDE, rows, first + Quads.GROUP + Z);
        var seatCx = fromArray(WIDE, rows, first + 2 * Quads.GROUP);
        var seatCy = fromArray(WIDE, rows, first + 2 * Quads.GROUP + Y);
        var seatCz = fromArray(WIDE, rows, first + 2 * Quads.GROUP + Z);
        for (int step = 0; step < steps; step++) {
            int from = first + (step + 3) * Quads.GROUP;
            int at = work + lane + step * STEP;
            int k = step * Block.STEP + lane;
            var x = fromArray(WIDE, rows, from);
            var y = fromArray(WIDE, rows, from + Y);
            var z = fromArray(WIDE, rows, from + Z);
            var ax = seatAx.sub(x);
            var ay = seatAy.sub(y);
            var az = seatAz.sub(z);
            var bx = seatBx.sub(x);
            var by = seatBy.sub(y);
            var bz = seatBz.sub(z);
            var cx = seatCx.sub(x);
            var cy = seatCy.sub(y);
            var cz = seatCz.sub(z);
            ax.intoArray(rows, at + A);
            ay.intoArray(rows, at + A + Y);
            az.intoArray(rows, at + A + Z);
            bx.intoArray(rows, at + B);
            by.intoArray(rows, at + B + Y);
            bz.intoArray(rows, at + B + Z);
            cx.intoArray(rows, at + C);
            cy.intoArray(rows, at + C + Y);
            cz.intoArray(rows, at + C + Z);
            var determinant = ax.mul(by.mul(cz).sub(bz.mul(cy)))
                    .add(ay.mul(bz.mul(cx).sub(bx.mul(cz))))
                    .add(az.mul(bx.mul(cy).sub(by.mul(cx))));
            fromArray(WIDE, constants, k + Block.PRESSURE)
                    .sub(fromArray(WIDE, constants, k + Block.RELIEF).mul(determinant))
                    .intoArray(rows, at + PRESSURE);
            var vacated = fromArray(WIDE, constants, k + Block.VACATED);
            var a = vacated.eq(0);
            var b = vacated.eq(1);
            var c = vacated.eq(2);
            seatAx = seatAx.blend(x, a);
            seatAy = seatAy.blend(y, a);
            seatAz = seatAz.blend(z, a);
            seatBx = seatBx.blend(x, b);
            seatBy = seatBy.blend(y, b);
            seatBz = seatBz.blend(z, b);
            seatCx = seatCx.blend(x, c);
            seatCy = seatCy.blend(y, c);
            seatCz = seatCz.blend(z, c);
        }
    }

    /** Finds the forces, and sums those on each seat until it is vacated. */
    private static void forces(float[] constants, int steps, int lane, float[] rows, int work) {
        var zero = FloatVector.zero(WIDE);
        var sumAx = zero;
        var sumAy = zero;
        var sumAz = zero;
        var sumBx = zero;
        var sumBy = zero;
        var sumBz = zero;
        var sumCx = zero;
        var sumCy = zero;
        var sumCz = zero;
        for (int step = 0; step < steps; step++) {
            int at = work + lane + step * STEP;
            int to = PADDING + lane + step * Quads.GROUP;
            int k = step * Block.STEP + lane;
            var ax = fromArray(WIDE, rows, at + A);
            var ay = fromArray(WIDE, rows, at + A + Y);
            var az = fromArray(WIDE, rows, at + A + Z);
            var bx = fromArray(WIDE, rows, at + B);
            var by = fromArray(WIDE, rows, at + B + Y);
            var bz = fromArray(WIDE, rows, at + B + Z);
            var cx = fromArray(WIDE, rows, at + C);
            var cy = fromArray(WIDE, rows, at + C + Y);
            var cz = fromArray(WIDE, rows, at + C + Z);
            var nax = by.mul(cz).sub(bz.mul(cy));
            var nay = bz.mul(cx).sub(bx.mul(cz));
            var naz = bx.mul(cy).sub(by.mul(cx));
            var pressure = fromArray(WIDE, rows, at + PRESSURE);
            var px = ax.mul(pressure);
            var py = ay.mul(pressure);
            var pz = az.mul(pressure);
            var ka = fromArray(WIDE, constants, k + Block.SPRINGS);
            var kb = fromArray(WIDE, constants, k + Block.SPRINGS + LANES);
            var kc = fromArray(WIDE, constants, k + Block.SPRINGS + 2 * LANES);
            var vacated = fromArray(WIDE, constants, k + Block.VACATED);
            var a = vacated.eq(0);
            var b = vacated.eq(1);
            var c = vacated.eq(2);

            var fa = nax.mul(pressure).sub(ax.mul(ka));
            var fb = cy.mul(pz).sub(cz.mul(py)).sub(bx.mul(kb));
            var fc = py.mul(bz).sub(pz.mul(by)).sub(cx.mul(kc));
            var fd = fa.add(fb).add(fc).neg();
            fa = sumAx.add(fa);
            fb = sumBx.add(fb);
            fc = sumCx.add(fc);
            fa.blend(fb, b).blend(fc, c).intoArray(rows, to);
            sumAx = fa.blend(fd, a);
            sumBx = fb.blend(fd, b);
            sumCx = fc.blend(fd, c);

            fa = nay.mul(pressure).sub(ay.mul(ka));
            fb = cz.mul(px).sub(cx.mul(pz)).sub(by.mul(kb));
            fc = pz.mul(bx).sub(px.mul(bz)).sub(cy.mul(kc));
            fd = fa.add(fb).add(fc).neg();
            fa = sumAy.add(fa);
            fb = sumBy.add(fb);
            fc = sumCy.add(fc);
            fa.blend(fb, b).blend(fc, c).intoArray(rows, to + Y);
            sumAy = fa.blend(fd, a);
            sumBy = fb.blend(fd, b);
            sumCy = fc.blend(fd, c);

            fa = naz.mul(pressure).sub(az.mul(ka));
            fb = cx.mul(py).sub(cy.mul(px)).sub(bz.mul(kb));
            fc = px.mul(by).sub(py.mul(bx)).sub(cz.mul(kc));
            fd = fa.add(fb).add(fc).neg();
            fa = sumAz.add(fa);
            fb = sumBz.add(fb);
            fc = sumCz.add(fc);
            fa.blend(fb, b).blend(fc, c).intoArray(rows, to + Z);
            sumAz = fa.blend(fd, a);
            sumBz = fb.blend(fd, b);
            sumCz = fc.blend(fd, c);
            zero.intoArray(rows, to + STIFFENING);
        }
        int to = PADDING + lane + steps * Quads.GROUP;
        sumAx.intoArray(rows, to);
        sumAy.intoArray(rows, to + Y);
        sumAz.intoArray(rows, to + Z);
        zero.intoArray(rows, to + STIFFENING);
        sumBx.intoArray(rows, to + Quads.GROUP);
        sumBy.intoArray(rows, to + Quads.GROUP + Y);
        sumBz.intoArray(rows, to + Quads.GROUP + Z);
        zero.intoArray(rows, to + Quads.GROUP + STIFFENING);
        sumCx.intoArray(rows, to + 2 * Quads.GROUP);
        sumCy.intoArray(rows, to + 2 * Quads.GROUP + Y);
        sumCz.intoArray(rows, to + 2 * Quads.GROUP + Z);
        zero.intoArray(rows, to + 2 * Quads.GROUP + STIFFENING);
    }

    /** Finds each tet's stiffening, and from that its pressure anew. */
    private static void gauge(Block block, int lane, float[] rows, int work) {
        float[] gauges = block.gauges;
        var most = FloatVector.broadcast(WIDE, MOST_STIFFENING);
        for (int step = 0; step < block.steps; step++) {
            int at = work + lane + step * STEP;
            int g = step * Block.GAUGES + lane;
            int k = step * Block.STEP + lane;
            var ax = fromArray(WIDE, rows, at + A);
            var ay = fromArray(WIDE, rows, at + A + Y);
            var az = fromArray(WIDE, rows, at + A + Z);
            var bx = fromArray(WIDE, rows, at + B);
            var by = fromArray(WIDE, rows, at + B + Y);
            var bz = fromArray(WIDE, rows, at + B + Z);
            var cx = fromArray(WIDE, rows, at + C);
            var cy = fromArray(WIDE, rows, at + C + Y);
            var cz = fromArray(WIDE, rows, at + C + Z);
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
            var pressure = fromArray(WIDE, gauges, g + Block.FULL_PRESSURE).mul(kept);
            var relief = fromArray(WIDE, gauges, g + Block.FULL_RELIEF).mul(kept);
            pressure.intoArray(block.constants, k + Block.PRESSURE);
            relief.intoArray(block.constants, k + Block.RELIEF);
            pressure.sub(relief.mul(determinant)).intoArray(rows, at + PRESSURE);
            growth.mul(kept).mul(fromArray(WIDE, gauges, g + Block.WEIGHT)).intoArray(rows, at + GAUGED);
        }
    }

    /** Sums the stiffening as the forces have been summed. */
    private static void sumStiffening(float[] constants, int steps, int lane, float[] rows, int work) {
        var sumA = FloatVector.zero(WIDE);
        var sumB = sumA;
        var sumC = sumA;
        for (int step = 0; step < steps; step++) {
            var stiffening = fromArray(WIDE, rows, work + lane + step * STEP + GAUGED);
            var vacated = fromArray(WIDE, constants, step * Block.STEP + lane + Block.VACATED);
            var b = vacated.eq(1);
            var c = vacated.eq(2);
            sumA = sumA.add(stiffening);
            sumB = sumB.add(stiffening);
            sumC = sumC.add(stiffening);
            sumA.blend(sumB, b).blend(sumC, c).intoArray(rows, PADDING + lane + step * Quads.GROUP + STIFFENING);
            sumA = sumA.blend(stiffening, vacated.eq(0));
            sumB = sumB.blend(stiffening, b);
            sumC = sumC.blend(stiffening, c);
        }
        int to = PADDING + lane + steps * Quads.GROUP + STIFFENING;
        sumA.intoArray(rows, to);
        sumB.intoArray(rows, to + Quads.GROUP);
        sumC.intoArray(rows, to + 2 * Quads.GROUP);
    }
}
