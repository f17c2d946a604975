package dev.sinew.viewer.internal.character;

import dev.sinew.core.BadInputException;
import dev.sinew.core.clip.Clip;
import dev.sinew.core.pose.JointMask;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.snapshot.AnimSlot;
import dev.sinew.core.snapshot.AnimSnapshot;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.core.stream.ClipLibrary;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The five slots: which clip each plays, how far it is and how much it weighs. The pose comes from their 20 bytes. */
final class ClipSlots {
    static final int EMPTY = -1;

    /** A slot as the page shows it. {@code wanted} is the clip on its way in, while the one before plays on. */
    record SlotState(int clip, int wanted, float ratio, float weight) {}

    private static final class Slot {
        int index = EMPTY;
        int wanted = EMPTY;

        @Nullable
        Clip clip;

        double ratio;
        float weight = 1;

        double duration() {
            return clip == null ? 0 : clip.duration();
        }
    }

    private final ClipLibrary library;
    private final Skeleton skeleton;
    private final List<Clip> globalLoops;
    private final Slot[] slots = new Slot[AnimSnapshot.SLOTS];
    private final PackedSnapshot snapshot = new PackedSnapshot();
    private final Poser poser;
    private final Pose pose;
    private JointMask overlayMask;
    private boolean additive;
    private boolean inStep = true;
    private double clock;

    ClipSlots(ClipLibrary library) {
        this.library = library;
        skeleton = library.model().skeleton();
        globalLoops = library.model().globalLoops();
        poser = new Poser(skeleton);
        pose = new Pose(skeleton);
        overlayMask = JointMask.all(skeleton);
        Arrays.setAll(slots, slot -> new Slot());
    }

    /** Starts a clip on its way into a slot, or at once makes the slot as new. */
    void assign(int slot, int clip) {
        slots[slot].wanted = clip;
        if (clip == EMPTY) {
            slots[slot] = new Slot();
        }
    }

    /** Takes a clip out of every slot, and out of memory. */
    void unload(int clip) {
        for (int slot = 0; slot < slots.length; slot++) {
            if (slots[slot].index == clip || slots[slot].wanted == clip) {
                assign(slot, EMPTY);
            }
        }
        library.unload(clip);
    }

    void weigh(int slot, float weight) {
        slots[slot].weight = weight;
    }

    /** Limits the overlay to a joint and all below it or, with -1, to nothing less than the whole skeleton. */
    void overlay(int root, boolean adds) {
        overlayMask = root < 0 ? JointMask.all(skeleton) : JointMask.subtree(skeleton, root);
        additive = adds;
    }

    /** Makes the base slots share one phase, as in a blend space, or run each on its own length. */
    void keepInStep(boolean together) {
        inStep = together;
    }

    /** Moves a slot to a share of its clip, and everything else by as many seconds. */
    void scrub(int slot, double ratio) {
        advance((ratio - slots[slot].ratio) * period(slot));
        for (int other = 0; other < slots.length; other++) {
            if (other == slot || (isStepping(slot) && isStepping(other))) {
                slots[other].ratio = ratio;
            }
        }
    }

    /** Puts the clips that have arrived into their slots, and reports those that never will. */
    void collect(Consumer<BadInputException> missing) {
        for (int i = 0; i < slots.length; i++) {
            Slot slot = slots[i];
            if (slot.wanted == EMPTY) {
                continue;
            }
            Clip clip = library.request(slot.wanted);
            Optional<BadInputException> failure = library.failure(slot.wanted);
            if (clip != null) {
                slot.index = slot.wanted;
                slot.clip = clip;
                slot.ratio = 0;
            }
            failure.ifPresent(missing);
            if (clip != null || failure.isPresent()) {
                slot.wanted = EMPTY;
            }
        }
    }

    void advance(double seconds) {
        clock += seconds;
        Slot leader = null;
        for (int i = 0; i < slots.length; i++) {
            Slot slot = slots[i];
            double period = period(i);
            if (seconds != 0 && period > 0) {
                slot.ratio += seconds / period;
                slot.ratio -= Math.floor(slot.ratio);
            }
            if (isStepping(i) && slot.clip != null) {
                leader = leader == null ? slot : leader;
                slot.ratio = leader.ratio;
            }
        }
    }

    /** The clip of the heaviest base slot, or {@link #EMPTY}. */
    int leadingClip() {
        return leader().map(slot -> slot.index).orElse(EMPTY);
    }

    /** The seconds that the global loops have run. */
    double clock() {
        return clock;
    }

    /** How far through its clip the heaviest base slot is. */
    float leadingRatio() {
        return leader().map(slot -> (float) slot.ratio).orElse(0f);
    }

    List<SlotState> slots() {
        return Arrays.stream(slots)
                .map(slot -> new SlotState(slot.index, slot.wanted, (float) slot.ratio, slot.weight))
                .toList();
    }

    /** Packs the slots. A clip's id is its index, or its slot where the model has more clips than there are ids. */
    PackedSnapshot snapshot() {
        boolean fits = library.model().clips().size() <= AnimSlot.NO_CLIP;
        for (int i = 0; i < slots.length; i++) {
            Slot slot = slots[i];
            if (slot.clip == null) {
                snapshot.clear(i);
            } else {
                snapshot.set(i, fits ? slot.index : i, (float) slot.ratio, slot.weight);
            }
        }
        return snapshot;
    }

    /** Poses from the packed times and weights, as a server would. */
    Pose pose() {
        PackedSnapshot packed = snapshot();
        for (int i = 0; i < slots.length; i++) {
            Clip clip = slots[i].clip;
            if (clip == null || !packed.isActive(i)) {
                continue;
            }
            float seconds = packed.timeRatio(i) * clip.duration();
            if (i != AnimSnapshot.OVERLAY) {
                poser.layer(clip, seconds, packed.weight(i));
            } else if (additive) {
                poser.additive(clip, seconds, packed.weight(i), overlayMask);
            } else {
                poser.override(clip, seconds, packed.weight(i), overlayMask);
            }
        }
        globalLoops.forEach(loop -> poser.loop(loop, clock));
        poser.into(pose);
        return pose;
    }

    private Optional<Slot> leader() {
        return Arrays.stream(slots, 0, AnimSnapshot.OVERLAY)
                .filter(slot -> slot.clip != null && slot.weight > 0)
                .max(Comparator.comparingDouble(slot -> slot.weight));
    }

    private boolean isStepping(int slot) {
        return inStep && slot != AnimSnapshot.OVERLAY;
    }

    /** The seconds that one pass of a slot takes: in step, the weighted mean of the base clips that have a length. */
    private double period(int slot) {
        double sum = 0;
        double weights = 0;
        for (int i = 0; i < slots.length && isStepping(slot); i++) {
            if (isStepping(i) && slots[i].duration() > 0) {
                sum += slots[i].weight * slots[i].duration();
                weights += slots[i].weight;
            }
        }
        return weights > 0 ? sum / weights : slots[slot].duration();
    }
}
