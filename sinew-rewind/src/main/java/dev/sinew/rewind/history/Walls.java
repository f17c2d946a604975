package dev.sinew.rewind.history;

import dev.sinew.rewind.hitbox.Ray;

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
}
