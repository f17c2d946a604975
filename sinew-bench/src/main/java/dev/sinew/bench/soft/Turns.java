package dev.sinew.bench.soft;

import java.util.Arrays;

/**
 * The times of two pieces of work that have taken turns in one JVM. Other tenants can halve a virtual machine's speed from
 * one second to the next, and then slow both alike. Each figure is the median of some rounds.
 *
 * @param first milliseconds a call
 * @param second the same
 * @param ratio the first's time over the second's
 * @param least the lowest ratio of any round
 * @param most the highest
 */
record Turns(double first, double second, double ratio, double least, double most) {
    private static final long ROUND_NANOS = 500_000_000;
    private static final int WARM_UP_ROUNDS = 2;

    /** Calls each in turn. A round gives their mean times, so that work which only some calls do is counted. */
    static Turns take(int rounds, Runnable first, Runnable second) {
        double[] firsts = new double[rounds];
        double[] seconds = new double[rounds];
        double[] ratios = new double[rounds];
        for (int round = -WARM_UP_ROUNDS; round < rounds; round++) {
            long inFirst = 0;
            long inSecond = 0;
            int calls = 0;
            for (; inFirst + inSecond < ROUND_NANOS; calls++) {
                inFirst += nanos(first);
                inSecond += nanos(second);
            }
            if (round >= 0) {
                firsts[round] = inFirst / 1e6 / calls;
                seconds[round] = inSecond / 1e6 / calls;
                ratios[round] = (double) inFirst / inSecond;
            }
        }
        Arrays.sort(firsts);
        Arrays.sort(seconds);
        Arrays.sort(ratios);
        return new Turns(firsts[rounds / 2], seconds[rounds / 2], ratios[rounds / 2], ratios[0], ratios[rounds - 1]);
    }

    private static long nanos(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return System.nanoTime() - start;
    }
}
