package dev.sinew.soft.internal.geometry;

import dev.sinew.core.support.Vec;
import java.util.ArrayList;
import java.util.List;

/**
 * A convex part of a triangle, which may be empty. Its corners are barycentric weights, and wind as the triangle's do. A
 * <em>plane</em> is given by the heights of the triangle's three corners above it, in units of about a tet.
 */
public record Polygon(List<Vec> corners) {
    /** A corner this near to a plane is on it. */
    private static final double ON = 1e-6;

    private static final Polygon EMPTY = new Polygon(List.of());

    public static Polygon whole() {
        return new Polygon(List.of(new Vec(1, 0, 0), new Vec(0, 1, 0), new Vec(0, 0, 1)));
    }

    public boolean isEmpty() {
        return corners.isEmpty();
    }

    public boolean straddles(Vec plane) {
        return rises(plane, 1) && rises(plane, -1);
    }

    /** The part above a plane, or all of a polygon that lies in it. */
    public Polygon above(Vec plane) {
        return !rises(plane, -1) ? this : rises(plane, 1) ? clip(plane, 1) : EMPTY;
    }

    /** What {@link #above} leaves. */
    public Polygon below(Vec plane) {
        return !rises(plane, -1) ? EMPTY : rises(plane, 1) ? clip(plane, -1) : this;
    }

    /** The part above all of some planes. */
    public Polygon within(Vec[] planes) {
        Polygon part = this;
        for (Vec plane : planes) {
            part = part.above(plane);
        }
        return part;
    }

    /** The mean of the corners. */
    public Vec centre() {
        Vec sum = new Vec();
        corners.forEach(corner -> sum.add(1.0 / corners.size(), corner));
        return sum;
    }

    /** Its share of the triangle's area. */
    public double share() {
        double sum = 0;
        for (int i = 0; i < corners.size(); i++) {
            Vec next = corners.get((i + 1) % corners.size());
            sum += corners.get(i).x * next.y - corners.get(i).y * next.x;
        }
        return sum;
    }

    private boolean rises(Vec plane, int side) {
        for (int i = 0; i < corners.size(); i++) {
            if (side * plane.dot(corners.get(i)) > ON) {
                return true;
            }
        }
        return false;
    }

    private Polygon clip(Vec plane, int side) {
        List<Vec> kept = new ArrayList<>();
        for (int i = 0; i < corners.size(); i++) {
            Vec from = corners.get(i);
            Vec to = corners.get((i + 1) % corners.size());
            double start = side * plane.dot(from);
            double end = side * plane.dot(to);
            if (start >= -ON) {
                kept.add(from);
            }
            if (Math.min(start, end) < -ON && Math.max(start, end) > ON) {
                kept.add(from.plus(to.minus(from).scale(start / (start - end))));
            }
        }
        return new Polygon(kept);
    }
}
