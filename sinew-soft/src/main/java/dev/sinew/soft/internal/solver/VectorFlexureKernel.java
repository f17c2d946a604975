package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Flexure.TERMS;
import static dev.sinew.soft.internal.solver.Particles.ARM;
import static dev.sinew.soft.internal.solver.Particles.LANES;
import static dev.sinew.soft.internal.solver.Particles.LOOSE_INERTIA;
import static dev.sinew.soft.internal.solver.Particles.MASS;
import static dev.sinew.soft.internal.solver.Particles.MOBILE;
import static dev.sinew.soft.internal.solver.Particles.MOBILITY;
import static dev.sinew.soft.internal.solver.Particles.PUSHED;
import static dev.sinew.soft.internal.solver.Particles.STIFFENING;
import static dev.sinew.soft.internal.solver.Particles.Y;
import static dev.sinew.soft.internal.solver.Particles.Z;
import static dev.sinew.soft.internal.solver.VectorQuads.EXACT;
import static dev.sinew.soft.internal.solver.VectorQuads.WIDE;
import static jdk.incubator.vector.FloatVector.fromArray;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

/** The flexures' kernel with one particle in each vector lane. */
final class VectorFlexureKernel implements FlexureKernel {
    /** Groups. The registers hold one axis at a time, and the cache keeps this many from each axis to the next. */
    private static final int STRETCH = 24;

    @Override
    public int nextUnfit(float[] rows, Share share, float[] places, int from) {
        for (int entry = from; entry < share.size; entry++) {
            int group = share.groups[entry];
            for (int lane = 0; lane < LANES; lane += WIDE.length()) {
                int i = group * Particles.GROUP + lane;
                var takesPart = EXACT.cast(fromArray(WIDE, share.members, entry * LANES + lane))
                        .mul(fromArray(WIDE, places, group * GROUP + TAKES_PART + lane));
                var loose = EXACT.cast(fromArray(WIDE, rows, i + PUSHED)).lt(fromArray(WIDE, rows, i + MOBILE));
                // One that is held counts as stiffened by 1.
                var stiffening = takesPart.blend(takesPart.mul(fromArray(WIDE, rows, i + STIFFENING)), loose);
                if (EXACT.cast(FloatVector.broadcast(WIDE, Flexure.MOST_STIFFENING))
                        .lt(stiffening)
                        .anyTrue()) {
                    return entry;
                }
            }
        }
        return share.size;
    }

    @Override
    public void load(float[] rows, Share share, float[] places, float[] forces, float[] gravity) {
        Arrays.fill(share.loads, 0);
        for (int from = 0; from < share.size; from += STRETCH) {
            for (int axis = 0; axis < 3; axis++) {
                load(rows, share, from, places, forces, axis, gravity[axis]);
            }
        }
    }

    private static void load(
            float[] rows, Share share, int from, float[] places, float[] forces, int axis, float gravity) {
        int to = Math.min(share.size, from + STRETCH);
        int next = (axis + 1) % 3;
        int last = (axis + 2) % 3;
        float rigid = share.frame.acceleration[axis];
        float spinNext = share.frame.acceleration[3 + next];
        float spinLast = share.frame.acceleration[3 + last];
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
                int group = share.groups[entry];
                int i = group * Particles.GROUP + lane;
                int place = group * GROUP + lane;
                var carried = EXACT.cast(fromArray(WIDE, rows, i + ARM + last * LANES))
                        .mul(spinNext)
                        .sub(EXACT.cast(fromArray(WIDE, rows, i + ARM + next * LANES))
                                .mul(spinLast))
                        .add(rigid);
                var force = EXACT.cast(fromArray(WIDE, rows, i + MASS))
                        .mul(gravity)
                        .add(fromArray(WIDE, forces, group * Quads.GROUP + axis * LANES + lane))
                        .sub(carried.mul(fromArray(WIDE, rows, i + LOOSE_INERTIA)))
                        .mul(fromArray(WIDE, share.members, entry * LANES + lane))
                        .mul(fromArray(WIDE, places, place + TAKES_PART));
                var x = fromArray(WIDE, places, place);
                var y = fromArray(WIDE, places, place + Y);
                var z = fromArray(WIDE, places, place + Z);
                var fx = force.mul(x);
                var fy = force.mul(y);
                var fz = force.mul(z);
                sum = force.add(sum);
                byX = fx.add(byX);
                byY = fy.add(byY);
                byZ = fz.add(byZ);
                byXx = fx.mul(x).add(byXx);
                byYy = fy.mul(y).add(byYy);
                byZz = fz.mul(z).add(byZz);
                byYz = fy.mul(z).add(byYz);
                byZx = fz.mul(x).add(byZx);
                byXy = fx.mul(y).add(byXy);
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
    public void flex(float[] rows, Share share, float[] places, float[] forces, float[] gains) {
        for (int from = 0; from < share.size; from += STRETCH) {
            for (int axis = 0; axis < 3; axis++) {
                flex(rows, share, from, places, forces, axis, gains);
            }
        }
    }

    private static void flex(
            float[] rows, Share share, int from, float[] places, float[] forces, int axis, float[] gains) {
        int to = Math.min(share.size, from + STRETCH);
        int at = axis * TERMS;
        float constant = gains[at];
        float perX = gains[at + 1];
        float perY = gains[at + 2];
        float perZ = gains[at + 3];
        float perXx = gains[at + 4];
        float perYy = gains[at + 5];
        float perZz = gains[at + 6];
        float perYz = gains[at + 7];
        float perZx = gains[at + 8];
        float perXy = gains[at + 9];
        for (int lane = 0; lane < LANES; lane += WIDE.length()) {
            for (int entry = from; entry < to; entry++) {
                int group = share.groups[entry];
                int place = group * GROUP + lane;
                int f = group * Quads.GROUP + axis * LANES + lane;
                var takesPart = EXACT.cast(fromArray(WIDE, share.members, entry * LANES + lane))
                        .mul(fromArray(WIDE, places, place + TAKES_PART))
                        .eq(1);
                var x = EXACT.cast(fromArray(WIDE, places, place));
                var y = EXACT.cast(fromArray(WIDE, places, place + Y));
                var z = EXACT.cast(fromArray(WIDE, places, place + Z));
                var gain = x.mul(perXx)
                        .add(y.mul(perXy))
                        .add(perX)
                        .mul(x)
                        .add(y.mul(perYy).add(z.mul(perYz)).add(perY).mul(y))
                        .add(z.mul(perZz).add(x.mul(perZx)).add(perZ).mul(z))
                        .add(constant);
                var force = EXACT.cast(fromArray(WIDE, forces, f));
                var more = gain.div(fromArray(WIDE, rows, group * Particles.GROUP + MOBILITY + lane));
                EXACT.cast(force.blend(force.add(more), takesPart)).intoArray(forces, f);
            }
        }
    }
}
