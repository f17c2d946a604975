package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.contact.Pairs.Kind;

/**
 * A body against another. Broad contact is the rule here, so a vertex is paired with just one triangle, the nearest
 * that faces it, and the pair walks over the surface as the vertex slides. Edges are paired only where both are ridges.
 */
public class SurfaceEncounter extends Encounter {
    /** In edge lengths. */
    private static final double STRIDE = 0.05;

    /** Metres by which two edges may cross. The vertices then bear most loads, and gentle ridges need no pairs. */
    private static final double GIVE = 1.5e-4;

    /** The weight on a corner above which a vertex lies on that corner. */
    private static final double TWIN = 0.95;

    private static final int LONGEST_WALK = 16;

    /** Measuring a pair costs about as much as seeing how far this many particles have moved. */
    private static final int PARTICLES_FOR_A_PAIR = 20;

    private final ContactSurface other;
    private final FacingSearch forward;
    private final FacingSearch backward;
    private final ShapeMemory atSearch;
    private final ShapeMemory atReview;
    private boolean remembersReview;
    private final Vec point = new Vec();
    private Footing footing = new Footing();
    private Footing beyond = new Footing();

    /** The surfaces' revisions when they were last searched or mended. */
    private int knownAt;

    private int otherKnownAt;

    public SurfaceEncounter(ContactSurface surface, ContactSurface other) {
        super(surface, other, Math.min(surface.edgeLength(), other.edgeLength()), STRIDE);
        this.other = other;
        proximity.give = Math.min(GIVE, 0.02 * edgeLength);
        atSearch = new ShapeMemory(surface, other, true);
        atReview = new ShapeMemory(surface, other, false);
        forward = new FacingSearch(surface, other, false, proximity, pairs);
        backward = other == surface ? forward : new FacingSearch(other, surface, true, proximity, pairs);
    }

    @Override
    public final boolean involves(Object party) {
        return party == surface || party == other;
    }

    @Override
    public final boolean isNewlyPlaced() {
        return other != surface
                && (knownAt == 0 || knownAt < surface.disturbedAt() || otherKnownAt < other.disturbedAt());
    }

    @Override
    public final double drift() {
        return point.set(surface.motion.drift).sub(other.motion.drift).length();
    }

    @Override
    final double rate() {
        return drift() + surface.motion.spread + other.motion.spread;
    }

    @Override
    final int revision() {
        return surface.revision() + other.revision();
    }

    @Override
    final double friction() {
        return Math.min(surface.friction(), other.friction());
    }

    @Override
    final double rowLife() {
        return 8 * STRIDE * edgeLength;
    }

    @Override
    double search(double margin) {
        knownAt = -1;
        otherKnownAt = -1;
        atSearch.remember();
        return searchNewParts(margin);
    }

    @Override
    final double travelSinceSearch(double enough) {
        double bound = atSearch.change();
        boolean cut = other == surface && !surface.walls.patches.isEmpty();
        return bound >= enough && cut ? atSearch.changeOfOpenTriangles() : bound;
    }

    @Override
    final double travelSinceReview() {
        return remembersReview ? atReview.change() : Double.POSITIVE_INFINITY;
    }

    @Override
    final void finishReview() {
        remembersReview = pairs.count * PARTICLES_FOR_A_PAIR > surface.particles.count();
        if (remembersReview) {
            atReview.remember();
        }
    }

    @Override
    boolean mend(double margin) {
        if (knownAt < surface.disturbedAt() || otherKnownAt < other.disturbedAt()) {
            return false;
        }
        boolean near = other != surface
                || knownAt < surface.openedAt()
                || (pairs.count > 0 && forward.hasGainedNearPairs(knownAt));
        for (int pair = pairs.count - 1; pair >= 0; pair--) {
            Kind kind = pairs.kind[pair];
            int first = pairs.first[pair];
            int second = pairs.second[pair];
            boolean firstStands = stands(surface, knownAt, kind, kind == Kind.VERTEX_FACE, first);
            boolean secondStands = stands(other, otherKnownAt, kind, kind == Kind.FACE_VERTEX, second);
            if (!firstStands || !secondStands) {
                near = true;
                fitTrees();
                pairs.remove(pair);
                if (kind == Kind.VERTEX_FACE && firstStands) {
                    forward.pairVertex(first, margin);
                } else if (kind == Kind.FACE_VERTEX && secondStands) {
                    backward.pairVertex(second, margin);
                }
            }
        }
        // The parts of triangles that had nothing near them have nothing near them either.
        if (near) {
            searchNewParts(margin);
        }
        knownAt = surface.revision();
        otherKnownAt = other.revision();
        return true;
    }

    private static boolean stands(ContactSurface owner, int since, Kind kind, boolean isVertex, int number) {
        if (isVertex) {
            return owner.points.exists(number) && !owner.points.isNew(number, since);
        }
        int triangle = kind == Kind.EDGE_EDGE ? number / 3 : number;
        return owner.exists(triangle) && !owner.isNewTriangle(triangle, since);
    }

    private void fitTrees() {
        surface.fitTrees(other != surface);
        other.fitTrees(other != surface);
    }

    private double searchNewParts(double margin) {
        fitTrees();
        double clearance = other == surface ? 0 : surface.clearance(other);
        if (clearance <= margin) {
            forward.pairAll(knownAt, margin);
            if (other != surface) {
                backward.pairAll(otherKnownAt, margin);
            }
        }
        knownAt = surface.revision();
        otherKnownAt = other.revision();
        return clearance;
    }

    @Override
    final double measure(int pair) {
        int first = pairs.first[pair];
        int second = pairs.second[pair];
        switch (pairs.kind[pair]) {
            case VERTEX_FACE -> pairs.second[pair] = follow(surface, first, other, second, false);
            case FACE_VERTEX -> pairs.first[pair] = follow(other, second, surface, first, true);
            default -> {
                if (proximity.edgeEdge(surface, first, other, second) && isReal(first / 3, second / 3)) {
                    rows.add(proximity.touch);
                }
            }
        }
        return proximity.distance;
    }

    /** Whether the touch just measured, between these triangles, is one from outside. */
    boolean isReal(int triangle, int otherTriangle) {
        return true;
    }

    /** Finds the triangle that a vertex is now over, and returns it. In a crease its neighbours touch too. */
    private int follow(ContactSurface owner, int vertex, ContactSurface facing, int triangle, boolean swapped) {
        if (!footing.measure(facing, triangle, owner.position(vertex, point))) {
            proximity.distance = footing.distance;
            return triangle;
        }
        int avoided = owner == facing ? vertex : Shell.NONE;
        walk(facing, avoided);
        int nearEdges = 0;
        for (int edge = 0; edge < 3; edge++) {
            nearEdges |= footing.isNear(edge, proximity.reach) ? 1 << edge : 0;
        }
        if (!isTwinsTurn(vertex, facing, avoided)) {
            touch(owner, vertex, facing, footing, swapped);
            if (footing.distance <= proximity.reach) {
                touchCreases(owner, vertex, facing, nearEdges, swapped);
            }
        }
        // In a hollow, other triangles are nearer than the one that the vertex is over.
        proximity.distance = 0.7 * footing.distance;
        return footing.triangle;
    }

    /** Each vertex of a closed wound lies on its twin, and one row serves the two. */
    private boolean isTwinsTurn(int vertex, ContactSurface facing, int avoided) {
        for (int k = 0; k < 3 && avoided != Shell.NONE; k++) {
            if (footing.weights[k] > TWIN
                    && footing.weights[k] < 2 - TWIN
                    && facing.pointAt(3 * footing.triangle + k) < vertex) {
                footing.distance = Math.abs(footing.height);
                return true;
            }
        }
        return false;
    }

    /** Touches the triangles beyond the edges in a bit set that slope otherwise, and all round a pit where two meet. */
    private void touchCreases(ContactSurface owner, int vertex, ContactSurface facing, int edges, boolean swapped) {
        int avoided = owner == facing ? vertex : Shell.NONE;
        int creases = 0;
        for (int edge = 0; edge < 3; edge++) {
            if ((edges & 1 << edge) != 0 && measureBeyond(facing, edge, avoided) && slopesOtherwise()) {
                creases |= 1 << edge;
                touch(owner, vertex, facing, beyond, swapped);
            }
        }
        for (int corner = 3 * footing.triangle; corner < 3 * footing.triangle + 3; corner++) {
            int sides = 1 << corner % 3 | 1 << Shell.previous(corner) % 3;
            if ((edges & sides) != sides || (creases & sides) == 0) {
                continue;
            }
            for (int at = facing.firstInFan(facing.pointAt(corner)); at != Shell.NONE; at = facing.nextInFan(at)) {
                boolean done = at == corner
                        || facing.twin(at) == Shell.previous(corner)
                        || facing.twin(corner) == Shell.previous(at);
                if (!done
                        && !facing.hasPoint(at / 3, avoided)
                        && beyond.measure(facing, at / 3, point)
                        && slopesOtherwise()) {
                    touch(owner, vertex, facing, beyond, swapped);
                }
            }
        }
    }

    /** Beyond a ridge, a vertex can be well under a triangle's plane and still outside the body. */
    private boolean slopesOtherwise() {
        if (beyond.normal.dot(footing.normal) >= ContactRows.ALIKE) {
            return false;
        }
        Vec up = footing.normal;
        return beyond.height >= footing.height
                || beyond.a.dot(up) + beyond.b.dot(up) + beyond.c.dot(up) > 3 * footing.a.dot(up);
    }

    private void touch(ContactSurface owner, int vertex, ContactSurface facing, Footing over, boolean swapped) {
        if (proximity.vertexOver(owner, vertex, facing, over) && isReal(owner.firstInFan(vertex) / 3, over.triangle)) {
            if (swapped) {
                proximity.touch.swap();
            }
            rows.add(proximity.touch);
        }
    }

    private void walk(ContactSurface facing, int avoided) {
        int left = Shell.NONE;
        for (int step = 0; step < LONGEST_WALK; step++) {
            int edge = 0;
            while (edge < 3 && !leadsOn(facing, edge, avoided, left)) {
                edge++;
            }
            if (edge == 3) {
                return;
            }
            Footing last = footing;
            footing = beyond;
            beyond = last;
            left = last.triangle;
        }
    }

    /** Round a sharp corner the walk goes only if the vertex is farther out from the face beyond. */
    private boolean leadsOn(ContactSurface facing, int edge, int avoided, int left) {
        return footing.across(edge) < -1e-4
                && measureBeyond(facing, edge, avoided)
                && beyond.triangle != left
                && (beyond.normal.dot(footing.normal) > 0.5 || beyond.height > footing.height);
    }

    private boolean measureBeyond(ContactSurface facing, int edge, int avoided) {
        int twin = facing.twin(3 * footing.triangle + edge);
        return twin != Shell.NONE && !facing.hasPoint(twin / 3, avoided) && beyond.measure(facing, twin / 3, point);
    }

    @Override
    public void transfer(Archive archive) {
        transfer(archive, other, other.points.limit());
        knownAt = archive.integer(knownAt);
        otherKnownAt = archive.integer(otherKnownAt);
        atSearch.transfer(archive);
        atReview.transfer(archive);
        remembersReview = archive.flag(remembersReview);
        forward.transfer(archive);
        backward.transfer(archive);
    }
}
