package dev.sinew.soft.body;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.contact.BodyOverlap;
import dev.sinew.soft.internal.contact.Encounter;
import dev.sinew.soft.internal.contact.ToolOverlap;
import dev.sinew.soft.internal.solver.Team;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Moves pieces that were put inside something out of it, whole and with no speed. Contacts would push only on the sunk
 * vertices, and the tets behind those would be a spring that throws the piece.
 *
 * <p>A piece that something holds, or that has no room, stays where it is and is left to the contacts.
 */
final class Placing {
    /** Turns at all the colliders. A piece in a narrow corner needs several, and one that is wedged would never end. */
    private static final int MOST_TURNS = 8;

    /** The times that other pieces may push one before it is taken to be wedged among them. */
    private static final int MOST_PUSHES = 16;

    private final List<Tissue> tissues;
    private final List<Collider> colliders;

    /** The pieces of all the bodies, with spares. Those of each body begin at its base. */
    private final List<Piece> pieces = new ArrayList<>();

    private final IntList bases = new IntList();

    /** The bodies that are new to something, or have been put somewhere. */
    private final BitSet placed = new BitSet();

    private final BitSet sunk = new BitSet();
    private final BodyOverlap.Choice mayPart = this::mayPart;
    private final Vec way = new Vec();
    private final Vec move = new Vec();
    private int moves;

    /** The two bodies that are being compared. */
    private int guest;

    private int host;

    private static final class Piece {
        final Vec moved = new Vec();
        int body;
        int number;
        boolean stays;
        int pushes;

        /** The count of all moves as of its last, or 0. */
        int movedAt;
    }

    Placing(List<Tissue> tissues, List<Collider> colliders) {
        this.tissues = tissues;
        this.colliders = colliders;
    }

    /** To be called before a step's first substep. */
    void moveOut(List<Encounter> encounters, List<Link> links, Team team) {
        placed.clear();
        for (int i = 0; i < encounters.size(); i++) {
            for (int body = 0; encounters.get(i).isNewlyPlaced() && body < tissues.size(); body++) {
                if (encounters.get(i).involves(tissues.get(body).contactSurface)) {
                    placed.set(body);
                }
            }
        }
        if (placed.isEmpty()) {
            return;
        }
        listPieces(team);
        findHeld(links);
        leaveColliders();
        // This ends, for each parting uses up one of a piece's pushes or makes it stay.
        boolean parting = true;
        while (parting) {
            parting = partPieces();
        }
    }

    private void listPieces(Team team) {
        bases.clear();
        moves = 0;
        int count = 0;
        for (int body = 0; body < tissues.size(); body++) {
            tissues.get(body).contactSurface.advance(team);
            bases.add(count);
            for (int number = 0; number < tissues.get(body).pieces.count(); number++) {
                if (count == pieces.size()) {
                    pieces.add(new Piece());
                }
                Piece piece = pieces.get(count++);
                piece.body = body;
                piece.number = number;
                piece.stays = false;
                piece.pushes = 0;
                piece.movedAt = 0;
                piece.moved.set(0, 0, 0);
            }
        }
    }

    private Piece piece(int body, int number) {
        return pieces.get(bases.get(body) + number);
    }

    private void findHeld(List<Link> links) {
        for (int body = 0; body < tissues.size(); body++) {
            Tissue tissue = tissues.get(body);
            IntList pinned = tissue.pins.pinned();
            for (int i = 0; i < pinned.size(); i++) {
                hold(body, pinned.get(i));
            }
            for (int i = 0; i < tissue.grabs.size(); i++) {
                hold(body, tissue.grabs.get(i).particle());
            }
        }
        for (int i = 0; i < links.size(); i++) {
            List<Anchor> anchors = links.get(i).anchors();
            // A stitch within one piece moves with it.
            boolean inOnePiece = true;
            for (int k = 0; k < anchors.size(); k++) {
                inOnePiece &= anchors.get(k) instanceof Anchor.InTissue anchor
                        && anchors.get(0) instanceof Anchor.InTissue first
                        && anchor.tissue == first.tissue
                        && anchor.tissue.pieces.of(anchor.particle(0)) == first.tissue.pieces.of(first.particle(0));
            }
            for (int k = 0; k < anchors.size() && !inOnePiece; k++) {
                if (anchors.get(k) instanceof Anchor.InTissue anchor) {
                    hold(tissues.indexOf(anchor.tissue), anchor.particle(0));
                }
            }
        }
    }

    private void hold(int body, int particle) {
        int number = tissues.get(body).pieces.of(particle);
        if (number >= 0) {
            piece(body, number).stays = true;
        }
    }

    private void leaveColliders() {
        sunk.clear();
        for (int body = placed.nextSetBit(0); body >= 0; body = placed.nextSetBit(body + 1)) {
            for (int i = 0; i < colliders.size() && hasFreePiece(body); i++) {
                tissues.get(body).toolOverlap.markSunk(colliders.get(i).tool, sunk, bases.get(body));
            }
        }
        for (int i = sunk.nextSetBit(0); i >= 0; i = sunk.nextSetBit(i + 1)) {
            Piece piece = pieces.get(i);
            if (!piece.stays && avoidColliders(piece, move.set(0, 0, 0))) {
                shift(piece, move);
            } else {
                piece.stays = true;
            }
        }
    }

    private boolean hasFreePiece(int body) {
        for (int number = 0; number < tissues.get(body).pieces.count(); number++) {
            if (!piece(body, number).stays) {
                return true;
            }
        }
        return false;
    }

    /** Changes a move so that it ends outside every collider. Returns false if it cannot. */
    private boolean avoidColliders(Piece piece, Vec planned) {
        ToolOverlap overlap = tissues.get(piece.body).toolOverlap;
        double added = 1;
        for (int turn = 0; turn < MOST_TURNS && added > 0 && Double.isFinite(added); turn++) {
            added = 0;
            for (int i = 0; i < colliders.size(); i++) {
                added += overlap.leave(colliders.get(i).tool, piece.number, planned);
            }
        }
        for (int i = 0; i < colliders.size() && added == 0; i++) {
            if (overlap.wouldCross(colliders.get(i).tool, piece.number, planned)) {
                return false;
            }
        }
        return added == 0;
    }

    /** Parts the deepest overlap of each pair of bodies, and returns whether there was any. */
    private boolean partPieces() {
        boolean any = false;
        for (int a = 0; a < tissues.size(); a++) {
            for (int b = a; b < tissues.size(); b++) {
                boolean several = a != b || (moves > 0 && tissues.get(a).pieces.count() > 1);
                if (several && (placed.get(a) || placed.get(b)) && (hasFreePiece(a) || hasFreePiece(b))) {
                    any |= partDeepest(a, b);
                }
            }
        }
        return any;
    }

    private boolean partDeepest(int a, int b) {
        double inA = depth(b, a);
        double inB = a == b ? 0 : depth(a, b);
        if (inA == 0 && inB == 0) {
            return false;
        }
        BodyOverlap found = tissues.get(inA >= inB ? a : b).bodyOverlap;
        Piece inner = piece(inA >= inB ? b : a, found.sunk);
        Piece outer = piece(inA >= inB ? a : b, found.host);
        // The one that has lain still for longer gives way, so that a push travels along a stack.
        boolean innerFirst = inner.movedAt == outer.movedAt ? inA >= inB : inner.movedAt < outer.movedAt;
        way.set(found.wayOut).scale(innerFirst ? 1 : -1);
        if (!push(innerFirst ? inner : outer, way) && !push(innerFirst ? outer : inner, way.scale(-1))) {
            putBack(inner);
            putBack(outer);
        }
        return true;
    }

    private double depth(int ofBody, int inBody) {
        guest = ofBody;
        host = inBody;
        return tissues.get(host).bodyOverlap.find(tissues.get(guest).bodyOverlap, mayPart);
    }

    /** The pieces of one body were never placed in each other, but a move can have put them there. */
    private boolean mayPart(int guestPiece, int hostPiece) {
        Piece a = piece(guest, guestPiece);
        Piece b = piece(host, hostPiece);
        return !(a.stays && b.stays) && (guest != host || a.movedAt + b.movedAt > 0);
    }

    /** Returns false if the piece cannot go that way. */
    private boolean push(Piece piece, Vec along) {
        if (piece.stays
                || piece.pushes == MOST_PUSHES
                || !avoidColliders(piece, move.set(along))
                || move.dot(along) < along.dot(along) / 4) {
            return false;
        }
        piece.pushes++;
        shift(piece, move);
        return true;
    }

    private void putBack(Piece piece) {
        if (!piece.stays && piece.movedAt > 0) {
            shift(piece, move.set(piece.moved).scale(-1));
        }
        piece.stays = true;
    }

    private void shift(Piece piece, Vec by) {
        Tissue tissue = tissues.get(piece.body);
        for (int particle = 0; particle < tissue.particles.count(); particle++) {
            if (tissue.pieces.of(particle) == piece.number) {
                tissue.particles.shift(particle, 0, by.x);
                tissue.particles.shift(particle, 1, by.y);
                tissue.particles.shift(particle, 2, by.z);
            }
        }
        tissue.contactSurface.disturb();
        piece.moved.add(1, by);
        piece.movedAt = ++moves;
        placed.set(piece.body);
    }
}
