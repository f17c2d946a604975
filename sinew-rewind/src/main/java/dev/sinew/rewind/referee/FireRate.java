package dev.sinew.rewind.referee;

import dev.sinew.rewind.weapon.Weapon;
import org.jspecify.annotations.Nullable;

/** One shooter's recent sequence numbers and rates of fire. Thread-safe. */
final class FireRate {
    private long newest = -1;

    /** Bit n says that the shot n before the newest was judged. */
    private long judged;

    /** A leaky bucket: the shots that have not yet drained away, as of a tick. */
    private static final class Bucket {
        /** Null until it is first used. */
        @Nullable
        String weapon;

        @Nullable
        Bucket next;

        double level;
        long tick;
    }

    /**
     * The first of a chain, with one for each weapon's name. A shooter has few, and a map would be four more misses of the
     * cache. Made now, this one lies next to its owner.
     */
    private Bucket buckets = new Bucket();

    /** Takes note of a shot. Returns why it may not be fired, or null. */
    synchronized @Nullable Refusal admit(int sequence, long tick, Weapon weapon, int tickRate) {
        long ahead = sequence - newest;
        if (sequence < 0 || ahead <= -Long.SIZE || (ahead <= 0 && (judged >>> -ahead & 1) != 0)) {
            return Refusal.REPEATED;
        }
        if (ahead > 0) {
            judged = ahead < Long.SIZE ? judged << ahead | 1 : 1;
            newest = sequence;
        } else {
            judged |= 1L << -ahead;
        }
        Bucket bucket = bucketOf(weapon.name());
        if (tick > bucket.tick) {
            bucket.level = Math.max(0, bucket.level - (tick - bucket.tick) * (weapon.rate() / tickRate));
            bucket.tick = tick;
        }
        if (bucket.level + 1 > weapon.burst() + 1e-9) {
            return Refusal.TOO_FAST;
        }
        bucket.level++;
        return null;
    }

    synchronized void reset() {
        newest = -1;
        judged = 0;
        buckets = new Bucket();
    }

    private Bucket bucketOf(String weapon) {
        Bucket bucket = buckets;
        while (bucket.weapon != null && !bucket.weapon.equals(weapon)) {
            if (bucket.next == null) {
                bucket.next = new Bucket();
            }
            bucket = bucket.next;
        }
        if (bucket.weapon == null) {
            bucket.weapon = weapon;
        }
        return bucket;
    }
}
