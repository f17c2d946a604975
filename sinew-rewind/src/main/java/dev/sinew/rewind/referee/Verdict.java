package dev.sinew.rewind.referee;

import dev.sinew.rewind.hitbox.Hitbox;
import dev.sinew.rewind.hitbox.Point;
import org.jspecify.annotations.Nullable;

/** What became of a shot. */
public sealed interface Verdict {
    /** Which animation a character was traced in. */
    enum PoseUsed {
        /** The server's own record. */
        SERVER,
        /** The shooter's accepted claim. */
        CLAIM
    }

    /**
     * How a claimed snapshot compares with the server's.
     *
     * @param delta the drift between the two
     * @param accepted whether that is within the threshold
     */
    record Drift(float delta, boolean accepted) {}

    /**
     * The shot hit a character.
     *
     * @param target its id
     * @param hitbox the first hitbox along the ray
     * @param point where the ray, or the centre of the swept sphere, then was
     * @param distance how far that is along the ray, in metres
     * @param drift of the claim, if the shot made one about a character that was there
     * @param pose which animation the target was traced in
     */
    record Hit(
            int target,
            Hitbox hitbox,
            Point point,
            double distance,
            @Nullable Drift drift,
            PoseUsed pose) implements Verdict {}

    /**
     * The shot was fair, and reached a wall or its full length first.
     *
     * @param drift of the claim, if the shot made one about a character that was there
     * @param wall how far along its way a wall stopped it, in metres; infinity if it ended in empty air
     */
    record Miss(@Nullable Drift drift, double wall) implements Verdict {
        /** A miss that ended in empty air. */
        public Miss(@Nullable Drift drift) {
            this(drift, Double.POSITIVE_INFINITY);
        }

        /** Whether a wall stopped it. */
        public boolean hitWall() {
            return wall < Double.POSITIVE_INFINITY;
        }
    }

    /**
     * The shot does not count.
     *
     * @param reason the first rule that it broke
     */
    record Refused(Refusal reason) implements Verdict {}
}
