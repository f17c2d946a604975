package dev.sinew.soft.internal.cut;

import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * Counts the points that a blade has added to each of the mesh's tets since it came near. A blade that trembles on the
 * spot would mince the tissue for ever. Past its allowance it adds only the points without which a thread would be left.
 */
final class Allowance {
    private static final int POINTS_A_TET = 24;

    private Map<Integer, Integer> spent = new HashMap<>();
    private Map<Integer, Integer> lapsing = new HashMap<>();

    boolean remains(int meshTet) {
        return spent.getOrDefault(meshTet, 0) < POINTS_A_TET;
    }

    void spend(int meshTet) {
        spent.merge(meshTet, 1, Integer::sum);
    }

    /** Forgets every tet that is not then {@linkplain #renew renewed}. */
    void nextRound() {
        Map<Integer, Integer> spare = lapsing;
        lapsing = spent;
        spent = spare;
        spent.clear();
    }

    void renew(int meshTet) {
        Integer points = lapsing.get(meshTet);
        if (points != null) {
            spent.put(meshTet, points);
        }
    }

    void transfer(Archive archive) {
        IntList pairs = new IntList();
        new TreeMap<>(spent).forEach((meshTet, points) -> {
            pairs.add(meshTet);
            pairs.add(points);
        });
        archive.list(pairs, 0, Integer.MAX_VALUE);
        for (int i = 1; i < pairs.size(); i += 2) {
            spent.put(pairs.get(i - 1), pairs.get(i));
        }
    }
}
