package dev.sinew.core.testing;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.TimeUnit;

/** Counts what a piece of work allocates on the calling thread. */
public final class Garbage {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** Vector kernels allocate until they are compiled, which on a busy machine can take seconds. */
    private static final long PATIENCE = TimeUnit.SECONDS.toNanos(60);

    private Garbage() {}

    /** The bytes allocated by {@code runs} runs of the work, once the JIT compiler has had its chance. */
    public static long bytes(int runs, Runnable work) {
        long start = System.nanoTime();
        long least = Long.MAX_VALUE;
        while (least > 0 && (least == Long.MAX_VALUE || System.nanoTime() - start < PATIENCE)) {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < runs; i++) {
                work.run();
            }
            least = Math.min(least, THREADS.getCurrentThreadAllocatedBytes() - before);
        }
        return least;
    }
}
