package dev.sinew.soft.body;

import dev.sinew.soft.internal.contact.Encounter;
import dev.sinew.soft.internal.contact.ToolEncounter;
import java.util.List;

/** Has each body's {@linkplain Tissue#glides glides} correct it, after the contacts. */
final class Sliding implements Stage {
    private final List<Tissue> tissues;
    private final List<Encounter> encounters;

    Sliding(List<Tissue> tissues, List<Encounter> encounters) {
        this.tissues = tissues;
        this.encounters = encounters;
    }

    @Override
    public void begin(float seconds, int substeps) {
        correct(true);
    }

    @Override
    public void project(int substep) {
        correct(false);
    }

    private void correct(boolean first) {
        for (int body = 0; body < tissues.size(); body++) {
            Tissue tissue = tissues.get(body);
            if (tissue.pieces.count() == 1 && (tissue.pins.pinned().size() > 0 || hasUnlimitedGrab(tissue))) {
                continue;
            }
            tissue.glides.clear(tissue.pieces.count(), first);
            for (int i = 0; i < encounters.size(); i++) {
                if (encounters.get(i) instanceof ToolEncounter encounter && encounter.involves(tissue.contactSurface)) {
                    encounter.describe(tissue.glides);
                }
            }
            for (int i = 0; i < tissue.grabs.size() && !first; i++) {
                tissue.grabs.get(i).pull.describe(tissue.glides);
            }
            tissue.glides.correct(tissue.fall, tissue.substep());
        }
    }

    private static boolean hasUnlimitedGrab(Tissue tissue) {
        for (int i = 0; i < tissue.grabs.size(); i++) {
            if (!tissue.grabs.get(i).pull.isLimited()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void end() {}
}
