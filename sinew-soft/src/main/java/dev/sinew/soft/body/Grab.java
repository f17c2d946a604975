package dev.sinew.soft.body;

import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Particles;
import java.util.BitSet;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A hold on a patch of a body, from {@link SoftBody#grab}. If the patch is cut, the hold stays with
 * the piece that was picked. Use it on the body's thread.
 */
public final class Grab {
    private final Tissue tissue;
    private final int anchor;

    /** Corners rather than particles, because a cut may give a corner another particle. */
    private final IntList corners = new IntList();

    private final double[] offsets;
    private final Vector3d from;
    private final Vector3d to;
    private final Vector3d hand = new Vector3d();
    private final Vector3d pull = new Vector3d();
    private final Vector3d total = new Vector3d();
    private final Vector3d force = new Vector3d();
    private double limit = Double.POSITIVE_INFINITY;
    private boolean released;

    Grab(Tissue tissue, Pick pick, float radius) {
        this.tissue = tissue;
        anchor = pick.tet();
        from = new Vector3d(Arguments.finite(pick.point(), "point"));
        to = new Vector3d(from);
        collect(pick.faceSlot(), radius);
        offsets = new double[3 * corners.size()];
        for (int i = 0; i < offsets.length; i++) {
            int particle = tissue.topology.particleAt(corners.get(i / 3));
            offsets[i] = tissue.particles.position(particle, i % 3) - from.get(i % 3);
        }
    }

    /** Sends the grabbed point somewhere, steadily over the next step. Metres. */
    public void moveTo(Vector3fc point) {
        to.set(Arguments.finite(point, "point"));
    }

    /** Makes the hold lag rather than pull harder than this. At first there is no limit. */
    public Grab limitForce(float newtons) {
        limit = Arguments.notNegative(newtons, "newtons");
        return this;
    }

    /** Stores the mean force in newtons that the body put on the hand during the last step. */
    public Vector3f force(Vector3f dest) {
        return dest.set(force);
    }

    /** Lets go. */
    public void release() {
        released = true;
        force.zero();
    }

    /** False once released, or once the tet that was hit has been removed. */
    public boolean isHolding() {
        return !released && tissue.topology.exists(anchor);
    }

    void pull(int substep, int substeps) {
        if (substep == 0) {
            force.zero();
        }
        from.lerp(to, (substep + 1.0) / substeps, hand);
        Particles particles = tissue.particles;
        total.zero();
        for (int i = 0; i < corners.size(); i++) {
            int particle = held(i);
            if (particle >= 0) {
                total.fma(1 / (double) particles.mobility(particle), gap(i, particle));
            }
        }
        double needed = total.length();
        double share = needed > limit ? limit / needed : 1;
        for (int i = 0; i < corners.size(); i++) {
            int particle = held(i);
            if (particle >= 0) {
                gap(i, particle).mul(share);
                particles.push(particle, pull.x, pull.y, pull.z);
            }
        }
        force.fma(-share / substeps, total);
        if (substep == substeps - 1) {
            from.set(to);
        }
    }

    /** The particle at one of the corners, or -1 if it is pinned or has been cut away. */
    private int held(int i) {
        int particle = tissue.topology.particleAt(corners.get(i));
        int piece = tissue.pieces.of(tissue.topology.particleAt(4 * anchor));
        boolean free = tissue.particles.mobility(particle) != 0;
        return free && tissue.pieces.of(particle) == piece ? particle : -1;
    }

    private Vector3d gap(int i, int particle) {
        return pull.set(
                hand.x + offsets[3 * i] - tissue.particles.predicted(particle, 0),
                hand.y + offsets[3 * i + 1] - tissue.particles.predicted(particle, 1),
                hand.z + offsets[3 * i + 2] - tissue.particles.predicted(particle, 2));
    }

    /** Spreads through joined faces, so that the hold does not reach across a gap or a cut. */
    private void collect(int faceSlot, float radius) {
        Topology topology = tissue.topology;
        BitSet seenTets = new BitSet();
        BitSet seenParticles = new BitSet();
        IntList tets = new IntList();
        tets.add(anchor);
        seenTets.set(anchor);
        for (int i = 0; i < tets.size(); i++) {
            boolean inReach = false;
            for (int slot = 0; slot < 4; slot++) {
                int particle = topology.particleAt(4 * tets.get(i) + slot);
                if ((i == 0 && slot != faceSlot)
                        || tissue.position(particle, pull).distance(from) <= radius) {
                    inReach = true;
                    if (!seenParticles.get(particle)) {
                        seenParticles.set(particle);
                        corners.add(4 * tets.get(i) + slot);
                    }
                }
            }
            for (int slot = 0; inReach && slot < 4; slot++) {
                int other = topology.joinedTo(4 * tets.get(i) + slot);
                if (other >= 0 && !seenTets.get(other >> 2)) {
                    seenTets.set(other >> 2);
                    tets.add(other >> 2);
                }
            }
        }
    }
}
