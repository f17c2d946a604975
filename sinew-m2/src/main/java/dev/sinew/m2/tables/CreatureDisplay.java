package dev.sinew.m2.tables;

import java.util.List;

/**
 * One of the looks in which the game shows a creature's model.
 *
 * @param id by which servers and {@code --display} name it
 * @param scale the display's times the model's
 * @param skins for the texture types 11 to 13, a path from the client's root, or "" for none
 * @param geosets those that it picks, in place of their groups' defaults
 */
public record CreatureDisplay(int id, float scale, List<String> skins, List<Integer> geosets) {
    /** Copies the lists. */
    public CreatureDisplay {
        skins = List.copyOf(skins);
        geosets = List.copyOf(geosets);
    }
}
