package dev.sinew.core.clip;

import dev.sinew.core.support.Require;

/**
 * A named moment in a clip, such as a footfall.
 *
 * @param seconds from the clip's start
 */
public record ClipEvent(String name, float seconds) {
    /** Refuses a non-finite time. */
    public ClipEvent {
        Require.finite("an event's time", seconds);
    }
}
