package dev.sinew.soft.meshing;

import dev.sinew.soft.internal.geometry.SurfaceTree;
import dev.sinew.soft.mesh.Bounds;
import dev.sinew.soft.mesh.TriangleSurface;
import java.util.List;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** What is to be filled: the inside of a surface, and rods that thicken its necks. Not thread-safe. */
final class Interior {
    private static final double NEARLY_WHOLE = 0.05;

    private final SurfaceTree surface;
    private final WindingNumber winding;
    private final Bounds box;
    private final @Nullable SurfaceTree rods;
    private final double radius;

    Interior(SurfaceTree surface, WindingNumber winding, Bounds box) {
        this(surface, winding, box, null, 0);
    }

    private Interior(
            SurfaceTree surface, WindingNumber winding, Bounds box, @Nullable SurfaceTree rods, double radius) {
        this.surface = surface;
        this.winding = winding;
        this.box = box;
        this.rods = rods;
        this.radius = radius;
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
        return new Interior(
                surface,
                winding,
                box,
                new SurfaceTree(new TriangleSurface(positions, triangles, new float[0])),
                rodRadius);
    }

    boolean contains(Vector3d point) {
        return (rods != null && rods.isWithin(point, radius)) || (depthInBox(point) > 0 && winding.encloses(point));
    }

    /** Whether all within a distance of a point is surely on one side. */
    boolean isUniform(Vector3d point, double distance) {
        if (surface.isWithin(point, distance) || (rods != null && rods.isWithin(point, radius + distance))) {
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
