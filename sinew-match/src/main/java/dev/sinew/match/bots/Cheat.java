package dev.sinew.match.bots;

import dev.sinew.arena.match.Arms;
import java.util.EnumSet;
import java.util.List;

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
    RAPID_FIRE,
    /** It swings from two metres beyond its sword's reach, and says that it stands that much nearer. */
    LONG_REACH,
    /** It swings two and a half times as often as its sword allows. */
    FAST_SWING,
    /** It sends a course for its bolt that starts four metres into the flight. */
    STEERED_BOLT;

    /** The cheats that bear on some arms. With any others, such a bot plays fair. */
    public static List<Cheat> with(Arms arms) {
        return switch (arms) {
            case RIFLE -> List.copyOf(EnumSet.range(OLD_TIME, RAPID_FIRE));
            case SWORD -> List.of(LONG_REACH, FAST_SWING);
            case BOLT -> List.of(STEERED_BOLT);
        };
    }
}
