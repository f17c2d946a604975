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
            PackedSnapshot from, PackedSnapshot to, double fraction, IntPredicate loops, PackedSnapshot dest) {
        int free = 0;
        for (int slot = 0; slot < SLOTS; slot++) {
            dest.clear(slot);
            if (slot < OVERLAY && !from.isActive(slot) && !to.isActive(slot)) {
                free |= 1 << slot;
            }
        }
        // Rounding the running total keeps the base weights' sum, so no rest pose leaks in.
        double total = 0;
        for (int slot = 0; slot < SLOTS; slot++) {
            int a = from.word(slot);
            int b = to.word(slot);
            if (a == INACTIVE && b == INACTIVE) {
                continue;
            }
            double before = slot == OVERLAY ? 0 : total;
            total = before + weight(a) + (weight(b) - weight(a)) * fraction;
            int weight = Math.min(SlotWord.WEIGHT_STEPS, round(total) - round(before));
            if (a == INACTIVE || b == INACTIVE) {
                dest.setWord(slot, reweigh(a == INACTIVE ? b : a, weight));
            } else if (clip(a) == clip(b) && loops.test(clip(a))) {
                dest.setWord(slot, SlotWord.of(clip(a), aroundLoop(time(a), time(b), fraction), weight));
            } else if (clip(a) == clip(b) && time(b) >= time(a)) {
                int time = time(a) + round((time(b) - time(a)) * fraction);
                dest.setWord(slot, SlotWord.of(clip(a), time, weight));
            } else if (slot < OVERLAY && free != 0) {
                int arriving = Math.min(weight, round(weight(b) * fraction));
                dest.setWord(slot, reweigh(b, arriving));
                dest.setWord(Integer.numberOfTrailingZeros(free), reweigh(a, weight - arriving));
                free &= free - 1;
            } else {
                dest.setWord(slot, reweigh(fraction < 0.5 ? a : b, weight));
            }
        }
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
