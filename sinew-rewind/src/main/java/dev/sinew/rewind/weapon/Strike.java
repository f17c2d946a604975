package dev.sinew.rewind.weapon;

import dev.sinew.rewind.history.Contact;
import dev.sinew.rewind.hitbox.Point;

/**
 * A character that a swing or a projectile met.
 *
 * @param contact the first hitbox touched. Its distance is along a projectile's path, or from a swinger's position
 * @param point where a blade touched it, or where the centre of a projectile then was
 * @param tick the view time of the touch
 */
public record Strike(Contact contact, Point point, double tick) {}
