package dev.sinew.rewind.hitbox;

import dev.sinew.core.pose.JointMask;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.snapshot.AnimSet;
import dev.sinew.core.support.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A kind of character as shots see it: its animations, its size and its hitboxes. Immutable, and
 * shared by every character of the kind. To change a character's hitboxes, give it another body.
 */
public final class Body {
    private final AnimSet animations;
    private final List<Hitbox> hitboxes;
    private final double scale;
    private final double facing;
    final BoundingSphere bounds;
    private final double height;

    /** The joints that carry hitboxes, which are all that a shot needs posed. */
    final JointMask joints;

    /** The shapes in their joints' frames, laid out as {@link Solids} describes. */
    final double[] solids;

    final ColumnRadii columns;
    private final Repertoire repertoire;

    /** Made when first asked for, since only a weapon's blades need one. */
    private volatile @Nullable RoughRig rough;

    /** A body whose model is in metres and faces +Z. */
    public Body(AnimSet animations, List<Hitbox> hitboxes) {
        this(animations, hitboxes, 1, 0);
    }

    /**
     * Creates a body, and works out bounds that hold for any snapshot and aim.
     *
     * @param hitboxes at least one; where two are hit at one distance, the earlier wins
     * @param scale metres per unit of the model
     * @param facing the turn about +Y, in radians, that makes the model face +Z
     */
    public Body(AnimSet animations, List<Hitbox> hitboxes, double scale, double facing) {
        if (!(scale > 0 && Double.isFinite(scale) && Double.isFinite(facing))) {
            throw new IllegalArgumentException(
                    "a body needs a positive scale and a finite facing, not " + scale + " and " + facing);
        }
        if (hitboxes.isEmpty()) {
            throw new IllegalArgumentException("a body needs at least one hitbox");
        }
        Set<String> names = new HashSet<>();
        for (Hitbox hitbox : hitboxes) {
            if (!names.add(hitbox.name())) {
                throw new IllegalArgumentException("two hitboxes are named " + hitbox.name());
            }
        }
        this.animations = animations;
        this.hitboxes = List.copyOf(hitboxes);
        this.scale = scale;
        this.facing = facing;
        joints = JointMask.of(
                animations.skeleton(), hitboxes.stream().mapToInt(Hitbox::joint).toArray());
        solids = Solids.of(hitboxes);
        repertoire = new Repertoire(animations, hitboxes);
        bounds = BoundingSphere.of(repertoire, hitboxes, scale);
        columns = new ColumnRadii(repertoire, this.hitboxes, scale);
        height = BoundingSphere.restHeight(animations.skeleton(), hitboxes) * scale;
    }

    /**
     * This body with another model held at a joint, such as a shield. The item stays in its rest pose, and its hitboxes
     * follow this body's own, each named {@code name.hitbox}. Make it once, and give it to a state to pick the item up.
     *
     * @param offset takes the item's model, in its own units, into the joint's frame
     */
    public Body carrying(String name, int joint, Transform offset, Body item) {
        List<Hitbox> all = new ArrayList<>(hitboxes);
        all.addAll(Carried.hitboxes(name, joint, offset, item));
        return new Body(animations, all, scale, facing);
    }

    /** What poses the body. */
    public AnimSet animations() {
        return animations;
    }

    /** The hitboxes. Queries name one by its index here. */
    public List<Hitbox> hitboxes() {
        return hitboxes;
    }

    /** The index of a hitbox. An unknown name is refused with the nearest ones. */
    public int hitboxIndex(String name) {
        return Names.indexOf("hitbox", name, hitboxes.stream().map(Hitbox::name).toList());
    }

    /** Metres per unit of the model. */
    public double scale() {
        return scale;
    }

    /** The turn about +Y, in radians, that makes the model face +Z. */
    public double facing() {
        return facing;
    }

    /** About how far the hitboxes reach above the character's position at rest, in metres. */
    public double height() {
        return height;
    }

    /** The radius, in metres, of a ball that holds every hitbox in every pose. */
    public double boundsRadius() {
        return bounds.radius();
    }

    /** How far that ball's centre is above the character's position, in metres. */
    public double boundsHeight() {
        return bounds.height();
    }

    RoughRig rough() {
        RoughRig known = rough;
        if (known == null) {
            known = new RoughRig(repertoire, hitboxes);
            rough = known;
        }
        return known;
    }
}
