package dev.sinew.rewind.history;

/**
 * The two ticks between which a client drew a character, because it received none in between.
 *
 * @param character the character's id
 * @param from the earlier tick
 * @param to the later tick, or {@code from} again if the client held one state
 */
public record TickPair(int character, long from, long to) {
    /** How far a view time is from one tick to the other, from 0 to 1. */
    public double fraction(double viewTick) {
        return fraction(from, to, viewTick);
    }

    static double fraction(long from, long to, double viewTick) {
        return from == to ? 0 : Math.max(0, Math.min(1, (viewTick - from) / (to - from)));
    }

    /** Whether a client could have used this pair at a view time, given the longest gap allowed. */
    public boolean isPlausible(double viewTick, int maxGap) {
        return from == to
                ? Math.abs(viewTick - from) <= maxGap
                : from <= viewTick && viewTick <= to && (double) to - from <= maxGap;
    }
}
