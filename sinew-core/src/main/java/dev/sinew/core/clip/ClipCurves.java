package dev.sinew.core.clip;

import java.util.Comparator;
import java.util.List;

/**
 * A clip as an importer gives it, before baking. Immutable.
 *
 * @param duration seconds; a clip of length 0 is a pose
 * @param channels of two channels for the same value, the later counts
 * @param events kept in order of time
 */
public record ClipCurves(String name, float duration, List<Channel> channels, List<ClipEvent> events) {
    /** Copies the lists. */
    public ClipCurves {
        if (!(duration >= 0) || Float.isInfinite(duration)) {
            throw new IllegalArgumentException("clip " + name + " lasts " + duration + " s");
        }
        channels = List.copyOf(channels);
        events = events.stream()
                .sorted(Comparator.comparingDouble(ClipEvent::seconds))
                .toList();
    }

    /** The same clip with other events. */
    public ClipCurves withEvents(List<ClipEvent> events) {
        return new ClipCurves(name, duration, channels, events);
    }
}
