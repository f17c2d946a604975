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

    /** Finds the forces, and sums those on each seat until it is vacated. Each step's edges follow from the last one's. */
    private static void forces(Block block, int lane, float[] arms, float[] scratch) {
        float[] constants = block.constants;
        int[] fetches = block.fetches;
        int first = block.turn(lane, 0);
        int c = fetches[first + 8];
        float ax = arms[c] - arms[fetches[first]];
        float ay = arms[c + 1] - arms[fetches[first] + 1];
        float az = arms[c + 2] - arms[fetches[first] + 2];
        float bx = arms[c] - arms[fetches[first + 4]];
        float by = arms[c + 1] - arms[fetches[first + 4] + 1];
        float bz = arms[c + 2] - arms[fetches[first + 4] + 2];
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
            int turn = first + 4 * step;
            int d = fetches[turn + 12];
            float cx = arms[d] - arms[c];
            float cy = arms[d + 1] - arms[c + 1];
            float cz = arms[d + 2] - arms[c + 2];
            ax += cx;
            ay += cy;
            az += cz;
            bx += cx;
            by += cy;
            bz += cz;
            int k = step * Block.STEP + lane;
            float nax = by * cz - bz * cy;
            float nay = bz * cx - bx * cz;
            float naz = bx * cy - by * cx;
            float pressure =
                    (ax * nax + ay * nay + az * naz) * constants[k + Block.RELIEF] + constants[k + Block.PRESSURE];
            float px = ax * pressure;
            float py = ay * pressure;
            float pz = az * pressure;
            float ka = constants[k + Block.SPRINGS];
            float kb = constants[k + Block.SPRINGS + LANES];
            float kc = constants[k + Block.SPRINGS + 2 * LANES];

            float fa = nax * pressure + ax * ka;
            float fb = (cy * pz - cz * py) + bx * kb;
            float fc = (py * bz - pz * by) + cx * kc;
            sumAx += fa;
            sumBx += fb;
            float onCx = fc - owedCx;
            owedCx = fa + fb + fc;
            fa = nay * pressure + ay * ka;
            fb = (cz * px - cx * pz) + by * kb;
            fc = (pz * bx - px * bz) + cy * kc;
            sumAy += fa;
            sumBy += fb;
            float onCy = fc - owedCy;
            owedCy = fa + fb + fc;
            fa = naz * pressure + az * ka;
            fb = (cx * py - cy * px) + bz * kb;
            fc = (px * by - py * bx) + cz * kc;
            sumAz += fa;
            sumBz += fb;
            float onCz = fc - owedCz;
            owedCz = fa + fb + fc;

            float vacated = constants[k + Block.VACATED];
            if (vacated < 2) {
                if (vacated < 1) {
                    store(scratch, turn, sumAx, sumAy, sumAz);
                    ax = bx;
                    ay = by;
                    az = bz;
                    sumAx = sumBx;
                    sumAy = sumBy;
                    sumAz = sumBz;
                } else {
                    store(scratch, turn, sumBx, sumBy, sumBz);
                }
                bx = cx;
                by = cy;
                bz = cz;
                sumBx = onCx;
                sumBy = onCy;
                sumBz = onCz;
            } else {
                store(scratch, turn, onCx, onCy, onCz);
            }
            c = d;
        }
        int end = block.turn(lane, block.steps);
        store(scratch, end, sumAx, sumAy, sumAz);
        store(scratch, end + 4, sumBx, sumBy, sumBz);
        store(scratch, end + 8, 0 - owedCx, 0 - owedCy, 0 - owedCz);
    }

    /** Finds each tet's stiffening, which is summed in the same way, and from that its constants of pressure. */
    private static void gauge(Block block, int lane, float[] arms, float[] scratch) {
        float[] constants = block.constants;
        float[] gauges = block.gauges;
        int first = block.turn(lane, 0);
        int a = block.fetches[first];
        int b = block.fetches[first + 4];
        int c = block.fetches[first + 8];
        float sumA = 0;
        float sumB = 0;
        float sumC = 0;
        for (int step = 0; step < block.steps; step++) {
            int turn = first + 4 * step;
            int d = block.fetches[turn + 12];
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
            scratch[at(turn) + 3] = vacated < 1 ? sumA : vacated < 2 ? sumB : sumC;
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
        int end = block.turn(lane, block.steps);
        scratch[at(end) + 3] = sumA;
        scratch[at(end + 4) + 3] = sumB;
        scratch[at(end + 8) + 3] = sumC;
    }

    private static void store(float[] scratch, int turn, float x, float y, float z) {
        int at = at(turn);
        scratch[at] = x;
        scratch[at + 1] = y;
        scratch[at + 2] = z;
    }

    private static int at(int turn) {
        return PADDING + 4 * turn;
    }
}
