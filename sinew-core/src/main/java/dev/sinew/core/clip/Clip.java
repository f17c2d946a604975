package dev.sinew.core.clip;

import static dev.sinew.core.internal.kernel.Layout.GROUP;

import dev.sinew.core.internal.kernel.Layout;
import dev.sinew.core.internal.kernel.Rows;
import dev.sinew.core.internal.kernel.Sampling;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Vector3f;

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

    /** Writes a box that holds a joint's local translation at every time of the clip. */
    public void translationRange(int joint, Vector3f min, Vector3f max) {
        range(Channel.Kind.TRANSLATION, joint, min, max);
    }

    /** Writes a box that holds a joint's local scale at every time of the clip. */
    public void scaleRange(int joint, Vector3f min, Vector3f max) {
        range(Channel.Kind.SCALE, joint, min, max);
    }

    /** Whether a joint's local rotation ever differs from its rest rotation. */
    public boolean rotates(int joint) {
        Layout layout = Sampling.layout(this);
        int at = ExactClip.index(layout, Channel.Kind.ROTATION, joint);
        return IntStream.range(0, 4)
                .map(c -> at + c * GROUP)
                .anyMatch(i ->
                        Sampling.bound(this, i, -1) != layout.rest[i] || Sampling.bound(this, i, 1) != layout.rest[i]);
    }

    private void range(Channel.Kind kind, int joint, Vector3f min, Vector3f max) {
        int at = ExactClip.index(Sampling.layout(this), kind, joint);
        for (int c = 0; c < 3; c++) {
            min.setComponent(c, Sampling.bound(this, at + c * GROUP, -1));
            max.setComponent(c, Sampling.bound(this, at + c * GROUP, 1));
        }
    }

    @Override
    public String toString() {
        return "Clip[" + name + ", " + duration + " s]";
    }
}
