package dev.sinew.core.animator;

import dev.sinew.core.snapshot.PackedSnapshot;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The states that are fading in or out under the overlays.
 *
 * <p>The current playhead's weight rises at a steady rate and the others shrink in proportion, so a
 * transition in the middle of another starts from exactly the blend that was showing.
 */
final class BaseLayer {
    private static final int PLAYHEADS = 4;
    static final int SAVED_SIZE = PLAYHEADS * Playhead.SAVED_SIZE + 1 + 4 + Seating.SAVED_SIZE;

    private final Seating seating = new Seating();
    private final Playhead[] playheads = new Playhead[PLAYHEADS];
    private int current;

    /** The current playhead, one load nearer than in the array. */
    private Playhead lead;

    /** A bit for each playhead that has weight. The current playhead always counts. */
    private int playing = 1;

    private float risePerTick = 1;

    /** Whether one playhead played alone when the slots were last filled. */
    private boolean settled;

    BaseLayer(Motion initial) {
        Arrays.setAll(playheads, unused -> new Playhead(initial));
        playheads[0].start(initial, 0);
        playheads[0].weight = 1;
        lead = playheads[0];
    }

    Playhead current() {
        return lead;
    }

    void enter(Motion motion, float fadeTicks, boolean keepPhase) {
        risePerTick = 1 / Math.max(1, fadeTicks);
        seating.unsettle();
        int lightest = -1;
        for (int t = 0; t < PLAYHEADS; t++) {
            if (t != current && playheads[t].weight > 0 && playheads[t].motion == motion && motion.looping) {
                // A loop that is still fading out comes back at its own phase, in its own slots.
                if (keepPhase) {
                    playheads[t].resumeInStep(current());
                }
                makeCurrent(t);
                playheads[t].finished = false;
                return;
            }
            if (t != current && (lightest < 0 || playheads[t].weight < playheads[lightest].weight)) {
                lightest = t;
            }
        }
        playheads[lightest].startInStep(motion, keepPhase ? current().phase : 0, current());
        makeCurrent(lightest);
    }

    private void makeCurrent(int playhead) {
        current = playhead;
        lead = playheads[playhead];
        playing |= 1 << playhead;
    }

    void advance(float[] parameters, double tickSeconds, Animator.@Nullable Listener listener) {
        lead.advance(parameters, tickSeconds, listener);
        if (playing == 1 << current) {
            lead.weight = 1;
            return;
        }
        float others = 0;
        int fading = playing & ~(1 << current);
        for (int left = fading; left != 0; left &= left - 1) {
            others += playheads[Integer.numberOfTrailingZeros(left)].weight;
        }
        float risen = lead.weight + risePerTick;
        lead.weight = risen > 0.9999f || others == 0 ? 1 : risen;
        for (int left = fading; left != 0; left &= left - 1) {
            Playhead playhead = playheads[Integer.numberOfTrailingZeros(left)];
            if (playhead.weight > 0) {
                playhead.weight = playhead.weight / others * (1 - lead.weight);
                playhead.advance(parameters, tickSeconds, null);
            }
            if (playhead.weight == 0) {
                playing &= ~Integer.lowestOneBit(left);
            }
        }
    }

    /** Starts a coast, if the last step was of one playhead alone. */
    void coast(Coast coast, float[] parameters, double tickSeconds) {
        if (settled && lead.weight == 1) {
            coast.start(lead, lead.forwards, lead.backwards, parameters, tickSeconds);
        }
    }

    /** A bit for each slot that an overlay held when the slots were last filled. */
    int lent() {
        return seating.lent();
    }

    /** Adds the last step's travel of every playhead, by its weight. */
    void addTravel(RootStep total, RootStep scratch) {
        for (Playhead playhead : playheads) {
            playhead.addTravel(total, scratch);
        }
    }

    /** Updates the snapshot that this wrote last, apart from the slots whose bits are in {@code taken}. */
    void write(PackedSnapshot dest, int taken) {
        boolean alone = playing == 1 << current;
        if (alone && settled && !lead.remixed && taken == seating.lent()) {
            lead.showTime(dest);
        } else {
            seating.write(playheads, playing, current, lead, taken, dest);
        }
        settled = alone;
        lead.remixed = false;
    }

    void save(ByteBuffer dest) {
        for (Playhead playhead : playheads) {
            playhead.save(dest);
        }
        dest.put((byte) current).putFloat(risePerTick);
        seating.save(dest);
    }

    void restore(ByteBuffer source, Motion[] motions) {
        settled = false;
        playing = 0;
        for (int t = 0; t < PLAYHEADS; t++) {
            playheads[t].restore(source, motions);
            playing |= playheads[t].weight > 0 ? 1 << t : 0;
        }
        makeCurrent(Animator.checkSaved(source.get(), 0, PLAYHEADS - 1));
        risePerTick = source.getFloat();
        Animator.checkSaved(risePerTick >= 0 && risePerTick <= 1);
        seating.restore(source);
    }
}
