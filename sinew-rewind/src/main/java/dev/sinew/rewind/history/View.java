package dev.sinew.rewind.history;

import dev.sinew.core.snapshot.PackedSnapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The past as one client saw it.
 *
 * @param tick the view time, as a fractional tick
 * @param viewer the character that queries pass through, or {@link #NOBODY}
 * @param pairs for characters that were not drawn between the two ticks around the view time; of
 *     two for one character the first counts
 * @param substitute a character to pose from {@code snapshot} instead of its record, or {@link
 *     #NOBODY}; it stays where it was recorded
 * @param snapshot the substitute's animation
 * @param filter what queries can touch
 */
public record View(
        double tick,
        int viewer,
        List<TickPair> pairs,
        int substitute,
        @Nullable PackedSnapshot snapshot,
        Filter filter) {
    /** No character. */
    public static final int NOBODY = -1;

    /** Copies the pairs. */
    public View {
        pairs = List.copyOf(pairs);
    }

    /** Everybody as recorded, at a fractional tick. */
    public static View at(double tick) {
        return of(tick, NOBODY, List.of());
    }

    /** What a character saw of the others. */
    public static View of(double tick, int viewer, List<TickPair> pairs) {
        return new View(tick, viewer, pairs, NOBODY, null, Filter.LIVING);
    }

    /** This view, with one character posed from another snapshot. */
    public View posing(int character, PackedSnapshot snapshot) {
        return new View(tick, viewer, pairs, character, snapshot, filter);
    }

    /** This view with another filter than {@link Filter#LIVING}. */
    public View filtered(Filter filter) {
        return new View(tick, viewer, pairs, substitute, snapshot, filter);
    }

    @Nullable
    TickPair pairOf(int character) {
        for (int i = 0; i < pairs.size(); i++) {
            if (pairs.get(i).character() == character) {
                return pairs.get(i);
            }
        }
        return null;
    }
}
