package dev.sinew.soft.body;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.cut.Cutter;
import org.joml.Vector3fc;

/**
 * A surface to {@linkplain SoftBody#cut cut} along. The cut follows it through the tets, wherever the body is at the
 * time. Immutable; lengths are metres.
 */
public final class Cut {
    private sealed interface Shape {}

    private record Disc(Vec centre, Vec normal, double radius) implements Shape {}

    private record Blade(Vec heelFrom, Vec tipFrom, Vec heelTo, Vec tipTo) implements Shape {}

    private final Shape shape;

    private Cut(Shape shape) {
        this.shape = shape;
    }

    /** A whole plane. */
    public static Cut plane(Vector3fc point, Vector3fc normal) {
        return new Cut(new Disc(place(point, "point"), Arguments.unit(normal, "normal"), Double.POSITIVE_INFINITY));
    }

    /** A disc, as of a circular saw. */
    public static Cut disc(Vector3fc centre, Vector3fc normal, float radius) {
        return new Cut(new Disc(
                place(centre, "centre"), Arguments.unit(normal, "normal"), Arguments.notNegative(radius, "radius")));
    }

    /**
     * The area that a straight edge sweeps as its heel and tip move from one place to another.
     *
     * <p>A move that starts where an earlier one ended carries on that stroke. It is swept against all that the tissue
     * has moved in between, so a scalpel needs one call a frame, from its last place to its present one. A body
     * remembers the strokes of its last four blades.
     *
     * <p>For a stroke drawn on a screen, both heels are the eye and the tips lie beyond the body.
     */
    public static Cut blade(Vector3fc heelFrom, Vector3fc tipFrom, Vector3fc heelTo, Vector3fc tipTo) {
        return new Cut(new Blade(
                place(heelFrom, "heelFrom"),
                place(tipFrom, "tipFrom"),
                place(heelTo, "heelTo"),
                place(tipTo, "tipTo")));
    }

    /** Returns the faces parted. */
    int make(Cutter cutter) {
        if (shape instanceof Blade blade) {
            return cutter.sweep(blade.heelFrom, blade.tipFrom, blade.heelTo, blade.tipTo);
        }
        Disc disc = (Disc) shape;
        return cutter.slice(disc.centre, disc.normal, disc.radius);
    }

    /** Whether the surface passes between the ends of a segment. */
    boolean crosses(double ax, double ay, double az, double bx, double by, double bz) {
        Vec a = new Vec(ax, ay, az);
        Vec b = new Vec(bx, by, bz);
        if (shape instanceof Blade blade) {
            return pierces(a, b, blade.heelFrom, blade.tipFrom, blade.tipTo)
                    || pierces(a, b, blade.heelFrom, blade.tipTo, blade.heelTo);
        }
        Disc disc = (Disc) shape;
        double from = a.sub(disc.centre).dot(disc.normal);
        double to = b.sub(disc.centre).dot(disc.normal);
        return (from < 0) != (to < 0) && a.add(from / (from - to), b.sub(a)).length() <= disc.radius;
    }

    private static boolean pierces(Vec a, Vec b, Vec p, Vec q, Vec r) {
        boolean turn = isAbove(a, b, p, q);
        return isAbove(p, q, r, a) != isAbove(p, q, r, b) && turn == isAbove(a, b, q, r) && turn == isAbove(a, b, r, p);
    }

    /** Whether a point is on the anticlockwise side of a triangle. */
    private static boolean isAbove(Vec p, Vec q, Vec r, Vec point) {
        Vec normal = new Vec().set(q).sub(p).cross(new Vec().set(r).sub(p));
        return normal.dot(new Vec().set(point).sub(p)) > 0;
    }

    private static Vec place(Vector3fc point, String name) {
        return Vec.of(Arguments.finite(point, name));
    }
}
