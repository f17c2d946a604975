package dev.sinew.rewind.referee;

/** Why a shot does not count. A refusal is no proof of cheating: a bad connection earns some. */
public enum Refusal {
    /** A number is NaN or infinite, or the ray has no direction. */
    NOT_FINITE,
    /** The sequence number was judged before, or is too far behind the newest to tell. */
    REPEATED,
    /** The shooter fires faster than the rules allow. */
    TOO_FAST,
    /** The view time is later than anything recorded. */
    FUTURE,
    /** The view time is older than the cap, or than the history. */
    TOO_OLD,
    /** The view time is far from what the shooter's measured latency predicts. */
    LATENCY_MISMATCH,
    /** A tick pair is too wide, lies away from the view time or in the future, or is one too many. */
    BAD_TICK_PAIR,
    /** The ray starts away from the shooter, or behind a wall from it. */
    ORIGIN_AWAY,
    /** The shooter, or the character that was hit, has since respawned or left. */
    EARLIER_LIFE,
    /** The claimed snapshot names a clip that its target does not have. */
    UNKNOWN_CLIP,
    /** The ray points outside its weapon's cone about the shooter's recorded aim. */
    OFF_AIM
}
