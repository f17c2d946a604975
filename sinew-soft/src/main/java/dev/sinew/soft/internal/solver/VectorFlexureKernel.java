package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Flexure.TERMS;
import static dev.sinew.soft.internal.solver.Particles.FORCE;
import static dev.sinew.soft.internal.solver.Particles.GROUP;
import static dev.sinew.soft.internal.solver.Particles.LANES;
import static dev.sinew.soft.internal.solver.Particles.MOBILITY;
import static dev.sinew.soft.internal.solver.Particles.PLACE;
import static dev.sinew.soft.internal.solver.Particles.Y;
import static dev.sinew.soft.internal.solver.Particles.Z;
import static dev.sinew.soft.internal.solver.VectorQuads.EXACT;
import static dev.sinew.soft.internal.solver.VectorQuads.WIDE;
import static jdk.incubator.vector.FloatVector.fromArray;

import java.util.Arrays;

/** The flexures' kernel with one particle in each vector lane. */
final class VectorFlexureKernel implements FlexureKernel {
    /** Groups. The registers hold one axis at a time, and the cache keeps this many from each axis to the next. */
    private static final int STRETCH = 24;

    @Override
    public void load(float[] rows, Share share) {
        Arrays.fill(share.loads, 0);
        for (int from = 0; from < share.size; from += STRETCH) {
            for (int axis = 0; axis < 3; axis++) {
                load(rows, share, from, axis);
            }
        }
    }

    private static void load(float[] rows, Share share, int from, int axis) {
        int to = Math.min(share.size, from + STRETCH);
        for (int lane = 0; lane < LANES; lane += WIDE.length()) {
            int at = axis * TERMS * LANES + lane;
            var sum = fromArray(WIDE, share.loads, at);
            var byX = fromArray(WIDE, share.loads, at + LANES);
            var byY = fromArray(WIDE, share.loads, at + 2 * LANES);
            var byZ = fromArray(WIDE, share.loads, at + 3 * LANES);
            var byXx = fromArray(WIDE, share.loads, at + 4 * LANES);
            var byYy = fromArray(WIDE, share.loads, at + 5 * LANES);
            var byZz = fromArray(WIDE, share.loads, at + 6 * LANES);
            var byYz = fromArray(WIDE, share.loads, at + 7 * LANES);
            var byZx = fromArray(WIDE, share.loads, at + 8 * LANES);
            var byXy = fromArray(WIDE, share.loads, at + 9 * LANES);
            for (int entry = from; entry < to; entry++) {
                int i = share.groups[entry] * GROUP + lane;
                var force = EXACT.cast(fromArray(WIDE, rows, i + FORCE + axis * LANES))
                        .mul(fromArray(WIDE, share.takesPart, entry * LANES + lane));
                var x = EXACT.cast(fromArray(WIDE, rows, i + PLACE));
                var y = EXACT.cast(fromArray(WIDE, rows, i + PLACE + Y));
                var z = EXACT.cast(fromArray(WIDE, rows, i + PLACE + Z));
                sum = force.add(sum);
                var fx = force.mul(x);
                byX = fx.add(byX);
                byXx = fx.mul(x).add(byXx);
                byXy = fx.mul(y).add(byXy);
                byZx = fx.mul(z).add(byZx);
                var fy = force.mul(y);
                byY = fy.add(byY);
                byYy = fy.mul(y).add(byYy);
                byYz = fy.mul(z).add(byYz);
                var fz = force.mul(z);
                byZ = fz.add(byZ);
                byZz = fz.mul(z).add(byZz);
            }
            EXACT.cast(sum).intoArray(share.loads, at);
            EXACT.cast(byX).intoArray(share.loads, at + LANES);
            EXACT.cast(byY).intoArray(share.loads, at + 2 * LANES);
            EXACT.cast(byZ).intoArray(share.loads, at + 3 * LANES);
            EXACT.cast(byXx).intoArray(share.loads, at + 4 * LANES);
            EXACT.cast(byYy).intoArray(share.loads, at + 5 * LANES);
            EXACT.cast(byZz).intoArray(share.loads, at + 6 * LANES);
            EXACT.cast(byYz).intoArray(share.loads, at + 7 * LANES);
            EXACT.cast(byZx).intoArray(share.loads, at + 8 * LANES);
            EXACT.cast(byXy).intoArray(share.loads, at + 9 * LANES);
        }
    }

    @Override
    public void flex(float[] rows, Share share, float[] gains) {
        int[] groups = share.groups;
        float[] takesPart = share.takesPart;
        for (int entry = 0; entry < share.size; entry++) {
            for (int lane = 0; lane < LANES; lane += WIDE.length()) {
                int i = groups[entry] * GROUP + lane;
                var mobility = EXACT.cast(fromArray(WIDE, rows, i + MOBILITY));
                var taking = EXACT.cast(fromArray(WIDE, takesPart, entry * LANES + lane));
                // One that is left out may have no mobility, and so is given one.
                var inertia = taking.div(mobility.blend(1f, taking.eq(0)));
                var x = EXACT.cast(fromArray(WIDE, rows, i + PLACE));
                var y = EXACT.cast(fromArray(WIDE, rows, i + PLACE + Y));
                var z = EXACT.cast(fromArray(WIDE, rows, i + PLACE + Z));
                var gain = x.mul(gains[4])
                        .add(y.mul(gains[9]))
                        .add(gains[1])
                        .mul(x)
                        .add(y.mul(gains[5]).add(z.mul(gains[7])).add(gains[2]).mul(y))
                        .add(z.mul(gains[6]).add(x.mul(gains[8])).add(gains[3]).mul(z))
                        .add(gains[0]);
                EXACT.cast(gain.mul(inertia).add(fromArray(WIDE, rows, i + FORCE)))
                        .intoArray(rows, i + FORCE);
                gain = x.mul(gains[TERMS + 4])
                        .add(y.mul(gains[TERMS + 9]))
                        .add(gains[TERMS + 1])
                        .mul(x)
                        .add(y.mul(gains[TERMS + 5])
                                .add(z.mul(gains[TERMS + 7]))
                                .add(gains[TERMS + 2])
                                .mul(y))
                        .add(z.mul(gains[TERMS + 6])
                                .add(x.mul(gains[TERMS + 8]))
                                .add(gains[TERMS + 3])
                                .mul(z))
                        .add(gains[TERMS]);
                EXACT.cast(gain.mul(inertia).add(fromArray(WIDE, rows, i + FORCE + Y)))
                        .intoArray(rows, i + FORCE + Y);
                gain = x.mul(gains[2 * TERMS + 4])
                        .add(y.mul(gains[2 * TERMS + 9]))
                        .add(gains[2 * TERMS + 1])
                        .mul(x)
                        .add(y.mul(gains[2 * TERMS + 5])
                                .add(z.mul(gains[2 * TERMS + 7]))
                                .add(gains[2 * TERMS + 2])
                                .mul(y))
                        .add(z.mul(gains[2 * TERMS + 6])
                                .add(x.mul(gains[2 * TERMS + 8]))
                                .add(gains[2 * TERMS + 3])
                                .mul(z))
                        .add(gains[2 * TERMS]);
                EXACT.cast(gain.mul(inertia).add(fromArray(WIDE, rows, i + FORCE + Z)))
                        .intoArray(rows, i + FORCE + Z);
            }
        }
    }
}
