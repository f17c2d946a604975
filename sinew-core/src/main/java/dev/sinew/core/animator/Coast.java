package dev.sinew.core.animator;

import dev.sinew.core.snapshot.PackedSnapshot;

/**
 * Plays the ticks in which nothing happens to a playhead but that it moves on. Most ticks are such, and in a crowd their
 * cost is the memory that they touch, so this takes the phase over until an event or the end of a cycle is next. It adds
 * just what the playhead would, and so gives the same bits. It fits in 32 bytes.
 */
final class Coast {
    private static final short OFF = -1;

    /** More than rounding can add to a phase in the longest coast. */
    private static final double MARGIN = 1e-10;

    private double phase;
    private double step;

    /** How many more ticks are clear, or {@link #OFF}. */
    private short ticks = OFF;

    // Bits for the slots that show the phase, and for those that show it backwards.
    private byte forwards;
    private byte backwards;

    /** Takes over from a playhead that has just been stepped and written. */
    void start(Playhead from, int forwards, int backwards, float[] parameters, double tickSeconds) {
        phase = from.phase;
        step = from.cyclesATick(parameters, tickSeconds);
        double clear = (from.quietUntil() - MARGIN - phase) / step;
        ticks = clear >= Short.MAX_VALUE ? Short.MAX_VALUE : clear > 0 ? (short) clear : 0;
        this.forwards = (byte) forwards;
        this.backwards = (byte) backwards;
    }

    /** Coasts with nothing to play. */
    void idle() {
        ticks = Short.MAX_VALUE;
        step = 0;
        forwards = 0;
        backwards = 0;
    }

    /** Whether it is on, and nothing happens in the next tick. */
    boolean isClear() {
        return ticks > 0;
    }

    /** Plays a tick that is clear. */
    void step(PackedSnapshot dest) {
        ticks--;
        phase += step;
        dest.setTimeRatios(forwards, (float) phase);
        if (backwards != 0) {
            dest.setTimeRatios(backwards, (float) (1 - phase));
        }
    }

    /** Brings the playhead that it started from up to date. */
    void report(Playhead playhead) {
        if (ticks != OFF) {
            playhead.coastTo(phase, step);
        }
    }

    /** Hands the phase back to the playhead that it started from, which is about to be stepped. */
    void handBack(Playhead playhead) {
        if (ticks != OFF) {
            playhead.phase = phase;
        }
        stop();
    }

    /** Drops the phase. */
    void stop() {
        ticks = OFF;
    }
}
