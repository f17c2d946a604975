package dev.sinew.core.animator;

import static dev.sinew.core.snapshot.AnimSnapshot.OVERLAY;

import dev.sinew.core.snapshot.PackedSnapshot;
import java.nio.ByteBuffer;

/**
 * Which clips of the base's playheads have which base slots: four, less any that overlays have taken. A <i>voice</i> is one
 * clip of one playhead. Most ticks of a fade or a changing blend move only weights and times, and leave the seats alone.
 */
final class Seating {
    static final int SAVED_SIZE = OVERLAY;

    private static final int FREE = -1;

    /** The id of no clip, in every byte. */
    private static final int NO_CLIPS = -1;

    /** The seat of a voice that has no slot. */
    private static final int STANDING = OVERLAY;

    /** A weight of 1. The four slots' weights lie in one long, with 16 bits each. */
    private static final float WHOLE = 1 << 15;

    /** A byte for each slot: its voice, as {@code playhead * MAX_POINTS + point}, or FREE. */
    private int slotVoices = FREE;

    /** A byte for each slot: its clip's id. */
    private int slotClips;

    /** A bit for each slot that an overlay holds. */
    private int lent;

    /** A bit for each playhead that played when the voices were seated, or 0 if they must be seated again. */
    private int seated;

    // The heaviest voices, a byte each.
    private int voices;
    private int voiceCount;

    /** Those voices' weights while they are chosen. */
    private final float[] weights = new float[OVERLAY];

    int lent() {
        return lent;
    }

    /** Call it when a playhead changes its state. */
    void unsettle() {
        seated = 0;
    }

    /** Updates the snapshot that this wrote last, apart from the slots whose bits are in {@code taken}. */
    void write(Playhead[] playheads, int playing, int current, Playhead lead, int taken, PackedSnapshot dest) {
        int fading = playing & ~(1 << current);
        boolean stay = playing == seated && taken == lent && lead.keepsSeats();
        for (int left = fading; left != 0; left &= left - 1) {
            stay &= playheads[Integer.numberOfTrailingZeros(left)].keepsSeats();
        }
        if (!stay) {
            lent = taken;
            seat(playheads, playing);
        }
        long bySlot = weightsOf(lead);
        for (int left = fading; left != 0; left &= left - 1) {
            bySlot += weightsOf(playheads[Integer.numberOfTrailingZeros(left)]);
        }
        writeWeights(bySlot, dest);
        lead.showTime(dest);
        for (int left = fading; left != 0; left &= left - 1) {
            playheads[Integer.numberOfTrailingZeros(left)].showTime(dest);
        }
    }

    private static long weightsOf(Playhead playhead) {
        return weightOf(playhead, 0) + weightOf(playhead, 1) + weightOf(playhead, 2);
    }

    /** A voice's weight in its slot's bits. The shift is in two halves, so that one who stands falls off the end. */
    private static long weightOf(Playhead playhead, int voice) {
        int half = Byte.SIZE * byteAt(playhead.seats, voice);
        return (long) (playhead.weight * playhead.share(voice) * WHOLE + 0.5f) << half << half;
    }

    /** Rounding the running totals makes the quantised weights sum to exactly 1. */
    private void writeWeights(long bySlot, PackedSnapshot dest) {
        long totals = bySlot * 0x0001000100010001L;
        float toSteps = 255f / (int) (totals >>> 48);
        int first = (int) ((char) totals * toSteps + 0.5f);
        int second = (int) ((char) (totals >>> 16) * toSteps + 0.5f);
        int third = (int) ((char) (totals >>> 32) * toSteps + 0.5f);
        dest.setWords(
                word(0, first, dest),
                word(1, second - first, dest),
                word(2, third - second, dest),
                word(3, 255 - third, dest),
                dest.word(OVERLAY));
    }

    /** A slot's word at time 0, or as it is if an overlay holds it. */
    private int word(int slot, int weightSteps, PackedSnapshot dest) {
        return (lent & 1 << slot) == 0 ? (byteAt(slotClips, slot) & 0xFF) | weightSteps << 24 : dest.word(slot);
    }

    private void seat(Playhead[] playheads, int playing) {
        seated = playing;
        chooseVoices(playheads, playing);
        seatVoices();
        slotClips = NO_CLIPS;
        for (int left = playing; left != 0; left &= left - 1) {
            int t = Integer.numberOfTrailingZeros(left);
            tellSeats(playheads[t], t * BlendSpace.MAX_POINTS);
        }
    }

    private void tellSeats(Playhead playhead, int firstVoice) {
        int seats = STANDING * 0x010101;
        int forwards = 0;
        int backwards = 0;
        for (int v = 0; v < Playhead.VOICES; v++) {
            int point = playhead.point(v);
            int slot = playhead.share(v) > 0 ? indexOf(firstVoice + point, slotVoices) : STANDING;
            if (slot != STANDING) {
                seats = withByte(seats, v, slot);
                slotClips = withByte(slotClips, slot, playhead.motion.clips[point]);
                backwards |= playhead.motion.reversed[point] ? 1 << slot : 0;
                forwards |= 1 << slot & ~backwards;
            }
        }
        playhead.seats = seats;
        playhead.forwards = (byte) forwards;
        playhead.backwards = (byte) backwards;
        playhead.seatedFor = playhead.sounding();
    }

    /** Leaves each chosen voice in the slot that it has, and gives the others one. */
    private void seatVoices() {
        int wasFree = 0;
        int free = 0;
        int unseated = (1 << voiceCount) - 1;
        for (int slot = 0; slot < OVERLAY; slot++) {
            int voice = (lent & 1 << slot) == 0 ? indexOf(byteAt(slotVoices, slot), voices) : OVERLAY;
            wasFree |= byteAt(slotVoices, slot) == FREE ? 1 << slot : 0;
            unseated &= ~(1 << voice);
            if (voice >= voiceCount) {
                slotVoices = withByte(slotVoices, slot, FREE);
                free |= 1 << slot & ~lent;
            }
        }
        // A slot that was already empty comes first: a receiver then sees a fade, not a swap.
        for (; unseated != 0; unseated &= unseated - 1) {
            int slot = Integer.numberOfTrailingZeros((free & wasFree) != 0 ? free & wasFree : free);
            slotVoices = withByte(slotVoices, slot, byteAt(voices, Integer.numberOfTrailingZeros(unseated)));
            free &= ~(1 << slot);
        }
    }

    /** Keeps the heaviest voices that there are slots for. Of two that weigh the same, the one met first stays. */
    private void chooseVoices(Playhead[] playheads, int playing) {
        voiceCount = 0;
        for (int left = playing; left != 0; left &= left - 1) {
            int t = Integer.numberOfTrailingZeros(left);
            Playhead playhead = playheads[t];
            for (int v = 0; v < Playhead.VOICES; v++) {
                if (playhead.weight > 0 && playhead.share(v) > 0) {
                    offer(t * BlendSpace.MAX_POINTS + playhead.point(v), playhead.weight * playhead.share(v));
                }
            }
        }
    }

    private void offer(int voice, float weight) {
        int at = voiceCount;
        if (at < OVERLAY - Integer.bitCount(lent)) {
            voiceCount++;
        } else {
            // Which is left out may change with any weight.
            unsettle();
            at = 0;
            for (int i = 1; i < voiceCount; i++) {
                at = weights[i] <= weights[at] ? i : at;
            }
            if (weight <= weights[at]) {
                return;
            }
        }
        voices = withByte(voices, at, voice);
        weights[at] = weight;
    }

    /** The place of a voice among four bytes, or else 4. The lowest byte that equals it is the first to borrow. */
    private static int indexOf(int voice, int bytes) {
        int differs = bytes ^ (voice & 0xFF) * 0x01010101;
        return Integer.numberOfTrailingZeros((differs - 0x01010101) & ~differs & 0x80808080) / Byte.SIZE;
    }

    private static int byteAt(int bytes, int index) {
        return (byte) (bytes >> (Byte.SIZE * index));
    }

    private static int withByte(int bytes, int index, int value) {
        return (bytes & ~(0xFF << (Byte.SIZE * index))) | (value & 0xFF) << (Byte.SIZE * index);
    }

    void save(ByteBuffer dest) {
        for (int slot = 0; slot < OVERLAY; slot++) {
            dest.put((byte) byteAt(slotVoices, slot));
        }
    }

    void restore(ByteBuffer source) {
        unsettle();
        for (int slot = 0; slot < OVERLAY; slot++) {
            int voice = source.get();
            slotVoices = withByte(slotVoices, slot, voice);
            for (int earlier = 0; earlier < slot; earlier++) {
                Animator.checkSaved(voice == FREE || voice != byteAt(slotVoices, earlier));
            }
        }
    }
}
