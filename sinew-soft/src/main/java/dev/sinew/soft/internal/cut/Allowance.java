package dev.sinew.soft.internal.cut;

import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import java.util.Arrays;

/**
 * Counts the points that a blade has added to each of the mesh's tets since it came near. A blade that trembles on the
 * spot would mince the tissue for ever. Past its allowance it adds only the points without which a thread would be left.
 */
final class Allowance {
    private static final int POINTS_A_TET = 24;

    /** The mesh tets that have been given points, and how many each. They are few, so a search is short. */
    private final IntList tets = new IntList();

    private int[] points = new int[16];
    private final IntSet exhausted = new IntSet();

    boolean remains(int meshTet) {
        return !exhausted.contains(meshTet);
    }

    void spend(int meshTet) {
        int place = 0;
        while (place < tets.size() && tets.get(place) != meshTet) {
            place++;
        }
        if (place == tets.size()) {
            tets.add(meshTet);
            points = place < points.length ? points : Arrays.copyOf(points, 2 * place);
            points[place] = 0;
        }
        if (++points[place] >= POINTS_A_TET) {
            exhausted.add(meshTet);
        }
    }

    /** Forgets the tets that the blade has left. */
    void keepOnly(IntSet meshTets) {
        for (int place = tets.size() - 1; place >= 0; place--) {
            if (!meshTets.contains(tets.get(place))) {
                points[place] = points[tets.size() - 1];
                tets.swapRemove(place);
            }
        }
        listExhausted();
    }

    private void listExhausted() {
        exhausted.clear();
        for (int place = 0; place < tets.size(); place++) {
            if (points[place] >= POINTS_A_TET) {
                exhausted.add(tets.get(place));
            }
        }
    }

    void transfer(Archive archive, int meshTets) {
        archive.list(tets, 0, meshTets);
        points = archive.ints(points, tets.size());
        listExhausted();
    }
}
