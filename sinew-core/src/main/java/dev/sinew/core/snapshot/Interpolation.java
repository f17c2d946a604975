package dev.sinew.core.snapshot;

import static dev.sinew.core.snapshot.AnimSnapshot.OVERLAY;
import static dev.sinew.core.snapshot.AnimSnapshot.SLOTS;
import static dev.sinew.core.snapshot.SlotWord.INACTIVE;
import static dev.sinew.core.snapshot.SlotWord.TIME_STEPS;
import static dev.sinew.core.snapshot.SlotWord.clip;
import static dev.sinew.core.snapshot.SlotWord.time;
import static dev.sinew.core.snapshot.SlotWord.weight;

import java.util.function.IntPredicate;

/** The slot by slot work of {@link Snapshots#interpolate}. */
final class Interpolation {
    private Interpolation() {}

    static void between(
            PackedSnapshot from,
            PackedSnapshot to,
            double fraction,
            IntPredicate loops,
            ClipTable layers,
            PackedSnapshot dest) {
        if (!from.differsInTimeAlone(to) || !playOn(from, to, fraction, dest)) {
            slotBySlot(from, to, fraction, loops, layers, dest);
        }
    }

    /** The usual case, in which no clip wraps or restarts. Returns false for any other. */
    private static boolean playOn(PackedSnapshot from, PackedSnapshot to, double fraction, PackedSnapshot dest) {
        int shift0 = to.word(0) - from.word(0);
        int shift1 = to.word(1) - from.word(1);
        int shift2 = to.word(2) - from.word(2);
        int shift3 = to.word(3) - from.word(3);
        int shift4 = to.word(4) - from.word(4);
        if (Integer.compareUnsigned(shift0 | shift1 | shift2 | shift3 | shift4, (TIME_STEPS / 2) << 8) > 0) {
            return false;
        }
        dest.setWords(
                from.word(0) + partOf(shift0, fraction),
                from.word(1) + partOf(shift1, fraction),
                from.word(2) + partOf(shift2, fraction),
                from.word(3) + partOf(shift3, fraction),
                from.word(4) + partOf(shift4, fraction));
        return true;
    }

    private static int partOf(int shift, double fraction) {
        return (int) (time(shift) * fraction + 0.5) << 8;
    }

    private static void slotBySlot(
            PackedSnapshot from,
            PackedSnapshot to,
            double fraction,
            IntPredicate loops,
            ClipTable layers,
            PackedSnapshot dest) {
        int free = 0;
        int layered = 0;
        for (int slot = 0; slot < SLOTS; slot++) {
            dest.clear(slot);
            if (slot < OVERLAY && !from.isActive(slot) && !to.isActive(slot)) {
                free |= 1 << slot;
            } else if (layers.layer(from.clip(slot)) > 0 || layers.layer(to.clip(slot)) > 0) {
                layered |= 1 << slot;
            }
        }
        // Rounding the running total keeps the base weights' sum, so no rest pose leaks in.
        double total = 0;
        for (int slot = 0; slot < SLOTS; slot++) {
            int a = layers.layer(from.clip(slot)) == 0 ? from.word(slot) : INACTIVE;
            int b = layers.layer(to.clip(slot)) == 0 ? to.word(slot) : INACTIVE;
            if (a == INACTIVE && b == INACTIVE) {
                continue;
            }
            double before = slot == OVERLAY ? 0 : total;
            total = before + weight(a) + (weight(b) - weight(a)) * fraction;
            int weight = Math.min(SlotWord.WEIGHT_STEPS, round(total) - round(before));
            if (slot < OVERLAY && free != 0 && changesClip(a, b, loops)) {
                int arriving = Math.min(weight, round(weight(b) * fraction));
                dest.setWord(slot, reweigh(b, arriving));
                dest.setWord(Integer.numberOfTrailingZeros(free), reweigh(a, weight - arriving));
                free &= free - 1;
            } else {
                dest.setWord(slot, reweigh(inOneSlot(a, b, fraction, loops), weight));
            }
        }
        for (; layered != 0; layered &= layered - 1) {
            int slot = Integer.numberOfTrailingZeros(layered);
            int a = from.word(slot);
            int b = to.word(slot);
            int layerA = layers.layer(clip(a));
            int layerB = layers.layer(clip(b));
            if (layerA == layerB) {
                int weight = round(weight(a) + (weight(b) - weight(a)) * fraction);
                dest.setWord(slot, reweigh(inOneSlot(a, b, fraction, loops), weight));
            } else {
                free = seat(layerB == 0 ? INACTIVE : reweigh(b, round(weight(b) * fraction)), slot, free, dest);
                free = seat(layerA == 0 ? INACTIVE : reweigh(a, round(weight(a) * (1 - fraction))), slot, free, dest);
            }
        }
    }

    /** Puts a layer's clip in its own slot, or else in a free one, or else nowhere. Returns the slots that stay free. */
    private static int seat(int word, int slot, int free, PackedSnapshot dest) {
        if (word != INACTIVE && !dest.isActive(slot)) {
            dest.setWord(slot, word);
        } else if (word != INACTIVE && free != 0) {
            dest.setWord(Integer.numberOfTrailingZeros(free), word);
            return free & (free - 1);
        }
        return free;
    }

    /** A one-shot whose time falls was restarted, and counts as another clip. */
    private static boolean changesClip(int a, int b, IntPredicate loops) {
        return a != INACTIVE && b != INACTIVE && (clip(a) != clip(b) || (time(b) < time(a) && !loops.test(clip(a))));
    }

    /** The clip and time between two words. */
    private static int inOneSlot(int a, int b, double fraction, IntPredicate loops) {
        if (a == INACTIVE || b == INACTIVE) {
            return a == INACTIVE ? b : a;
        }
        if (changesClip(a, b, loops)) {
            return fraction < 0.5 ? a : b;
        }
        int time = loops.test(clip(a))
                ? aroundLoop(time(a), time(b), fraction)
                : time(a) + round((time(b) - time(a)) * fraction);
        return SlotWord.of(clip(a), time, weight(a));
    }

    private static int aroundLoop(int from, int to, double fraction) {
        int shift = to - from;
        if (Math.abs(shift) > TIME_STEPS / 2) {
            shift -= Integer.signum(shift) * TIME_STEPS;
        }
        int time = from + round(shift * fraction);
        return time < 0 ? time + TIME_STEPS : time > TIME_STEPS ? time - TIME_STEPS : time;
    }

    private static int reweigh(int word, int weight) {
        return SlotWord.of(clip(word), time(word), weight);
    }

    private static int round(double value) {
        return (int) Math.floor(value + 0.5);
    }
}
