package dev.sinew.core.stream;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** A library's own daemon thread, which exists only while there has lately been something to load. */
final class LoaderThread implements Executor {
    private static final long IDLE_SECONDS = 5;

    private final Queue<Thread> threads = new ConcurrentLinkedQueue<>();
    private final ThreadPoolExecutor pool;

    LoaderThread(String name) {
        pool = new ThreadPoolExecutor(1, 1, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            threads.removeIf(earlier -> earlier.getState() == Thread.State.TERMINATED);
            threads.add(thread);
            return thread;
        });
        pool.allowCoreThreadTimeOut(true);
    }

    @Override
    public void execute(Runnable work) {
        pool.execute(work);
    }

    /** Interrupts the thread and waits until it has ended; a pool counts as terminated a little before that. */
    void stop() {
        boolean onLoader = threads.contains(Thread.currentThread());
        pool.shutdownNow();
        try {
            if (!onLoader && pool.awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS)) {
                for (Thread thread : threads) {
                    thread.join();
                }
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
