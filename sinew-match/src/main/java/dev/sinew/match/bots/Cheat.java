package dev.sinew.match.bots;

/** What a bot forges. */
public enum Cheat {
    /** Nothing: it is honest. */
    NONE,
    /** It shoots at where its targets were 90 ms and 4 ticks before the time that it should draw. */
    OLD_TIME,
    /** It stamps its shots with a time a second ahead of its newest tick. */
    FUTURE_TIME,
    /** It shoots from a metre beside its target. */
    ORIGIN,
    /** It claims, and aims at, an animation that is far from its target's, where the true one would not give that hit. */
    SNAPSHOT,
    /** Likewise, but staying just inside the threshold. */
    SUBTLE_SNAPSHOT,
    /** It fires three times a tick, in bursts. */
    RAPID_FIRE
}
