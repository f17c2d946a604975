package dev.sinew.core.pose;

import dev.sinew.core.internal.kernel.SquadKernel;
import dev.sinew.core.skeleton.Skeleton;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The poses of many characters with one skeleton, filled on as many threads as the caller lends. The bits do not depend on
 * the threads. One thread at a time may call {@code pose}. A crowd starts no thread and makes no garbage per frame.
 */
public final class Crowd {
    /** Characters that a thread claims at once: enough to hide the claim, few enough to finish together. */
    private static final int BATCH = 2 * SquadKernel.SIZE;

    /** Checks of a thread that is on its last batch before sleeping, which would take longer than that batch. */
    private static final int SPINS = 2_000;

    /** Says what each character's pose is made of. */
    @FunctionalInterface
    public interface Director {
        /**
         * Queues a character's layers on the poser, without calling {@code into}. Called on several threads at once.
         * Poses are written a few at a time, so another character's may be of this frame, of the last, or in between.
         */
        void direct(int character, Poser poser);
    }

    private enum State {
        IDLE,
        OFFERED,
        RUNNING
    }

    private final Skeleton skeleton;
    private final Pose[] poses;
    private final List<Worker> workers = new ArrayList<>();
    private final AtomicInteger next = new AtomicInteger();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private Director director = (character, poser) -> {};
    private volatile @Nullable Thread waiting;

    /** A crowd at rest. */
    public Crowd(Skeleton skeleton, int characters) {
        this.skeleton = skeleton;
        poses = Squad.atRest(skeleton, characters);
    }

    /** The number of characters. */
    public int size() {
        return poses.length;
    }

    /** A character's pose, which the next frame overwrites. */
    public Pose get(int character) {
        return poses[character];
    }

    /** Poses everyone on the calling thread. */
    public void pose(Director director) {
        pose(director, Runnable::run, 1);
    }

    /**
     * Poses everyone, and returns when all are done. What the director throws, on any thread, is thrown here.
     *
     * @param threads how many take part: the calling thread, and one task on the executor for each of the others. A task
     *     that starts late is not waited for.
     */
    public void pose(Director director, Executor executor, int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("threads must be at least 1, not " + threads);
        }
        while (workers.size() < threads) {
            workers.add(new Worker());
        }
        this.director = director;
        failure.set(null);
        next.set(0);
        try {
            for (int i = 1; i < threads; i++) {
                workers.get(i).state.set(State.OFFERED);
                executor.execute(workers.get(i));
            }
            workers.get(0).work();
        } finally {
            for (int i = 1; i < threads; i++) {
                workers.get(i).finish();
            }
        }
        Throwable thrown = failure.get();
        if (thrown instanceof Error error) {
            throw error;
        } else if (thrown != null) {
            // Other JVM languages throw checked exceptions undeclared.
            throw thrown instanceof RuntimeException unchecked ? unchecked : new UndeclaredThrowableException(thrown);
        }
    }

    private final class Worker implements Runnable {
        final AtomicReference<State> state = new AtomicReference<>(State.IDLE);

        /** Made by the thread that first uses it, which keeps it off the cache lines of the others. */
        private @Nullable Squad squad;

        @Override
        public void run() {
            if (state.compareAndSet(State.OFFERED, State.RUNNING)) {
                try {
                    work();
                } finally {
                    state.set(State.IDLE);
                    LockSupport.unpark(waiting);
                }
            }
        }

        void work() {
            if (squad == null) {
                squad = new Squad(skeleton);
            }
            try {
                for (int first = next.getAndAdd(BATCH); first < poses.length; first = next.getAndAdd(BATCH)) {
                    for (int i = first; i < Math.min(first + BATCH, poses.length); i += SquadKernel.SIZE) {
                        squad.pose(director, poses, i);
                    }
                }
            } catch (Throwable e) {
                squad.clear();
                failure.compareAndSet(null, e);
                next.set(poses.length);
            }
        }

        /** Withdraws the offer, or waits for the thread that took it. */
        void finish() {
            state.compareAndSet(State.OFFERED, State.IDLE);
            for (int spins = 0; spins < SPINS && state.get() != State.IDLE; spins++) {
                Thread.onSpinWait();
            }
            waiting = Thread.currentThread();
            while (state.get() != State.IDLE) {
                LockSupport.park(this);
            }
            waiting = null;
        }
    }
}
