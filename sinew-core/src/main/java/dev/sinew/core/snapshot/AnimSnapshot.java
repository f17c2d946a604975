package dev.sinew.core.snapshot;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A character's whole animation state, as an immutable value. {@link PackedSnapshot} is the form
 * for hot paths.
 *
 * @param slots exactly five: four that blend into the base pose, then the overlay. A clip with a {@linkplain
 *     ClipTable.Entry#layer layer} is an overlay in any of them
 */
public record AnimSnapshot(List<AnimSlot> slots) {
    /** The number of slots in a snapshot. */
    public static final int SLOTS = 5;

    /** The index of the overlay slot, which is also the number of base slots. */
    public static final int OVERLAY = 4;

    /** Copies the list, and refuses one of another length. */
    public AnimSnapshot {
        if (slots.size() != SLOTS) {
            throw new IllegalArgumentException("a snapshot has 5 slots, not " + slots.size());
        }
        slots = List.copyOf(slots);
    }

    /** A snapshot that starts with up to five given slots. The rest are inactive. */
    public static AnimSnapshot of(AnimSlot... first) {
        List<AnimSlot> slots = new ArrayList<>(List.of(first));
        slots.addAll(Collections.nCopies(Math.max(0, SLOTS - first.length), AnimSlot.INACTIVE));
        return new AnimSnapshot(slots);
    }

    /** The slot at an index from 0 to 4. */
    public AnimSlot slot(int index) {
        return slots.get(index);
    }
}
