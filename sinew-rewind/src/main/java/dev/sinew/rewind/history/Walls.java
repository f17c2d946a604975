package dev.sinew.rewind.history;

import dev.sinew.core.model.Model;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.Ray;
import dev.sinew.rewind.hitbox.Shape;
import java.util.List;

/** The game's own geometry, which stops shots. It is called on whichever thread runs a query. */
@FunctionalInterface
public interface Walls {
    /** An empty world. */
    Walls NONE = (ray, tick) -> Double.POSITIVE_INFINITY;

    /**
     * The distance along a ray to the first wall, in metres, or infinity if there is none.
     *
     * @param tick the time asked about, for doors and other things that move
     */
    double distance(Ray ray, double tick);

    /** Says which cells of a grid are solid. Cell (0, 0, 0) has its least corner at the origin. */
    @FunctionalInterface
    interface Voxels {
        /** Whether a cell stops shots. It is asked about any cell near a ray, also beyond the edge of the world. */
        boolean isSolid(int x, int y, int z);
    }

    /**
     * The triangles of a level's visible parts, in its rest pose. Both sides of a triangle stop a shot.
     *
     * @param scale metres per unit of the model
     */
    static Walls of(Model level, double scale) {
        return FixedWalls.ofModel(level, requirePositive("scale", scale));
    }

    /** Solid boxes, turned any way, and any capsules and spheres, all in the world's frame. */
    static Walls of(List<? extends Shape> shapes) {
        return FixedWalls.ofShapes(shapes);
    }

    /** A grid of cubes, of a size in metres. The cells are asked about at each query, so they may change. */
    static Walls ofVoxels(double size, Voxels voxels) {
        return new VoxelWalls(requirePositive("size", size), voxels);
    }

    /** These walls together with others. */
    default Walls and(Walls others) {
        return (ray, tick) -> Math.min(distance(ray, tick), others.distance(ray, tick));
    }

    /** Whether no wall stands between two points. One within a millimetre of the second does not count. */
    default boolean isClear(Point from, Point to, double tick) {
        double length = from.distance(to) - 1e-3;
        return length <= 0 || distance(Ray.through(from, to, length), tick) >= length;
    }

    private static double requirePositive(String what, double value) {
        if (!(value > 0 && Double.isFinite(value))) {
            throw new IllegalArgumentException("the walls' " + what + " must be above 0, not " + value);
        }
        return value;
    }
}
