package dev.sinew.soft.body;

import dev.sinew.core.support.Vec;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps the momentum of bodies that meet in flight.
 *
 * <p>The particles that touch push each other with the solver's extra inertia, of which a stiff body has more than a soft
 * one. What that has added to the bodies' momentum in a step is taken from all their particles alike, which changes nothing
 * between them. A body in pieces is left alone, for some of those had no part in it.
 */
final class Collisions {
    private final List<Tissue> tissues;
    private final Flight flight;

    /** For each body in flight, the momentum that gravity alone would leave it at the end of the step. */
    private final List<Vec> due = new ArrayList<>();

    private final Vec excess = new Vec();

    Collisions(List<Tissue> tissues, Flight flight) {
        this.tissues = tissues;
        this.flight = flight;
    }

    /** Call before the first of so many substeps, once the flight has been found. */
    void begin(int substeps) {
        for (int body = 0; body < tissues.size() && tissues.size() > 1; body++) {
            if (body == due.size()) {
                due.add(new Vec());
            }
            if (flight.isFlying(body)) {
                double mass = tissues.get(body).addMomentum(due.get(body).set(0, 0, 0));
                due.get(body).add(mass * substeps, tissues.get(body).fall);
            }
        }
    }

    /** Call once the last substep's motions have been added to the positions. */
    void end() {
        for (int group = 0; group < tissues.size(); group++) {
            if (flight.groupOf(group) == group && isOfSeveralWholeBodies(group)) {
                restore(group);
            }
        }
    }

    private boolean isOfSeveralWholeBodies(int group) {
        int count = 0;
        for (int body = 0; body < tissues.size(); body++) {
            if (flight.groupOf(body) == group) {
                if (tissues.get(body).pieces.count() != 1) {
                    return false;
                }
                count++;
            }
        }
        return count > 1;
    }

    private void restore(int group) {
        double mass = 0;
        excess.set(0, 0, 0);
        for (int body = 0; body < tissues.size(); body++) {
            if (flight.groupOf(body) == group) {
                mass += tissues.get(body).addMomentum(excess.sub(due.get(body)));
            }
        }
        excess.scale(-1 / mass);
        for (int body = 0; body < tissues.size(); body++) {
            Tissue tissue = tissues.get(body);
            for (int particle = 0; particle < tissue.particles.count() && flight.groupOf(body) == group; particle++) {
                if (tissue.particles.isMobile(particle)) {
                    tissue.particles.speedUp(particle, excess);
                }
            }
        }
    }
}
