package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Flexure.TERMS;
import static dev.sinew.soft.internal.solver.Particles.FORCE;
import static dev.sinew.soft.internal.solver.Particles.GROUP;
import static dev.sinew.soft.internal.solver.Particles.LANES;
import static dev.sinew.soft.internal.solver.Particles.MOBILITY;
import static dev.sinew.soft.internal.solver.Particles.PLACE;
import static dev.sinew.soft.internal.solver.Particles.Y;
import static dev.sinew.soft.internal.solver.Particles.Z;

import java.util.Arrays;

/** The flexures' kernel in plain arithmetic. */
final class PlainFlexureKernel implements FlexureKernel {
    @Override
    public void load(float[] rows, Share share) {
        Arrays.fill(share.loads, 0);
        for (int axis = 0; axis < 3; axis++) {
            load(rows, share, axis);
        }
    }

    private static void load(float[] rows, Share share, int axis) {
        float[] loads = share.loads;
        for (int entry = 0; entry < share.size; entry++) {
            int group = share.groups[entry];
            for (int lane = 0; lane < LANES; lane++) {
                if (share.takesPart[entry * LANES + lane] != 0) {
                    int i = group * GROUP + lane;
                    float force = rows[i + FORCE + axis * LANES];
                    float x = rows[i + PLACE];
                    float y = rows[i + PLACE + Y];
                    float z = rows[i + PLACE + Z];
                    int at = axis * TERMS * LANES + lane;
                    loads[at] += force;
                    loads[at + LANES] += force * x;
                    loads[at + 2 * LANES] += force * y;
                    loads[at + 3 * LANES] += force * z;
                    loads[at + 4 * LANES] += force * x * x;
                    loads[at + 5 * LANES] += force * y * y;
                    loads[at + 6 * LANES] += force * z * z;
                    loads[at + 7 * LANES] += force * y * z;
                    loads[at + 8 * LANES] += force * x * z;
                    loads[at + 9 * LANES] += force * x * y;
                }
            }
        }
    }

    @Override
    public void flex(float[] rows, Share share, float[] gains) {
        for (int axis = 0; axis < 3; axis++) {
            flex(rows, share, axis, gains);
        }
    }

    private static void flex(float[] rows, Share share, int axis, float[] gains) {
        int at = axis * TERMS;
        for (int entry = 0; entry < share.size; entry++) {
            int group = share.groups[entry];
            for (int lane = 0; lane < LANES; lane++) {
                if (share.takesPart[entry * LANES + lane] != 0) {
                    int i = group * GROUP + lane;
                    float x = rows[i + PLACE];
                    float y = rows[i + PLACE + Y];
                    float z = rows[i + PLACE + Z];
                    float gain = (x * gains[at + 4] + y * gains[at + 9] + gains[at + 1]) * x
                            + (y * gains[at + 5] + z * gains[at + 7] + gains[at + 2]) * y
                            + (z * gains[at + 6] + x * gains[at + 8] + gains[at + 3]) * z
                            + gains[at];
                    rows[i + FORCE + axis * LANES] += gain * (1 / rows[i + MOBILITY]);
                }
            }
        }
    }
}
