package dev.sinew.soft.internal.solver;

/** The parts of a substep that threads can share: moving the particles and solving the tets. */
public final class Solver {
    private final Particles particles;
    private final Batches batches;
    private final TetKernel kernel;
    private final Team.Job advance = this::advancePart;
    private final Team.Job project = this::projectPart;
    private int level;
    private boolean ending;
    private boolean beginning;

    /** A solver for one body. */
    public Solver(Particles particles, Batches batches, TetKernel kernel) {
        this.particles = particles;
        this.batches = batches;
        this.kernel = kernel;
    }

    /** Ends the substep under way, begins the next, or both in one pass over the particles. */
    public void advance(Team team, boolean end, boolean begin) {
        ending = end;
        beginning = begin;
        run(advance, team, batches.depth);
    }

    /** Projects every tet's constraints once. */
    public void project(Team team) {
        for (level = batches.depth; level >= 0; level--) {
            run(project, team, level);
        }
    }

    private static void run(Team.Job job, Team team, int level) {
        if (level == 0) {
            team.runAlone(job);
        } else {
            team.run(job);
        }
    }

    private void advancePart(int part, int parts, float[] scratch) {
        long count = particles.count();
        int from = (int) (count * part / parts);
        int to = (int) (count * (part + 1) / parts);
        if (ending) {
            particles.commit(from, to);
        }
        if (beginning) {
            particles.predict(from, to);
        }
    }

    private void projectPart(int part, int parts, float[] scratch) {
        int tasks = 1 << level;
        int from = batches.firstBatch[tasks + tasks * part / parts];
        int to = batches.firstBatch[tasks + tasks * (part + 1) / parts];
        kernel.solve(batches, from, to, particles, scratch);
    }
}
