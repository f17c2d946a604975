package dev.sinew.soft.internal.cut;

import static dev.sinew.soft.internal.cut.Points.NONE;

import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Tets;

/**
 * Gives whatever opened faces have parted a copy of its own, by one rule at three scales: the cells round a point, the
 * cells in a tet, and the tets round a particle. So nothing is left hanging by a point or an edge.
 *
 * <p>This is the virtual node method (Molino, Bao and Fedkiw 2004): a divided tet is simulated once for each lump of
 * material in it, whole and well shaped, with that lump's share of its mass and stiffness.
 */
final class Parting {
    private final Cells cells;
    private final Tets tets;
    private final Topology topology;

    private final IntSet seenCorners = new IntSet();
    private final IntSet claimedPoints = new IntSet();
    private final IntSet seen = new IntSet();
    private final IntSet group = new IntSet();
    private final IntList members = new IntList();

    Parting(Topology topology, Cells cells) {
        this.topology = topology;
        this.cells = cells;
        tets = cells.tets;
    }

    /** Starts a round of {@link #partPoint}. */
    void forgetPoints() {
        seenCorners.clear();
        claimedPoints.clear();
    }

    /** Gives the fan of cells round a corner a copy of its point, if another fan has had that. Says whether it did. */
    boolean partPoint(int corner) {
        if (seenCorners.contains(corner)) {
            return false;
        }
        int point = cells.point(corner);
        int own = claimedPoints.add(point) ? point : cells.points.copy(point);
        cells.points.setCell(own, corner >> 2);
        cells.fan(corner >> 2, point, group);
        for (int i = 0; i < group.size(); i++) {
            int at = 4 * group.get(i) + cells.slot(group.get(i), point);
            seenCorners.add(at);
            if (own != point) {
                cells.setPoint(at, own);
            }
        }
        return own != point;
    }

    /** Leaves a tet with one lump of its cells and gives each other lump a copy, or removes it if it has none. */
    void partTet(int tet) {
        members.clear();
        for (int cell = cells.first(tet); cell != NONE; cell = cells.next(cell)) {
            if (cells.exists(cell)) {
                members.add(cell);
            }
        }
        cells.clearList(tet);
        seen.clear();
        for (int i = 0; i < members.size(); i++) {
            if (!seen.contains(members.get(i))) {
                fillWithLump(i == 0 ? tet : topology.copyTet(tet), members.get(i));
            }
        }
        if (members.size() == 0) {
            topology.removeTet(tet);
        }
    }

    private void fillWithLump(int tet, int first) {
        int old = cells.tet(first);
        int start = seen.size();
        seen.add(first);
        double share = 0;
        for (int i = start; i < seen.size(); i++) {
            int cell = seen.get(i);
            share += cells.share(cell);
            cells.enlist(cell, tet);
            for (int face = 4 * cell; face < 4 * cell + 4; face++) {
                if (cells.link(face) >= 0 && cells.tet(cells.link(face) >> 2) == old) {
                    seen.add(cells.link(face) >> 2);
                }
            }
        }
        float fraction = (float) Math.max(Float.MIN_NORMAL, Math.min(1, share));
        // Sums of the same cells' shares differ in their last bits, which is no reason to disturb the solver.
        if (Math.abs(fraction - tets.fraction(tet)) > 1e-7 * fraction) {
            tets.setFraction(tet, fraction);
        }
    }

    /** Gives each fan of tets round a particle its own. One with material at the particle itself keeps the number. */
    void partParticle(int particle) {
        members.clear();
        for (int corner = tets.firstCorner(particle); corner != Tets.NONE; corner = tets.nextCorner(corner)) {
            members.add(corner);
        }
        if (members.size() == 0) {
            return;
        }
        int keeper = 0;
        while (keeper < members.size() && !reaches(members.get(keeper))) {
            keeper++;
        }
        seen.clear();
        spread(members.get(keeper % members.size()), particle);
        for (int i = 0; i < members.size(); i++) {
            int start = seen.size();
            if (!seen.contains(members.get(i))) {
                spread(members.get(i), particle);
                int copy = topology.copyParticle(particle);
                for (int k = start; k < seen.size(); k++) {
                    tets.setParticle(seen.get(k), copy);
                    cells.changedTets.add(seen.get(k) >> 2);
                }
            }
        }
    }

    /** Whether a tet has material at one of its corners. Dividing keeps slots, so a cell has it in the same slot. */
    private boolean reaches(int corner) {
        for (int cell = cells.first(corner >> 2); cell != NONE; cell = cells.next(cell)) {
            if (cells.weight(4 * cell + (corner & 3), corner & 3) == 1) {
                return true;
            }
        }
        return false;
    }

    /** Adds to what has been seen the corners at a particle of the tets that material joins to the first round it. */
    private void spread(int first, int particle) {
        int start = seen.size();
        seen.add(first);
        for (int i = start; i < seen.size() && seen.size() < members.size(); i++) {
            int corner = seen.get(i);
            for (int cell = cells.first(corner >> 2); cell != NONE; cell = cells.next(cell)) {
                for (int turn = 1; turn < 4; turn++) {
                    int other = cells.link(4 * cell + ((corner & 3) ^ turn));
                    if (other >= 0 && cells.tet(other >> 2) != corner >> 2) {
                        int next = 4 * cells.tet(other >> 2);
                        while (tets.particleAt(next) != particle) {
                            next++;
                        }
                        seen.add(next);
                    }
                }
            }
        }
    }
}
