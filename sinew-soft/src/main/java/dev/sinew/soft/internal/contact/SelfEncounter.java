package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;

/**
 * A body against itself: its pieces, its folds and the lips of its wounds. Here two faces can also be near with the
 * tissue between them, in a thin flap or a crushed body, which looks like an overlap and is not.
 */
public final class SelfEncounter extends SurfaceEncounter {
    /** In edge lengths: faces nearer than this at rest are the two walls of a cut. */
    private static final double COINCIDENT = 0.002;

    /** The share of its thickness at rest down to which a flap is known for one. */
    private static final double THINNED = 0.2;

    private final ShapeMemory memory;
    private final Vec offset = new Vec();
    private final Vec u = new Vec();
    private final Vec v = new Vec();
    private final Vec point = new Vec();

    public SelfEncounter(ContactSurface surface) {
        super(surface, surface);
        memory = new ShapeMemory(surface);
    }

    @Override
    double search(double margin) {
        if (!surface.hasSelfCollision()) {
            return Double.POSITIVE_INFINITY;
        }
        memory.remember();
        return super.search(margin);
    }

    /** Passes over the two sides of a ridge or a flap, which are most of what is found while nothing touches. */
    @Override
    void addPairs(int first, int second) {
        if (!(isBehind(first, second, false)
                && isBehind(second, first, false)
                && isBehind(first, second, true)
                && isBehind(second, first, true))) {
            super.addPairs(first, second);
        }
    }

    /** Whether no corner of a triangle is in front of another triangle, and one is well behind it. */
    private boolean isBehind(int triangle, int other, boolean atRest) {
        corner(3 * other, atRest, offset);
        corner(3 * other + 1, atRest, u).sub(offset);
        u.cross(corner(3 * other + 2, atRest, v).sub(offset));
        double least = COINCIDENT * edgeLength * u.length();
        boolean behind = false;
        for (int corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
            double height = corner(corner, atRest, point).sub(offset).dot(u);
            if (height > least) {
                return false;
            }
            behind |= height < -least;
        }
        return behind;
    }

    private Vec corner(int corner, boolean atRest, Vec dest) {
        int at = surface.pointAt(corner);
        return atRest ? surface.restPosition(at, dest) : surface.position(at, dest);
    }

    @Override
    double travelSinceSearch() {
        return memory.change();
    }

    @Override
    boolean measure(int kind, int first, int second) {
        return super.measure(kind, first, second)
                && !isFlap(kind)
                && !surface.isCrushed(
                        kind == FACE_VERTEX ? first : (kind == EDGE_EDGE ? first : surface.firstInFan(first)) / 3)
                && !surface.isCrushed(
                        kind == VERTEX_FACE ? second : (kind == EDGE_EDGE ? second : surface.firstInFan(second)) / 3);
    }

    /** Whether the touch is behind a face, and was already at rest. */
    private boolean isFlap(int kind) {
        Touch touch = proximity.touch;
        if (touch.gap >= 0) {
            return false;
        }
        if (kind == EDGE_EDGE) {
            restEdge(touch.first, 1, u).cross(restEdge(touch.second, 1, v)).scale(proximity.handedness);
        } else {
            Touch.Spot face = kind == VERTEX_FACE ? touch.second : touch.first;
            restEdge(face, 1, u).cross(restEdge(face, 2, v)).scale(kind == VERTEX_FACE ? 1 : -1);
        }
        offset.set(0, 0, 0);
        addRest(touch.first, 1);
        addRest(touch.second, -1);
        double restGap = offset.dot(u.normalise());
        return restGap < -COINCIDENT * edgeLength && touch.gap < THINNED * restGap;
    }

    private Vec restEdge(Touch.Spot spot, int end, Vec dest) {
        return surface.restPosition(spot.points[end], dest).sub(surface.restPosition(spot.points[0], point));
    }

    private void addRest(Touch.Spot spot, int sign) {
        for (int i = 0; i < spot.size; i++) {
            offset.add(sign * spot.weights[i], surface.restPosition(spot.points[i], point));
        }
    }
}
