package dev.sinew.soft.body;

import dev.sinew.soft.internal.solver.Particles;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;

/** Keeps particles out of the colliders, with Coulomb friction. */
final class Contacts implements Stage {
    /** The substeps for which a list of the particles near a collider is trusted. */
    private static final int TRUSTED = 10;

    private final List<Tissue> tissues;
    private int substeps;
    private final List<Collider> colliders = new ArrayList<>();
    private final Vector3d point = new Vector3d();
    private final Vector3d normal = new Vector3d();
    private final Vector3d slip = new Vector3d();

    Contacts(List<Tissue> tissues) {
        this.tissues = tissues;
    }

    List<Collider> colliders() {
        return List.copyOf(colliders);
    }

    void add(Collider collider) {
        if (collider.added) {
            throw new IllegalArgumentException("The collider already belongs to a body");
        }
        collider.added = true;
        colliders.add(collider);
    }

    void remove(Collider collider) {
        if (colliders.remove(collider)) {
            collider.added = false;
            collider.force.zero();
        }
    }

    @Override
    public void begin(float seconds, int substeps) {
        this.substeps = substeps;
    }

    @Override
    public void end() {
        for (int i = 0; i < colliders.size(); i++) {
            colliders.get(i).endStep(substeps);
        }
    }

    @Override
    public void project(int substep) {
        for (int i = 0; i < colliders.size(); i++) {
            Collider collider = colliders.get(i);
            collider.advance((substep + 1.0) / substeps);
            if (substep == 0) {
                collider.force.zero();
            }
            if (substep % TRUSTED == 0) {
                collider.near.clear();
                for (int body = 0; body < tissues.size(); body++) {
                    findNear(collider, body);
                }
            }
            for (int k = 0; k < collider.near.size(); k += 2) {
                resolve(collider, tissues.get(collider.near.get(k)).particles, collider.near.get(k + 1));
            }
        }
    }

    private void findNear(Collider collider, int body) {
        Tissue tissue = tissues.get(body);
        Particles particles = tissue.particles;
        double slack = tissue.size / 50;
        for (int particle = 0; particle < particles.count(); particle++) {
            if (particles.mobility(particle) != 0) {
                double gap = collider.distance(tissue.position(particle, point), normal) - slack;
                double reach = 2 * TRUSTED;
                if (gap < 0
                        || gap * gap
                                < reach
                                        * reach
                                        * slip(collider, particles, particle).lengthSquared()) {
                    collider.near.add(body);
                    collider.near.add(particle);
                }
            }
        }
    }

    /** The particle's motion in this substep, relative to the collider. */
    private Vector3d slip(Collider collider, Particles particles, int particle) {
        return collider.surfaceMotion(point, slip)
                .negate()
                .add(particles.motion(particle, 0), particles.motion(particle, 1), particles.motion(particle, 2));
    }

    private void resolve(Collider collider, Particles particles, int particle) {
        point.set(particles.predicted(particle, 0), particles.predicted(particle, 1), particles.predicted(particle, 2));
        double depth = -collider.distance(point, normal);
        if (depth <= 0) {
            return;
        }
        double approach = -slip(collider, particles, particle).dot(normal);
        // Depth that was there before this substep is removed without turning it into speed.
        double stop = Math.max(0, Math.min(depth, approach));
        for (int axis = 0; depth > stop && axis < 3; axis++) {
            particles.shift(particle, axis, (depth - stop) * normal.get(axis));
        }
        double sliding = slip.fma(approach, normal).length();
        double grip = collider.friction() * stop;
        slip.mul(sliding > grip ? -grip / sliding : -1).fma(stop, normal);
        particles.push(particle, slip.x, slip.y, slip.z);
        collider.force.fma(-1 / (double) particles.mobility(particle), slip);
    }
}
