package dev.sinew.core.animator;

import java.util.List;

/**
 * A way from one state to another of the same layer. Each step, a layer takes the first transition
 * whose conditions all hold, even in the middle of a crossfade.
 *
 * @param from a state, {@link #ANY} or {@link #NONE}
 * @param to a state, or {@link #NONE} to empty an overlay's layer
 * @param fade the crossfade's length in seconds; 0 cuts
 * @param conditions what must all hold
 * @param keepPhase whether the new state starts at the old one's phase, to keep feet in step
 */
public record Transition(String from, String to, float fade, List<Condition> conditions, boolean keepPhase) {
    /** As {@code from}: every state of the target's layer. Only a trigger restarts the target. */
    public static final String ANY = "any";

    /** An overlay's layer while it is empty, as it starts. From {@link #ANY} to this empties them all. */
    public static final String NONE = "none";

    /** Refuses a fade that is negative or not finite. */
    public Transition {
        if (!(fade >= 0 && Float.isFinite(fade))) {
            throw new IllegalArgumentException("a fade cannot last " + fade + " s");
        }
        conditions = List.copyOf(conditions);
    }

    /** A transition that starts its target from the beginning. */
    public static Transition of(String from, String to, float fade, Condition... conditions) {
        return new Transition(from, to, fade, List.of(conditions), false);
    }

    /** This transition, starting its target at the phase of the state that it leaves. */
    public Transition keepingPhase() {
        return new Transition(from, to, fade, conditions, true);
    }
}
