package dev.sinew.rewind.referee;

import org.jspecify.annotations.Nullable;

/** One shooter's recent sequence numbers and rate of fire. Thread-safe. */
final class FireRate {
    private long newest = -1;

    /** Bit n says that the shot n before the newest was judged. */
    private long judged;

    /** A leaky bucket: the shots that have not yet drained away. */
    private double level;

    private long levelTick;

    /** Takes note of a shot. Returns why it may not be fired, or null. */
    synchronized @Nullable Refusal admit(int sequence, long tick, double drainPerTick, int burst) {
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
        if (tick > levelTick) {
            level = Math.max(0, level - (tick - levelTick) * drainPerTick);
            levelTick = tick;
        }
        if (level + 1 > burst + 1e-9) {
            return Refusal.TOO_FAST;
        }
        level++;
        return null;
    }

    synchronized void reset() {
        newest = -1;
        judged = 0;
        level = 0;
    }
}
