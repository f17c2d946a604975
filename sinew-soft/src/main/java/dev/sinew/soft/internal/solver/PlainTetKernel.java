package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Particles.LANES;

/** The tets' kernel in plain arithmetic, one lane after another. */
final class PlainTetKernel implements TetKernel {
    /** The scratch begins with the positions in seats 0 to 2, then the sums in those seats, as quads. */
    private static final int SEATS = PADDING;

    private static final int SUMS = SEATS + 12;
    private static final int RESULTS = SUMS + 12;

    @Override
    public void addForces(Block block, float[] arms, float[] forces, float[] scratch) {
        for (int lane = 0; lane < LANES; lane++) {
            int quad = Quads.place(lane);
            for (int i = 0; i < 12; i++) {
                scratch[SEATS + i] = arms[block.fetches[(i >> 2) * LANES + quad] + (i & 3)];
                scratch[SUMS + i] = 0;
            }
            walk(block, lane, arms, scratch);
            for (int i = 0; i < 12; i++) {
                scratch[RESULTS + 4 * ((block.steps + (i >> 2)) * LANES + quad) + (i & 3)] = scratch[SUMS + i];
            }
        }
        int[] stores = block.stores;
        for (int i = 0; i < (block.steps + 3) * LANES; i++) {
            int to = stores[i];
            forces[to] += scratch[RESULTS + 4 * i];
            forces[to + 1] += scratch[RESULTS + 4 * i + 1];
            forces[to + 2] += scratch[RESULTS + 4 * i + 2];
            forces[to + 3] += scratch[RESULTS + 4 * i + 3];
        }
    }

    private static void walk(Block block, int lane, float[] arms, float[] scratch) {
        float[] constants = block.constants;
        int quad = Quads.place(lane);
        for (int step = 0; step < block.steps; step++) {
            int from = block.fetches[(step + 3) * LANES + quad];
            float x = arms[from];
            float y = arms[from + 1];
            float z = arms[from + 2];
            float ax = scratch[SEATS] - x;
            float ay = scratch[SEATS + 1] - y;
            float az = scratch[SEATS + 2] - z;
            float bx = scratch[SEATS + 4] - x;
            float by = scratch[SEATS + 5] - y;
            float bz = scratch[SEATS + 6] - z;
            float cx = scratch[SEATS + 8] - x;
            float cy = scratch[SEATS + 9] - y;
            float cz = scratch[SEATS + 10] - z;

            int k = step * Block.STEP + lane;
            int vacated = 4 * (int) constants[k + Block.VACATED];
            scratch[SEATS + vacated] = x;
            scratch[SEATS + vacated + 1] = y;
            scratch[SEATS + vacated + 2] = z;

            float nax = by * cz - bz * cy;
            float nay = bz * cx - bx * cz;
            float naz = bx * cy - by * cx;
            float swelling = (ax * nax + ay * nay + az * naz) * constants[k + Block.PER_DETERMINANT] - 1;
            float pressure = constants[k + Block.SHEAR] - constants[k + Block.BULK] * swelling;

            float k00 = constants[k + Block.K00];
            float k01 = constants[k + Block.K01];
            float k02 = constants[k + Block.K02];
            float k11 = constants[k + Block.K11];
            float k12 = constants[k + Block.K12];
            float k22 = constants[k + Block.K22];
            float ga = ax * k00 + bx * k01 + cx * k02;
            float gb = ax * k01 + bx * k11 + cx * k12;
            float gc = ax * k02 + bx * k12 + cx * k22;
            float energy = ax * ga + bx * gb + cx * gc;
            int result = RESULTS + 4 * (step * LANES + quad);
            float fa = nax * pressure - ga;
            float fb = (cy * az - cz * ay) * pressure - gb;
            float fc = (ay * bz - az * by) * pressure - gc;
            add(scratch, 0, fa, fb, fc, -(fa + fb + fc), vacated, result);

            ga = ay * k00 + by * k01 + cy * k02;
            gb = ay * k01 + by * k11 + cy * k12;
            gc = ay * k02 + by * k12 + cy * k22;
            energy += ay * ga + by * gb + cy * gc;
            fa = nay * pressure - ga;
            fb = (cz * ax - cx * az) * pressure - gb;
            fc = (az * bx - ax * bz) * pressure - gc;
            add(scratch, 1, fa, fb, fc, -(fa + fb + fc), vacated, result);

            ga = az * k00 + bz * k01 + cz * k02;
            gb = az * k01 + bz * k11 + cz * k12;
            gc = az * k02 + bz * k12 + cz * k22;
            energy += az * ga + bz * gb + cz * gc;
            fa = naz * pressure - ga;
            fb = (cx * ay - cy * ax) * pressure - gb;
            fc = (ax * by - ay * bx) * pressure - gc;
            add(scratch, 2, fa, fb, fc, -(fa + fb + fc), vacated, result);

            // A number plus its size is twice its positive part, with no branch.
            float strain = energy * constants[k + Block.PER_ENERGY] - 3 + (Math.abs(swelling) - swelling);
            float twice = strain + Math.abs(strain);
            float stiffening = (twice * (SQUARED / 4) + LINEAR / 2) * twice * constants[k + Block.WEIGHT];
            add(scratch, 3, stiffening, stiffening, stiffening, stiffening, vacated, result);
        }
    }

    /** Adds one of a quad's four numbers for each seat, and passes on the sum of the seat that is vacated. */
    private static void add(float[] scratch, int i, float a, float b, float c, float d, int vacated, int result) {
        scratch[SUMS + i] += a;
        scratch[SUMS + 4 + i] += b;
        scratch[SUMS + 8 + i] += c;
        scratch[result + i] = scratch[SUMS + vacated + i];
        scratch[SUMS + vacated + i] = d;
    }
}
