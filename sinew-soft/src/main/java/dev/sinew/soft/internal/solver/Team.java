package dev.sinew.soft.internal.solver;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Threads that share rounds of work lasting microseconds, too short for an executor's hand-over,
 * which would also allocate. Each thread takes its own run of a round's tasks, whose data is in its
 * cache, and then helps with the others' from their far ends. So a thread that has more to do, or that
 * the system has not scheduled, holds little up.
 */
public final class Team implements AutoCloseable {
    /** The caller's thread and no other. It has no state, and any number of threads may use it. */
    public static final Team ALONE = new Team(1);

    /** In a round. */
    static final int MOST_TASKS = 64;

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

    /** Rises with each round, and holds its number of tasks too, so that a thread which is late reads the two as one. */
    private volatile long round;

    private volatile boolean closed;
    private volatile @Nullable Throwable failure;
    private IntConsumer job = task -> {};

    /** Starts one thread fewer than {@code size}: the caller is the other. */
    public Team(int size) {
        this.size = size;
        claimedIn = new AtomicLongArray(size == 1 ? 0 : MOST_TASKS * APART);
        workers = new Thread[size - 1];
        for (int i = 0; i < workers.length; i++) {
            int own = i + 1;
            workers[i] = new Thread(() -> work(own), "sinew-soft-" + own);
            workers[i].setDaemon(true);
            workers[i].start();
        }
    }

    /** The first of some items that falls to a task, when they are divided evenly. */
    public static int start(int task, int tasks, int items) {
        return (int) ((long) items * task / tasks);
    }

    /** Whether there are other threads than the caller's. */
    public boolean isShared() {
        return size > 1;
    }

    /** Does a job for each task from 0 up to a count of at most {@link #MOST_TASKS}, and returns when all are done. */
    public void run(int count, IntConsumer next) {
        if (size == 1 || count == 1) {
            for (int task = 0; task < count; task++) {
                next.accept(task);
            }
            return;
        }
        job = next;
        unfinished.set(count);
        long current = (round / MOST_TASKS + 1) * MOST_TASKS + count - 1;
        round = current;
        if (sleepers.get() > 0) {
            wake();
        }
        takeTasks(0, current);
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
                takeTasks(own, current);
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

    private void takeTasks(int own, long current) {
        int tasks = (int) (current % MOST_TASKS) + 1;
        int done = 0;
        for (int task = start(own, size, tasks); task < start(own + 1, size, tasks) && take(task, current); task++) {
            done++;
        }
        for (int i = 1; i < size; i++) {
            int other = (own + i) % size;
            for (int task = start(other + 1, size, tasks) - 1;
                    task >= start(other, size, tasks) && take(task, current);
                    task--) {
                done++;
            }
        }
        unfinished.addAndGet(-done);
    }

    /** Does a task, unless another thread has claimed it. That thread then sees to those beyond it too. */
    private boolean take(int task, long current) {
        long last = claimedIn.get(task * APART);
        if (last >= current || !claimedIn.compareAndSet(task * APART, last, current)) {
            return false;
        }
        try {
            job.accept(task);
        } catch (RuntimeException | Error e) {
            failure = e;
        }
        return true;
    }
}
