package dev.sinew.core.snapshot;

/**
 * One playing clip of a snapshot.
 *
 * @param clip the clip id, 0 to 254, or {@link #NO_CLIP}
 * @param timeRatio how far through the clip it is; packing clamps it to [0, 1]
 * @param weight its share of the blend; packing clamps it to [0, 1]
 */
public record AnimSlot(int clip, float timeRatio, float weight) {
    /** The clip id of an inactive slot. */
    public static final int NO_CLIP = 255;

    /** A slot that plays nothing. */
    public static final AnimSlot INACTIVE = new AnimSlot(NO_CLIP, 0, 0);

    /** Refuses a NaN, or a clip id outside 0 to 255, with an {@link IllegalArgumentException}. */
    public AnimSlot {
        SlotWord.check(clip, timeRatio, weight);
    }

    /** Whether the slot has a clip and some weight. */
    public boolean isActive() {
        return clip != NO_CLIP && weight > 0;
    }
}
