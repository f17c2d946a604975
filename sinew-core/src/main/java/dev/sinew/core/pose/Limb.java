package dev.sinew.core.pose;

import dev.sinew.core.internal.kernel.Layout;
import dev.sinew.core.skeleton.Skeleton;

/** Two bones for {@link Poser#reach}, such as thigh and shin. Immutable. */
public final class Limb {
    final Layout layout;
    final int upper;
    final int middle;
    final int end;

    /** The lanes from a root down to the end. */
    final int[] path;

    /** A limb of three joints, each a descendant of the one before. Twist joints may lie between them. */
    public Limb(Skeleton skeleton, int upper, int middle, int end) {
        layout = Layout.of(skeleton);
        path = Turning.path(skeleton, upper, middle, end);
        this.upper = layout.lanes[upper];
        this.middle = layout.lanes[middle];
        this.end = layout.lanes[end];
    }
}
