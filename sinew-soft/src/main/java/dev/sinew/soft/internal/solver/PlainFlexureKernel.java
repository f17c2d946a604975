package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Flexure.TERMS;
import static dev.sinew.soft.internal.solver.FlexureKernel.takesPart;
import static dev.sinew.soft.internal.solver.Particles.ARM;
import static dev.sinew.soft.internal.solver.Particles.LANES;
import static dev.sinew.soft.internal.solver.Particles.LOOSE_INERTIA;
import static dev.sinew.soft.internal.solver.Particles.MASS;
import static dev.sinew.soft.internal.solver.Particles.MOBILITY;
import static dev.sinew.soft.internal.solver.Particles.Y;
import static dev.sinew.soft.internal.solver.Particles.Z;

import java.util.Arrays;

/** The flexures' kernel in plain arithmetic. */
final class PlainFlexureKernel implements FlexureKernel {
    @Override
    public int nextUnfit(float[] rows, Share share, float[] places, int from) {
        for (int entry = from; entry < share.size; entry++) {
            for (int lane = 0; lane < LANES; lane++) {
                if (FlexureKernel.isUnfit(rows, share.groups[entry] * Particles.GROUP + lane)
                        && takesPart(share, entry, lane, places)) {
                    return entry;
                }
            }
        }
        return share.size;
    }

    @Override
    public void load(float[] rows, Share share, float[] places, float[] forces, float[] gravity) {
        Arrays.fill(share.loads, 0);
        for (int axis = 0; axis < 3; axis++) {
            load(rows, share, places, forces, axis, gravity[axis]);
        }
    }

    private static void load(float[] rows, Share share, float[] places, float[] forces, int axis, float gravity) {
        int next = (axis + 1) % 3;
        int last = (axis + 2) % 3;
        float[] rigid = share.frame.acceleration;
        float[] loads = share.loads;
        for (int entry = 0; entry < share.size; entry++) {
            int group = share.groups[entry];
            for (int lane = 0; lane < LANES; lane++) {
                if (takesPart(share, entry, lane, places)) {
                    int i = group * Particles.GROUP + lane;
                    float carried = rows[i + ARM + last * LANES] * rigid[3 + next]
                            - rows[i + ARM + next * LANES] * rigid[3 + last]
                            + rigid[axis];
                    float force = rows[i + MASS] * gravity
                            + forces[Quads.at(group, lane) + axis]
                            - rows[i + LOOSE_INERTIA] * carried;
                    float x = places[group * GROUP + lane];
                    float y = places[group * GROUP + Y + lane];
                    float z = places[group * GROUP + Z + lane];
                    int at = axis * TERMS * LANES + lane;
                    loads[at] += force;
                    loads[at + LANES] += force * x;
                    loads[at + 2 * LANES] += force * y;
                    loads[at + 3 * LANES] += force * z;
                    loads[at + 4 * LANES] += force * x * x;
                    loads[at + 5 * LANES] += force * y * y;
                    loads[at + 6 * LANES] += force * z * z;
                    loads[at + 7 * LANES] += force * y * z;
                    loads[at + 8 * LANES] += force * z * x;
                    loads[at + 9 * LANES] += force * x * y;
                }
            }
        }
    }

    @Override
    public void flex(float[] rows, Share share, float[] places, float[] forces, float[] gains) {
        for (int axis = 0; axis < 3; axis++) {
            flex(rows, share, places, forces, axis, gains);
        }
    }

    private static void flex(float[] rows, Share share, float[] places, float[] forces, int axis, float[] gains) {
        int at = axis * TERMS;
        for (int entry = 0; entry < share.size; entry++) {
            int group = share.groups[entry];
            for (int lane = 0; lane < LANES; lane++) {
                if (takesPart(share, entry, lane, places)) {
                    float x = places[group * GROUP + lane];
                    float y = places[group * GROUP + Y + lane];
                    float z = places[group * GROUP + Z + lane];
                    float gain = (x * gains[at + 4] + y * gains[at + 9] + gains[at + 1]) * x
                            + (y * gains[at + 5] + z * gains[at + 7] + gains[at + 2]) * y
                            + (z * gains[at + 6] + x * gains[at + 8] + gains[at + 3]) * z
                            + gains[at];
                    forces[Quads.at(group, lane) + axis] += gain / rows[group * Particles.GROUP + MOBILITY + lane];
                }
            }
        }
    }
}
