package dev.sinew.core.snapshot;

import dev.sinew.core.clip.Clip;
import dev.sinew.core.pose.JointMask;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Poses of a character aiming level, up, down and perhaps to the sides. The aim angles choose how much of each one's
 * difference from the level pose is added to whatever plays, so they take no slot. A clip's first frame is its pose.
 *
 * @param level the pose that aims straight ahead
 * @param extremes at most one for each direction
 * @param mask the joints that they affect, or null for all
 * @param clips the names of the clips that they go with, and fade with; if empty, they always apply
 */
public record AimPoses(
        Clip level, List<Extreme> extremes, @Nullable JointMask mask, List<String> clips) {
    /** A way to aim, as the character sees it. Up is a positive pitch, and left a positive yaw. */
    public enum Direction {
        /** A pitch above 0. */
        UP,
        /** A pitch below 0. */
        DOWN,
        /** A yaw above 0. */
        LEFT,
        /** A yaw below 0. */
        RIGHT
    }

    /**
     * The pose that aims farthest in one direction.
     *
     * @param angle how far from level it aims, in radians above 0
     */
    public record Extreme(Direction direction, Clip pose, float angle) {
        /** Refuses an angle that is not above 0, or is more than a half turn. */
        public Extreme {
            if (!(angle > 0 && angle <= (float) Math.PI)) {
                throw new IllegalArgumentException("the angle of an aim pose must be above 0, and at most a half turn");
            }
        }
    }

    /** Copies the lists, and refuses two poses for one direction. */
    public AimPoses {
        extremes = List.copyOf(extremes);
        clips = List.copyOf(clips);
        for (Direction direction : Direction.values()) {
            if (extremes.stream().filter(pose -> pose.direction == direction).count() > 1) {
                throw new IllegalArgumentException(
                        "two poses aim " + direction.name().toLowerCase(Locale.ROOT));
            }
        }
    }

    /** Starts from the level pose. Add the others with {@link #toward}. */
    public static AimPoses around(Clip level) {
        return new AimPoses(level, List.of(), null, List.of());
    }

    /** These poses and one more, which aims {@code angle} radians from level. */
    public AimPoses toward(Direction direction, Clip pose, float angle) {
        List<Extreme> more = new ArrayList<>(extremes);
        more.add(new Extreme(direction, pose, angle));
        return new AimPoses(level, more, mask, clips);
    }

    /** These poses, affecting only some joints. */
    public AimPoses masked(JointMask joints) {
        return new AimPoses(level, extremes, joints, clips);
    }

    /** These poses, applying only as far as the named clips show. */
    public AimPoses during(String... names) {
        return new AimPoses(level, extremes, mask, List.of(names));
    }
}
