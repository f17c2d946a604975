package dev.sinew.soft.body;

import dev.sinew.soft.internal.contact.Encounter;
import java.util.ArrayList;
import java.util.List;

/** The stage in which grabs pull. */
final class Grabs implements Stage {
    private final List<Tissue> tissues;
    private final List<Grab> holding = new ArrayList<>();
    private int substeps;

    Grabs(List<Tissue> tissues) {
        this.tissues = tissues;
    }

    @Override
    public void begin(float seconds, int substeps) {
        this.substeps = substeps;
        for (int body = 0; body < tissues.size(); body++) {
            List<Grab> grabs = tissues.get(body).grabs;
            for (int i = grabs.size() - 1; i >= 0; i--) {
                if (!grabs.get(i).isHolding()) {
                    grabs.remove(i).release();
                }
            }
            for (int i = 0; i < grabs.size(); i++) {
                grabs.get(i).begin();
                holding.add(grabs.get(i));
            }
        }
    }

    @Override
    public void project(int substep) {
        for (int i = 0; i < holding.size(); i++) {
            holding.get(i).pull((substep + 1.0) / substeps);
        }
    }

    /** The stage that ends the grabs' substep. It comes after all that pushes particles, and before sliding is corrected. */
    Stage settling(List<Encounter> encounters, List<Link> links) {
        return new Stage() {
            @Override
            public void begin(float seconds, int count) {}

            @Override
            public void project(int substep) {
                settle(encounters, links);
            }

            @Override
            public void end() {}
        };
    }

    /** One grab's refund must not count as another's spending. */
    private void settle(List<Encounter> encounters, List<Link> links) {
        for (int i = 0; i < holding.size(); i++) {
            holding.get(i).pull.measureSpending();
        }
        for (int i = 0; i < holding.size(); i++) {
            Pull pull = holding.get(i).pull;
            pull.refund(links.isEmpty() && pull.isAlone(encounters));
        }
        for (int i = 0; i < holding.size(); i++) {
            holding.get(i).pull.endSubstep();
        }
    }

    @Override
    public void end() {
        for (int i = 0; i < holding.size(); i++) {
            holding.get(i).end(substeps);
        }
        holding.clear();
    }
}
