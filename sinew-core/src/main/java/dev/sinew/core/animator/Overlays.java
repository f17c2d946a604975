package dev.sinew.core.animator;

import static dev.sinew.core.snapshot.AnimSnapshot.OVERLAY;

import dev.sinew.core.snapshot.PackedSnapshot;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The layers above the base, from the lowest up, and the slots that they play in. Layer 0 owns the overlay slot. Any other
 * takes the slot with the least weight when it starts to show, and keeps it until it has faded out.
 */
final class Overlays {
    private static final int NO_SLOT = -1;

    private final AnimGraph graph;
    private final OverlayLayer[] layers;

    /** A bit for each slot that a layer holds. */
    private int held;

    /** The index of the layer that the last coast played, or -1 if that was idle. */
    private int coasting = -1;

    Overlays(AnimGraph graph) {
        this.graph = graph;
        layers = new OverlayLayer[graph.layers.length];
        Arrays.setAll(layers, i -> new OverlayLayer(graph.layers[i], graph.initial));
        for (OverlayLayer layer : layers) {
            layer.slot = layer.number == 0 ? OVERLAY : NO_SLOT;
            held |= layer.number == 0 ? 1 << OVERLAY : 0;
        }
    }

    /** The state that a layer is in, or null if it is empty or the graph has no such layer. */
    @Nullable
    Motion target(int number) {
        int index = Arrays.binarySearch(graph.layers, number);
        return index < 0 ? null : layers[index].target();
    }

    /** Ends a coast, and lets each layer take its first open exit. */
    void takeTransitions(Coast coast, float[] parameters, long pulled, int tickRate) {
        if (coasting >= 0) {
            coast.handBack(layers[coasting].playhead);
        }
        coast.stop();
        for (int i = 0; i < layers.length; i++) {
            Exit exit = openExit(i, parameters, pulled);
            if (exit != null) {
                layers[i].enter(exit.target, exit.transition.fade() * tickRate, exit.transition.keepPhase());
            }
        }
    }

    private @Nullable Exit openExit(int index, float[] parameters, long pulled) {
        Motion state = layers[index].target();
        Exit[] exits = state == null ? graph.exitsOfEmptyLayers[index] : graph.exits[state.index];
        return Exit.firstOpen(exits, parameters, pulled, layers[index].finished());
    }

    void advance(float[] parameters, double tickSeconds, Animator.@Nullable Listener listener) {
        for (OverlayLayer layer : layers) {
            layer.advance(parameters, tickSeconds, listener);
        }
    }

    /** Starts a coast, if no exit is open and every layer is empty but at most one, which has faded in. */
    void coast(Coast coast, float[] parameters, double tickSeconds) {
        coasting = -1;
        for (int i = 0; i < layers.length; i++) {
            if (!layers[i].isEmpty()) {
                if (coasting >= 0 || !layers[i].showsInFull()) {
                    return;
                }
                coasting = i;
            }
            if (openExit(i, parameters, 0) != null) {
                return;
            }
        }
        if (coasting < 0) {
            coast.idle();
        } else {
            OverlayLayer showing = layers[coasting];
            int slot = 1 << showing.slot;
            boolean reversed = showing.playhead.motion.reversed[0];
            coast.start(showing.playhead, reversed ? 0 : slot, reversed ? slot : 0, parameters, tickSeconds);
        }
    }

    /** Brings the layer that a coast plays up to date. */
    void catchUp(Coast coast) {
        if (coasting >= 0) {
            coast.report(layers[coasting].playhead);
        }
    }

    /** Updates the snapshot that this wrote last, and returns the slots that are now {@link #borrowed}. */
    int write(PackedSnapshot dest) {
        for (OverlayLayer layer : layers) {
            if (layer.number > 0 && layer.slot != NO_SLOT && layer.playhead.weight == 0) {
                dest.clear(layer.slot);
                held &= ~(1 << layer.slot);
                layer.slot = NO_SLOT;
            }
        }
        for (OverlayLayer layer : layers) {
            if (layer.slot == NO_SLOT && layer.playhead.weight > 0) {
                layer.slot = lightestSlot(dest);
                held |= 1 << layer.slot;
            }
            if (layer.slot != NO_SLOT) {
                layer.write(dest);
            }
        }
        return borrowed();
    }

    /** A bit for each base slot that a layer holds. */
    int borrowed() {
        return held & ~(1 << OVERLAY);
    }

    private int lightestSlot(PackedSnapshot snapshot) {
        if ((held & 1 << OVERLAY) == 0) {
            return OVERLAY;
        }
        int lightest = NO_SLOT;
        for (int slot = OVERLAY - 1; slot >= 0; slot--) {
            if ((held & 1 << slot) == 0 && (lightest == NO_SLOT || snapshot.weight(slot) < snapshot.weight(lightest))) {
                lightest = slot;
            }
        }
        return lightest;
    }

    /** Blends the travel of each layer that replaces the whole body over that of those below it. */
    void blendTravel(RootStep total, RootStep scratch) {
        for (OverlayLayer layer : layers) {
            Playhead playhead = layer.playhead;
            if (playhead.weight > 0
                    && graph.clips().entry(playhead.motion.clips[0]).wholeBody()) {
                total.scale(1 - playhead.weight);
                playhead.addTravel(total, scratch);
            }
        }
    }

    int savedSize() {
        int borrowing = layers.length - (layers[0].number == 0 ? 1 : 0);
        return layers.length * OverlayLayer.SAVED_SIZE + borrowing;
    }

    void save(ByteBuffer dest) {
        for (OverlayLayer layer : layers) {
            layer.save(dest);
            if (layer.number > 0) {
                dest.put((byte) layer.slot);
            }
        }
    }

    void restore(ByteBuffer source) {
        held = 0;
        for (OverlayLayer layer : layers) {
            layer.restore(source, graph.motions);
            if (layer.number > 0) {
                layer.slot = Animator.checkSaved(source.get(), NO_SLOT, OVERLAY);
            }
            if (layer.slot != NO_SLOT) {
                Animator.checkSaved((held & 1 << layer.slot) == 0);
                held |= 1 << layer.slot;
            }
        }
        Animator.checkSaved(held != (1 << OVERLAY) - 1);
    }
}
