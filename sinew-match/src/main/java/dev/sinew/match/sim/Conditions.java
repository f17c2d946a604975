package dev.sinew.match.sim;

/**
 * How a simulated network treats datagrams, in each direction.
 *
 * @param roundTrip the mean time there and back, in milliseconds, up to 10,000
 * @param jitter each way takes up to this many milliseconds more or less, evenly spread
 * @param loss the share that never arrive, from 0 to 1
 * @param duplication the share that arrive twice
 * @param reordering the share that are held back for a further 10 to 30 ms
 */
public record Conditions(double roundTrip, double jitter, double loss, double duplication, double reordering) {
    /** Refuses a value outside its range with an {@link IllegalArgumentException}. */
    public Conditions {
        if (!(roundTrip >= 0 && roundTrip <= 10_000 && jitter >= 0 && jitter <= 10_000)) {
            throw new IllegalArgumentException("the round trip and the jitter must be from 0 to 10000 ms");
        }
        for (double share : new double[] {loss, duplication, reordering}) {
            if (!(share >= 0 && share <= 1)) {
                throw new IllegalArgumentException(
                        "loss, duplication and reordering are shares from 0 to 1 (5% is 0.05), not " + share);
            }
        }
    }

    /** A network that also repeats 1% of datagrams and holds 1% back. */
    public static Conditions of(double roundTrip, double jitter, double loss) {
        return new Conditions(roundTrip, jitter, loss, 0.01, 0.01);
    }
}
