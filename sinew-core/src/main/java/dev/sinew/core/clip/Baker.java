package dev.sinew.core.clip;

import dev.sinew.core.BadInputException;
import dev.sinew.core.internal.MeshReach;
import dev.sinew.core.internal.kernel.Layout;
import dev.sinew.core.internal.kernel.RowPacker;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.skeleton.Skeleton;
import java.util.List;

/**
 * Turns curves into clips for one skeleton, within a tolerance. The error is measured in model space, at each joint and
 * at points along its axes: 5% of the model's size away, or as far as the vertices that it carries if that is more.
 * Immutable, and the same curves bake to the same bits on every machine.
 */
public final class Baker {
    /** The default tolerance, as a share of the model's size. */
    public static final float DEFAULT_TOLERANCE = 3e-4f;

    /** The share of the tolerance that dropping rows may use. Rounding gets the remainder. */
    private static final double TIMELINE_SHARE = 0.6;

    private final Layout layout;
    private final MeshReach mesh;
    private final float tolerance;

    /**
     * A baker for a skeleton alone. A model's own baker also knows its mesh.
     *
     * @param size the length, in the skeleton's units, of which the tolerance is a share
     */
    public Baker(Skeleton skeleton, float size) {
        this(Layout.of(skeleton), MeshReach.of(Layout.of(skeleton), size), DEFAULT_TOLERANCE);
    }

    /** A baker that measures the size, and each joint's reach, from mesh parts. */
    public Baker(Skeleton skeleton, List<MeshPart> parts) {
        this(Layout.of(skeleton), MeshReach.of(Layout.of(skeleton), parts), DEFAULT_TOLERANCE);
    }

    private Baker(Layout layout, MeshReach mesh, float tolerance) {
        if (!(mesh.size() > 0) || !(tolerance >= 1e-6f && tolerance <= 1)) {
            throw new IllegalArgumentException("the size is " + mesh.size() + " and the tolerance " + tolerance
                    + ", but the size must be positive and the tolerance from 1e-6 to 1");
        }
        this.layout = layout;
        this.mesh = mesh;
        this.tolerance = tolerance;
    }

    /** The length, in the skeleton's units, of which the tolerance is a share. */
    public float size() {
        return mesh.size();
    }

    /** The same baker with another tolerance, from 1e-6 to 1 of the size. */
    public Baker withTolerance(float share) {
        return new Baker(layout, mesh, share);
    }

    /**
     * Bakes a clip, on any thread, in time proportional to its joints times its distinct key times: milliseconds for
     * most. A curve that bends sharply within a 1,024th of the span between two keys may miss the tolerance there.
     *
     * @throws IllegalArgumentException if a channel's target is not in the skeleton
     * @throws BadInputException if the clip is too long to bake
     */
    public Clip bake(ClipCurves curves) {
        ExactClip exact = new ExactClip(layout, curves);
        ErrorGauge gauge = new ErrorGauge(layout, mesh);
        double allowed = (double) tolerance * mesh.size();
        Timeline timeline;
        try {
            timeline = new Timeline(
                    exact, gauge, TIMELINE_SHARE * allowed, RowPacker.MAX_NUMBERS / Math.max(layout.rest.length, 512));
        } catch (IllegalArgumentException e) {
            throw new BadInputException("clip " + curves.name(), String.valueOf(e.getMessage()), e);
        }
        return new Clip(curves, new Rounding(layout, exact, gauge, timeline, tolerance).within(allowed));
    }
}
