package dev.sinew.soft.internal.solver;

/** The kernel in plain arithmetic, one tet at a time. */
public final class PlainTetKernel implements TetKernel {
    @Override
    public void solve(Batches batches, int from, int to, Particles particles, float[] scratch) {
        for (int batch = from; batch < to; batch++) {
            solveSlots(
                    batches,
                    batches.firstSlot[batch],
                    batches.firstSlot[batch + 1],
                    particles.position,
                    particles.motion);
        }
    }

    private static void solveSlots(Batches batches, int from, int to, float[] position, float[] motion) {
        int[] offsets = batches.offsets;
        float[] constants = batches.constants;
        for (int slot = from; slot < to; slot++) {
            int p0 = offsets[Batches.offsetAt(slot, 0)];
            int p1 = offsets[Batches.offsetAt(slot, 1)];
            int p2 = offsets[Batches.offsetAt(slot, 2)];
            int p3 = offsets[Batches.offsetAt(slot, 3)];
            float x = position[p0] + motion[p0];
            float y = position[p0 + 1] + motion[p0 + 1];
            float z = position[p0 + 2] + motion[p0 + 2];
            float e1x = position[p1] + motion[p1] - x;
            float e1y = position[p1 + 1] + motion[p1 + 1] - y;
            float e1z = position[p1 + 2] + motion[p1 + 2] - z;
            float e2x = position[p2] + motion[p2] - x;
            float e2y = position[p2 + 1] + motion[p2 + 1] - y;
            float e2z = position[p2 + 2] + motion[p2 + 2] - z;
            float e3x = position[p3] + motion[p3] - x;
            float e3y = position[p3 + 1] + motion[p3 + 1] - y;
            float e3z = position[p3 + 2] + motion[p3 + 2] - z;

            int at = Batches.constantsAt(slot);
            float b11 = constants[at + Batches.B11];
            float b12 = constants[at + Batches.B12];
            float b13 = constants[at + Batches.B13];
            float b22 = constants[at + Batches.B22];
            float b23 = constants[at + Batches.B23];
            float b33 = constants[at + Batches.B33];
            float f1x = e1x * b11;
            float f2x = e1x * b12 + e2x * b22;
            float f3x = e1x * b13 + e2x * b23 + e3x * b33;
            float f1y = e1y * b11;
            float f2y = e1y * b12 + e2y * b22;
            float f3y = e1y * b13 + e2y * b23 + e3y * b33;
            float f1z = e1z * b11;
            float f2z = e1z * b12 + e2z * b22;
            float f3z = e1z * b13 + e2z * b23 + e3z * b33;
            float rr = (f1x * f1x + f2x * f2x + f3x * f3x)
                    + (f1y * f1y + f2y * f2y + f3y * f3y)
                    + (f1z * f1z + f2z * f2z + f3z * f3z);

            // The gradients at corner 0 are minus the sums of the others, and are kept negated.
            float g1x = f1x * b11 + f2x * b12 + f3x * b13;
            float g2x = f2x * b22 + f3x * b23;
            float g3x = f3x * b33;
            float g0x = g1x + g2x + g3x;
            float g1y = f1y * b11 + f2y * b12 + f3y * b13;
            float g2y = f2y * b22 + f3y * b23;
            float g3y = f3y * b33;
            float g0y = g1y + g2y + g3y;
            float g1z = f1z * b11 + f2z * b12 + f3z * b13;
            float g2z = f2z * b22 + f3z * b23;
            float g3z = f3z * b33;
            float g0z = g1z + g2z + g3z;
            float n1x = e2y * e3z - e2z * e3y;
            float n1y = e2z * e3x - e2x * e3z;
            float n1z = e2x * e3y - e2y * e3x;
            float n2x = e3y * e1z - e3z * e1y;
            float n2y = e3z * e1x - e3x * e1z;
            float n2z = e3x * e1y - e3y * e1x;
            float n3x = e1y * e2z - e1z * e2y;
            float n3y = e1z * e2x - e1x * e2z;
            float n3z = e1x * e2y - e1y * e2x;
            float n0x = n1x + n2x + n3x;
            float n0y = n1y + n2y + n3y;
            float n0z = n1z + n2z + n3z;
            float gap = constants[at + Batches.TARGET] - (e1x * n1x + e1y * n1y + e1z * n1z);

            float w0 = position[p0 + 3];
            float w1 = position[p1 + 3];
            float w2 = position[p2 + 3];
            float w3 = position[p3 + 3];
            float gg = w0 * (g0x * g0x + g0y * g0y + g0z * g0z)
                    + w1 * (g1x * g1x + g1y * g1y + g1z * g1z)
                    + w2 * (g2x * g2x + g2y * g2y + g2z * g2z)
                    + w3 * (g3x * g3x + g3y * g3y + g3z * g3z);
            float gn = w0 * (g0x * n0x + g0y * n0y + g0z * n0z)
                    + w1 * (g1x * n1x + g1y * n1y + g1z * n1z)
                    + w2 * (g2x * n2x + g2y * n2y + g2z * n2z)
                    + w3 * (g3x * n3x + g3y * n3y + g3z * n3z);
            float nn = w0 * (n0x * n0x + n0y * n0y + n0z * n0z)
                    + w1 * (n1x * n1x + n1y * n1y + n1z * n1z)
                    + w2 * (n2x * n2x + n2y * n2y + n2z * n2z)
                    + w3 * (n3x * n3x + n3y * n3y + n3z * n3z);
            float a11 = gg + constants[at + Batches.SHEAR] * rr;
            float a22 = nn + constants[at + Batches.BULK];
            float inverse = 1 / (a11 * a22 * MARGIN - gn * gn + TINY);
            float s = -(rr * a22 + gn * gap) * inverse;
            float t = (a11 * gap + gn * rr) * inverse;

            float d1x = g1x * s + n1x * t;
            float d1y = g1y * s + n1y * t;
            float d1z = g1z * s + n1z * t;
            float d2x = g2x * s + n2x * t;
            float d2y = g2y * s + n2y * t;
            float d2z = g2z * s + n2z * t;
            float d3x = g3x * s + n3x * t;
            float d3y = g3y * s + n3y * t;
            float d3z = g3z * s + n3z * t;
            // Corner 0 takes what balances the rest, or rounding would push a resting body along.
            motion[p0] += (d1x + d2x + d3x) * -w0;
            motion[p0 + 1] += (d1y + d2y + d3y) * -w0;
            motion[p0 + 2] += (d1z + d2z + d3z) * -w0;
            motion[p1] += d1x * w1;
            motion[p1 + 1] += d1y * w1;
            motion[p1 + 2] += d1z * w1;
            motion[p2] += d2x * w2;
            motion[p2 + 1] += d2y * w2;
            motion[p2 + 2] += d2z * w2;
            motion[p3] += d3x * w3;
            motion[p3 + 1] += d3y * w3;
            motion[p3 + 2] += d3z * w3;
        }
    }
}
