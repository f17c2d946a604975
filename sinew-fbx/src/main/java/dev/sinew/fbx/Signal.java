package dev.sinew.fbx;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A value over the ticks of one take, worked out from curves. What depends on nothing that moves is worked out once.
 * Its values are shared, and must not be changed.
 */
final class Signal<T> {
    private final DoubleFunction<T> function;
    private final List<Signal<?>> inputs;
    private final @Nullable KeyCurve curve;
    private final boolean keyed;
    private final long cost;

    private Signal(DoubleFunction<T> function, List<Signal<?>> inputs, @Nullable KeyCurve curve, boolean keyed) {
        this.function = function;
        this.inputs = inputs;
        this.curve = curve;
        this.keyed = keyed;
        long steps = curve != null || !inputs.isEmpty() ? 1 : 0;
        for (Signal<?> input : inputs) {
            steps += input.cost;
        }
        cost = steps;
    }

    /** A value that the take says nothing of. */
    static <T> Signal<T> resting(T value) {
        return new Signal<>(time -> value, List.of(), null, false);
    }

    /** A value that the take sets once and for all. */
    static <T> Signal<T> held(T value) {
        return new Signal<>(time -> value, List.of(), null, true);
    }

    static Signal<Double> of(KeyCurve curve) {
        return curve.moves() ? new Signal<>(curve::at, List.of(), curve, true) : held(curve.at(0));
    }

    /** A function of time that reads only these inputs. */
    static <T> Signal<T> from(DoubleFunction<T> function, Signal<?>... inputs) {
        boolean keyed = false;
        boolean moves = false;
        for (Signal<?> input : inputs) {
            keyed |= input.keyed;
            moves |= input.moves();
        }
        if (moves) {
            return new Signal<>(function, Arrays.asList(inputs), null, true);
        }
        return keyed ? held(function.apply(0)) : resting(function.apply(0));
    }

    <R> Signal<R> map(Function<T, R> mapping) {
        return from(time -> mapping.apply(at(time)), this);
    }

    <U, R> Signal<R> with(Signal<U> other, BiFunction<T, U, R> mapping) {
        return from(time -> mapping.apply(at(time), other.at(time)), this, other);
    }

    T at(double time) {
        return function.apply(time);
    }

    /** Whether the take has a say in it. */
    boolean isKeyed() {
        return keyed;
    }

    boolean moves() {
        return cost > 0;
    }

    /** The curves and functions that one value takes. */
    long cost() {
        return cost;
    }

    /** The moving curves that it depends on. */
    List<KeyCurve> curves() {
        List<KeyCurve> curves = new ArrayList<>();
        List<Signal<?>> waiting = new ArrayList<>(List.of(this));
        while (!waiting.isEmpty()) {
            Signal<?> next = waiting.remove(waiting.size() - 1);
            waiting.addAll(next.inputs);
            if (next.curve != null) {
                curves.add(next.curve);
            }
        }
        return curves;
    }
}
