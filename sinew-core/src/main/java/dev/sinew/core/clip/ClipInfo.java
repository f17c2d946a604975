package dev.sinew.core.clip;

/**
 * What is known of a clip before its keys are read.
 *
 * @param duration seconds
 * @param streamed whether its keys lie in a file of their own, which may prove to be missing
 * @param nextVariation the index of the next clip that shows the same action, or -1
 * @param moveSpeed the ground speed that its file says it was made for, in the model's units a second; 0 if it does not say
 */
public record ClipInfo(
        String name, float duration, Playback playback, boolean streamed, int nextVariation, float moveSpeed) {
    /** How a clip is meant to be played. */
    public enum Playback {
        /** Repeats. Clips of formats that do not say, such as glTF, have this. */
        LOOP,
        /** Plays once and holds its end. */
        ONCE,
        /** Runs on the clock whatever else plays, and overrides only its own channels. */
        GLOBAL
    }

    /** A clip whose file gives no move speed. */
    public ClipInfo(String name, float duration, Playback playback, boolean streamed, int nextVariation) {
        this(name, duration, playback, streamed, nextVariation, 0);
    }

    /** A clip that its model carries, with no variations. */
    public ClipInfo(String name, float duration, Playback playback) {
        this(name, duration, playback, false, -1);
    }
}
