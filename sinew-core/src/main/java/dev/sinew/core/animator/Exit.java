package dev.sinew.core.animator;

import dev.sinew.core.internal.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Transition} with its names resolved. */
final class Exit {
    final Transition transition;

    /** Null for the empty overlay, as is the target; or for any state. */
    private final @Nullable Motion source;

    final @Nullable Motion target;

    /** The triggers that must all have been pulled, as bits. */
    private final long triggers;

    private final boolean needsFinish;
    private final Condition[] comparisons;
    private final int[] parameters;

    Exit(
            Transition transition,
            @Nullable Motion source,
            @Nullable Motion target,
            List<String> parameterNames,
            List<String> triggerNames) {
        this.transition = transition;
        this.source = source;
        this.target = target;
        List<Condition> all = transition.conditions();
        needsFinish = all.stream().anyMatch(c -> c.kind() == Condition.Kind.FINISHED);
        triggers = all.stream()
                .filter(c -> c.kind() == Condition.Kind.TRIGGER)
                .mapToLong(c -> 1L << Names.indexOf("trigger", c.name(), triggerNames))
                .reduce(0, (a, b) -> a | b);
        comparisons = all.stream()
                .filter(c -> c.kind() != Condition.Kind.FINISHED && c.kind() != Condition.Kind.TRIGGER)
                .toArray(Condition[]::new);
        parameters = new int[comparisons.length];
        for (int i = 0; i < parameters.length; i++) {
            parameters[i] = Names.indexOf("parameter", comparisons[i].name(), parameterNames);
        }
    }

    static boolean isOverlay(@Nullable Motion motion) {
        return motion == null || motion.state.overlay();
    }

    boolean leaves(@Nullable Motion state) {
        return transition.from().equals(Transition.ANY)
                ? isOverlay(target) == isOverlay(state) && (target != state || triggers != 0)
                : source == state;
    }

    /** The first of a state's exits that is open, or null. */
    static @Nullable Exit firstOpen(Exit[] exits, float[] values, long pulled, boolean finished) {
        for (Exit exit : exits) {
            if ((exit.triggers & ~pulled) == 0 && (finished || !exit.needsFinish) && exit.holds(values)) {
                return exit;
            }
        }
        return null;
    }

    private boolean holds(float[] values) {
        for (int i = 0; i < comparisons.length; i++) {
            float value = values[parameters[i]];
            float limit = comparisons[i].value();
            boolean holds = switch (comparisons[i].kind()) {
                case ABOVE -> value > limit;
                case AT_LEAST -> value >= limit;
                case BELOW -> value < limit;
                case AT_MOST -> value <= limit;
                case EQUAL -> value == limit;
                case UNEQUAL -> value != limit;
                case TRIGGER, FINISHED -> true;
            };
            if (!holds) {
                return false;
            }
        }
        return true;
    }
}
