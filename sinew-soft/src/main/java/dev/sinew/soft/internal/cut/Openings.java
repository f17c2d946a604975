package dev.sinew.soft.internal.cut;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.IntList;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/** The faces that one operation opens and the cells that it removes, gathered so that crumbs can be dealt with first. */
final class Openings {
    /** The volume of a regular tet over the cube of its edge. */
    private static final double REGULAR = 0.118;

    /** However large the tets, nothing above this share of the body is a crumb. */
    private static final double LARGEST_CRUMB = 1e-3;

    /** Every face opened, some of which may since have been joined again or removed. */
    final IntList faces = new IntList();

    /** The tets that have lost cells. */
    final IntSet hollowed = new IntSet();

    private final Cells cells;
    private final double largestCrumb;
    private final Map<Integer, Integer> wasJoinedTo = new HashMap<>();
    private final IntSet lump = new IntSet();
    private final IntSet large = new IntSet();
    private final Vec normal = new Vec();

    Openings(Cells cells) {
        this.cells = cells;
        largestCrumb = LARGEST_CRUMB * cells.mesh.volume();
    }

    boolean isOpen(int face) {
        return cells.exists(face >> 2) && cells.link(face) < 0;
    }

    /** Opens a face from both sides. No point may be added until the operation is complete. */
    void sever(int face) {
        int other = cells.link(face);
        if (other >= 0) {
            wasJoinedTo.put(face, other);
            wasJoinedTo.put(other, face);
            open(face, other);
            open(other, face);
        }
    }

    void remove(int cell) {
        for (int face = 4 * cell; face < 4 * cell + 4; face++) {
            int other = cells.link(face);
            if (other >= 0) {
                open(other, face);
                cells.setLink(face, Cells.BETWEEN_TETS);
            }
        }
        hollowed.add(cells.tet(cell));
        cells.remove(cell);
    }

    /**
     * Joins each lump that severing has freed, if it is smaller than so many tets, to the tissue on one side of it. One
     * side only, or it would bridge the cut.
     *
     * @param sideOf for the cell behind a face, a number that only cells on its side of the cut share; -1 if unknown
     */
    void keepCrumbs(double tets, IntUnaryOperator sideOf) {
        large.clear();
        for (int i = 0; i < faces.size(); i++) {
            while (isOpen(faces.get(i)) && isCrumb(faces.get(i) >> 2, tets)) {
                rejoinLump(sideOf);
            }
        }
    }

    /** Removes each lump that removing has freed, if it is smaller than a tet, and adds its cells to a set. */
    void removeCrumbs(IntSet removed) {
        large.clear();
        for (int i = 0; i < faces.size(); i++) {
            if (isOpen(faces.get(i)) && isCrumb(faces.get(i) >> 2, 1)) {
                for (int k = 0; k < lump.size(); k++) {
                    remove(lump.get(k));
                    removed.add(lump.get(k));
                }
            }
        }
    }

    void clear() {
        faces.clear();
        hollowed.clear();
        wasJoinedTo.clear();
    }

    private void open(int exposed, int against) {
        boolean within = cells.meshTet(exposed >> 2) == cells.meshTet(against >> 2);
        cells.setLink(exposed, within ? Cells.UNCHARTED : Cells.BETWEEN_TETS);
        faces.add(exposed);
    }

    /** If the cell is in a crumb, leaves all of that in the lump. */
    private boolean isCrumb(int first, double tets) {
        double size = cells.size(first);
        double room = tets * Math.min(largestCrumb, REGULAR * size * size * size);
        lump.clear();
        lump.add(first);
        for (int i = 0; i < lump.size(); i++) {
            int cell = lump.get(i);
            room -= cells.share(cell) * Math.abs(cells.mesh.signedVolume(cells.meshTet(cell)));
            if (room < 0 || large.contains(cell)) {
                for (int k = 0; k < lump.size(); k++) {
                    large.add(lump.get(k));
                }
                return false;
            }
            for (int face = 4 * cell; face < 4 * cell + 4; face++) {
                if (cells.link(face) >= 0) {
                    lump.add(cells.link(face) >> 2);
                }
            }
        }
        return true;
    }

    private void rejoinLump(IntUnaryOperator sideOf) {
        int widest = Points.NONE;
        double area = -1;
        for (int i = 0; i < 4 * lump.size(); i++) {
            int face = 4 * lump.get(i >> 2) + (i & 3);
            if (wasJoinedTo.containsKey(face) && cells.restNormal(face, normal).length() > area) {
                area = normal.length();
                widest = face;
            }
        }
        int side = sideOf.applyAsInt(wasJoinedTo.getOrDefault(widest, widest));
        for (int i = 0; i < 4 * lump.size(); i++) {
            int face = 4 * lump.get(i >> 2) + (i & 3);
            Integer other = wasJoinedTo.get(face);
            if (other != null && (face == widest || (side >= 0 && sideOf.applyAsInt(other) == side))) {
                wasJoinedTo.remove(face);
                wasJoinedTo.remove(other);
                cells.setLink(face, other);
                cells.setLink(other, face);
            }
        }
    }
}
