package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Particles.LANES;

/** The tets' kernel in plain arithmetic, one lane after another. */
final class PlainTetKernel implements TetKernel {
    /** The scratch begins with the positions in seats 0 to 2, then the sums in those seats, as quads. */
    private static final int SEATS = PADDING;

    private static final int SUMS = SEATS + 12;
    private static final int RESULTS = SUMS + 12;

    @Override
    public void addForces(Block block, float[] arms, float[] forces, boolean gauge, float[] scratch) {
        for (int lane = 0; lane < LANES; lane++) {
            int quad = Quads.place(lane);
            for (int i = 0; i < 12; i++) {
                scratch[SEATS + i] = arms[block.fetches[(i >> 2) * LANES + quad] + (i & 3)];
                scratch[SUMS + i] = 0;
            }
            walk(block, lane, arms, gauge, scratch);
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

    private static void walk(Block block, int lane, float[] arms, boolean gauge, float[] scratch) {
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
            float determinant = ax * nax + ay * nay + az * naz;
            int result = RESULTS + 4 * (step * LANES + quad);
            if (gauge) {
                float[] gauges = block.gauges;
                int g = step * Block.GAUGES + lane;
                float stretches = (ax * ax + ay * ay + az * az) * gauges[g + Block.METRIC]
                        + (bx * bx + by * by + bz * bz) * gauges[g + Block.METRIC + LANES]
                        + (cx * cx + cy * cy + cz * cz) * gauges[g + Block.METRIC + 2 * LANES]
                        + (bx * cx + by * cy + bz * cz) * gauges[g + Block.METRIC + 3 * LANES]
                        + (cx * ax + cy * ay + cz * az) * gauges[g + Block.METRIC + 4 * LANES]
                        + (ax * bx + ay * by + az * bz) * gauges[g + Block.METRIC + 5 * LANES];
                float swelling = determinant * gauges[g + Block.PER_DETERMINANT] - 1;
                // A number plus its size is twice its positive part, with no branch.
                float strain = stretches - 3 + (Math.abs(swelling) - swelling);
                float twice = strain + Math.abs(strain);
                float growth = (twice * (SQUARED / 4) + LINEAR / 2) * twice;
                float kept = MOST_STIFFENING / (growth > MOST_STIFFENING ? growth : MOST_STIFFENING);
                constants[k + Block.PRESSURE] = gauges[g + Block.FULL_PRESSURE] * kept;
                constants[k + Block.RELIEF] = gauges[g + Block.FULL_RELIEF] * kept;
                float stiffening = growth * kept * gauges[g + Block.WEIGHT];
                add(scratch, 3, stiffening, stiffening, stiffening, stiffening, vacated, result);
            } else {
                scratch[result + 3] = 0;
            }

            float pressure = constants[k + Block.PRESSURE] - constants[k + Block.RELIEF] * determinant;
            float px = ax * pressure;
            float py = ay * pressure;
            float pz = az * pressure;
            float ka = constants[k + Block.SPRINGS];
            float kb = constants[k + Block.SPRINGS + LANES];
            float kc = constants[k + Block.SPRINGS + 2 * LANES];

            float fa = nax * pressure - ax * ka;
            float fb = cy * pz - cz * py - bx * kb;
            float fc = py * bz - pz * by - cx * kc;
            add(scratch, 0, fa, fb, fc, -(fa + fb + fc), vacated, result);
            fa = nay * pressure - ay * ka;
            fb = cz * px - cx * pz - by * kb;
            fc = pz * bx - px * bz - cy * kc;
            add(scratch, 1, fa, fb, fc, -(fa + fb + fc), vacated, result);
            fa = naz * pressure - az * ka;
            fb = cx * py - cy * px - bz * kb;
            fc = px * by - py * bx - cz * kc;
            add(scratch, 2, fa, fb, fc, -(fa + fb + fc), vacated, result);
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
