package dev.sinew.core.clip;

import dev.sinew.core.internal.kernel.Rows;
import dev.sinew.core.internal.kernel.Sampling;
import java.util.List;
import java.util.function.Consumer;

/**
 * A clip baked for one skeleton, ready to be sampled at any time at the same cost. Immutable, and safe to share between
 * threads.
 */
public final class Clip extends Rows {
    /** The object itself, its name and its bit set, apart from their contents. */
    private static final int OVERHEAD = 168;

    private static final int BYTES_PER_EVENT = 80;

    private final String name;
    private final float duration;
    private final List<ClipEvent> events;

    Clip(ClipCurves curves, Rows rows) {
        super(rows);
        name = curves.name();
        duration = curves.duration();
        events = curves.events();
    }

    /** Its name. */
    public String name() {
        return name;
    }

    /** Its length in seconds; 0 for a pose. */
    public float duration() {
        return duration;
    }

    /** Its events, in order of time. */
    public List<ClipEvent> events() {
        return events;
    }

    /**
     * Gives, in order, the events passed while playing from {@code from} up to but not including {@code to}, so that
     * consecutive spans fire each event once. Makes no garbage.
     *
     * @param from seconds since the clip started, not wrapped
     * @param looping whether the clip repeats; if so, an event fires on every pass
     */
    public void eventsBetween(double from, double to, boolean looping, Consumer<ClipEvent> listener) {
        boolean repeats = looping && duration > 0 && !events.isEmpty();
        long last = repeats ? (long) (to / duration) : 0;
        for (long pass = repeats ? Math.max((long) (from / duration) - 1, 0) : 0; pass <= last; pass++) {
            for (int e = 0; e < events.size(); e++) {
                double time = (double) pass * duration + events.get(e).seconds();
                if (time >= from && time < to) {
                    listener.accept(events.get(e));
                }
            }
        }
    }

    /** The bytes that it takes on the heap, with compressed references. */
    public long bytes() {
        return OVERHEAD + name.length() + (long) BYTES_PER_EVENT * events.size() + Sampling.bytes(this);
    }

    @Override
    public String toString() {
        return "Clip[" + name + ", " + duration + " s]";
    }
}
