package dev.sinew.soft.body;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Particles;
import java.util.List;

/**
 * The stage that keeps tets right side out in bodies that bones drive. Bones close a knee or an armpit whatever that
 * takes, and the material resists crushing with only a finite force.
 */
final class Creases implements Stage {
    /** The share of its volume that a tet keeps. */
    private static final double LEAST = 0.15;

    /** A tet with less than this share is watched until the next look. */
    private static final double SQUEEZED = 0.6;

    private static final int SUBSTEPS_BETWEEN_LOOKS = 16;

    private final List<Tissue> tissues;

    /** Pairs of a body and one of its tets. */
    private final IntList watched = new IntList();

    private final Vec[] corners = {new Vec(), new Vec(), new Vec(), new Vec()};
    private final Vec[] gradients = {new Vec(), new Vec(), new Vec(), new Vec()};

    Creases(List<Tissue> tissues) {
        this.tissues = tissues;
    }

    @Override
    public void begin(float seconds, int substeps) {}

    @Override
    public void project(int substep) {
        if (substep % SUBSTEPS_BETWEEN_LOOKS == 0) {
            look();
        }
        for (int i = 0; i < watched.size(); i += 2) {
            prop(tissues.get(watched.get(i)), watched.get(i + 1));
        }
    }

    @Override
    public void end() {}

    private void look() {
        watched.clear();
        for (int body = 0; body < tissues.size(); body++) {
            Tissue tissue = tissues.get(body);
            for (int tet = 0; !tissue.bindings.isEmpty() && tet < tissue.tets.count(); tet++) {
                if (tissue.tets.exists(tet) && volume(tissue, tet) / restVolume(tissue, tet) < SQUEEZED) {
                    watched.add(body);
                    watched.add(tet);
                }
            }
        }
    }

    private void prop(Tissue tissue, int tet) {
        double rest = restVolume(tissue, tet);
        double lack = LEAST - volume(tissue, tet) / rest;
        if (!(lack > 0)) {
            return;
        }
        gradients[1].set(corners[2]).cross(corners[3]);
        gradients[2].set(corners[3]).cross(corners[1]);
        gradients[0].set(0, 0, 0).sub(gradients[1]).sub(gradients[2]).sub(gradients[3]);
        Particles particles = tissue.particles;
        double mobility = 0;
        for (int k = 0; k < 4; k++) {
            mobility += gradients[k].dot(gradients[k]) * particles.mobility(tissue.tets.particleAt(4 * tet + k));
        }
        // A tet that starts inside out is led back by steps, and not thrown.
        double strength = Math.min(lack, LEAST) * rest / mobility;
        for (int k = 0; k < 4 && Double.isFinite(strength); k++) {
            int particle = tissue.tets.particleAt(4 * tet + k);
            Vec move = gradients[k].scale(strength * particles.mobility(particle));
            particles.push(particle, move.x, move.y, move.z);
        }
    }

    /** Six times the volume at the end of this substep. Leaves the edges in the corners, and the last gradient. */
    private double volume(Tissue tissue, int tet) {
        Particles particles = tissue.particles;
        for (int k = 0; k < 4; k++) {
            int particle = tissue.tets.particleAt(4 * tet + k);
            corners[k].set(
                    particles.predicted(particle, 0),
                    particles.predicted(particle, 1),
                    particles.predicted(particle, 2));
        }
        gradients[3].set(corners[1].sub(corners[0])).cross(corners[2].sub(corners[0]));
        return gradients[3].dot(corners[3].sub(corners[0]));
    }

    private static double restVolume(Tissue tissue, int tet) {
        return 6 * tissue.mesh.signedVolume(tissue.tets.origin(tet));
    }
}
