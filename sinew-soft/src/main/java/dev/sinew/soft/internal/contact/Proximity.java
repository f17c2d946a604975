package dev.sinew.soft.internal.contact;

import static dev.sinew.soft.internal.contact.Footing.clamp;

import dev.sinew.core.support.Vec;

/**
 * Measures one vertex, edge or triangle against another, at the start of a substep.
 *
 * <p>A pair touches only if it is where the two surfaces are locally nearest: if all round it they lead away from each
 * other. That keeps a sliding vertex from catching on the edges of a flat face. Gaps take their sign from the tissue's
 * outward side, so surfaces may coincide or overlap a little and still know which way is out.
 *
 * <p>Each method returns whether the pair touches, and if so fills in {@link #touch}.
 */
final class Proximity {
    /** The sine of the angle by which a surface may lead towards the other from where they touch. */
    private static final double LEAN = 0.35;

    /** The same at a rounded tool, whose normal swings quickly as it passes. */
    private static final double ROUND_LEAN = 0.05;

    /** The share of an edge of tissue, at each end, in which the touch of its vertex serves for another's edge. */
    private static final double END = 0.02;

    /** Shares of an edge's length that rounding may be wrong by. */
    private static final double ROUNDING = 1e-4;

    final Touch touch = new Touch();

    /** Pairs touch if their gap is within this of zero. */
    double reach;

    /** How far the second shell's surface lies from its triangles. */
    double radius;

    /** How far two edges may cross. */
    double give;

    /** After any measurement: a distance that the pair has to cover before it can touch. */
    double distance;

    /** After two edges touch: 1 or -1, as the normal is or is not along the cross product of the edges. */
    double handedness;

    private final Vec a = new Vec();
    private final Vec b = new Vec();
    private final Vec c = new Vec();
    private final Vec d = new Vec();
    private final Vec u = new Vec();
    private final Vec v = new Vec();
    private final Vec w = new Vec();
    private final Vec spoke = new Vec();
    private final Vec nextSpoke = new Vec();
    private final Footing footing = new Footing();
    private final Wings firstWings = new Wings();
    private final Wings secondWings = new Wings();

    /** The two triangles at an edge. */
    private static final class Wings {
        /** Unit directions from the edge across each triangle; zero where one has no area. */
        final Vec left = new Vec();

        final Vec right = new Vec();

        /** Points out of the shell, if its triangles wind that way. */
        final Vec outward = new Vec();

        void measure(Shell shell, int edge, Vec start, Vec along) {
            across(shell, edge, start, along, left);
            across(shell, shell.twin(edge) == Shell.NONE ? edge : shell.twin(edge), start, along, right);
            outward.set(right).sub(left).cross(along).normalise();
            if (outward.dot(outward) == 0) {
                outward.set(left).scale(-1);
            }
        }

        private static void across(Shell shell, int edge, Vec start, Vec along, Vec dest) {
            shell.position(shell.pointAt(Shell.previous(edge)), dest).sub(start);
            double squared = dest.dot(dest);
            dest.add(-dest.dot(along) / along.dot(along), along);
            double across = dest.dot(dest);
            dest.scale(across > 1e-12 * squared ? 1 / Math.sqrt(across) : 0);
        }

        /** The sine of the steepest rise from the edge in a unit direction, times a sign. */
        double rise(Vec direction, double sign) {
            return Math.max(sign * left.dot(direction), sign * right.dot(direction));
        }
    }

    /** A vertex, first in the touch, against a triangle of tissue. */
    boolean vertexFace(Shell vertexShell, int vertex, Shell faceShell, int triangle) {
        if (footing.measure(faceShell, triangle, vertexShell.position(vertex, d))) {
            return vertexOver(vertexShell, vertex, faceShell, footing);
        }
        distance = footing.distance - radius;
        return false;
    }

    /** The same, for a vertex whose footing has been measured. */
    boolean vertexOver(Shell vertexShell, int vertex, Shell faceShell, Footing over) {
        distance = over.clampToTriangle() - radius;
        if (distance > reach) {
            return false;
        }
        vertexShell.position(vertex, d);
        return isTip(vertexShell, vertex, d, over.normal, LEAN)
                && touchOver(vertex, faceShell, over, 1)
                && !isTooDeep();
    }

    /**
     * A vertex of tissue against a mesh's triangle, given its clamped footing and the side that it belongs on. A triangle
     * beside it has no say, for the plane of one on an uneven mesh may pass above it.
     */
    boolean vertexSheet(ContactSurface tissue, int vertex, Tool tool, Footing over, int side) {
        boolean through = side * over.height < 0 && over.isUnderCrease();
        distance = through ? 0 : over.distance - radius;
        if (distance > reach || side == 0 || !(through || over.isOver(radius))) {
            return false;
        }
        tissue.position(vertex, d);
        return touchOver(vertex, tool, over, side);
    }

    private boolean touchOver(int vertex, Shell faceShell, Footing over, int side) {
        touch.normal.set(over.normal).scale(side);
        touch.gap = side * over.height - radius;
        // Beside a triangle and under its plane, a vertex is over a neighbour that slopes away, or in a crease.
        if (touch.gap < 0 ? over.aside > 2 * ROUNDING * over.size() - touch.gap : over.aside > reach) {
            return false;
        }
        touch.aside = over.aside;
        touch.vertex = 2 * vertex;
        touch.first.clear().add(vertex, 1, d);
        over.mark(faceShell, touch.second);
        return true;
    }

    /**
     * The side of a mesh's triangle that a vertex with no past belongs on, by the tissue's shape: 1, -1, or 0 if that does
     * not tell. It may have been put a little way through.
     */
    int guessSide(Shell tissue, int vertex, Footing over) {
        int side = over.height < 0 ? -1 : 1;
        tissue.position(vertex, d);
        if (isTip(tissue, vertex, d, u.set(over.normal).scale(side), LEAN)) {
            return side;
        }
        if (isTip(tissue, vertex, d, u.scale(-1), LEAN)) {
            return -side;
        }
        if (Math.abs(over.height) > radius / 2) {
            return side;
        }
        if (over.aside > 0) {
            return 0;
        }
        // Tissue is wrapped round the sheet's edge. A vertex on the sheet keeps to the side that its flesh is on.
        v.set(0, 0, 0);
        for (int corner = tissue.firstInFan(vertex); corner != Shell.NONE; corner = tissue.nextInFan(corner)) {
            tissue.position(tissue.pointAt(Shell.next(corner)), spoke).sub(d);
            v.add(
                    1,
                    spoke.cross(tissue.position(tissue.pointAt(Shell.previous(corner)), nextSpoke)
                            .sub(d)));
        }
        return (int) -Math.signum(v.dot(over.normal));
    }

    /** The same, with the triangle first in the touch. */
    boolean faceVertex(Shell faceShell, int triangle, Shell vertexShell, int vertex) {
        boolean touches = vertexFace(vertexShell, vertex, faceShell, triangle);
        if (touches) {
            touch.swap();
        }
        return touches;
    }

    /** An edge of tissue against an edge of tissue or of a tool. */
    boolean edgeEdge(ContactSurface first, int firstEdge, Shell second, int secondEdge) {
        loadEdge(first, firstEdge, a, b, u);
        loadEdge(second, secondEdge, c, d, v);
        w.set(a).sub(c);
        double uu = u.dot(u);
        double uv = u.dot(v);
        double vv = v.dot(v);
        double uw = u.dot(w);
        double vw = v.dot(w);
        if (uu == 0 || vv == 0) {
            distance = w.length() - Math.sqrt(uu + vv) - radius;
            return false;
        }
        double skew = uu * vv - uv * uv;
        double s = skew > 0 ? (uv * vw - vv * uw) / skew : 0;
        double t = (uv * clamp(s) + vw) / vv;
        boolean bothTissue = second instanceof ContactSurface;
        double within = bothTissue ? 0.5 - END : 0.5 + ROUNDING;
        boolean cross = skew > ROUNDING * uu * vv && Math.abs(s - 0.5) <= within && Math.abs(t - 0.5) <= within;
        t = clamp(t);
        s = clamp((uv * t - uw) / uu);
        distance = w.add(s, u).add(-t, v).length() - radius;
        if (!cross || distance > reach) {
            return false;
        }
        firstWings.measure(first, firstEdge, a, u);
        Vec normal = touch.normal.set(u).cross(v).normalise();
        handedness = normal.dot(firstWings.outward) > 0 ? -1 : 1;
        if (firstWings.rise(normal.scale(handedness), -1) > LEAN) {
            return false;
        }
        secondWings.measure(second, secondEdge, c, v);
        touch.gap = w.dot(normal) - radius + give;
        if (isTooDeep() || secondWings.rise(normal, 1) > LEAN || (bothTissue && normal.dot(secondWings.outward) <= 0)) {
            return false;
        }
        touch.vertex = Shell.NONE;
        alongEdge(touch.first, first, firstEdge, s, a, b);
        alongEdge(touch.second, second, secondEdge, t, c, d);
        return true;
    }

    /** An edge of tissue against the rounding at a tool's vertex. */
    boolean edgeVertex(ContactSurface tissue, int edge, Tool tool, int vertex) {
        loadEdge(tissue, edge, a, b, u);
        w.set(a).sub(tool.position(vertex, d));
        double s = -u.dot(w) / (u.dot(u) + Double.MIN_NORMAL);
        distance = w.add(clamp(s), u).length() - radius;
        if (distance > reach || s <= 0 || s >= 1) {
            return false;
        }
        firstWings.measure(tissue, edge, a, u);
        Vec normal = touch.normal.set(w).normalise();
        if (normal.dot(firstWings.outward) >= 0
                || firstWings.rise(normal, -1) > ROUND_LEAN
                || !isTip(tool, vertex, d, v.set(normal).scale(-1), ROUND_LEAN)) {
            return false;
        }
        touch.gap = distance;
        touch.vertex = Shell.NONE;
        alongEdge(touch.first, tissue, edge, s, a, b);
        touch.second.clear().add(vertex, 1, d);
        return true;
    }

    /** A vertex of tissue against a tool that has an inside, however deep in it the vertex is. */
    boolean vertexSolid(ContactSurface tissue, int vertex, Tool tool) {
        distance = tool.distance(tissue.position(vertex, d), touch.normal);
        if (distance > reach) {
            return false;
        }
        double lean = radius > 0 ? ROUND_LEAN : LEAN;
        // A face stops any vertex, as a plane does, or one that is no tip could leap a thin box in a substep.
        if (distance > 0
                && tool.kind != Tool.Kind.PLANE
                && !tool.isOverFace(d)
                && !isTip(tissue, vertex, d, touch.normal, lean)) {
            return false;
        }
        touch.gap = distance;
        touch.vertex = Shell.NONE;
        touch.first.clear().add(vertex, 1, d);
        touch.second.clear().position.set(d).add(-distance, touch.normal);
        return true;
    }

    /** Deeper than this, a pair is taken to be the two sides of something thin. */
    private boolean isTooDeep() {
        return touch.gap < -Math.max(reach, radius);
    }

    /** Whether a vertex is where its shell would first meet a plane that pushes it along a normal. */
    boolean isTip(Shell shell, int vertex, Vec at, Vec normal, double lean) {
        boolean faces = shell instanceof Tool;
        for (int corner = shell.firstInFan(vertex); corner != Shell.NONE; corner = shell.nextInFan(corner)) {
            shell.position(shell.pointAt(Shell.next(corner)), spoke).sub(at);
            double rise = spoke.dot(normal);
            if (rise < 0 && rise * rise > lean * lean * spoke.dot(spoke)) {
                return false;
            }
            if (!faces) {
                shell.position(shell.pointAt(Shell.previous(corner)), nextSpoke).sub(at);
                faces = spoke.cross(nextSpoke).dot(normal) < 0;
            }
        }
        return faces;
    }

    private static void loadEdge(Shell shell, int edge, Vec start, Vec end, Vec along) {
        along.set(shell.position(shell.pointAt(Shell.next(edge)), end)).sub(shell.position(shell.pointAt(edge), start));
    }

    private static void alongEdge(Touch.Spot spot, Shell shell, int edge, double share, Vec start, Vec end) {
        spot.clear().add(shell.pointAt(edge), 1 - share, start).add(shell.pointAt(Shell.next(edge)), share, end);
    }
}
