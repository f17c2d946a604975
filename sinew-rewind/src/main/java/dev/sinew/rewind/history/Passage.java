package dev.sinew.rewind.history;

import java.util.List;

/**
 * All that a ray meets on its way.
 *
 * @param contacts the first hitbox of each character before the wall, nearest first
 * @param wall how far along the ray a wall stops it, in metres; infinity if it ends in empty air
 */
public record Passage(List<Contact> contacts, double wall) {
    /** Copies the contacts. */
    public Passage {
        contacts = List.copyOf(contacts);
    }

    /** Whether a wall stops the ray within its length. */
    public boolean endsAtWall() {
        return wall < Double.POSITIVE_INFINITY;
    }
}
