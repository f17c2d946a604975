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

    /** For each body, and last for all that is fixed, another in the same group, or itself if it stands for the group. */
    private int[] leaders = new int[2];

    Flight(List<Tissue> tissues) {
        this.tissues = tissues;
    }

    /** Tells each body's solver, before a substep. */
    void find(List<Encounter> encounters, List<Link> links) {
        int fixed = tissues.size();
        if (leaders.length <= fixed) {
            leaders = new int[2 * fixed];
        }
        leaders[fixed] = fixed;
        for (int body = 0; body < fixed; body++) {
            Tissue tissue = tissues.get(body);
            leaders[body] = tissue.pins.pinned().size() > 0 || !tissue.grabs.isEmpty() ? fixed : body;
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
        return leader(body) != leader(tissues.size());
    }

    /** Bodies whose gravities differ do bear on each other. Returns the second. */
    private int join(int first, int second) {
        if (first != NONE) {
            int fixed = tissues.size();
            leaders[leader(first)] = leader(second);
            if (first < fixed
                    && second < fixed
                    && !tissues.get(first).solver.hasGravityOf(tissues.get(second).solver)) {
                leaders[leader(second)] = leader(fixed);
            }
        }
        return second;
    }

    private int leader(int member) {
        int leader = member;
        while (leaders[leader] != leader) {
            leader = leaders[leader];
        }
        return leader;
    }
}
