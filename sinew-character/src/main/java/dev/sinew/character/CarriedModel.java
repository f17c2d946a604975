package dev.sinew.character;

import dev.sinew.core.model.Model;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.snapshot.AnimSet;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.Hitbox;
import java.util.List;

/**
 * Another model that a character holds at a joint, in its rest pose: a shield, a sword or a backpack.
 *
 * @param name its hitboxes are called {@code name.hitbox} in the character's body
 * @param joint an index in the character's skeleton
 * @param offset takes the model, in its own units, into that joint's frame
 * @param hitboxes on the model's own joints; none for a thing that shots pass through
 */
public record CarriedModel(String name, Model model, int joint, Transform offset, List<Hitbox> hitboxes) {
    /** Copies the hitboxes. */
    public CarriedModel {
        hitboxes = List.copyOf(hitboxes);
    }

    Body addTo(Body carrier) {
        return hitboxes.isEmpty()
                ? carrier
                : carrier.carrying(name, joint, offset, new Body(new AnimSet(model.skeleton(), List.of()), hitboxes));
    }
}
