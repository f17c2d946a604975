package dev.sinew.arena.match;

import dev.sinew.rewind.referee.Shot;
import dev.sinew.rewind.referee.Verdict;

/**
 * A shot and what the server made of it.
 *
 * @param tick when it was judged
 * @param latency how old the server expected the shooter's view to be, in seconds
 */
public record JudgedShot(long tick, Shot shot, double latency, Verdict verdict) {
    /** How far the shooter asked to rewind, in ticks. */
    public double age() {
        return tick - shot.viewTick();
    }
}
