package dev.sinew.arena.quic;

/** A token bucket, which starts full. Not thread-safe. */
final class Bucket {
    private final double perSecond;
    private final double size;
    private double tokens;
    private long filledAt;

    Bucket(double perSecond, double size, long nanos) {
        this.perSecond = perSecond;
        this.size = size;
        tokens = size;
        filledAt = nanos;
    }

    boolean take(long nanos) {
        tokens = Math.min(size, tokens + (nanos - filledAt) * 1e-9 * perSecond);
        filledAt = nanos;
        if (tokens < 1) {
            return false;
        }
        tokens--;
        return true;
    }
}
