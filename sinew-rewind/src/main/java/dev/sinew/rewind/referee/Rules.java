package dev.sinew.rewind.referee;

import dev.sinew.core.snapshot.Snapshots;

/**
 * The limits that a {@link Referee} holds shots to. Start from {@link #forTickRate}.
 *
 * @param maxRewind the oldest view time accepted, in seconds before the latest tick
 * @param latencyTolerance how far, in seconds, a view's age may be from the shooter's latency
 * @param maxGap the widest tick pair, in ticks; clients must draw by the same number
 * @param shotsPerSecond the sustained rate of fire allowed
 * @param burst how many shots may arrive together, as they do after a lost packet
 * @param originTolerance how far, in metres, a ray may start from the line between the shooter's
 *     feet and the top of its head
 * @param threshold the largest delta at which a claim is accepted
 * @param traceClaims whether an accepted claim is traced in place of the server's animation, which
 *     lets a client move its target's limbs as far as the threshold allows
 */
public record Rules(
        double maxRewind,
        double latencyTolerance,
        int maxGap,
        double shotsPerSecond,
        int burst,
        double originTolerance,
        float threshold,
        boolean traceClaims) {

    /** Refuses a limit that is negative or NaN, and a gap, rate or burst of 0. */
    public Rules {
        if (!(maxRewind >= 0 && latencyTolerance >= 0 && originTolerance >= 0 && threshold >= 0)) {
            throw new IllegalArgumentException("no limit may be negative or NaN");
        }
        if (maxGap < 1 || burst < 1 || !(shotsPerSecond > 0)) {
            throw new IllegalArgumentException("the gap, the rate of fire and the burst must be positive");
        }
    }

    /**
     * The defaults. The rewind cap is 500 ms and 6 ticks. That serves a round trip of 350 ms, after the
     * client's interpolation delay, the wait for a tick at each end, and a few resends. The
     * gap is 125 ms and at least 4 ticks; the latency tolerance is 50 ms and 4 ticks; 20 shots a
     * second pass, 5 at once; and an origin may be 1 m from its shooter.
     */
    public static Rules forTickRate(int tickRate) {
        double tick = 1.0 / tickRate;
        return new Rules(
                0.5 + 6 * tick,
                0.05 + 4 * tick,
                Math.max(4, tickRate / 8),
                20,
                5,
                1,
                Snapshots.DEFAULT_THRESHOLD,
                false);
    }

    /** These rules with other limits on time, both in seconds. */
    public Rules withRewind(double maxRewind, double latencyTolerance) {
        return new Rules(
                maxRewind, latencyTolerance, maxGap, shotsPerSecond, burst, originTolerance, threshold, traceClaims);
    }

    /** These rules with another rate of fire. */
    public Rules withRateOfFire(double shotsPerSecond, int burst) {
        return new Rules(
                maxRewind, latencyTolerance, maxGap, shotsPerSecond, burst, originTolerance, threshold, traceClaims);
    }

    /** These rules with another distance, in metres, between a shooter and its ray's origin. */
    public Rules withOriginTolerance(double originTolerance) {
        return new Rules(
                maxRewind, latencyTolerance, maxGap, shotsPerSecond, burst, originTolerance, threshold, traceClaims);
    }

    /** These rules with another policy on claims. */
    public Rules withClaims(float threshold, boolean traceClaims) {
        return new Rules(
                maxRewind, latencyTolerance, maxGap, shotsPerSecond, burst, originTolerance, threshold, traceClaims);
    }
}
