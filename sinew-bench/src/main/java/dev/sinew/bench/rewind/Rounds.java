package dev.sinew.bench.rewind;

import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Times designs that take turns of 0.2 s in one JVM, where a noisy neighbour slows all alike. */
final class Rounds {
    static final long NANOS = 200_000_000;

    private Rounds() {}

    /** Plays some rounds to warm up, and returns as many more. */
    static <T> List<T> measure(int rounds, Supplier<T> round) {
        int count = Math.max(1, rounds);
        return Stream.generate(round).limit(2L * count).skip(count).toList();
    }

    static <T> double median(List<T> rounds, ToDoubleFunction<T> figure) {
        return rounds.stream().mapToDouble(figure).sorted().toArray()[rounds.size() / 2];
    }

    static long timed(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return System.nanoTime() - start;
    }

    @SuppressWarnings("AnnotateFormatMethod")
    static void print(String pattern, Object... values) {
        System.out.println(String.format(Locale.ROOT, pattern, values));
    }
}
