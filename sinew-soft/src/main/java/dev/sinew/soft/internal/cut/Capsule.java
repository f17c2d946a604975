package dev.sinew.soft.internal.cut;

import dev.sinew.core.support.Vec;
import org.jspecify.annotations.Nullable;

/**
 * All that is within a radius of a segment, with flat facets: a drill, or the rim of a disc. Planes through its axis
 * divide space into wedges, and in each wedge a <em>band</em> of facets round the axis is a plane.
 */
final class Capsule {
    /** Its corners lie within this many of its radii. */
    static final double RIM = 1.1;

    private static final int FEWEST_SIDES = 12;
    private static final int MOST_SIDES = 64;

    /** It has enough sides for their sag to be this share of a tet's size, if it can. */
    private static final double SAG = 0.02;

    /** A point this near a plane is on it, as a share of the radius or of a tet's size if that is less. */
    private static final double SLACK = 0.005;

    private final Slicer slicer;
    private final Vec start;
    private final Vec axis;
    private final double length;

    /** From the axis to the middle of a side, which gives the polygon the area of the circle. */
    private final double apothem;

    private final double scale;

    /** The outward normal of each side. */
    private final Vec[] sides;

    /** The cosine and the sine of the tilt of each band towards the ends: 0 for the first, which is the shaft. */
    private final double[] cosines;

    private final double[] sines;
    private final Vec offset = new Vec();

    /** For the corners of a cell: how far each is towards a side, and along the axis. */
    private final double[] out = new double[4];

    private final double[] along = new double[4];
    private final Simplex simplex = new Simplex();
    private final Clearance clearance;

    /** The axis is a unit. */
    Capsule(Slicer slicer, Vec start, Vec axis, double length, double radius, double tetSize) {
        this.slicer = slicer;
        this.start = start;
        this.axis = axis;
        this.length = length;
        clearance = new Clearance(start, new Vec().set(start).add(length, axis));
        scale = Math.min(radius, tetSize);
        int wanted = 4 * (int) Math.ceil(Math.PI / 4 * Math.sqrt(radius / (2 * SAG * tetSize)));
        sides = new Vec[Math.max(FEWEST_SIDES, Math.min(MOST_SIDES, wanted))];
        double turn = 2 * Math.PI / sides.length;
        apothem = radius * Math.sqrt(turn / 2 / StrictMath.tan(turn / 2));
        Vec across = Reach.square(axis, new Vec());
        Vec up = new Vec().set(axis).cross(across);
        for (int i = 0; i < sides.length; i++) {
            sides[i] = new Vec().add(StrictMath.cos(i * turn), across).add(StrictMath.sin(i * turn), up);
        }
        cosines = new double[sides.length / 4 + 1];
        sines = new double[cosines.length];
        for (int band = 0; band < cosines.length; band++) {
            cosines[band] = StrictMath.cos(band * turn);
            sines[band] = StrictMath.sin(band * turn);
        }
    }

    /** Divides the slicer's cells until each is inside or outside. */
    void fit() {
        fitShaft(null);
        for (int band = cosines.length - 1; band > 0; band--) {
            for (int end = 0; end < 2; end++) {
                int tilt = end == 0 ? -band : band;
                slicer.divide(point -> height(point, tilt), SLACK * scale, this::isCrossed, null);
            }
        }
    }

    /** Divides the slicer's cells, or only their edges on a sheet, as if the capsule had no ends. */
    void fitShaft(@Nullable Sheet within) {
        for (int i = 0; i < sides.length / 2; i++) {
            Vec normal = new Vec().set(sides[i]).sub(sides[i + 1]).normalise();
            slicer.divide(point -> offset.set(point).sub(start).dot(normal), SLACK * scale, this::isCrossed, within);
        }
        slicer.divide(point -> height(point, 0), SLACK * scale, this::isCrossed, within);
    }

    /** Whether the point at a corner of a cell is inside or on the surface. */
    boolean holds(int corner) {
        return slicer.height(corner, this::height) <= 2 * SLACK * scale;
    }

    boolean holdsCell(int cell) {
        return holds(4 * cell) && holds(4 * cell + 1) && holds(4 * cell + 2) && holds(4 * cell + 3);
    }

    /** False if a cell is wholly inside, or is sure to be outside. */
    private boolean isCrossed(int cell) {
        slicer.placement.cell(cell, simplex);
        if (holdsCell(cell) || clearance.of(simplex) > RIM * apothem) {
            return false;
        }
        for (Vec side : sides) {
            for (int slot = 0; slot < 4; slot++) {
                slicer.placement.corner(4 * cell + slot, offset).sub(start);
                out[slot] = offset.dot(side);
                along[slot] = offset.dot(axis);
            }
            for (int tilt = 1 - cosines.length; tilt < cosines.length; tilt++) {
                int slot = 0;
                while (slot < 4 && height(out[slot], along[slot], tilt) >= -SLACK * scale) {
                    slot++;
                }
                if (slot == 4) {
                    return false;
                }
            }
        }
        return true;
    }

    /** How far a point is beyond the facet that it is furthest beyond. */
    private double height(Vec point) {
        double out = fromAxis(point);
        double most = Double.NEGATIVE_INFINITY;
        for (int tilt = 1 - cosines.length; tilt < cosines.length; tilt++) {
            most = Math.max(most, height(out, offset.dot(axis), tilt));
        }
        return most;
    }

    /** How far a point is beyond a band. Those at the start have negative tilts. */
    private double height(Vec point, int tilt) {
        return height(fromAxis(point), offset.dot(axis), tilt);
    }

    private double height(double out, double along, int tilt) {
        return cosines[Math.abs(tilt)] * out + sines[Math.abs(tilt)] * (tilt < 0 ? -along : along - length) - apothem;
    }

    /** Leaves the point's offset from the start. */
    private double fromAxis(Vec point) {
        offset.set(point).sub(start);
        double most = 0;
        for (int i = 0; i < sides.length / 2; i++) {
            most = Math.max(most, Math.abs(offset.dot(sides[i])));
        }
        return most;
    }
}
