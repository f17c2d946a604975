package dev.sinew.soft.body;

import dev.sinew.soft.internal.IntList;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Quaternionfc;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A rigid shape that a body's particles stay out of. The caller moves it; the body does not. It
 * belongs to the one body that it is {@linkplain SoftBody#add added} to, and to that body's thread.
 * Lengths are metres.
 */
public final class Collider {
    private final boolean plane;

    /** Every other shape is a box, perhaps with no extent, grown by a radius. */
    private final Vector3d half;

    private final double radius;
    private final Vector3d from;
    private final Vector3d to;
    private final Quaterniond turnFrom;
    private final Quaterniond turnTo;
    private final Quaterniond turn = new Quaterniond();

    /** Where the shape is at the end of the substep under way, and where at its start. */
    private final Vector3d centre = new Vector3d();

    private final Matrix3d axes = new Matrix3d();
    private final Vector3d centreBefore = new Vector3d();
    private final Matrix3d axesBefore = new Matrix3d();
    private final Vector3d local = new Vector3d();
    private double friction = 0.5;

    final Vector3d force = new Vector3d();
    final IntList near = new IntList(1024);
    boolean added;

    private Collider(boolean plane, Vector3d half, double radius, Vector3d at, Quaterniond rotation) {
        this.plane = plane;
        this.half = half;
        this.radius = radius;
        from = at;
        to = new Vector3d(at);
        turnFrom = rotation;
        turnTo = new Quaterniond(rotation);
        centre.set(at);
        axes.set(rotation);
    }

    /** The half-space behind a plane. Its own y axis is the normal. */
    public static Collider plane(Vector3fc point, Vector3fc normal) {
        Vector3d at = new Vector3d(Arguments.finite(point, "point"));
        return new Collider(true, new Vector3d(), 0, at, yAlong(Arguments.unit(normal, "normal")));
    }

    /** Level ground at a height. */
    public static Collider ground(float height) {
        return plane(new Vector3f(0, height, 0), new Vector3f(0, 1, 0));
    }

    /** A ball. */
    public static Collider sphere(Vector3fc centre, float radius) {
        return capsule(centre, centre, radius);
    }

    /** All within a radius of a segment. It is centred on the segment, with its y axis along it. */
    public static Collider capsule(Vector3fc a, Vector3fc b, float radius) {
        Vector3d axis = new Vector3d(Arguments.finite(b, "b")).sub(Arguments.finite(a, "a"));
        double length = axis.length();
        return new Collider(
                false,
                new Vector3d(0, length / 2, 0),
                Arguments.notNegative(radius, "radius"),
                new Vector3d(a).add(b).mul(0.5),
                length == 0 ? new Quaterniond() : yAlong(axis.div(length)));
    }

    /** A box that reaches {@code halfExtents} from its centre along its own axes. */
    public static Collider box(Vector3fc centre, Vector3fc halfExtents, Quaternionfc rotation) {
        return new Collider(
                false,
                new Vector3d(Arguments.finite(halfExtents, "halfExtents")).absolute(),
                0,
                new Vector3d(Arguments.finite(centre, "centre")),
                unit(rotation, new Quaterniond()));
    }

    /** Sets Coulomb's coefficient of friction, 0 or more and at first 0.5. Returns this collider. */
    public Collider setFriction(float coefficient) {
        friction = Arguments.notNegative(coefficient, "friction");
        return this;
    }

    /** Sends the centre to a point, steadily over the next step. */
    public void moveTo(Vector3fc point) {
        to.set(Arguments.finite(point, "point"));
    }

    /** Sends the centre to a point and turns the shape's own axes, steadily over the next step. */
    public void moveTo(Vector3fc point, Quaternionfc rotation) {
        moveTo(point);
        unit(rotation, turnTo);
    }

    /** Stores the mean force in newtons that the body put on this shape during the last step. */
    public Vector3f force(Vector3f dest) {
        return dest.set(force);
    }

    double friction() {
        return friction;
    }

    /** Moves to a share of the way through the step. */
    void advance(double share) {
        centreBefore.set(centre);
        axesBefore.set(axes);
        from.lerp(to, share, centre);
        axes.set(turnFrom.equals(turnTo) ? turnTo : turnFrom.nlerp(turnTo, share, turn));
    }

    void endStep(int substeps) {
        from.set(to);
        turnFrom.set(turnTo);
        force.div(substeps);
    }

    /** How far the shape's point nearest to the last one measured moved during this substep. */
    Vector3d surfaceMotion(Vector3d point, Vector3d dest) {
        axesBefore.transform(local, dest).add(centreBefore);
        return point.sub(dest, dest);
    }

    /** The signed distance to a point, negative inside; stores the way out in {@code normal}. */
    double distance(Vector3d point, Vector3d normal) {
        axes.transformTranspose(point.sub(centre, local));
        if (plane) {
            axes.getColumn(1, normal);
            return local.y;
        }
        double x = Math.abs(local.x) - half.x;
        double y = Math.abs(local.y) - half.y;
        double z = Math.abs(local.z) - half.z;
        double distance =
                normal.set(x > 0 ? x : 0, y > 0 ? y : 0, z > 0 ? z : 0).length();
        if (distance > 0) {
            normal.div(distance);
        } else {
            distance = Math.max(x, Math.max(y, z));
            normal.setComponent(distance == x ? 0 : distance == y ? 1 : 2, 1);
        }
        normal.set(
                Math.copySign(normal.x, local.x), Math.copySign(normal.y, local.y), Math.copySign(normal.z, local.z));
        axes.transform(normal);
        return distance - radius;
    }

    private static Quaterniond yAlong(Vector3d direction) {
        return new Quaterniond().rotationTo(0, 1, 0, direction.x, direction.y, direction.z);
    }

    private static Quaterniond unit(Quaternionfc rotation, Quaterniond dest) {
        if (!rotation.isFinite() || rotation.lengthSquared() == 0) {
            throw new IllegalArgumentException("The rotation is zero or not finite");
        }
        return dest.set(rotation).normalize();
    }
}
