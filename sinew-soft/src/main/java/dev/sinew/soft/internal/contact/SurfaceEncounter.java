package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;

/** A body against another. */
public class SurfaceEncounter extends Encounter {
    /** In edge lengths. */
    private static final double STRIDE = 0.05;

    private final ContactSurface other;
    private final TriangleTree.PairSink sink = this::addPairs;
    private final Vec drift = new Vec();

    public SurfaceEncounter(ContactSurface surface, ContactSurface other) {
        super(surface, other, Math.min(surface.edgeLength(), other.edgeLength()), STRIDE);
        this.other = other;
    }

    @Override
    public final boolean involves(Object party) {
        return party == surface || party == other;
    }

    @Override
    final double rate() {
        return drift.set(surface.motion.drift).sub(other.motion.drift).length()
                + surface.motion.spread
                + other.motion.spread;
    }

    @Override
    final int revision() {
        return surface.revision() + other.revision();
    }

    @Override
    final double friction() {
        return Math.min(surface.friction(), other.friction());
    }

    /** A wide margin lasts longer, but where surfaces touch it finds many more pairs. */
    @Override
    final double preferredMargin() {
        return rows.count() > 0 ? 0.25 : 0.6;
    }

    @Override
    double search(double margin) {
        surface.fittedTree().pairs(other.fittedTree(), (float) margin, sink);
        return surface.tree.clearance(other.tree);
    }

    /** The first opposed pair of triangles round two features speaks for them, so that no pair is added twice. */
    void addPairs(int first, int second) {
        for (int k = 0; k < 3; k++) {
            if (speaksFor(surface, 3 * first + k, other, second)) {
                add(VERTEX_FACE, surface.pointAt(3 * first + k), second);
            }
            if (speaksFor(other, 3 * second + k, surface, first)) {
                add(FACE_VERTEX, first, other.pointAt(3 * second + k));
            }
        }
        for (int edge = 3 * first; edge < 3 * first + 3; edge++) {
            for (int otherEdge = 3 * second; otherEdge < 3 * second + 3; otherEdge++) {
                if (speakFor(edge, otherEdge)) {
                    add(EDGE_EDGE, edge, otherEdge);
                }
            }
        }
    }

    private static boolean speaksFor(Shell shell, int corner, Shell facing, int triangle) {
        if (shell == facing && shell.hasPoint(triangle, shell.pointAt(corner))) {
            return false;
        }
        int speaker = shell.firstInFan(shell.pointAt(corner));
        while (speaker != corner && !shell.tree.opposes(speaker / 3, facing.tree, triangle)) {
            speaker = shell.nextInFan(speaker);
        }
        return speaker == corner;
    }

    private boolean speakFor(int edge, int otherEdge) {
        int twin = surface.twin(edge);
        int otherTwin = other.twin(otherEdge);
        return !precedes(twin, otherEdge, edge, otherEdge)
                && !precedes(edge, otherTwin, edge, otherEdge)
                && !precedes(twin, otherTwin, edge, otherEdge)
                && !(surface == other && shareAnEnd(edge, otherEdge));
    }

    /** The order does not depend on which edge of a pair is named first, as within one body either may be. */
    private boolean precedes(int edge, int otherEdge, int rival, int otherRival) {
        int order = edge + otherEdge - rival - otherRival;
        return edge != Shell.NONE
                && otherEdge != Shell.NONE
                && order < 0
                && surface.tree.opposes(edge / 3, other.tree, otherEdge / 3);
    }

    private boolean shareAnEnd(int edge, int otherEdge) {
        int a = surface.pointAt(edge);
        int b = surface.pointAt(Shell.next(edge));
        int c = surface.pointAt(otherEdge);
        int d = surface.pointAt(Shell.next(otherEdge));
        return a == c || a == d || b == c || b == d;
    }

    @Override
    boolean measure(int kind, int first, int second) {
        return switch (kind) {
            case VERTEX_FACE -> proximity.vertexFace(surface, first, other, second);
            case FACE_VERTEX -> proximity.faceVertex(surface, first, other, second);
            default -> proximity.edgeEdge(surface, first, other, second);
        };
    }
}
