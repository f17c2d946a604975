package dev.sinew.arena.quic;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** A thread for work that may block, behind a bounded queue. Work that does not fit is dropped and counted. */
final class Backlog implements Executor, AutoCloseable {
    static final int CAPACITY = 2048;

    private static final int DRAIN_SECONDS = 10;

    private final ThreadPoolExecutor thread;

    Backlog(String name, Runnable onDrop) {
        thread = new ThreadPoolExecutor(
                1,
                1,
                0,
                TimeUnit.SECONDS,
                new ArrayBlockingQueue<>(CAPACITY),
                new DefaultThreadFactory(name, true),
                (task, executor) -> onDrop.run());
    }

    @Override
    public void execute(Runnable task) {
        thread.execute(task);
    }

    /** Whether no work is waiting its turn. */
    boolean isIdle() {
        return thread.getQueue().isEmpty();
    }

    /** Finishes the work queued, waiting for it no longer than ten seconds. */
    @Override
    public void close() {
        thread.shutdown();
        try {
            thread.awaitTermination(DRAIN_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
