package dev.sinew.soft.internal.solver;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Threads that share rounds of work lasting microseconds, too short for an executor's hand-over,
 * which would also allocate. A round has one part for each thread. Each thread takes its own part,
 * whose data is in its cache, and then any that nobody has begun, so that a thread which the system
 * has not scheduled holds nothing up.
 */
public final class Team implements AutoCloseable {
    /**
     * Longer than the gaps within a large body's step, and shorter than the gap between frames. A thread that sleeps in
     * a gap may be woken on the caller's core, where it is no help.
     */
    private static final long SPIN_NANOS = 3_000_000;

    /** Longs between claims, to give each a cache line. */
    private static final int APART = 16;

    private final int size;
    private final Thread[] workers;
    private final AtomicLongArray claimedIn;
    private final AtomicInteger unfinished = new AtomicInteger();
    private final AtomicInteger sleepers = new AtomicInteger();
    private volatile long round;
    private volatile boolean closed;
    private volatile @Nullable Throwable failure;
    private IntConsumer job = task -> {};
    private int tasks;

    /** Starts one thread fewer than {@code size}: the caller is the other. */
    public Team(int size) {
        this.size = size;
        claimedIn = new AtomicLongArray(size * APART);
        workers = new Thread[size - 1];
        for (int i = 0; i < workers.length; i++) {
            int own = i + 1;
            workers[i] = new Thread(() -> work(own), "sinew-soft-" + own);
            workers[i].setDaemon(true);
            workers[i].start();
        }
    }

    /** Does a job for each task from 0 up to a count, and returns when all are done. */
    void run(int count, IntConsumer next) {
        if (size == 1 || count == 1) {
            for (int task = 0; task < count; task++) {
                next.accept(task);
            }
            return;
        }
        job = next;
        tasks = count;
        unfinished.set(size);
        long current = round + 1;
        round = current;
        if (sleepers.get() > 0) {
            wake();
        }
        takeParts(0, current);
        for (int spins = 0; unfinished.get() > 0; spins++) {
            if (spins < 20_000) {
                Thread.onSpinWait();
            } else {
                LockSupport.parkNanos(20_000);
            }
        }
        Throwable thrown = failure;
        if (thrown != null) {
            failure = null;
            throw new IllegalStateException("The solver failed", thrown);
        }
    }

    @Override
    public void close() {
        closed = true;
        wake();
    }

    private void wake() {
        for (Thread worker : workers) {
            LockSupport.unpark(worker);
        }
    }

    private void work(int own) {
        long done = 0;
        long idleSince = System.nanoTime();
        while (!closed) {
            long current = round;
            if (current != done) {
                takeParts(own, current);
                done = current;
                idleSince = System.nanoTime();
            } else if (System.nanoTime() - idleSince < SPIN_NANOS) {
                Thread.onSpinWait();
            } else {
                sleepers.incrementAndGet();
                if (round == done) {
                    LockSupport.park(this);
                }
                sleepers.decrementAndGet();
            }
        }
    }

    private void takeParts(int own, long current) {
        for (int i = 0; i < size; i++) {
            int part = (own + i) % size;
            if (claimedIn.compareAndSet(part * APART, current - 1, current)) {
                try {
                    for (int task = tasks * part / size; task < tasks * (part + 1) / size; task++) {
                        job.accept(task);
                    }
                } catch (RuntimeException | Error e) {
                    failure = e;
                } finally {
                    unfinished.decrementAndGet();
                }
            }
        }
    }
}
