package dev.sinew.core.internal.retarget;

import static dev.sinew.core.support.Spatial.between;
import static dev.sinew.core.support.Spatial.mix;
import static dev.sinew.core.support.Spatial.plus;
import static dev.sinew.core.support.Spatial.ramp;

import dev.sinew.core.support.Vec;
import java.util.Arrays;

/**
 * One foot through a clip: where the lender has it, at the borrower's scale, and where the borrower's own leg puts it.
 * From these it works out how far to move the foot so that it stands as still as the lender's.
 */
final class FootTrack {
    /** The seconds over which a correction fades, while the foot is planted and while it swings. */
    private static final double PLANTED_FADE = 8;

    private static final double SWINGING_FADE = 0.05;

    /** @param toes the ball of the foot, raised so that it is level with the ankle when the foot is flat */
    record Foot(Vec ankle, Vec toes) {
        /** The height that the ankle would have, were the foot flat at its lowest point. */
        double level() {
            return Math.min(ankle.y, toes.y);
        }
    }

    final Foot[] lent;
    final Foot[] own;
    private final float[] times;
    private final double legLength;

    FootTrack(float[] times, double legLength) {
        this.times = times;
        this.legLength = legLength;
        lent = new Foot[times.length];
        own = new Foot[times.length];
    }

    /**
     * The horizontal correction at each key. It is the smallest that, while the lender's foot keeps pace with the ground,
     * cancels the difference between the two feet's movement.
     *
     * @param ground the ground's velocity
     * @param loops whether the clip ends as it starts, so that the correction must too
     */
    Vec[] corrections(Vec ground, boolean loops) {
        int steps = times.length - 1;
        Vec[] slips = new Vec[steps];
        double[] stiffness = new double[steps];
        double[] seconds = new double[steps];
        double slow = 0.5 * legLength + 0.4 * ground.length();
        for (int step = 0; step < steps; step++) {
            seconds[step] = Math.max(times[step + 1] - times[step], 1e-4);
            // A foot pivots on whichever end moves less.
            double heel = plus(movement(lent, step, 0), -seconds[step], ground).length();
            double toes = plus(movement(lent, step, 1), -seconds[step], ground).length();
            double onToes = heel + toes > 0 ? ramp(heel / (heel + toes), 0.35, 0.65) : 0;
            Vec moved = movement(lent, step, onToes);
            double speed = plus(moved, -seconds[step], ground).length() / seconds[step];
            double planted = ramp(speed, 2 * slow, slow);
            double fade = 1 / (planted / PLANTED_FADE + (1 - planted) / SWINGING_FADE);
            slips[step] = between(movement(own, step, onToes), moved).scale(planted);
            stiffness[step] = fade * fade / seconds[step];
        }
        if (!loops || steps == 0) {
            return smallest(slips, stiffness, seconds, 1);
        }
        Vec[] cycle = Arrays.copyOfRange(smallest(slips, stiffness, seconds, 3), steps, 2 * steps + 1);
        Vec gap = between(cycle[steps], cycle[0]);
        Arrays.setAll(cycle, key -> plus(cycle[key], (double) times[key] / times[steps], gap));
        return cycle;
    }

    private static Vec movement(Foot[] feet, int step, double onToes) {
        Vec moved = mix(
                between(feet[step].ankle, feet[step + 1].ankle), between(feet[step].toes, feet[step + 1].toes), onToes);
        return moved.set(moved.x, 0, moved.z);
    }

    /**
     * Minimises the sum of {@code stiffness * (c[i + 1] - c[i] - slip)^2 + seconds * c[i]^2} over some passes of the clip.
     * The equations are tridiagonal, so one sweep each way solves them.
     */
    private static Vec[] smallest(Vec[] slips, double[] stiffness, double[] seconds, int passes) {
        int steps = passes * slips.length;
        double[] diagonal = new double[steps + 1];
        Vec[] values = new Vec[steps + 1];
        Arrays.setAll(values, key -> new Vec());
        diagonal[steps] = 1e-4;
        for (int step = 0; step < steps; step++) {
            int i = step % slips.length;
            diagonal[step] += seconds[i] + stiffness[i];
            values[step].add(-stiffness[i], slips[i]);
            double carried = stiffness[i] / diagonal[step];
            diagonal[step + 1] += stiffness[i] * (1 - carried);
            values[step + 1].add(stiffness[i], slips[i]).add(carried, values[step]);
        }
        values[steps].scale(1 / diagonal[steps]);
        for (int step = steps - 1; step >= 0; step--) {
            values[step].add(stiffness[step % slips.length], values[step + 1]).scale(1 / diagonal[step]);
        }
        return values;
    }
}
