package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.solver.Particles;
import dev.sinew.soft.internal.solver.Solver;

/** Bounds how far a surface's points move in a substep: all are within {@link #spread} of {@link #drift}. */
final class SurfaceMotion {
    private static final int SAMPLES = 16;

    final Vec drift = new Vec();
    double spread;

    /** Metres that gravity adds to a motion in each substep. */
    double fall;

    private final ContactSurface surface;
    private final Solver solver;

    SurfaceMotion(ContactSurface surface, Solver solver) {
        this.solver = solver;
        this.surface = surface;
    }

    /**
     * Finds bounds for the mean of so many substeps. They allow for what gravity adds meanwhile, which over a long fall would
     * come to millimetres, unless the surface is too slow to be falling.
     */
    void measure(int substeps) {
        sampleDrift();
        // A point moves no farther than its particles.
        spread = solver.spread(drift);
        spread += Math.min(fall * (substeps + 1), drift.length() + spread) / 2;
    }

    private void sampleDrift() {
        Particles particles = surface.particles;
        drift.set(0, 0, 0);
        int count = 0;
        for (int point = 0; point < surface.points.limit(); point += surface.points.limit() / SAMPLES + 1) {
            if (surface.points.exists(point)) {
                int particle = surface.points.particle(point, 0);
                drift.x += particles.motion(particle, 0);
                drift.y += particles.motion(particle, 1);
                drift.z += particles.motion(particle, 2);
                count++;
            }
        }
        drift.scale(1.0 / Math.max(1, count));
    }
}
