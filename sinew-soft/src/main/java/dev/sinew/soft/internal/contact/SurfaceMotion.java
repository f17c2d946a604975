package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.solver.Particles;

/** Bounds how far a surface's points move in a substep: all are within {@link #spread} of {@link #drift}. */
final class SurfaceMotion {
    private static final int SAMPLES = 16;

    final Vec drift = new Vec();
    double spread;

    private final ContactSurface surface;

    SurfaceMotion(ContactSurface surface) {
        this.surface = surface;
    }

    void measure() {
        sampleDrift();
        measureSpread();
    }

    private void sampleDrift() {
        Particles particles = surface.particles;
        drift.set(0, 0, 0);
        int count = 0;
        for (int point = 0; point < surface.pointLimit(); point += surface.pointLimit() / SAMPLES + 1) {
            if (surface.size(point) > 0) {
                int particle = surface.particle(point, 0);
                drift.x += particles.motion(particle, 0);
                drift.y += particles.motion(particle, 1);
                drift.z += particles.motion(particle, 2);
                count++;
            }
        }
        drift.scale(1.0 / Math.max(1, count));
    }

    private void measureSpread() {
        Particles particles = surface.particles;
        float driftX = (float) drift.x;
        float driftY = (float) drift.y;
        float driftZ = (float) drift.z;
        float most = 0;
        for (int point = 0; point < surface.pointLimit(); point++) {
            float x = 0;
            float y = 0;
            float z = 0;
            int size = surface.size(point);
            if (size == 1) {
                int particle = surface.particle(point, 0);
                x = particles.motion(particle, 0) - driftX;
                y = particles.motion(particle, 1) - driftY;
                z = particles.motion(particle, 2) - driftZ;
            } else {
                for (int k = 0; k < size; k++) {
                    int particle = surface.particle(point, k);
                    float weight = surface.weight(point, k);
                    x += weight * (particles.motion(particle, 0) - driftX);
                    y += weight * (particles.motion(particle, 1) - driftY);
                    z += weight * (particles.motion(particle, 2) - driftZ);
                }
            }
            float squared = x * x + y * y + z * z;
            if (squared > most) {
                most = squared;
            }
        }
        spread = Math.sqrt(most);
    }
}
