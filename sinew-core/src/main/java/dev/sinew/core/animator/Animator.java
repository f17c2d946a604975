package dev.sinew.core.animator;

import dev.sinew.core.clip.ClipEvent;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.core.snapshot.Snapshots;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One character's place in an {@link AnimGraph}. Set parameters, pull triggers, {@link #step} once
 * a tick and read the {@link #snapshot}. The same inputs give the same snapshots on every machine.
 *
 * <p>Stepping allocates nothing. Not thread-safe.
 */
public final class Animator {
    /** Receives the events that a step passes. */
    @FunctionalInterface
    public interface Listener {
        /** Called inside {@link Animator#step(Listener)}, with the id of the event's clip. */
        void onEvent(int clip, ClipEvent event);
    }

    private final AnimGraph graph;
    private final int tickRate;
    private final double tickSeconds;
    // What every tick touches comes first, to lie together in memory.
    private final float[] parameters;
    private final PackedSnapshot snapshot = new PackedSnapshot();
    private final Coast baseCoast = new Coast();
    private final Coast overlayCoast = new Coast();
    private final BaseLayer base;
    private final Overlays overlays;
    private final RootStep travel = new RootStep();
    private final RootStep clipTravel = new RootStep();
    private long triggers;

    /** The base's current playhead. In a crowd both have left the cache, and this lets them be fetched together. */
    private Playhead lead;

    /** Whether {@link #travel} is yet to be worked out for the last step. Those who never ask do not pay. */
    private boolean travelDue;

    /** Whether a parameter has changed since the last step. */
    private boolean changed;

    /** Whether no way out of the base state will open while the parameters stay as they are. */
    private boolean baseRests;

    /** Starts at the beginning of the graph's first state, to be stepped {@code tickRate} a second. */
    public Animator(AnimGraph graph, int tickRate) {
        if (tickRate < 1) {
            throw new IllegalArgumentException("the tick rate must be positive, not " + tickRate);
        }
        this.graph = graph;
        this.tickRate = tickRate;
        tickSeconds = 1.0 / tickRate;
        parameters = graph.defaults.clone();
        base = new BaseLayer(graph.initial);
        overlays = new Overlays(graph);
        lead = base.current();
        lead.blend(parameters);
        base.write(snapshot, 0);
    }

    /** How many steps make a second. */
    public int tickRate() {
        return tickRate;
    }

    /** The graph that it plays. */
    public AnimGraph graph() {
        return graph;
    }

    /** Sets a parameter, by its handle from {@link AnimGraph#parameterIndex}, to a finite value. */
    public Animator set(int parameter, float value) {
        if (Float.floatToRawIntBits(parameters[parameter]) != Float.floatToRawIntBits(value)) {
            if (!Float.isFinite(value)) {
                requireFinite(graph.parameters().get(parameter), value);
            }
            parameters[parameter] = value;
            changed = true;
        }
        return this;
    }

    /** Sets a parameter by name. */
    public Animator set(String parameter, float value) {
        return set(graph.parameterIndex(parameter), value);
    }

    /** The value of a parameter, by its handle. */
    public float get(int parameter) {
        return parameters[parameter];
    }

    /** Pulls a trigger, by its handle. The next step sees it and then forgets it, used or not. */
    public Animator trigger(int trigger) {
        triggers |= 1L << Objects.checkIndex(trigger, graph.triggers().size());
        return this;
    }

    /** Pulls a trigger by name. */
    public Animator trigger(String trigger) {
        return trigger(graph.triggerIndex(trigger));
    }

    /** Advances one tick and reports no events, as a client does when it replays predicted ticks. */
    public void step() {
        step(null);
    }

    /**
     * Advances one tick: each layer takes at most one transition, and then time passes.
     *
     * @param listener hears each event of the current states once a cycle, in a blend from its
     *     heaviest clip; states that are fading out are silent
     */
    public void step(@Nullable Listener listener) {
        if (triggers == 0 && overlayCoast.isClear() && !changed && baseCoast.isClear()) {
            baseCoast.step(snapshot);
            overlayCoast.step(snapshot);
        } else {
            stepLayers(listener);
        }
        travelDue = true;
    }

    private void stepLayers(@Nullable Listener listener) {
        long pulled = triggers;
        triggers = 0;
        // A listener of the base may set a parameter, which an overlay that watches it takes in the same tick.
        if (pulled == 0 && overlayCoast.isClear() && !graph.overlaysWatchParameters) {
            stepBase(listener);
        } else if (!changed && baseCoast.isClear() && (pulled & graph.baseTriggers) == 0) {
            stepOverlays(pulled, listener);
        } else {
            stepBoth(pulled, listener);
        }
    }

    private void stepBoth(long pulled, @Nullable Listener listener) {
        overlays.takeTransitions(overlayCoast, parameters, pulled, tickRate);
        advanceBase(pulled, listener);
        overlays.advance(parameters, tickSeconds, listener);
        writeBase(overlays.write(snapshot), baseRests);
        overlays.coast(overlayCoast, parameters, tickSeconds);
    }

    private void stepOverlays(long pulled, @Nullable Listener listener) {
        int lent = overlays.borrowed();
        overlays.takeTransitions(overlayCoast, parameters, pulled, tickRate);
        baseCoast.step(snapshot);
        overlays.advance(parameters, tickSeconds, listener);
        if (overlays.write(snapshot) != lent) {
            baseCoast.report(lead);
            writeBase(overlays.borrowed(), true);
        }
        overlays.coast(overlayCoast, parameters, tickSeconds);
    }

    private void stepBase(@Nullable Listener listener) {
        // Parameters that have just changed will most likely change again.
        boolean calm = !changed;
        advanceBase(0, listener);
        overlayCoast.step(snapshot);
        writeBase(base.lent(), baseRests && calm);
    }

    private void writeBase(int lent, boolean coasts) {
        base.write(snapshot, lent);
        if (coasts) {
            base.coast(baseCoast, parameters, tickSeconds);
        }
    }

    private void advanceBase(long pulled, @Nullable Listener listener) {
        Playhead playhead = lead;
        baseCoast.handBack(playhead);
        boolean finished = playhead.finished;
        Exit exit = baseRests && !changed && pulled == 0
                ? null
                : Exit.firstOpen(graph.exits[playhead.motion.index], parameters, pulled, finished);
        changed = false;
        baseRests = false;
        if (exit != null) {
            Transition taken = exit.transition;
            base.enter(Objects.requireNonNull(exit.target), taken.fade() * tickRate, taken.keepPhase());
            lead = base.current();
        }
        base.advance(parameters, tickSeconds, listener);
        baseRests = exit == null && finished == playhead.finished;
    }

    /** Brings the playheads up to date with the coasts. */
    private void catchUp() {
        baseCoast.report(lead);
        overlays.catchUp(overlayCoast);
    }

    /** The output of the last step. The animator owns it and overwrites it, so copy what you keep. */
    public PackedSnapshot snapshot() {
        return snapshot;
    }

    /** The name of the base state, which changes as soon as a crossfade starts. */
    public String state() {
        return lead.motion.state.name();
    }

    /** The name of the overlay state in layer 0, or {@link Transition#NONE}. */
    public String overlayState() {
        return overlayState(0);
    }

    /** The name of the overlay state in a layer, or {@link Transition#NONE}. */
    public String overlayState(int layer) {
        Motion upper = overlays.target(layer);
        return upper == null ? Transition.NONE : upper.state.name();
    }

    /**
     * How far the last step carried the character: the travel and turning of the clips that have a {@linkplain
     * dev.sinew.core.snapshot.ClipTable.Entry#path path}, each by its weight. The animator owns it and overwrites it.
     */
    public RootStep rootMotion() {
        if (travelDue && graph.travels) {
            travelDue = false;
            catchUp();
            base.addTravel(travel.clear(), clipTravel);
            overlays.blendTravel(travel, clipTravel);
        }
        return travel;
    }

    /** The bytes that {@link #save} writes, which is the same for every animator of a graph. */
    public int savedSize() {
        return 4 * parameters.length
                + 8
                + BaseLayer.SAVED_SIZE
                + overlays.savedSize()
                + Snapshots.WIRE_SIZE
                + (graph.travels ? RootStep.SAVED_SIZE : 0);
    }

    /** Appends the whole state, parameters and pulled triggers included, in the buffer's order. */
    public void save(ByteBuffer dest) {
        for (float value : parameters) {
            dest.putFloat(value);
        }
        dest.putLong(triggers);
        catchUp();
        base.save(dest);
        overlays.save(dest);
        snapshot.write(dest);
        if (graph.travels) {
            rootMotion().save(dest);
        }
    }

    /**
     * Takes on a state that an animator of the same graph and tick rate saved, here or on another
     * machine. From then on the two give the same snapshots, events and root motion for the same inputs.
     *
     * @throws IllegalArgumentException if the bytes are no such state; restore another before the
     *     next step
     */
    public void restore(ByteBuffer source) {
        checkSaved(source.remaining() >= savedSize());
        for (int i = 0; i < parameters.length; i++) {
            set(i, source.getFloat());
        }
        triggers = source.getLong();
        baseRests = false;
        baseCoast.stop();
        overlayCoast.stop();
        base.restore(source, graph.motions);
        lead = base.current();
        checkSaved(lead.motion.layer == Motion.BASE);
        overlays.restore(source);
        snapshot.read(source);
        travelDue = false;
        if (graph.travels) {
            travel.restore(source);
        }
    }

    static void requireFinite(String parameter, float value) {
        if (!Float.isFinite(value)) {
            throw new IllegalArgumentException("parameter " + parameter + " cannot be " + value);
        }
    }

    static int checkSaved(int value, int least, int most) {
        checkSaved(value >= least && value <= most);
        return value;
    }

    static void checkSaved(boolean holds) {
        if (!holds) {
            throw new IllegalArgumentException("these bytes are not a saved animator of this graph");
        }
    }
}
