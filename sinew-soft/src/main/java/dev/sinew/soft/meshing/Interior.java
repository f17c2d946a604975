package dev.sinew.soft.meshing;

import dev.sinew.soft.internal.geometry.SurfaceTree;
import dev.sinew.soft.internal.geometry.WindingNumber;
import dev.sinew.soft.mesh.Bounds;
import dev.sinew.soft.mesh.TriangleSurface;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;

/** What is to be filled: the inside of a surface, and padding that thickens its thin parts. Not thread-safe. */
final class Interior {
    private static final double NEARLY_WHOLE = 0.05;

    /** All within a radius of some triangles. */
    private record Padding(SurfaceTree core, double radius) {}

    private final SurfaceTree surface;
    private final WindingNumber winding;
    private final Bounds box;
    private final List<Padding> paddings;

    Interior(SurfaceTree surface, WindingNumber winding, Bounds box) {
        this(surface, winding, box, List.of());
    }

    private Interior(SurfaceTree surface, WindingNumber winding, Bounds box, List<Padding> paddings) {
        this.surface = surface;
        this.winding = winding;
        this.box = box;
        this.paddings = paddings;
    }

    /** The same surface with a rod along each stretch. */
    Interior withRods(List<Vector3d[]> stretches, double rodRadius) {
        // A triangle with two corners at one place is a stretch, so the tree of triangles serves.
        float[] positions = new float[6 * stretches.size()];
        int[] triangles = new int[3 * stretches.size()];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = (float) stretches.get(i / 6)[i / 3 % 2].get(i % 3);
            triangles[i / 2] = i / 6 * 2 + Math.min(1, i / 2 % 3);
        }
        return withPadding(new SurfaceTree(new TriangleSurface(positions, triangles, new float[0])), rodRadius);
    }

    /** This, and all within a radius of some triangles. */
    Interior withPadding(SurfaceTree core, double radius) {
        List<Padding> more = new ArrayList<>(paddings);
        more.add(new Padding(core, radius));
        return new Interior(surface, winding, box, more);
    }

    private boolean isNearPadding(Vector3d point, double distance) {
        for (Padding padding : paddings) {
            if (padding.core.isWithin(point, padding.radius + distance)) {
                return true;
            }
        }
        return false;
    }

    boolean contains(Vector3d point) {
        return isNearPadding(point, 0) || (depthInBox(point) > 0 && winding.encloses(point));
    }

    /** Whether all within a distance of a point is surely on one side. */
    boolean isUniform(Vector3d point, double distance) {
        if (surface.isWithin(point, distance) || isNearPadding(point, distance)) {
            return false;
        }
        // Across a hole the two sides meet with no triangle near, but there the winding number is far from whole.
        double turns = winding.at(point);
        return Math.abs(turns - Math.rint(turns)) < NEARLY_WHOLE
                && (Math.rint(turns) == 0 || Math.abs(depthInBox(point)) > distance);
    }

    /** Stacked sheets that all face one way wind round points far from them, so the box is the limit. */
    private double depthInBox(Vector3d point) {
        double depth = Double.POSITIVE_INFINITY;
        for (int axis = 0; axis < 3; axis++) {
            depth = Math.min(
                    depth,
                    Math.min(point.get(axis) - box.min().get(axis), box.max().get(axis) - point.get(axis)));
        }
        return depth;
    }
}
