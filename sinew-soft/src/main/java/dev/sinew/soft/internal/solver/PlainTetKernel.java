package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Particles.LANES;

/** The tets' kernel in plain arithmetic, one lane after another. The scratch holds a quad for each of a block's stores. */
final class PlainTetKernel implements TetKernel {
    @Override
    public void addForces(Block block, float[] arms, float[] forces, boolean gauge, float[] scratch) {
        for (int lane = 0; lane < LANES; lane++) {
            if (gauge) {
                gauge(block, lane, arms, scratch);
            }
            forces(block, lane, arms, scratch);
        }
        int[] stores = block.stores;
        for (int i = 0; i < (block.steps + 3) * LANES; i++) {
            int to = stores[i];
            forces[to] += scratch[PADDING + 4 * i];
            forces[to + 1] += scratch[PADDING + 4 * i + 1];
            forces[to + 2] += scratch[PADDING + 4 * i + 2];
        }
        for (int i = 0; gauge && i < (block.steps + 3) * LANES; i++) {
            forces[stores[i] + 3] += scratch[PADDING + 4 * i + 3];
        }
    }

    /** Finds the forces, and sums those on each seat until it is vacated. */
    private static void forces(Block block, int lane, float[] arms, float[] scratch) {
        float[] constants = block.constants;
        int[] fetches = block.fetches;
        int quad = Quads.place(lane);
        int a = fetches[quad];
        int b = fetches[LANES + quad];
        int c = fetches[2 * LANES + quad];
        float sumAx = 0;
        float sumAy = 0;
        float sumAz = 0;
        float sumBx = 0;
        float sumBy = 0;
        float sumBz = 0;
        // What seat 2 got in the step before, as seat 3, with the opposite sign.
        float owedCx = 0;
        float owedCy = 0;
        float owedCz = 0;
        for (int step = 0; step < block.steps; step++) {
            int d = fetches[(step + 3) * LANES + quad];
            float ax = arms[d] - arms[a];
            float ay = arms[d + 1] - arms[a + 1];
            float az = arms[d + 2] - arms[a + 2];
            float bx = arms[d] - arms[b];
            float by = arms[d + 1] - arms[b + 1];
            float bz = arms[d + 2] - arms[b + 2];
            float cx = arms[d] - arms[c];
            float cy = arms[d + 1] - arms[c + 1];
            float cz = arms[d + 2] - arms[c + 2];
            int k = step * Block.STEP + lane;
            float nax = by * cz - bz * cy;
            float nay = bz * cx - bx * cz;
            float naz = bx * cy - by * cx;
            float pressure =
                    (ax * nax + ay * nay + az * naz) * constants[k + Block.RELIEF] + constants[k + Block.PRESSURE];
            float ka = constants[k + Block.SPRINGS];
            float kb = constants[k + Block.SPRINGS + LANES];
            float kc = constants[k + Block.SPRINGS + 2 * LANES];

            float fa = nax * pressure + ax * ka;
            float fb = (cy * az - cz * ay) * pressure + bx * kb;
            float fc = (ay * bz - az * by) * pressure + cx * kc;
            sumAx += fa;
            sumBx += fb;
            float onCx = fc - owedCx;
            owedCx = fa + fb + fc;
            fa = nay * pressure + ay * ka;
            fb = (cz * ax - cx * az) * pressure + by * kb;
            fc = (az * bx - ax * bz) * pressure + cy * kc;
            sumAy += fa;
            sumBy += fb;
            float onCy = fc - owedCy;
            owedCy = fa + fb + fc;
            fa = naz * pressure + az * ka;
            fb = (cx * ay - cy * ax) * pressure + bz * kb;
            fc = (ax * by - ay * bx) * pressure + cz * kc;
            sumAz += fa;
            sumBz += fb;
            float onCz = fc - owedCz;
            owedCz = fa + fb + fc;

            float vacated = constants[k + Block.VACATED];
            if (vacated < 2) {
                if (vacated < 1) {
                    store(scratch, step, quad, sumAx, sumAy, sumAz);
                    a = b;
                    sumAx = sumBx;
                    sumAy = sumBy;
                    sumAz = sumBz;
                } else {
                    store(scratch, step, quad, sumBx, sumBy, sumBz);
                }
                b = c;
                sumBx = onCx;
                sumBy = onCy;
                sumBz = onCz;
            } else {
                store(scratch, step, quad, onCx, onCy, onCz);
            }
            c = d;
        }
        store(scratch, block.steps, quad, sumAx, sumAy, sumAz);
        store(scratch, block.steps + 1, quad, sumBx, sumBy, sumBz);
        store(scratch, block.steps + 2, quad, 0 - owedCx, 0 - owedCy, 0 - owedCz);
    }

    /** Finds each tet's stiffening, which is summed in the same way, and from that its constants of pressure. */
    private static void gauge(Block block, int lane, float[] arms, float[] scratch) {
        float[] constants = block.constants;
        float[] gauges = block.gauges;
        int quad = Quads.place(lane);
        int a = block.fetches[quad];
        int b = block.fetches[LANES + quad];
        int c = block.fetches[2 * LANES + quad];
        float sumA = 0;
        float sumB = 0;
        float sumC = 0;
        for (int step = 0; step < block.steps; step++) {
            int d = block.fetches[(step + 3) * LANES + quad];
            float ax = arms[d] - arms[a];
            float ay = arms[d + 1] - arms[a + 1];
            float az = arms[d + 2] - arms[a + 2];
            float bx = arms[d] - arms[b];
            float by = arms[d + 1] - arms[b + 1];
            float bz = arms[d + 2] - arms[b + 2];
            float cx = arms[d] - arms[c];
            float cy = arms[d + 1] - arms[c + 1];
            float cz = arms[d + 2] - arms[c + 2];
            int g = step * Block.GAUGES + lane;
            float stretches = (ax * ax + ay * ay + az * az) * gauges[g + Block.METRIC]
                    + (bx * bx + by * by + bz * bz) * gauges[g + Block.METRIC + LANES]
                    + (cx * cx + cy * cy + cz * cz) * gauges[g + Block.METRIC + 2 * LANES]
                    + (bx * cx + by * cy + bz * cz) * gauges[g + Block.METRIC + 3 * LANES]
                    + (cx * ax + cy * ay + cz * az) * gauges[g + Block.METRIC + 4 * LANES]
                    + (ax * bx + ay * by + az * bz) * gauges[g + Block.METRIC + 5 * LANES];
            float determinant = ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx);
            float swelling = determinant * gauges[g + Block.PER_DETERMINANT] - 1;
            // A number plus its size is twice its positive part, with no branch.
            float strain = stretches - 3 + (Math.abs(swelling) - swelling);
            float twice = strain + Math.abs(strain);
            float growth = (twice * (SQUARED / 4) + LINEAR / 2) * twice;
            float kept = growth > MOST_STIFFENING ? MOST_STIFFENING / growth : 1;
            int k = step * Block.STEP + lane;
            constants[k + Block.PRESSURE] = gauges[g + Block.FULL_PRESSURE] * kept;
            constants[k + Block.RELIEF] = gauges[g + Block.FULL_RELIEF] * kept;
            float stiffening = growth * kept * gauges[g + Block.WEIGHT];
            sumA += stiffening;
            sumB += stiffening;
            sumC += stiffening;

            float vacated = constants[k + Block.VACATED];
            scratch[at(step, quad) + 3] = vacated < 1 ? sumA : vacated < 2 ? sumB : sumC;
            if (vacated < 1) {
                a = b;
                sumA = sumB;
            }
            if (vacated < 2) {
                b = c;
                sumB = sumC;
            }
            c = d;
            sumC = stiffening;
        }
        scratch[at(block.steps, quad) + 3] = sumA;
        scratch[at(block.steps + 1, quad) + 3] = sumB;
        scratch[at(block.steps + 2, quad) + 3] = sumC;
    }

    private static void store(float[] scratch, int step, int quad, float x, float y, float z) {
        int at = at(step, quad);
        scratch[at] = x;
        scratch[at + 1] = y;
        scratch[at + 2] = z;
    }

    private static int at(int step, int quad) {
        return PADDING + 4 * (step * LANES + quad);
    }
}
