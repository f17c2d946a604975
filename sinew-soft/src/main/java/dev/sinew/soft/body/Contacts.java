package dev.sinew.soft.body;

import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.contact.ContactSurface;
import dev.sinew.soft.internal.contact.Encounter;
import dev.sinew.soft.internal.contact.SelfEncounter;
import dev.sinew.soft.internal.contact.SurfaceEncounter;
import dev.sinew.soft.internal.contact.ToolEncounter;
import dev.sinew.soft.internal.solver.Team;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/** Keeps a world's bodies out of themselves, each other and the colliders. */
final class Contacts implements Stage {
    /** Seconds from one measurement of the bodies' speeds to the next. */
    private static final double MEASURING = 0.0025;

    private final List<ContactSurface> surfaces = new ArrayList<>();
    private final List<Collider> colliders = new ArrayList<>();

    /** Those with colliders come last, and so have the last word. */
    private final List<Encounter> encounters = new ArrayList<>();

    private final Links links;
    private final Placing placing;
    private Team team = Team.ALONE;
    private int substeps;
    private int measuringInterval;
    private double substepSeconds;

    Contacts(List<Tissue> tissues, Links links) {
        this.links = links;
        placing = new Placing(tissues, colliders);
    }

    List<Collider> colliders() {
        return List.copyOf(colliders);
    }

    List<Encounter> encounters() {
        return encounters;
    }

    void add(ContactSurface surface) {
        encounters.add(0, new SelfEncounter(surface));
        surfaces.forEach(other -> encounters.add(0, new SurfaceEncounter(surface, other)));
        colliders.forEach(collider -> encounters.add(new ToolEncounter(surface, collider.tool)));
        surfaces.add(surface);
    }

    void remove(ContactSurface surface) {
        surfaces.remove(surface);
        encounters.removeIf(encounter -> encounter.involves(surface));
    }

    void add(Collider collider) {
        if (collider.added) {
            throw new IllegalArgumentException("The collider already belongs to a body or a world");
        }
        collider.added = true;
        colliders.add(collider);
        surfaces.forEach(surface -> encounters.add(new ToolEncounter(surface, collider.tool)));
    }

    void remove(Collider collider) {
        if (colliders.remove(collider)) {
            collider.added = false;
            collider.tool.force().set(0, 0, 0);
            encounters.removeIf(encounter -> encounter.involves(collider.tool));
        }
    }

    /** Gives the threads for the next step. */
    void shareWith(Team threads) {
        team = threads;
    }

    @Override
    public void begin(float seconds, int substeps) {
        placing.moveOut(encounters, links.pulling(), team);
        this.substeps = substeps;
        substepSeconds = (double) seconds / substeps;
        measuringInterval = (int) Math.max(2, MEASURING / substepSeconds);
        measureMotion();
    }

    @Override
    public void project(int substep) {
        for (int i = 0; i < surfaces.size(); i++) {
            surfaces.get(i).advance(team);
        }
        for (int i = 0; i < colliders.size(); i++) {
            colliders.get(i).tool.advance(substep, substeps);
        }
        for (int i = 0; i < encounters.size(); i++) {
            encounters.get(i).project(substepSeconds);
        }
        if (substep % measuringInterval == 1 && substep < substeps - 1) {
            measureMotion();
        }
    }

    private void measureMotion() {
        for (int i = 0; i < surfaces.size(); i++) {
            surfaces.get(i).measureMotion(Math.min(measuringInterval, substeps));
        }
    }

    @Override
    public void end() {
        for (int i = 0; i < colliders.size(); i++) {
            colliders.get(i).tool.endStep(substeps);
        }
    }

    /** Writes the colliders and the encounters, or reads them into a world that has its bodies and no colliders. */
    void transfer(Archive archive) {
        int count = archive.count(colliders.size());
        if ((long) count * surfaces.size() > SavedSession.MAX_PAIRS) {
            throw new IllegalArgumentException(
                    "a session holds up to " + SavedSession.MAX_PAIRS + " pairs of a body and a collider");
        }
        for (int i = 0; i < count; i++) {
            if (archive.isReading()) {
                add(Collider.transfer(archive, null));
            } else {
                Collider.transfer(archive, colliders.get(i));
            }
        }
        // The order of those with colliders depends on whether each body or collider came first.
        List<Encounter> canonical = new ArrayList<>(encounters.subList(0, encounters.size() - count * surfaces.size()));
        for (Collider collider : colliders) {
            encounters.stream()
                    .filter(encounter -> encounter.involves(collider.tool))
                    .forEachOrdered(canonical::add);
        }
        IdentityHashMap<Encounter, Integer> places = new IdentityHashMap<>();
        canonical.forEach(encounter -> places.put(encounter, places.size()));
        IntList order = new IntList();
        encounters.forEach(encounter -> order.add(Objects.requireNonNull(places.get(encounter))));
        archive.members(order, encounters.size(), any -> true);
        for (int i = 0; i < order.size(); i++) {
            encounters.set(i, canonical.get(order.get(i)));
            encounters.get(i).transfer(archive);
        }
    }
}
