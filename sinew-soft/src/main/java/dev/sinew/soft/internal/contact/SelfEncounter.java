package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;

/**
 * A body against itself: its pieces, its folds and the lips of its wounds. Here two faces can also be near with the
 * tissue between them, in a thin flap or a crushed body, which looks like an overlap and is not.
 */
public final class SelfEncounter extends SurfaceEncounter {
    /** The share of its thickness at rest down to which a flap is known for one. */
    private static final double THINNED = 0.2;

    /** In edge lengths: points nearer than this at rest cannot have met by the crushing of a body. */
    private static final double NEIGHBOURS = 0.2;

    private final Seams seams;
    private final Vec offset = new Vec();
    private final Vec u = new Vec();
    private final Vec v = new Vec();
    private final Vec point = new Vec();

    public SelfEncounter(ContactSurface surface) {
        super(surface, surface);
        seams = new Seams(surface);
    }

    @Override
    void prepareReview(double travel) {
        if (surface.hasSelfCollision()) {
            seams.catchUp(travel);
        }
    }

    @Override
    void projectRows(double path, double rate, double fading) {
        if (surface.hasSelfCollision()) {
            seams.rows.project(path, rate, (float) friction(), (float) fading);
        }
        super.projectRows(path, rate, fading);
    }

    @Override
    public void transfer(Archive archive) {
        super.transfer(archive);
        seams.transfer(archive);
    }

    @Override
    double search(double margin) {
        return surface.hasSelfCollision() ? super.search(margin) : Double.POSITIVE_INFINITY;
    }

    @Override
    boolean mend(double margin) {
        return surface.hasSelfCollision() && super.mend(margin);
    }

    @Override
    boolean isReal(int triangle, int otherTriangle) {
        offset.set(0, 0, 0);
        addRest(proximity.touch.first, 1);
        addRest(proximity.touch.second, -1);
        boolean neighbours = offset.dot(offset) < NEIGHBOURS * NEIGHBOURS * edgeLength * edgeLength;
        return !isFlap() && (neighbours || (!surface.isCrushed(triangle) && !surface.isCrushed(otherTriangle)));
    }

    /** Whether the touch is behind a face, and was already at rest. */
    private boolean isFlap() {
        Touch touch = proximity.touch;
        if (touch.gap >= 0) {
            return false;
        }
        boolean edges = touch.first.size == 2;
        restEdge(edges ? touch.first : touch.second, 1, u)
                .cross(restEdge(touch.second, edges ? 1 : 2, v))
                .scale(edges ? proximity.handedness : 1);
        double restGap = offset.dot(u.normalise());
        return restGap < -ContactSurface.COINCIDENT * edgeLength && touch.gap < THINNED * restGap;
    }

    private Vec restEdge(Touch.Spot spot, int end, Vec dest) {
        return surface.points
                .restPosition(spot.points[end], dest)
                .sub(surface.points.restPosition(spot.points[0], point));
    }

    private void addRest(Touch.Spot spot, int sign) {
        for (int i = 0; i < spot.size; i++) {
            offset.add(sign * spot.weights[i], surface.points.restPosition(spot.points[i], point));
        }
    }
}
