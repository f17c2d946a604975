package dev.sinew.soft.body;

import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.solver.Team;
import java.util.ArrayList;
import java.util.List;

/**
 * Bodies that step together and share their colliders.
 *
 * <p>Use a world and all that is in it from one thread at a time. The same calls give the same bits on every JVM and
 * with any number of {@link SolverThreads}.
 */
public final class SoftWorld {
    /** Seconds. Shorter steps would lose the velocities, which are kept as distances per substep. */
    private static final float SHORTEST_STEP = 1e-7f;

    private final List<SoftBody> bodies = new ArrayList<>();
    private final List<Tissue> tissues = new ArrayList<>();
    private final Links links = new Links(tissues);
    private final Contacts contacts = new Contacts(tissues, links);
    private final Grabs grabs = new Grabs(tissues);
    private final Stage[] stages = {
        grabs,
        links,
        new Creases(tissues),
        contacts,
        grabs.settling(contacts.encounters(), links.pulling()),
        new Sliding(tissues, contacts.encounters())
    };
    private final Flight flight = new Flight(tissues);
    private final Collisions collisions = new Collisions(tissues, flight);
    final Landings landings = new Landings(tissues, flight);

    /** A world with nothing in it. */
    public SoftWorld() {}

    /** The world of a lone body. */
    SoftWorld(SoftBody body) {
        enter(body);
    }

    /**
     * Takes over the stepping of a body, and the colliders and links that it had. Returns the body.
     *
     * @throws IllegalArgumentException if the body is in a world already
     */
    public SoftBody add(SoftBody body) {
        SoftWorld own = body.join(this);
        enter(body);
        own.links.handOver(body.tissue, links);
        for (Collider collider : own.contacts.colliders()) {
            own.remove(collider);
            add(collider);
        }
        return body;
    }

    void transfer(Archive archive) {
        int count = archive.count(bodies.size());
        if (count > SavedSession.MAX_BODIES) {
            throw new IllegalArgumentException(
                    "a session holds up to " + SavedSession.MAX_BODIES + " bodies, not " + count);
        }
        for (int i = 0; i < count; i++) {
            if (archive.isReading()) {
                add(SoftBody.transfer(archive, null));
            } else {
                SoftBody.transfer(archive, bodies.get(i));
            }
        }
        contacts.transfer(archive);
        links.transfer(archive);
    }

    private void enter(SoftBody body) {
        bodies.add(body);
        tissues.add(body.tissue);
        contacts.add(body.tissue.contactSurface);
    }

    /** Makes a body a lone one again. The colliders stay in the world, and links to other bodies are released. */
    public void remove(SoftBody body) {
        if (bodies.remove(body)) {
            tissues.remove(body.tissue);
            contacts.remove(body.tissue.contactSurface);
            links.handOver(body.tissue, body.leave().links);
        }
    }

    /** The bodies, in the order that they were added. */
    public List<SoftBody> bodies() {
        return List.copyOf(bodies);
    }

    /** Makes every body collide with a shape, which is returned. */
    public Collider add(Collider collider) {
        contacts.add(collider);
        return collider;
    }

    /** The colliders, in the order that they were added. */
    public List<Collider> colliders() {
        return contacts.colliders();
    }

    /** Stops the bodies colliding with a shape. */
    public void remove(Collider collider) {
        contacts.remove(collider);
    }

    /**
     * Runs a thread through two or more anchors, just long enough to be taut.
     *
     * @throws IllegalArgumentException if an anchor is in a body that is not in this world
     */
    public Link link(Anchor... anchors) {
        return links.add(new Link(List.of(anchors)));
    }

    /** The links that hold, in the order that they were made. */
    public List<Link> links() {
        return links.holding();
    }

    void cutLinks(Tissue tissue, Cut cut) {
        links.cut(tissue, cut);
    }

    /** The substeps that a step of this length takes: the most that any body {@linkplain SoftBody#substeps asks for}. */
    public int substeps(float seconds) {
        int most = 1;
        for (int i = 0; i < bodies.size(); i++) {
            most = Math.max(most, bodies.get(i).substeps(seconds));
        }
        return most;
    }

    /** Advances by up to a second, on this thread. A step makes no garbage. */
    public void step(float seconds) {
        step(seconds, Team.ALONE);
    }

    /** Advances by up to a second, sharing the work on each body of 16,000 tets or more. */
    public void step(float seconds, SolverThreads threads) {
        step(seconds, threads.team);
    }

    private void step(float seconds, Team team) {
        if (!(seconds >= 0 && seconds <= 1)) {
            throw new IllegalArgumentException("A step lasts from 0 to 1 s, not " + seconds);
        }
        if (seconds < SHORTEST_STEP) {
            return;
        }
        int substeps = substeps(seconds);
        for (int i = 0; i < tissues.size(); i++) {
            tissues.get(i).begin(seconds, substeps);
        }
        contacts.shareWith(team);
        for (Stage stage : stages) {
            stage.begin(seconds, substeps);
        }
        flight.forget();
        flight.find(contacts.encounters(), links.pulling());
        collisions.begin(substeps);
        for (int substep = 0; substep < substeps; substep++) {
            for (int i = 0; i < tissues.size(); i++) {
                tissues.get(i).solver.advance(substep, team);
            }
            for (Stage stage : stages) {
                stage.project(substep);
            }
            flight.find(contacts.encounters(), links.pulling());
        }
        landings.find(contacts.encounters(), seconds, substeps);
        for (int i = 0; i < tissues.size(); i++) {
            tissues.get(i).end(substeps, team);
        }
        collisions.end();
        for (Stage stage : stages) {
            stage.end();
        }
        for (int i = 0; i < bodies.size(); i++) {
            bodies.get(i).tear();
        }
    }
}
