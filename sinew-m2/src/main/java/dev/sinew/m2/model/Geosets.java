package dev.sinew.m2.model;

import dev.sinew.core.BadInputException;
import dev.sinew.m2.format.M2;
import java.util.Collection;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** Chooses one alternative from each group of geosets. The group of an id is its hundreds. */
final class Geosets {
    private static final int EARS = 7;

    /** Its ids are the pieces of one head, and not alternatives. */
    private static final int HEAD = 32;

    /** Eye glows and piercings, whose 01 is not the plain look. */
    private static final Set<Integer> ORNAMENTS = Set.of(17, 35, 51);

    /** Hair, face, limbs, tail, ears, torso and eyes: a bare character has one of each, even without an 01. */
    private static final Set<Integer> BODY = Set.of(0, 1, 2, 3, 4, 5, 6, 7, 13, 16, 19, 20, 22, 33);

    private Geosets() {}

    /**
     * Gives the defaults, except in the groups that {@code asked} mentions. An id that ends in 00 mentions its group
     * and so empties it.
     */
    static Set<Integer> choose(M2 m2, NavigableSet<Integer> present, Collection<Integer> asked) {
        Set<Integer> shown = defaults(m2, present);
        for (int id : asked) {
            // The game's "nothing" of a group, 01, often has no triangles and is still a fair thing to ask for.
            boolean groupPresent = id >= 0
                    && id <= 0xffff
                    && !present.subSet(id / 100 * 100, id / 100 * 100 + 100).isEmpty();
            if (!present.contains(id) && !(groupPresent && id % 100 <= 1)) {
                throw new BadInputException(m2.file(), "has no geoset " + id + ". It has " + present + ".");
            }
            shown.removeIf(other -> id != 0 && other / 100 == id / 100);
        }
        shown.addAll(asked);
        shown.add(0);
        return shown;
    }

    /**
     * The game picks geosets only for the models whose skin it picks too, and hair styles (group 0) only for characters.
     * Scenery and items number their pieces freely, and show them all.
     */
    private static Set<Integer> defaults(M2 m2, NavigableSet<Integer> present) {
        boolean character = m2.textures().stream().anyMatch(slot -> slot.type() == 1 || slot.type() == 6);
        boolean creature = m2.textures().stream().anyMatch(slot -> slot.type() >= 11 && slot.type() <= 13);
        int firstChoice = character ? 1 : creature ? 100 : Integer.MAX_VALUE;
        Set<Integer> shown = new TreeSet<>(present.headSet(firstChoice));
        Integer first = present.ceiling(firstChoice);
        while (first != null) {
            int group = first / 100;
            int plain = 100 * group + 1;
            if (group == HEAD) {
                shown.addAll(present.subSet(100 * group, 100 * (group + 1)));
            } else if (group == EARS && present.contains(plain + 1)) {
                shown.add(plain + 1);
            } else if (present.contains(plain) && !(character && ORNAMENTS.contains(group))) {
                shown.add(plain);
            } else if (!character || BODY.contains(group)) {
                shown.add(first);
            }
            first = present.ceiling(100 * (group + 1));
        }
        return shown;
    }
}
