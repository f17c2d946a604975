package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;
import java.util.function.IntUnaryOperator;

/** Finds, between steps, the vertex of one piece that is deepest in another. Reusable scratch. */
public final class BodyOverlap {
    /** Says which pairs of pieces to look at. */
    public interface Choice {
        boolean includes(int piece, int otherPiece);
    }

    /** From the deepest vertex to the surface that it is under. */
    public final Vec wayOut = new Vec();

    /** The piece of that vertex, and that of the surface. */
    public int sunk;

    public int host;

    private final Footing footing = new Footing();
    private final Vec point = new Vec();
    private final Vec foot = new Vec();
    private final TriangleTree.Visitor consider = this::consider;
    private final ContactSurface surface;
    private final IntUnaryOperator pieceOf;

    /** The piece of the vertex in hand if it is of this body, or else -1. */
    private int own;

    private int nearest;
    private double distance;
    private double height;

    /** For vertices in the pieces of this surface. */
    public BodyOverlap(ContactSurface surface, IntUnaryOperator pieceOf) {
        this.surface = surface;
        this.pieceOf = pieceOf;
    }

    /** Looks among the vertices of a body, which may be this one, and returns the depth, or 0 if none is worth a move. */
    public double find(BodyOverlap other, Choice choice) {
        ContactSurface vertices = other.surface;
        surface.fitTrees(true);
        vertices.fitTrees(true);
        if (other == this ? !surface.hasSelfCollision() : surface.clearance(vertices) > 0) {
            return 0;
        }
        double edge = Math.min(surface.edgeLength(), vertices.edgeLength());
        double slight = 2 * ToolOverlap.SLIGHT * edge;
        double deepest = slight;
        for (int vertex = 0; vertex < vertices.points.limit(); vertex++) {
            if (vertices.points.exists(vertex)) {
                int piece = other.piece(vertex);
                own = other == this ? piece : -1;
                nearest = Shell.NONE;
                distance = Encounter.DEEPEST * edge;
                height = 0;
                surface.openTree.visit(vertices.position(vertex, point), distance, consider);
                surface.closedTree.visit(point, distance + tie(), consider);
                if (height < 0 && distance > deepest && choice.includes(piece, piece(surface.pointAt(3 * nearest)))) {
                    deepest = distance;
                    sunk = piece;
                    host = piece(surface.pointAt(3 * nearest));
                    findFoot();
                    wayOut.set(foot).sub(point);
                }
            }
        }
        return deepest > slight ? deepest : 0;
    }

    private int piece(int vertex) {
        return pieceOf.applyAsInt(surface.points.particle(vertex, 0));
    }

    private double tie() {
        return 1e-5 * surface.edgeLength();
    }

    /** Of triangles that tie, the one that the point is most squarely over tells which side it is on. */
    private double consider(int triangle, double radius) {
        if (piece(surface.pointAt(3 * triangle)) != own && footing.measure(surface, triangle, point)) {
            double gain = distance - footing.clampToTriangle();
            if (gain > tie() || (gain > -tie() && Math.abs(footing.height) > Math.abs(height))) {
                nearest = triangle;
                distance = footing.distance;
                height = footing.height;
            }
        }
        return distance + tie();
    }

    private void findFoot() {
        footing.measure(surface, nearest, point);
        footing.clampToTriangle();
        foot.set(footing.a)
                .scale(footing.weights[0])
                .add(footing.weights[1], footing.b)
                .add(footing.weights[2], footing.c);
    }
}
