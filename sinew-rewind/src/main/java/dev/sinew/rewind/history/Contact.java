package dev.sinew.rewind.history;

import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.Hitbox;

/**
 * A hitbox that a query touched.
 *
 * @param character the character's id
 * @param life its life at the time asked about
 * @param body its body at that time
 * @param hitboxIndex an index into that body's hitboxes
 * @param distance along the ray, in metres; 0 for an overlap
 */
public record Contact(int character, int life, Body body, int hitboxIndex, double distance) {
    /** The hitbox itself. */
    public Hitbox hitbox() {
        return body.hitboxes().get(hitboxIndex);
    }
}
