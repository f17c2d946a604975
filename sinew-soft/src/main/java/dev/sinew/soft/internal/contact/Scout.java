package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.IntList;

/**
 * Looks for what faces a vertex or a ridge. A smooth patch has nothing that faces it, which the tree tells from its
 * normals. Several can work at once, if the surfaces' points have all been located.
 */
final class Scout {
    /** As in {@link Proximity}, and more, for the surfaces may turn before the next search. */
    private static final double LEAN = 0.7;

    /** Radians. A gentler ridge cannot come near anything unless one of its ends does. */
    private static final double SHARP = 0.6;

    /** In edge lengths. Crossing cuts leave crowds of shorter edges, which their own ends keep apart well enough. */
    private static final double SHORTEST = 0.25;

    /** The search round one ridge stops once it has found this many others. */
    private static final int MOST_RIDGES = 48;

    /** In twos: a vertex and a triangle, or an edge of the owner and one that faces it. */
    final IntList found = new IntList();

    private final ContactSurface owner;
    private final ContactSurface facing;
    private final Proximity proximity = new Proximity();

    /** Radians. Edges cross deeper than their ends do by at most a quarter of their length times the gentler bend. */
    private final double leastBend;

    private final Footing footing = new Footing();
    private final Vec point = new Vec();
    private final Vec outward = new Vec();
    private final Vec u = new Vec();
    private final Vec v = new Vec();
    private final Vec[] scratch = {new Vec(), new Vec(), new Vec()};
    private final TriangleTree.Visitor keepIfNearest = this::keepIfNearest;
    private final TriangleTree.Visitor pairRidges = this::pairRidges;

    /** The vertex or edge that is being paired. */
    private int feature;

    private double bend;
    private int nearest;
    private int ridgesLeft;

    /** Takes the metres by which two edges may cross. */
    Scout(ContactSurface owner, ContactSurface facing, double give) {
        this.owner = owner;
        this.facing = facing;
        leastBend = 2.5 * give / Math.max(owner.edgeLength(), facing.edgeLength());
    }

    /** Forgets what has been found, and takes the encounter's {@linkplain Proximity#reach reach}. */
    void begin(double reach) {
        found.clear();
        proximity.reach = reach;
    }

    /** Returns whether the vertex has a triangle within the margin. */
    boolean pairVertex(int vertex, double margin) {
        outward.set(0, 0, 0);
        for (int corner = owner.firstInFan(vertex); corner != Shell.NONE; corner = owner.nextInFan(corner)) {
            if (!isSeamed(corner / 3)) {
                outward.add(1, owner.normal(corner / 3, u));
            }
        }
        if (outward.dot(outward) == 0) {
            return false;
        }
        feature = vertex;
        nearest = Shell.NONE;
        owner.position(vertex, point);
        visitFacing(margin, keepIfNearest);
        if (nearest != Shell.NONE) {
            found.add(vertex);
            found.add(nearest);
        }
        return nearest != Shell.NONE;
    }

    /** Visits the triangles round {@code point} that face {@code outward}. */
    private void visitFacing(double radius, TriangleTree.Visitor visitor) {
        double left = facing.openTree.visitFacing(point, radius, outward.normalise(), proximity.reach, visitor);
        if (owner != facing) {
            facing.closedTree.visitFacing(point, left, outward, proximity.reach, visitor);
        }
    }

    private double keepIfNearest(int triangle, double radius) {
        if ((owner == facing && owner.hasPoint(triangle, feature))
                || !footing.measure(facing, triangle, point)
                || footing.height < -proximity.reach
                || footing.clampToTriangle() >= radius
                || (owner == facing
                        && footing.height < -ContactSurface.COINCIDENT * owner.edgeLength()
                        && owner.isBehindAtRest(feature, triangle, scratch))
                || !proximity.isTip(owner, feature, point, footing.normal, LEAN)) {
            return radius;
        }
        nearest = triangle;
        return footing.distance;
    }

    /** Takes whether each vertex has a triangle. */
    void pairEdge(int edge, boolean[] paired, double margin) {
        int start = owner.pointAt(edge);
        int end = owner.pointAt(Shell.next(edge));
        bend = owner.bend(edge, scratch);
        if (bend < (paired[start] || paired[end] ? leastBend : SHARP)) {
            return;
        }
        // Cuts make many short edges, and those need a sharper bend to matter.
        double length = owner.position(end, v).sub(owner.position(start, point)).length();
        if (length >= SHORTEST * owner.edgeLength() && bend * length >= leastBend * owner.edgeLength()) {
            ridgesLeft = MOST_RIDGES;
            feature = edge;
            owner.normal(edge / 3, outward).add(1, owner.normal(owner.twin(edge) / 3, u));
            point.add(0.5, v);
            visitFacing(length / 2 + margin, pairRidges);
        }
    }

    /** The sharper of two ridges makes the pair. */
    private double pairRidges(int triangle, double radius) {
        for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
            int twin = facing.twin(edge);
            double otherBend = twin == Shell.NONE || isSeamed(twin / 3) ? 0 : facing.bend(edge, scratch);
            if (otherBend >= leastBend
                    && otherBend <= bend
                    && (edge < twin || !facing.treeOf(twin / 3).faces(twin / 3, outward))
                    && isLong(edge)
                    && !(owner == facing && isOwnNeighbour(edge))) {
                ridgesLeft--;
                found.add(feature);
                found.add(edge);
            }
        }
        return ridgesLeft > 0 ? radius : 0;
    }

    /** Whether a triangle is left to the body's {@link Seams}. */
    boolean isSeamed(int triangle) {
        return owner == facing && owner.walls.isClosed(triangle);
    }

    private boolean isLong(int edge) {
        facing.position(facing.pointAt(edge), u).sub(facing.position(facing.pointAt(Shell.next(edge)), v));
        return u.length() >= SHORTEST * facing.edgeLength();
    }

    /** Whether an edge joins the one being paired, or has tissue between it and that one. */
    private boolean isOwnNeighbour(int edge) {
        int a = owner.pointAt(feature);
        int b = owner.pointAt(Shell.next(feature));
        int c = owner.pointAt(edge);
        int d = owner.pointAt(Shell.next(edge));
        if (a == c || a == d || b == c || b == d) {
            return true;
        }
        owner.position(c, u).add(1, owner.position(d, v)).scale(0.5);
        return u.sub(point).dot(outward) < -proximity.reach;
    }
}
