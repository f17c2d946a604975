package dev.sinew.soft.body;

import dev.sinew.soft.internal.solver.Team;

/**
 * Threads that share the work of {@link SoftBody#step(float, SolverThreads)}. They change its speed
 * and never its result. Bodies may take turns with one set, but only one may step at a time. The
 * threads spin during a step and for 3 ms after it, then sleep.
 */
public final class SolverThreads implements AutoCloseable {
    final Team team;

    /**
     * Starts the threads.
     *
     * @param count from 1 to 256, the one that calls {@code step} included
     */
    public SolverThreads(int count) {
        if (count < 1 || count > 256) {
            throw new IllegalArgumentException("The thread count must be from 1 to 256, not " + count);
        }
        team = new Team(count);
    }

    /** Ends the threads. A later step does all the work on the calling thread. */
    @Override
    public void close() {
        team.close();
    }
}
