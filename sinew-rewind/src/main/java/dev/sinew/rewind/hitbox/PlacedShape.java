package dev.sinew.rewind.hitbox;

import static dev.sinew.rewind.hitbox.Solids.AXES;
import static dev.sinew.rewind.hitbox.Solids.RADIUS;
import static dev.sinew.rewind.hitbox.Solids.STRIDE;

/**
 * A shape in the world, in metres, that can be measured against another. It is reusable: {@link PosedBody#place} moves it
 * to a hitbox. Measuring allocates nothing, and gives the same bits everywhere. Not thread-safe.
 */
public final class PlacedShape {
    private static final int HALVINGS = 30;

    /** Laid out as {@link Solids} describes. */
    final double[] row = new double[STRIDE];

    private final double[] nearest = new double[3];
    private boolean box;

    /** Below 0 for a shape that is hidden. */
    private double reach = -1;

    private double least;

    /** Creates a shape that is nowhere, and touches nothing. */
    public PlacedShape() {}

    /** Creates a shape that is given in the world's frame. */
    public PlacedShape(Shape shape) {
        Solids.put(shape, row, 0);
        finish(shape instanceof Shape.Box, true);
    }

    /** Call it after filling the row. */
    void finish(boolean box, boolean shown) {
        this.box = box;
        double core = Solids.length(row, AXES);
        if (box) {
            core = Geometry.length(core, Solids.length(row, AXES + 3), Solids.length(row, AXES + 6));
            row[RADIUS] = 0;
        }
        reach = shown ? core + row[RADIUS] : -1;
    }

    /** Makes a shape that is shown thicker all round, until it is next placed. */
    void swell(double metres) {
        row[RADIUS] += metres;
        reach += metres;
    }

    boolean isHidden() {
        return reach < 0;
    }

    /** The middle of the shape. */
    public Point centre() {
        return new Point(row[0], row[1], row[2]);
    }

    /** No more than the gap to a ball. */
    private double leastGapTo(double x, double y, double z, double radius) {
        double dx = x - row[0];
        double dy = y - row[1];
        double dz = z - row[2];
        if (reach < 0 || box) {
            return reach < 0 ? Geometry.MISS : Geometry.length(dx, dy, dz) - reach - radius;
        }
        double along = share(Solids.dot(row, AXES, dx, dy, dz), Solids.dot(row, AXES, row[3], row[4], row[5]));
        return Geometry.length(dx - row[3] * along, dy - row[4] * along, dz - row[5] * along) - row[RADIUS] - radius;
    }

    /** No more than {@link #gapTo}, and quick to work out. */
    public double leastGapTo(PlacedShape other) {
        return other.reach < 0 ? Geometry.MISS : leastGapTo(other.row[0], other.row[1], other.row[2], other.reach);
    }

    /** No more than the gap to a column from anything between this placing of a shape and another of the same. */
    public double leastGapTo(Column column, PlacedShape later) {
        if (reach < 0 || later.reach < 0) {
            return reach < 0 && later.reach < 0 ? Geometry.MISS : 0;
        }
        // Any level direction gives a gap, and that from the nearest of the half-way axis gives about the widest.
        double x = column.x() - (row[0] + later.row[0]) / 2;
        double z = column.z() - (row[2] + later.row[2]) / 2;
        double axisX = (row[3] + later.row[3]) / 2;
        double axisZ = (row[5] + later.row[5]) / 2;
        double along = share(axisX * x + axisZ * z, axisX * axisX + axisZ * axisZ);
        x -= axisX * along;
        z -= axisZ * along;
        double length = Geometry.length(x, 0, z);
        return length == 0
                ? 0
                : Math.min(gapAlong(x / length, z / length, column), later.gapAlong(x / length, z / length, column))
                        - column.radius();
    }

    /** How far a column's axis lies beyond the shape, in a level direction of unit length. */
    private double gapAlong(double x, double z, Column column) {
        double gap = (column.x() - row[0]) * x + (column.z() - row[2]) * z - row[RADIUS];
        for (int axis = AXES; axis <= (box ? AXES + 6 : AXES); axis += 3) {
            gap -= Math.abs(Solids.dot(row, axis, x, 0, z));
        }
        return gap;
    }

    /** The distance between the two surfaces: 0 if the shapes touch, and infinity if either is hidden. */
    public double gapTo(PlacedShape other) {
        if (reach < 0 || other.reach < 0) {
            return Geometry.MISS;
        }
        least = Geometry.MISS;
        if (box && other.box) {
            measureEdges(other.row, row);
            measureEdges(row, other.row);
        } else if (box || other.box) {
            double[] rod = box ? other.row : row;
            measureBox(box ? row : other.row, rod[0], rod[1], rod[2], rod, AXES);
        } else {
            measureRods(other.row);
        }
        return Math.max(0, least - row[RADIUS] - other.row[RADIUS]);
    }

    /** Where the last {@link #gapTo} found the two shapes closest: on a box if there is one, and else on this shape. */
    public Point nearestPoint() {
        return new Point(nearest[0], nearest[1], nearest[2]);
    }

    /** The farthest that any point goes, in a straight line, from this placing of a shape to another of the same. */
    public double travelTo(PlacedShape later) {
        if (reach < 0 || later.reach < 0) {
            return reach < 0 && later.reach < 0 ? 0 : Double.MAX_VALUE;
        }
        double travel = Math.abs(later.row[RADIUS] - row[RADIUS]);
        for (int at = 0; at <= (box ? AXES + 6 : AXES); at += 3) {
            travel += Geometry.length(
                    later.row[at] - row[at], later.row[at + 1] - row[at + 1], later.row[at + 2] - row[at + 2]);
        }
        return travel;
    }

    /** How far along a ray it first touches the shape, or infinity if it does not within its length. Thread-safe. */
    public double distanceAlong(Ray ray) {
        if (reach < 0) {
            return Geometry.MISS;
        }
        double x = ray.origin().x() - row[0];
        double y = ray.origin().y() - row[1];
        double z = ray.origin().z() - row[2];
        Point d = ray.direction();
        double distance;
        if (box) {
            double u = Solids.length(row, 3);
            double v = Solids.length(row, 6);
            double w = Solids.length(row, 9);
            distance = Geometry.toBox(
                    Solids.dot(row, 3, x, y, z) / u,
                    Solids.dot(row, 6, x, y, z) / v,
                    Solids.dot(row, 9, x, y, z) / w,
                    Solids.dot(row, 3, d.x(), d.y(), d.z()) / u,
                    Solids.dot(row, 6, d.x(), d.y(), d.z()) / v,
                    Solids.dot(row, 9, d.x(), d.y(), d.z()) / w,
                    u,
                    v,
                    w,
                    ray.radius());
        } else {
            distance = Geometry.toCapsule(
                    x, y, z, d.x(), d.y(), d.z(), row[3], row[4], row[5], row[RADIUS] + ray.radius());
        }
        return distance <= ray.length() ? distance : Geometry.MISS;
    }

    /** The closest points of two segments, each of which runs from -1 to 1 along its half-axis. */
    private void measureRods(double[] other) {
        double x = row[0] - other[0];
        double y = row[1] - other[1];
        double z = row[2] - other[2];
        double mine = Solids.dot(row, AXES, row[3], row[4], row[5]);
        double theirs = Solids.dot(other, AXES, other[3], other[4], other[5]);
        double shared = Solids.dot(row, AXES, other[3], other[4], other[5]);
        double alongMine = Solids.dot(row, AXES, x, y, z);
        double alongTheirs = Solids.dot(other, AXES, x, y, z);
        double s = share(shared * alongTheirs - theirs * alongMine, mine * theirs - shared * shared);
        double t = share(shared * s + alongTheirs, theirs);
        s = share(shared * t - alongMine, mine);
        x += row[3] * s - other[3] * t;
        y += row[4] * s - other[4] * t;
        z += row[5] * s - other[5] * t;
        least = Geometry.length(x, y, z);
        double out = share(row[RADIUS], least);
        Solids.set(
                nearest,
                0,
                row[0] + row[3] * s - x * out,
                row[1] + row[4] * s - y * out,
                row[2] + row[5] * s - z * out,
                1);
    }

    /** Two boxes are closest, or meet, at an edge of one of them. */
    private void measureEdges(double[] edged, double[] solid) {
        for (int axis = 0; axis < 3; axis++) {
            int a = AXES + 3 * ((axis + 1) % 3);
            int b = AXES + 3 * ((axis + 2) % 3);
            for (int corner = 0; corner < 4; corner++) {
                int u = (corner & 1) * 2 - 1;
                int v = (corner & 2) - 1;
                measureBox(
                        solid,
                        edged[0] + u * edged[a] + v * edged[b],
                        edged[1] + u * edged[a + 1] + v * edged[b + 1],
                        edged[2] + u * edged[a + 2] + v * edged[b + 2],
                        edged,
                        AXES + 3 * axis);
            }
        }
    }

    /** The distance to a box is convex along a segment, so halving finds where its slope changes sign. */
    private void measureBox(double[] solid, double x, double y, double z, double[] half, int at) {
        double t = 0;
        double step = 0.5;
        for (int i = 0; i <= HALVINGS; i++, step /= 2) {
            double px = x - solid[0] + half[at] * t;
            double py = y - solid[1] + half[at + 1] * t;
            double pz = z - solid[2] + half[at + 2] * t;
            double qx = 0;
            double qy = 0;
            double qz = 0;
            for (int axis = AXES; axis < RADIUS; axis += 3) {
                double along = share(
                        Solids.dot(solid, axis, px, py, pz),
                        Solids.dot(solid, axis, solid[axis], solid[axis + 1], solid[axis + 2]));
                qx += solid[axis] * along;
                qy += solid[axis + 1] * along;
                qz += solid[axis + 2] * along;
            }
            double distance = Geometry.length(px - qx, py - qy, pz - qz);
            if (distance < least) {
                least = distance < 1e-9 ? 0 : distance;
                Solids.set(nearest, 0, solid[0] + qx, solid[1] + qy, solid[2] + qz, 1);
            }
            t += Solids.dot(half, at, px - qx, py - qy, pz - qz) > 0 ? -step : step;
        }
    }

    /** A quotient kept from -1 to 1, or 0 if there is nothing to divide by. */
    private static double share(double part, double whole) {
        return whole > 0 ? (part >= whole ? 1 : part <= -whole ? -1 : part / whole) : 0;
    }
}
