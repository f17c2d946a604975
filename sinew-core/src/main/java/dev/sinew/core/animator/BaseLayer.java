package dev.sinew.core.animator;

import static dev.sinew.core.snapshot.AnimSnapshot.OVERLAY;

import dev.sinew.core.snapshot.PackedSnapshot;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The states that are fading in or out, and their share of the base slots: four, less any that overlays have taken.
 *
 * <p>The current playhead's weight rises at a steady rate and the others shrink in proportion, so a
 * transition in the middle of another starts from exactly the blend that was showing.
 */
final class BaseLayer {
    private static final int PLAYHEADS = 4;
    private static final int FREE = -1;
    static final int SAVED_SIZE = PLAYHEADS * Playhead.SAVED_SIZE + 1 + 4 + OVERLAY;

    private final Playhead[] playheads = new Playhead[PLAYHEADS];
    private int current;

    /** A bit for each playhead that has weight. The current playhead always counts. */
    private int playing = 1;

    private float risePerTick = 1;

    /** Whether one playhead played alone when the slots were last filled. */
    private boolean settled;

    /** The voice in each slot, as {@code playhead * MAX_POINTS + point}, or FREE. */
    private final int[] slotVoices = {FREE, FREE, FREE, FREE};

    /** A bit for each slot that an overlay held when the slots were last filled. */
    private int lent;

    // The heaviest voices of this step.
    private final int[] voices = new int[OVERLAY];
    private final float[] weights = new float[OVERLAY];
    private int voiceCount;

    BaseLayer(Motion initial) {
        Arrays.setAll(playheads, unused -> new Playhead(initial));
        playheads[0].start(initial, 0);
        playheads[0].weight = 1;
    }

    Playhead current() {
        return playheads[current];
    }

    void enter(Motion motion, float fadeTicks, boolean keepPhase) {
        risePerTick = 1 / Math.max(1, fadeTicks);
        int lightest = -1;
        for (int t = 0; t < PLAYHEADS; t++) {
            if (t != current && playheads[t].weight > 0 && playheads[t].motion == motion && motion.looping) {
                // A loop that is still fading out comes back at its own phase, in its own slots.
                if (keepPhase) {
                    playheads[t].resumeInStep(current());
                }
                current = t;
                playheads[t].finished = false;
                return;
            }
            if (t != current && (lightest < 0 || playheads[t].weight < playheads[lightest].weight)) {
                lightest = t;
            }
        }
        playheads[lightest].startInStep(motion, keepPhase ? current().phase : 0, current());
        current = lightest;
        playing |= 1 << current;
    }

    void advance(float[] parameters, double tickSeconds, Animator.@Nullable Listener listener) {
        Playhead lead = current();
        lead.advance(parameters, tickSeconds, listener);
        if (playing == 1 << current) {
            lead.weight = 1;
            return;
        }
        float others = 0;
        for (Playhead playhead : playheads) {
            others += playhead == lead ? 0 : playhead.weight;
        }
        float risen = lead.weight + risePerTick;
        lead.weight = risen > 0.9999f || others == 0 ? 1 : risen;
        for (int t = 0; t < PLAYHEADS; t++) {
            Playhead playhead = playheads[t];
            if (t != current && playhead.weight > 0) {
                playhead.weight = playhead.weight / others * (1 - lead.weight);
                playhead.advance(parameters, tickSeconds, null);
            }
            if (t != current && playhead.weight == 0) {
                playing &= ~(1 << t);
            }
        }
    }

    /** Adds the last step's travel of every playhead, by its weight. */
    void addTravel(RootStep total, RootStep scratch) {
        for (Playhead playhead : playheads) {
            playhead.addTravel(total, scratch);
        }
    }

    /** Updates the snapshot that this wrote last, apart from the slots whose bits are in {@code taken}. */
    void write(PackedSnapshot dest, int taken) {
        Playhead lead = current();
        boolean alone = playing == 1 << current;
        if (alone && settled && !lead.remixed && taken == lent) {
            // Most ticks only move the time on.
            for (int slot = 0; slot < OVERLAY; slot++) {
                if (slotVoices[slot] != FREE) {
                    dest.setTimeRatio(slot, lead.timeRatio(slotVoices[slot] % BlendSpace.MAX_POINTS));
                }
            }
        } else {
            lent = taken;
            fillSlots(dest);
        }
        settled = alone;
        lead.remixed = false;
    }

    private void fillSlots(PackedSnapshot dest) {
        chooseVoices();
        int wasFree = 0;
        int free = 0;
        int unseated = (1 << voiceCount) - 1;
        float total = 0;
        for (int slot = 0; slot < OVERLAY; slot++) {
            int voice = (lent & 1 << slot) == 0 ? indexOf(slotVoices[slot]) : -1;
            wasFree |= slotVoices[slot] == FREE ? 1 << slot : 0;
            if (voice < 0) {
                slotVoices[slot] = FREE;
                free |= 1 << slot & ~lent;
            } else {
                unseated &= ~(1 << voice);
            }
            total += slot < voiceCount ? weights[slot] : 0;
        }
        // A slot that was already empty comes first: a receiver then sees a fade, not a swap.
        for (; unseated != 0; unseated &= unseated - 1) {
            int slot = Integer.numberOfTrailingZeros((free & wasFree) != 0 ? free & wasFree : free);
            slotVoices[slot] = voices[Integer.numberOfTrailingZeros(unseated)];
            free &= ~(1 << slot);
        }
        // Rounding the running total makes the quantised weights sum to exactly 1.
        float toSteps = 255 / total;
        float sum = 0;
        int given = 0;
        for (int slot = 0; slot < OVERLAY; slot++) {
            int voice = slotVoices[slot];
            if (voice == FREE) {
                if ((lent & 1 << slot) == 0) {
                    dest.clear(slot);
                }
                continue;
            }
            sum += weights[indexOf(voice)];
            int steps = (int) (sum * toSteps + 0.5f) - given;
            given += steps;
            Playhead playhead = playheads[voice / BlendSpace.MAX_POINTS];
            int point = voice % BlendSpace.MAX_POINTS;
            dest.set(slot, playhead.motion.clips[point], playhead.timeRatio(point), steps * (1f / 255));
        }
    }

    /** Keeps the heaviest voices that there are slots for. Of two that weigh the same, the one met first stays. */
    private void chooseVoices() {
        voiceCount = 0;
        for (int left = playing; left != 0; left &= left - 1) {
            int t = Integer.numberOfTrailingZeros(left);
            Playhead playhead = playheads[t];
            for (int v = 0; v < Playhead.VOICES; v++) {
                float weight = playhead.weight * playhead.share(v);
                if (weight > 0) {
                    offer(t * BlendSpace.MAX_POINTS + playhead.point(v), weight);
                }
            }
        }
    }

    private void offer(int voice, float weight) {
        int at = voiceCount;
        if (at < OVERLAY - Integer.bitCount(lent)) {
            voiceCount++;
        } else {
            at = 0;
            for (int i = 1; i < voiceCount; i++) {
                at = weights[i] <= weights[at] ? i : at;
            }
            if (weight <= weights[at]) {
                return;
            }
        }
        voices[at] = voice;
        weights[at] = weight;
    }

    private int indexOf(int voice) {
        for (int i = 0; i < voiceCount; i++) {
            if (voices[i] == voice) {
                return i;
            }
        }
        return -1;
    }

    void save(ByteBuffer dest) {
        for (Playhead playhead : playheads) {
            playhead.save(dest);
        }
        dest.put((byte) current).putFloat(risePerTick);
        for (int voice : slotVoices) {
            dest.put((byte) voice);
        }
    }

    void restore(ByteBuffer source, Motion[] motions) {
        settled = false;
        playing = 0;
        for (int t = 0; t < PLAYHEADS; t++) {
            playheads[t].restore(source, motions);
            playing |= playheads[t].weight > 0 ? 1 << t : 0;
        }
        current = Animator.checkSaved(source.get(), 0, PLAYHEADS - 1);
        playing |= 1 << current;
        risePerTick = source.getFloat();
        Animator.checkSaved(risePerTick >= 0 && risePerTick <= 1);
        for (int slot = 0; slot < OVERLAY; slot++) {
            slotVoices[slot] = source.get();
            for (int earlier = 0; earlier < slot; earlier++) {
                Animator.checkSaved(slotVoices[slot] == FREE || slotVoices[slot] != slotVoices[earlier]);
            }
        }
    }
}
