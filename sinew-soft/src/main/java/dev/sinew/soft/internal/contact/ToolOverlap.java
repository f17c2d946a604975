package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.IntList;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;

/** Finds, between steps, how a piece of a body would have to move to be out of a tool. Reusable scratch. */
public final class ToolOverlap {
    /** In edge lengths: an overlap that is too slight to throw anything. */
    static final double SLIGHT = 1e-3;

    /** In edge lengths: what a way out may leave, for rounding. */
    private static final double LEFT = 1e-5;

    private static final int HALVINGS = 16;

    private final ContactSurface surface;
    private final IntUnaryOperator pieceOf;

    /** The piece's triangles that a way out could bring to the tool. */
    private final IntList near = new IntList();

    private final Footing footing = new Footing();
    private final Vec[] corners = {new Vec(), new Vec(), new Vec()};
    private final Vec start = new Vec();
    private final Vec end = new Vec();
    private final Vec point = new Vec();
    private final Vec normal = new Vec();
    private final Vec inward = new Vec();
    private final Vec outward = new Vec();
    private final TriangleTree.Visitor compare = this::compare;

    /** The tool and the triangle that are being compared, the depth that counts, and whether they meet. */
    private Tool tool = Tool.plane();

    private int triangle;
    private double slack;
    private boolean met;

    public ToolOverlap(ContactSurface surface, IntUnaryOperator pieceOf) {
        this.surface = surface;
        this.pieceOf = pieceOf;
    }

    /** Marks the pieces that are in a tool, each at its number plus a base. */
    public void markSunk(Tool solid, BitSet pieces, int base) {
        choose(solid, point.set(0, 0, 0));
        for (int each = 0; each < surface.triangleLimit() && tool.kind != Tool.Kind.MESH; each++) {
            if (surface.exists(each) && !pieces.get(base + piece(each)) && meets(each)) {
                pieces.set(base + piece(each));
            }
        }
    }

    /** Whether moving a piece would newly put it across a tool's triangles that have no inside. */
    public boolean wouldCross(Tool sheet, int piece, Vec move) {
        return sheet.kind == Tool.Kind.MESH && meets(sheet, piece, move) && !meets(sheet, piece, point.set(0, 0, 0));
    }

    /**
     * Lengthens a move until it takes a piece out of a tool. There are two ways to try: the tool's normal at the deepest
     * vertex, which suits a broad tool, and the tissue's where they meet, which suits a thin one.
     *
     * @return the distance added, which is infinite if the tool is too far in
     */
    public double leave(Tool solid, int piece, Vec move) {
        if (solid.kind == Tool.Kind.MESH || !meets(solid, piece, move)) {
            return 0;
        }
        double depth = 0;
        outward.set(0, 0, 0);
        for (int vertex = 0; vertex < surface.points.limit(); vertex++) {
            if (surface.points.exists(vertex) && pieceOf.applyAsInt(surface.points.particle(vertex, 0)) == piece) {
                double sunk = -tool.distance(surface.position(vertex, point), normal);
                if (sunk > depth) {
                    depth = sunk;
                    outward.set(normal);
                }
            }
        }
        if (tool.kind == Tool.Kind.PLANE) {
            move.add(depth, tool.before.yAxis);
            return depth;
        }
        double farthest = depth + surface.edgeLength();
        findNear(piece, farthest);
        double byTissue = wayOut(move, inward, farthest);
        double byTool = wayOut(move, outward, farthest);
        double shorter = Math.min(byTissue, byTool);
        if (shorter <= farthest) {
            move.add(shorter, byTissue < byTool ? inward : outward);
        }
        return shorter;
    }

    private int piece(int of) {
        return pieceOf.applyAsInt(surface.points.particle(surface.pointAt(3 * of), 0));
    }

    /** The tool is moved the opposite way instead of the piece. The next substep puts it back. */
    private void choose(Tool chosen, Vec move) {
        tool = chosen;
        tool.before.set(tool.after);
        tool.before.centre.sub(move);
        slack = SLIGHT * surface.edgeLength();
    }

    private void findNear(int piece, double within) {
        near.clear();
        inward.set(0, 0, 0);
        for (int each = 0; each < surface.triangleLimit(); each++) {
            if (surface.exists(each) && piece(each) == piece && clearance(each) <= within) {
                near.add(each);
                if (meets(each)) {
                    inward.sub(start.set(corners[1])
                            .sub(corners[0])
                            .cross(end.set(corners[2]).sub(corners[0])));
                }
            }
        }
        inward.normalise();
    }

    /** The least distance along a direction that parts the near triangles from the tool, or infinity. */
    private double wayOut(Vec move, Vec direction, double farthest) {
        double inside = 0;
        double outside = farthest / 64;
        while (meetsNear(move, outside, direction)) {
            if (outside >= farthest) {
                return Double.POSITIVE_INFINITY;
            }
            inside = outside;
            outside *= 2;
        }
        for (int i = 0; i < HALVINGS; i++) {
            double middle = (inside + outside) / 2;
            if (meetsNear(move, middle, direction)) {
                inside = middle;
            } else {
                outside = middle;
            }
        }
        return outside;
    }

    private boolean meetsNear(Vec move, double distance, Vec direction) {
        choose(tool, point.set(move).add(distance, direction));
        slack = LEFT * surface.edgeLength();
        for (int i = 0; i < near.size(); i++) {
            if (meets(near.get(i))) {
                return true;
            }
        }
        return false;
    }

    private boolean meets(Tool chosen, int piece, Vec move) {
        choose(chosen, move);
        for (int each = 0; each < surface.triangleLimit(); each++) {
            if (surface.exists(each) && piece(each) == piece && meets(each)) {
                return true;
            }
        }
        return false;
    }

    /** Loads a triangle's corners, and returns a distance that it keeps from the tool. */
    private double clearance(int of) {
        for (int k = 0; k < 3; k++) {
            surface.position(surface.pointAt(3 * of + k), corners[k]);
        }
        point.set(corners[0]);
        return (tool.kind == Tool.Kind.MESH ? tool.clearance(point) : tool.distance(point, normal)) - size();
    }

    /** How far the triangle reaches from its first corner. */
    private double size() {
        return Math.max(
                start.set(corners[1]).sub(corners[0]).length(),
                end.set(corners[2]).sub(corners[0]).length());
    }

    private boolean meets(int of) {
        if (clearance(of) > 0) {
            return false;
        }
        for (int k = 0; k < 3 && tool.kind != Tool.Kind.MESH; k++) {
            if (sinks(corners[k], corners[(k + 1) % 3])) {
                return true;
            }
        }
        triangle = of;
        met = false;
        if (tool.kind != Tool.Kind.PLANE) {
            tool.tree.visit(tool.before.toLocal(point.set(corners[0])), size() + tool.radius, compare);
        }
        return met;
    }

    /** Whether an edge of tissue dips into the tool. That is convex, so the slope tells where the deepest point is. */
    private boolean sinks(Vec from, Vec to) {
        if (tool.distance(from, normal) < -slack) {
            return true;
        }
        end.set(to).sub(from);
        double share = 0.5;
        double step = 0.25;
        for (int i = 0; i < HALVINGS && tool.kind != Tool.Kind.PLANE; i++) {
            double distance = tool.distance(point.set(from).add(share, end), normal);
            if (distance < -slack || distance > 2 * step * end.length()) {
                return distance < 0;
            }
            share += normal.dot(end) > 0 ? -step : step;
            step /= 2;
        }
        return false;
    }

    private double compare(int toolTriangle, double radius) {
        for (int k = 0; k < 3 && !met; k++) {
            tool.position(tool.pointAt(3 * toolTriangle + k), start);
            tool.position(tool.pointAt(3 * toolTriangle + (k + 1) % 3), end);
            met = tool.kind == Tool.Kind.MESH
                    ? pierces(corners[k], corners[(k + 1) % 3], tool, toolTriangle)
                    : footing.measure(surface, triangle, start) && footing.clampToTriangle() < tool.radius - slack;
            met = met || pierces(start, end, surface, triangle);
        }
        return met ? 0 : radius;
    }

    private boolean pierces(Vec from, Vec to, Shell shell, int face) {
        if (!footing.measure(shell, face, from)) {
            return false;
        }
        double first = footing.height;
        double second = first + point.set(to).sub(from).dot(footing.normal);
        if (Math.min(first, second) >= -slack || Math.max(first, second) <= slack) {
            return false;
        }
        footing.measure(shell, face, point.scale(first / (first - second)).add(1, from));
        return footing.weights[0] >= 0 && footing.weights[1] >= 0 && footing.weights[2] >= 0;
    }
}
