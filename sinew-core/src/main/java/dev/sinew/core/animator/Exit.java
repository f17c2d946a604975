package dev.sinew.core.animator;

import dev.sinew.core.support.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Transition} with its names resolved. */
final class Exit {
    /** It holds while its parameter is from least to most, or else outside that. An exit's few make a chain. */
    private record Comparison(
            int parameter,
            float least,
            float most,
            boolean outside,
            @Nullable Comparison next) {
        static Comparison of(Condition condition, List<String> parameters, @Nullable Comparison next) {
            Condition.Kind kind = condition.kind();
            float value = condition.value();
            return new Comparison(
                    Names.indexOf("parameter", condition.name(), parameters),
                    kind == Condition.Kind.AT_MOST || kind == Condition.Kind.ABOVE ? Float.NEGATIVE_INFINITY : value,
                    kind == Condition.Kind.AT_LEAST || kind == Condition.Kind.BELOW ? Float.POSITIVE_INFINITY : value,
                    kind == Condition.Kind.ABOVE || kind == Condition.Kind.BELOW || kind == Condition.Kind.UNEQUAL,
                    next);
        }
    }

    final Transition transition;

    /** Null for the empty overlay, as is the target; or for any state. */
    private final @Nullable Motion source;

    final @Nullable Motion target;

    /** The triggers that must all have been pulled, as bits. */
    final long triggers;

    private final boolean needsFinish;
    private final @Nullable Comparison comparisons;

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
        Comparison chain = null;
        for (Condition condition : all) {
            if (condition.kind() != Condition.Kind.FINISHED && condition.kind() != Condition.Kind.TRIGGER) {
                chain = Comparison.of(condition, parameterNames, chain);
            }
        }
        comparisons = chain;
    }

    /** Whether this is a way out of a state of a layer or, for null, out of that layer while it is empty. */
    boolean leaves(@Nullable Motion state, int layer) {
        boolean staysInLayer = target == null ? layer != Motion.BASE : target.layer == layer;
        return staysInLayer
                && (transition.from().equals(Transition.ANY) ? target != state || triggers != 0 : source == state);
    }

    /** Whether it depends on any parameter. */
    boolean compares() {
        return comparisons != null;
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
        for (Comparison c = comparisons; c != null; c = c.next) {
            float value = values[c.parameter];
            if ((value >= c.least && value <= c.most) == c.outside) {
                return false;
            }
        }
        return true;
    }
}
