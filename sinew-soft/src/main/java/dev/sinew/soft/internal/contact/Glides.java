package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.solver.Particles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives a body's pieces their true mass while they slide on colliders.
 *
 * <p>The particles that touch have the solver's extra inertia, which in a flat or stiff piece can be many times its mass. So
 * the momentum along the surface is measured, and what it lacks of gravity's and friction's is given to all the particles
 * alike. That strains nothing, and cannot make the piece unstable.
 */
public final class Glides {
    private final Particles particles;
    private final IntUnaryOperator pieceOf;

    /** The first {@link #count} are in use, one for each piece. */
    private final List<Glide> glides = new ArrayList<>();

    private int count;
    private boolean first;

    public Glides(Particles particles, IntUnaryOperator pieceOf) {
        this.particles = particles;
        this.pieceOf = pieceOf;
    }

    /** Gets ready for the encounters to {@linkplain Encounter#describe describe} a substep, or at first the last step's last. */
    public void clear(int pieces, boolean first) {
        this.first = first;
        count = pieces;
        while (glides.size() < pieces) {
            glides.add(new Glide());
        }
        for (int piece = 0; piece < pieces; piece++) {
            glides.get(piece).clear(first);
        }
    }

    @Nullable
    Glide of(int particle) {
        int piece = pieceOf.applyAsInt(particle);
        return piece < 0 ? null : glides.get(piece);
    }

    /** Notes newtons that act on a particle's piece in this substep, besides the colliders'. */
    public void addForce(int particle, Vec force) {
        Glide glide = of(particle);
        if (glide != null) {
            glide.pull.add(1, force);
        }
    }

    /** Corrects the motions, given what gravity adds to each in a substep of so many seconds. */
    public void correct(Vec fall, double substep) {
        boolean free = false;
        for (int piece = 0; piece < count; piece++) {
            free |= glides.get(piece).isFree();
        }
        if (!free) {
            return;
        }
        weigh();
        boolean gaining = false;
        for (int piece = 0; piece < count; piece++) {
            gaining |= glides.get(piece).findGain(fall, substep);
        }
        for (int particle = 0; particle < particles.count() && gaining; particle++) {
            Glide glide = of(particle);
            if (glide != null) {
                particles.speedUp(particle, glide.gain);
            }
        }
    }

    private void weigh() {
        for (int particle = 0; particle < particles.count(); particle++) {
            Glide glide = of(particle);
            if (glide != null) {
                glide.mass += particles.addMomentum(particle, glide.momentum);
                glide.stuck |= !first && particles.isTied(particle);
            }
        }
    }
}
