package dev.sinew.soft.body;

import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.contact.Encounter;
import java.util.List;

/**
 * Finds the bodies that are about to strike something in flight, or to be struck by a body that is. They take all the
 * substeps that they need until the blow is over, for with fewer a stiff body would lose much of its bounce.
 */
final class Landings {
    /** Metres a second. A slower body has too little bounce to lose. */
    private static final double SLOWEST = 0.2;

    /** Steps to look ahead, in case the next is longer than the last or the body speeds up. */
    private static final double AHEAD = 1.5;

    /** Substeps. A blow lasts while a wave crosses the body and comes back, and a wave takes a few to cross each tet. */
    private static final int BLOW = 400;

    private final List<Tissue> tissues;
    private final Flight flight;

    Landings(List<Tissue> tissues, Flight flight) {
        this.tissues = tissues;
        this.flight = flight;
    }

    /** Looks ahead after the last substep of a step. */
    void find(List<Encounter> encounters, float seconds, int substeps) {
        for (int body = 0; body < tissues.size(); body++) {
            tissues.get(body).landing = Math.max(0, tissues.get(body).landing - substeps);
        }
        for (int i = 0; i < encounters.size(); i++) {
            Encounter encounter = encounters.get(i);
            if (encounter.drift() * substeps > SLOWEST * seconds
                    && encounter.mayTouchWithin(AHEAD * substeps)
                    && hasFlyingParty(encounter)) {
                for (int body = 0; body < tissues.size(); body++) {
                    if (encounter.involves(tissues.get(body).contactSurface)) {
                        tissues.get(body).landing = (int) (AHEAD * substeps) + BLOW;
                    }
                }
            }
        }
    }

    void transfer(Archive archive) {
        for (Tissue tissue : tissues) {
            tissue.landing = archive.integer(tissue.landing, 0, Integer.MAX_VALUE);
        }
    }

    private boolean hasFlyingParty(Encounter encounter) {
        for (int body = 0; body < tissues.size(); body++) {
            if (flight.isFlying(body) && encounter.involves(tissues.get(body).contactSurface)) {
                return true;
            }
        }
        return false;
    }
}
