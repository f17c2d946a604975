package dev.sinew.core.clip;

import dev.sinew.core.BadInputException;
import java.util.function.Supplier;

/**
 * A clip whose keys are read when it is first played.
 *
 * @param reader gives the same curves each time, on any thread, and keeps none of them; it throws {@link
 *     BadInputException} when they are missing or damaged
 */
public record ClipSource(ClipInfo info, Supplier<ClipCurves> reader) {
    /** A source for curves that are already in memory. */
    public static ClipSource of(ClipCurves curves, ClipInfo.Playback playback) {
        return new ClipSource(new ClipInfo(curves.name(), curves.duration(), playback), () -> curves);
    }
}
