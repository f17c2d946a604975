package dev.sinew.m2.model;

import dev.sinew.core.BadInputException;
import java.util.Collection;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** Chooses one alternative from each group of geosets. The group of an id is its hundreds. */
final class Geosets {
    private static final int EARS = 7;

    /** Sleeves, knees, shirt, kilt, tabard, loincloth, cape, eye glow and belt: absent from a bare character. */
    private static final Set<Integer> EQUIPMENT = Set.of(8, 9, 10, 11, 12, 14, 15, 17, 18);

    private Geosets() {}

    /**
     * Gives the defaults, except in the groups that {@code asked} mentions. An id that ends in 00 mentions its group
     * and so empties it.
     */
    static Set<Integer> choose(
            String file, NavigableSet<Integer> present, boolean character, Collection<Integer> asked) {
        Set<Integer> shown = new TreeSet<>();
        for (Integer first = present.higher(0); first != null; first = present.ceiling((first / 100 + 1) * 100)) {
            int group = first / 100;
            int plain = 100 * group + 1;
            if (group == EARS && present.contains(plain + 1)) {
                shown.add(plain + 1);
            } else if (present.contains(plain)) {
                shown.add(plain);
            } else if (!character || !EQUIPMENT.contains(group)) {
                shown.add(first);
            }
        }
        for (int id : asked) {
            // The game's "nothing" of a group, 01, often has no triangles and is still a fair thing to ask for.
            boolean groupPresent = id >= 0
                    && id <= 0xffff
                    && !present.subSet(id / 100 * 100, id / 100 * 100 + 100).isEmpty();
            if (!present.contains(id) && !(groupPresent && id % 100 <= 1)) {
                throw new BadInputException(file, "has no geoset " + id + ". It has " + present + ".");
            }
            shown.removeIf(other -> id != 0 && other / 100 == id / 100);
        }
        shown.addAll(asked);
        shown.add(0);
        return shown;
    }
}
