package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.contact.Pairs.Kind;
import java.util.function.Consumer;

/** A body against a tool. */
public final class ToolEncounter extends Encounter {
    /** In edge lengths. A plane's rows stay exact as a body slides, and so can be kept for longer. */
    private static final double STRIDE = 0.015;

    private static final double PLANE_STRIDE = 0.15;

    /** In edge lengths. Between its samples an edge can sink unnoticed, so they look farther for the way out. */
    private static final double SAMPLE_REACH = 0.25;

    /**
     * In edge lengths: how far apart to take samples. A fold can pinch a mesh's edge between two that are much farther
     * apart, while a solid holds the fold's vertices out of its inside.
     */
    private static final double MESH_SPACING = 0.12;

    private static final double SOLID_SPACING = 0.2;

    /** In edge lengths: how far through a mesh a vertex may start, and how far it may be forced, and still be led back. */
    private static final double MISPLACED = 0.02;

    private static final double FORCED = 0.5;

    /** In edge lengths: a shallower overlap is let fade, which shakes a stiff body far less than a jump would. */
    private static final double LIFTED = 0.3;

    private final Tool tool;
    private final int sampleStep;
    private final Intrusions intrusions;
    private final Sides sides;
    private final Footing footing = new Footing();
    private final Consumer<Touch> addRow = this::addRow;
    private final TriangleTree.Visitor addPairs = this::addPairs;
    private final Vec a = new Vec();
    private final Vec b = new Vec();
    private final Vec c = new Vec();
    private final Vec centre = new Vec();

    /** How far from the tool's centre the two can touch. */
    private double lever;

    /** The triangle of tissue that the search has come to. */
    private int searching;

    /** The surface's revision when it was last searched or mended. */
    private int knownAt = -1;

    public ToolEncounter(ContactSurface surface, Tool tool) {
        super(surface, tool, surface.edgeLength(), tool.kind == Tool.Kind.PLANE ? PLANE_STRIDE : STRIDE);
        this.tool = tool;
        intrusions = new Intrusions(surface, tool);
        sides = new Sides(surface, tool, pairs);
        proximity.radius = tool.radius;
        double spacing = (tool.kind == Tool.Kind.MESH ? MESH_SPACING : SOLID_SPACING) * edgeLength;
        sampleStep = (int) Math.max(1, Math.min(Short.MAX_VALUE, spacing / tool.spacing));
    }

    @Override
    public boolean involves(Object party) {
        return party == surface || party == tool;
    }

    @Override
    public boolean isNewlyPlaced() {
        return knownAt < surface.disturbedAt();
    }

    @Override
    public double drift() {
        return a.set(surface.motion.drift).sub(tool.motion).length();
    }

    @Override
    double rate() {
        return drift() + surface.motion.spread + tool.turn * lever;
    }

    @Override
    int revision() {
        return surface.revision();
    }

    @Override
    double friction() {
        return tool.friction;
    }

    @Override
    int passes() {
        return tool.kind == Tool.Kind.PLANE ? 1 : super.passes();
    }

    @Override
    double widestReach() {
        return tool.kind == Tool.Kind.PLANE ? Double.POSITIVE_INFINITY : super.widestReach();
    }

    @Override
    void prepareReview(double travel) {
        if (tool.kind == Tool.Kind.MESH) {
            sides.prepare(knownAt);
        }
    }

    @Override
    double search(double margin) {
        sides.remember();
        double clearance = Double.POSITIVE_INFINITY;
        double farthest = 0;
        knownAt = surface.revision();
        for (int point = 0; point < surface.points.limit() && tool.kind != Tool.Kind.MESH; point++) {
            if (surface.points.exists(point)) {
                double distance = tool.distance(surface.position(point, a), b);
                clearance = Math.min(clearance, distance);
                farthest = Math.max(farthest, a.sub(tool.before.centre).dot(a));
                if (distance <= margin) {
                    pairs.add(Kind.VERTEX_SOLID, point, 0);
                }
            }
        }
        for (int triangle = 0; triangle < surface.triangleLimit() && tool.kind != Tool.Kind.PLANE; triangle++) {
            if (surface.exists(triangle)) {
                clearance = Math.min(clearance, searchFrom(triangle, margin));
            }
        }
        lever = tool.kind == Tool.Kind.PLANE ? Math.sqrt(farthest) + Math.max(margin, clearance) : tool.extent();
        return clearance;
    }

    /** A cut's new points lie among the old ones, so a plane need look only at them. */
    @Override
    boolean mend(double margin) {
        if (tool.kind != Tool.Kind.PLANE || knownAt < surface.disturbedAt()) {
            return false;
        }
        WeldedPoints points = surface.points;
        for (int pair = pairs.count - 1; pair >= 0; pair--) {
            if (!points.exists(pairs.first[pair]) || points.isNew(pairs.first[pair], knownAt)) {
                pairs.remove(pair);
            }
        }
        for (int point = 0; point < points.limit(); point++) {
            if (points.isNew(point, knownAt)
                    && points.exists(point)
                    && tool.distance(surface.position(point, a), b) <= margin) {
                pairs.add(Kind.VERTEX_SOLID, point, 0);
            }
        }
        knownAt = surface.revision();
        return true;
    }

    /** Returns a distance that the triangle keeps from the tool. */
    private double searchFrom(int triangle, double margin) {
        surface.position(surface.pointAt(3 * triangle), a);
        surface.position(surface.pointAt(3 * triangle + 1), b);
        surface.position(surface.pointAt(3 * triangle + 2), c);
        centre.set(a).add(1, b).add(1, c).scale(1.0 / 3);
        double size = Math.sqrt(Math.max(
                a.sub(centre).dot(a),
                Math.max(b.sub(centre).dot(b), c.sub(centre).dot(c))));
        double clearance = tool.clearance(centre) - size;
        if (clearance <= margin) {
            searching = triangle;
            tool.tree.visit(centre, size + margin + tool.radius, addPairs);
        }
        return clearance;
    }

    /** One triangle speaks for each vertex and each edge, so that no pair is added twice. */
    private double addPairs(int toolTriangle, double radius) {
        int triangle = searching;
        for (int corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
            if (tool.kind == Tool.Kind.MESH && surface.firstInFan(surface.pointAt(corner)) == corner) {
                pairs.add(sides.recall(surface.pointAt(corner), toolTriangle), surface.pointAt(corner), toolTriangle);
            }
        }
        for (int toolCorner = 3 * toolTriangle; toolCorner < 3 * toolTriangle + 3; toolCorner++) {
            int vertex = tool.pointAt(toolCorner);
            boolean hasVertex = tool.firstInFan(vertex) == toolCorner && tool.isSharpVertex(vertex);
            boolean hasEdge = tool.edgeName(toolCorner) == toolCorner
                    && tool.isSharpEdge(toolCorner)
                    && tool.pointAt(Shell.next(toolCorner)) != vertex;
            if (hasVertex) {
                pairs.add(Kind.FACE_VERTEX, triangle, vertex);
            }
            int end = hasEdge ? tool.firstSample(toolCorner + 1) : 0;
            for (int sample = tool.firstSample(toolCorner) + sampleStep - 1; sample < end; sample += sampleStep) {
                if (tool.localDistance(sample, centre) <= radius) {
                    pairs.add(Kind.FACE_SAMPLE, triangle, sample);
                }
            }
            for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
                if (surface.edgeName(edge) == edge && hasEdge) {
                    pairs.add(Kind.EDGE_EDGE, edge, toolCorner);
                }
                if (surface.edgeName(edge) == edge && hasVertex && tool.radius > 0) {
                    pairs.add(Kind.EDGE_VERTEX, edge, vertex);
                }
            }
        }
        return radius;
    }

    @Override
    double measure(int pair) {
        if (touches(pair, pairs.first[pair], pairs.second[pair])) {
            addRow(proximity.touch);
        }
        return proximity.distance;
    }

    private void addRow(Touch touch) {
        if (tool.kind != Tool.Kind.MESH || touch.first.size == 1 || !sides.contradict(touch)) {
            rows.add(touch);
        }
    }

    @Override
    void finishReview() {
        intrusions.addRows(proximity, addRow);
    }

    private boolean touches(int pair, int first, int second) {
        return switch (pairs.kind[pair]) {
            case VERTEX_SOLID -> proximity.vertexSolid(surface, first, tool) && liftOut(first);
            case VERTEX_FACE, VERTEX_FRONT, VERTEX_BACK -> touchesSheet(pair, first, second);
            case FACE_VERTEX ->
                isNear(first, second)
                        && !intrusions.doubts(first, second)
                        && proximity.faceVertex(surface, first, tool, second);
            case FACE_SAMPLE -> {
                double deeper = SAMPLE_REACH * edgeLength;
                proximity.distance = intrusions.consider(first, second, proximity.reach + deeper) - deeper;
                yield false;
            }
            case EDGE_EDGE -> proximity.edgeEdge(surface, first, tool, second);
            case EDGE_VERTEX -> proximity.edgeVertex(surface, first, tool, second);
        };
    }

    /** A vertex changes sides only while it is beside the triangle. */
    private boolean touchesSheet(int pair, int vertex, int triangle) {
        if (!footing.measure(tool, triangle, surface.position(vertex, a))) {
            proximity.distance = footing.distance - tool.radius;
            return false;
        }
        int last = pairs.kind[pair].side();
        int side = footing.height < 0 ? -1 : 1;
        double distance = footing.clampToTriangle();
        if (last == 0 && distance < MISPLACED * edgeLength) {
            side = proximity.guessSide(surface, vertex, footing);
        } else if (distance < proximity.reach + FORCED * edgeLength) {
            int inherited = footing.isUnderCrease() ? sides.inherited(vertex, triangle) : 0;
            side = inherited != 0 ? inherited : last != 0 && footing.isOver(tool.radius) ? last : side;
        }
        pairs.kind[pair] = Kind.onSide(side);
        return proximity.vertexSheet(surface, vertex, tool, footing, side);
    }

    private boolean isNear(int triangle, int toolPoint) {
        proximity.distance = intrusions.consider(triangle, toolPoint, proximity.reach);
        return proximity.distance <= proximity.reach;
    }

    /** A vertex that was put deep inside the tool is put back on its surface, with no speed. */
    private boolean liftOut(int vertex) {
        Touch touch = proximity.touch;
        if (touch.gap < -LIFTED * edgeLength && surface.points.shift(vertex, touch.normal, -touch.gap)) {
            surface.disturb();
            touch.first.position.add(-touch.gap, touch.normal);
            touch.gap = 0;
        }
        return true;
    }

    @Override
    public void transfer(Archive archive) {
        transfer(archive, tool, tool.pointCount());
        lever = archive.number(lever);
        knownAt = archive.integer(knownAt);
    }
}
