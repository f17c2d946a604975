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
    private static final int STIFFENING = 9 * LANES;
    private static final int STEP = 10 * LANES;

    @Override
    public void addForces(Block block, float[] arms, float[] forces, float[] rows) {
        int steps = block.steps;
        int work = PADDING + (steps + 3) * Quads.GROUP;
        fetch(block.fetches, (steps + 3) * LANES, arms, rows);
        VectorQuads.transpose(rows, PADDING, Quads.GROUP, rows, PADDING, Quads.GROUP, steps + 3);
        for (int lane = 0; lane < LANES; lane += WIDE.length()) {
            edges(block.constants, steps, lane, rows, work);
            forces(block.constants, steps, lane, rows, work);
            sumPair(block.constants, steps, lane, rows, work);
            sumLast(block.constants, steps, lane, rows, work);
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

    /** Finds the edges from seat 3 to the others. */
    private static void edges(float[] constants, int steps, int lane, float[] rows, int work) {
        int first = PADDING + lane;
        var ax = fromArray(WIDE, rows, first);
        var ay = fromArray(WIDE, rows, first + Y);
        var az = fromArray(WIDE, rows, first + Z);
        var bx = fromArray(WIDE, rows, first + Quads.GROUP);
        var by = fromArray(WIDE, rows, first + Quads.GROUP + Y);
        var bz = fromArray(WIDE, rows, first + Quads.GROUP + Z);
        var cx = fromArray(WIDE, rows, first + 2 * Quads.GROUP);
        var cy = fromArray(WIDE, rows, first + 2 * Quads.GROUP + Y);
        var cz = fromArray(WIDE, rows, first + 2 * Quads.GROUP + Z);
        for (int step = 0; step < steps; step++) {
            int from = first + (step + 3) * Quads.GROUP;
            int at = work + lane + step * STEP;
            var x = fromArray(WIDE, rows, from);
            var y = fromArray(WIDE, rows, from + Y);
            var z = fromArray(WIDE, rows, from + Z);
            var vacated = fromArray(WIDE, constants, step * Block.STEP + lane + Block.VACATED);
            ax.sub(x).intoArray(rows, at + A);
            ay.sub(y).intoArray(rows, at + A + Y);
            az.sub(z).intoArray(rows, at + A + Z);
            bx.sub(x).intoArray(rows, at + B);
            by.sub(y).intoArray(rows, at + B + Y);
            bz.sub(z).intoArray(rows, at + B + Z);
            cx.sub(x).intoArray(rows, at + C);
            cy.sub(y).intoArray(rows, at + C + Y);
            cz.sub(z).intoArray(rows, at + C + Z);
            var a = vacated.eq(0);
            var b = vacated.eq(1);
            var c = vacated.eq(2);
            ax = ax.blend(x, a);
            ay = ay.blend(y, a);
            az = az.blend(z, a);
            bx = bx.blend(x, b);
            by = by.blend(y, b);
            bz = bz.blend(z, b);
            cx = cx.blend(x, c);
            cy = cy.blend(y, c);
            cz = cz.blend(z, c);
        }
    }

    /** Replaces the edges by the forces on seats 0 to 2. */
    private static void forces(float[] constants, int steps, int lane, float[] rows, int work) {
        for (int step = 0; step < steps; step++) {
            int at = work + lane + step * STEP;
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
            var swelling = ax.mul(nax)
                    .add(ay.mul(nay))
                    .add(az.mul(naz))
                    .mul(fromArray(WIDE, constants, k + Block.PER_DETERMINANT))
                    .sub(1);
            var pressure = fromArray(WIDE, constants, k + Block.SHEAR)
                    .sub(fromArray(WIDE, constants, k + Block.BULK).mul(swelling));

            var k00 = fromArray(WIDE, constants, k + Block.K00);
            var k01 = fromArray(WIDE, constants, k + Block.K01);
            var k02 = fromArray(WIDE, constants, k + Block.K02);
            var k11 = fromArray(WIDE, constants, k + Block.K11);
            var k12 = fromArray(WIDE, constants, k + Block.K12);
            var k22 = fromArray(WIDE, constants, k + Block.K22);
            var ga = ax.mul(k00).add(bx.mul(k01)).add(cx.mul(k02));
            var gb = ax.mul(k01).add(bx.mul(k11)).add(cx.mul(k12));
            var gc = ax.mul(k02).add(bx.mul(k12)).add(cx.mul(k22));
            var energy = ax.mul(ga).add(bx.mul(gb)).add(cx.mul(gc));
            nax.mul(pressure).sub(ga).intoArray(rows, at + A);
            cy.mul(az).sub(cz.mul(ay)).mul(pressure).sub(gb).intoArray(rows, at + B);
            ay.mul(bz).sub(az.mul(by)).mul(pressure).sub(gc).intoArray(rows, at + C);

            ga = ay.mul(k00).add(by.mul(k01)).add(cy.mul(k02));
            gb = ay.mul(k01).add(by.mul(k11)).add(cy.mul(k12));
            gc = ay.mul(k02).add(by.mul(k12)).add(cy.mul(k22));
            energy = energy.add(ay.mul(ga).add(by.mul(gb)).add(cy.mul(gc)));
            nay.mul(pressure).sub(ga).intoArray(rows, at + A + Y);
            cz.mul(ax).sub(cx.mul(az)).mul(pressure).sub(gb).intoArray(rows, at + B + Y);
            az.mul(bx).sub(ax.mul(bz)).mul(pressure).sub(gc).intoArray(rows, at + C + Y);

            ga = az.mul(k00).add(bz.mul(k01)).add(cz.mul(k02));
            gb = az.mul(k01).add(bz.mul(k11)).add(cz.mul(k12));
            gc = az.mul(k02).add(bz.mul(k12)).add(cz.mul(k22));
            energy = energy.add(az.mul(ga).add(bz.mul(gb)).add(cz.mul(gc)));
            naz.mul(pressure).sub(ga).intoArray(rows, at + A + Z);
            cx.mul(ay).sub(cy.mul(ax)).mul(pressure).sub(gb).intoArray(rows, at + B + Z);
            ax.mul(by).sub(ay.mul(bx)).mul(pressure).sub(gc).intoArray(rows, at + C + Z);

            var strain = energy.mul(fromArray(WIDE, constants, k + Block.PER_ENERGY))
                    .sub(3)
                    .add(swelling.abs().sub(swelling));
            var twice = strain.add(strain.abs());
            twice.mul(SQUARED / 4)
                    .add(LINEAR / 2)
                    .mul(twice)
                    .mul(fromArray(WIDE, constants, k + Block.WEIGHT))
                    .intoArray(rows, at + STIFFENING);
        }
    }

    /** Sums the forces along x and y on each seat until it is vacated. */
    private static void sumPair(float[] constants, int steps, int lane, float[] rows, int work) {
        var ax = FloatVector.zero(WIDE);
        var bx = ax;
        var cx = ax;
        var ay = ax;
        var by = ax;
        var cy = ax;
        for (int step = 0; step < steps; step++) {
            int at = work + lane + step * STEP;
            int to = PADDING + lane + step * Quads.GROUP;
            var vacated = fromArray(WIDE, constants, step * Block.STEP + lane + Block.VACATED);
            var a = vacated.eq(0);
            var b = vacated.eq(1);
            var c = vacated.eq(2);
            var fa = fromArray(WIDE, rows, at + A);
            var fb = fromArray(WIDE, rows, at + B);
            var fc = fromArray(WIDE, rows, at + C);
            var dx = fa.add(fb).add(fc).neg();
            ax = ax.add(fa);
            bx = bx.add(fb);
            cx = cx.add(fc);
            fa = fromArray(WIDE, rows, at + A + Y);
            fb = fromArray(WIDE, rows, at + B + Y);
            fc = fromArray(WIDE, rows, at + C + Y);
            var dy = fa.add(fb).add(fc).neg();
            ay = ay.add(fa);
            by = by.add(fb);
            cy = cy.add(fc);
            ax.blend(bx, b).blend(cx, c).intoArray(rows, to);
            ay.blend(by, b).blend(cy, c).intoArray(rows, to + Y);
            ax = ax.blend(dx, a);
            bx = bx.blend(dx, b);
            cx = cx.blend(dx, c);
            ay = ay.blend(dy, a);
            by = by.blend(dy, b);
            cy = cy.blend(dy, c);
        }
        int to = PADDING + lane + steps * Quads.GROUP;
        ax.intoArray(rows, to);
        ay.intoArray(rows, to + Y);
        bx.intoArray(rows, to + Quads.GROUP);
        by.intoArray(rows, to + Quads.GROUP + Y);
        cx.intoArray(rows, to + 2 * Quads.GROUP);
        cy.intoArray(rows, to + 2 * Quads.GROUP + Y);
    }

    /** The same for the forces along z and the stiffening. */
    private static void sumLast(float[] constants, int steps, int lane, float[] rows, int work) {
        var az = FloatVector.zero(WIDE);
        var bz = az;
        var cz = az;
        var as = az;
        var bs = az;
        var cs = az;
        for (int step = 0; step < steps; step++) {
            int at = work + lane + step * STEP;
            int to = PADDING + lane + step * Quads.GROUP + Z;
            var vacated = fromArray(WIDE, constants, step * Block.STEP + lane + Block.VACATED);
            var a = vacated.eq(0);
            var b = vacated.eq(1);
            var c = vacated.eq(2);
            var fa = fromArray(WIDE, rows, at + A + Z);
            var fb = fromArray(WIDE, rows, at + B + Z);
            var fc = fromArray(WIDE, rows, at + C + Z);
            var stiffening = fromArray(WIDE, rows, at + STIFFENING);
            var dz = fa.add(fb).add(fc).neg();
            az = az.add(fa);
            bz = bz.add(fb);
            cz = cz.add(fc);
            as = as.add(stiffening);
            bs = bs.add(stiffening);
            cs = cs.add(stiffening);
            az.blend(bz, b).blend(cz, c).intoArray(rows, to);
            as.blend(bs, b).blend(cs, c).intoArray(rows, to + LANES);
            az = az.blend(dz, a);
            bz = bz.blend(dz, b);
            cz = cz.blend(dz, c);
            as = as.blend(stiffening, a);
            bs = bs.blend(stiffening, b);
            cs = cs.blend(stiffening, c);
        }
        int to = PADDING + lane + steps * Quads.GROUP + Z;
        az.intoArray(rows, to);
        as.intoArray(rows, to + LANES);
        bz.intoArray(rows, to + Quads.GROUP);
        bs.intoArray(rows, to + Quads.GROUP + LANES);
        cz.intoArray(rows, to + 2 * Quads.GROUP);
        cs.intoArray(rows, to + 2 * Quads.GROUP + LANES);
    }
}
