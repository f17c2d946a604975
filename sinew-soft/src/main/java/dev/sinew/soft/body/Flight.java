package dev.sinew.soft.body;

import dev.sinew.soft.internal.contact.Encounter;
import dev.sinew.soft.internal.contact.SelfEncounter;
import dev.sinew.soft.internal.contact.ToolEncounter;
import java.util.List;

/**
 * Finds the bodies that are in flight: no pin, grab, collider or fixed anchor holds them, nor any body that they touch or
 * are linked to.
 *
 * <p>A particle that something pushes has the solver's extra inertia but no extra weight, which is right on the ground. In
 * flight it would hold its body back. There gravity is given to every particle as an acceleration, and not as a force.
 */
final class Flight {
    private static final int NONE = -1;

    private final List<Tissue> tissues;

    /** The bodies, and last all that is fixed: as they bear on each other now, and as they have at any time in this step. */
    private final Groups present = new Groups();

    private final Groups met = new Groups();

    Flight(List<Tissue> tissues) {
        this.tissues = tissues;
    }

    /** Begins a step. */
    void forget() {
        met.reset(tissues.size() + 1);
    }

    /** Tells each body's solver, before a substep. */
    void find(List<Encounter> encounters, List<Link> links) {
        int fixed = tissues.size();
        present.reset(fixed + 1);
        for (int body = 0; body < fixed; body++) {
            Tissue tissue = tissues.get(body);
            if (tissue.pins.pinned().size() > 0 || !tissue.grabs.isEmpty()) {
                join(fixed, body);
            }
        }
        for (int i = 0; i < encounters.size(); i++) {
            Encounter encounter = encounters.get(i);
            if (!(encounter instanceof SelfEncounter) && encounter.isTouching()) {
                int last = encounter instanceof ToolEncounter ? fixed : NONE;
                for (int body = 0; body < fixed; body++) {
                    last = encounter.involves(tissues.get(body).contactSurface) ? join(last, body) : last;
                }
            }
        }
        for (int i = 0; i < links.size(); i++) {
            List<Anchor> anchors = links.get(i).anchors();
            int last = NONE;
            for (int k = 0; k < anchors.size(); k++) {
                last = join(last, anchors.get(k) instanceof Anchor.InTissue in ? tissues.indexOf(in.tissue) : fixed);
            }
        }
        for (int body = 0; body < fixed; body++) {
            tissues.get(body).solver.setFlying(isFlying(body));
        }
    }

    /** As last found. */
    boolean isFlying(int body) {
        return present.leader(body) != present.leader(tissues.size());
    }

    /** A number that the bodies share which have met in this step, or -1 if anything has held one of them. */
    int groupOf(int body) {
        return met.leader(body) == met.leader(tissues.size()) ? NONE : met.leader(body);
    }

    /** Bodies whose gravities differ do bear on each other. Returns the second. */
    private int join(int first, int second) {
        if (first != NONE) {
            int fixed = tissues.size();
            present.join(first, second);
            met.join(first, second);
            if (first < fixed
                    && second < fixed
                    && !tissues.get(first).solver.hasGravityOf(tissues.get(second).solver)) {
                join(second, fixed);
            }
        }
        return second;
    }
}
