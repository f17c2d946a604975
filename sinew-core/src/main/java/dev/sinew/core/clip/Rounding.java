package dev.sinew.core.clip;

import dev.sinew.core.clip.ExactClip.Instant;
import dev.sinew.core.internal.kernel.Layout;
import dev.sinew.core.internal.kernel.PoseKernel;
import dev.sinew.core.internal.kernel.RowPacker;
import dev.sinew.core.internal.kernel.Rows;
import dev.sinew.core.internal.kernel.Sampling;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Rounds a clip's rows as coarsely as its tolerance allows. */
final class Rounding {
    /** Steps to try, as multiples of the tolerance at a number's lever. After them comes all that floats hold. */
    private static final double[] STEPS = {1.1, 1, 0.92, 0.84, 0.76, 0.68, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.03, 0.01};

    /** How often a row is rounded another way before every row gets a finer step. Few rows need more than a few. */
    private static final int TRIES = 80;

    /** The share of the tolerance that the tested instants may use, for peaks fall between them. */
    private static final double MARGIN = 0.95;

    private final Layout layout;
    private final ExactClip exact;
    private final ErrorGauge gauge;
    private final List<Instant> rows;

    /** In the order of time, as a poser can ask for them. */
    private final List<Instant> tested;

    private final float[] times;
    private final BitSet driven;

    /** By index in locals: each number's range over the rows, and how much an error in it matters. */
    private final float[] low;

    private final float[] high;
    private final double[] levers;

    private final float[] decoded;
    private final Sampling.Scratch scratch;

    Rounding(Layout layout, ExactClip exact, ErrorGauge gauge, Timeline timeline, float tolerance) {
        this.layout = layout;
        this.exact = exact;
        this.gauge = gauge;
        rows = timeline.rows();
        driven = exact.driven();
        tested = timeline.tested().stream()
                .map(instant -> instant.before() ? new Instant(Math.nextDown(instant.seconds()), false) : instant)
                .sorted()
                .toList();
        decoded = layout.rest.clone();
        scratch = new Sampling.Scratch(layout);
        times = new float[rows.size()];
        float[] locals = exact.beside(layout.rest, rows.get(0));
        low = locals.clone();
        high = locals.clone();
        for (int row = 0; row < times.length; row++) {
            times[row] = rows.get(row).seconds();
            locals = exact.beside(locals, rows.get(row));
            for (int i = 0; i < locals.length; i++) {
                low[i] = Math.min(low[i], locals[i]);
                high[i] = Math.max(high[i], locals[i]);
            }
        }
        boolean[] turns = new boolean[layout.joints];
        for (int lane = 0; lane < turns.length; lane++) {
            for (int at = Layout.local(lane), c = 0; c < 4; c++, at += Layout.GROUP) {
                turns[lane] |= high[at] - low[at] > 4 * tolerance;
            }
        }
        levers = new double[layout.rest.length];
        rows.forEach(row -> gauge.raiseLevers(exact.at(row), turns, levers));
    }

    /** The rows, packed so that no measured point is farther than {@code allowed} from its place, if floats can do that. */
    Rows within(double allowed) {
        for (double step : STEPS) {
            RowPacker packer = packer(step * allowed);
            if (fill(packer, MARGIN * allowed)) {
                return packer.finish(driven, PoseKernel.CHOSEN.lanes());
            }
        }
        RowPacker finest = packer(0);
        fill(finest, Double.POSITIVE_INFINITY);
        return finest.finish(driven, PoseKernel.CHOSEN.lanes());
    }

    /** Lays rows out so that one step of any number moves a measured point by about {@code distance} at most. */
    private RowPacker packer(double distance) {
        double[] steps = Arrays.stream(levers)
                .map(lever -> distance / Math.max(lever, 1e-6))
                .toArray();
        return new RowPacker(layout, times, low, high, steps);
    }

    /** Puts each row until the span that it ends fits, and says whether all did. */
    private boolean fill(RowPacker packer, double allowed) {
        Rows soFar = packer.finish(driven, 1);
        float[] locals = layout.rest;
        for (int row = 0, from = 0, to = 0; row < times.length; row++, from = to) {
            while (to < tested.size() && needsNoRowAfter(tested.get(to).seconds(), row)) {
                to++;
            }
            locals = exact.beside(locals, rows.get(row));
            packer.put(row, locals);
            for (int tries = 1; !fits(soFar, from, to, allowed); tries++) {
                if (tries == TRIES) {
                    return false;
                }
                packer.putAnotherWay(row, gauge.worstLane);
            }
        }
        return true;
    }

    private boolean needsNoRowAfter(float seconds, int row) {
        return row == times.length - 1 || (seconds <= times[row] && seconds < times[row + 1]);
    }

    /** Tests the last instant first: it is the row itself, where rounding counts in full. */
    private boolean fits(Rows soFar, int from, int to, double allowed) {
        for (int i = to - 1; i >= from; i--) {
            Sampling.sample(PoseKernel.PLAIN, soFar, tested.get(i).seconds(), decoded, scratch);
            if (gauge.between(exact.at(tested.get(i)), decoded) > allowed) {
                return false;
            }
        }
        return true;
    }
}
