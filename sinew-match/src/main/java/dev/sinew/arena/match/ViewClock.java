package dev.sinew.arena.match;

/**
 * Turns a client's own clock into the tick to draw. It learns when ticks tend to arrive and how much that varies, and
 * stays just far enough behind to have a later tick in hand. It runs a little fast or slow rather than jump, never runs
 * backwards, and waits rather than pass the newest tick.
 */
final class ViewClock {
    private static final double SMOOTHING = 1.0 / 16;
    private static final double MAX_SLEW = 0.1;
    private static final double JUMP_SECONDS = 0.05;

    /** One tick to interpolate towards, and half of one more for a loss. */
    private static final double LEAST_DELAY = 1.5;

    private final int tickRate;
    private final double maxDelay;
    private long epoch;
    private long newest = -1;

    /** The mean of a tick's number less its arrival time, and the mean distance from that, in ticks. */
    private double offset;

    private double jitter;
    private double viewTick = Double.NaN;
    private double updatedAt;

    ViewClock(MatchSettings settings) {
        tickRate = settings.tickRate();
        maxDelay = settings.maxViewDelay();
    }

    void onArrival(long tick, long nanos) {
        if (newest < 0) {
            epoch = nanos;
            offset = (double) tick;
        }
        newest = Math.max(newest, tick);
        double error = tick - ticks(nanos) - offset;
        offset += SMOOTHING * error;
        jitter += SMOOTHING * (Math.min(Math.abs(error), maxDelay) - jitter);
    }

    void update(long nanos) {
        if (newest < 0) {
            return;
        }
        double now = ticks(nanos);
        double elapsed = Math.max(0, now - updatedAt);
        double wanted = now + offset - delay();
        double error = wanted - (viewTick + elapsed);
        if (Double.isNaN(viewTick) || error > 1 + JUMP_SECONDS * tickRate) {
            viewTick = wanted;
        } else {
            // Far ahead, as when the path has just grown longer, it stands still.
            double slowest = error < -1 - JUMP_SECONDS * tickRate ? -1 : -MAX_SLEW;
            viewTick += elapsed + Math.max(slowest * elapsed, Math.min(MAX_SLEW * elapsed, error));
        }
        // After a stall, ticks come in a burst: keep up with them, or shots would be older than the server allows.
        viewTick = Math.min((double) newest, Math.max(viewTick, newest - maxDelay));
        updatedAt = now;
    }

    /** NaN until a tick has arrived. */
    double viewTick() {
        return viewTick;
    }

    /** How far behind the usual arrival time it aims to draw, in ticks. */
    double delay() {
        return Math.min(maxDelay, LEAST_DELAY + 2.5 * jitter);
    }

    private double ticks(long nanos) {
        return (nanos - epoch) * 1e-9 * tickRate;
    }
}
