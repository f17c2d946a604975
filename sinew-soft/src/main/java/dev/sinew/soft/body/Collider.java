package dev.sinew.soft.body;

import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.contact.Tool;
import dev.sinew.soft.mesh.TriangleSurface;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * A rigid shape that the surfaces of bodies stay out of, however thin it is: a tool, a table or a bone. The caller
 * moves it; the bodies do not. It belongs to the one {@link SoftWorld} or lone {@link SoftBody} that it is added to,
 * and to its thread. Lengths are metres.
 */
public final class Collider {
    final Tool tool;
    boolean added;

    private final Quat turn = new Quat();

    private Collider(Tool tool, Vec centre, Quat rotation) {
        this(tool.at(centre, rotation));
    }

    private Collider(Tool tool) {
        this.tool = tool;
    }

    /** The half-space behind a plane. Its own y axis is the normal. */
    public static Collider plane(Vector3fc point, Vector3fc normal) {
        Vec up = Vec.of(Arguments.finite(normal, "normal"));
        if (up.length() == 0) {
            throw new IllegalArgumentException("normal has no length");
        }
        return new Collider(Tool.plane(), Vec.of(Arguments.finite(point, "point")), yAlong(up));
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
        Vec start = Vec.of(Arguments.finite(a, "a"));
        Vec axis = Vec.of(Arguments.finite(b, "b")).sub(start);
        return new Collider(
                Tool.capsule((float) (axis.length() / 2), Arguments.notNegative(radius, "radius")),
                start.add(0.5, axis),
                axis.length() == 0 ? new Quat() : yAlong(axis));
    }

    /** A box that reaches {@code halfExtents} from its centre along its own axes. A thin one is a blade. */
    public static Collider box(Vector3fc centre, Vector3fc halfExtents, Quaternionfc rotation) {
        Arguments.finite(halfExtents, "halfExtents");
        return new Collider(
                Tool.box(Math.abs(halfExtents.x()), Math.abs(halfExtents.y()), Math.abs(halfExtents.z())),
                Vec.of(Arguments.finite(centre, "centre")),
                unit(rotation, new Quat()));
    }

    /**
     * Triangles, which stop tissue from either side. They need not be closed, convex or wound one way. Having no
     * inside, they do not push out tissue that starts across them.
     *
     * @param centre where the triangles' own origin is put, which is the point that {@link #moveTo} sends and turns about
     */
    public static Collider mesh(TriangleSurface triangles, Vector3fc centre, Quaternionfc rotation) {
        return new Collider(
                Tool.mesh(triangles), Vec.of(Arguments.finite(centre, "centre")), unit(rotation, new Quat()));
    }

    /** Sets Coulomb's coefficient of friction, 0 or more and at first 0.5. Returns this collider. */
    public Collider setFriction(float coefficient) {
        tool.setFriction(Arguments.notNegative(coefficient, "friction"));
        return this;
    }

    /** Sends the centre to a point, steadily over the next step. */
    public void moveTo(Vector3fc point) {
        Arguments.finite(point, "point");
        tool.moveTo(point.x(), point.y(), point.z());
    }

    /** Sends the centre to a point and turns the shape's own axes, steadily over the next step. */
    public void moveTo(Vector3fc point, Quaternionfc rotation) {
        moveTo(point);
        tool.turnTo(unit(rotation, turn));
    }

    /** Stores the mean force in newtons that the bodies put on this shape during the last step. */
    public Vector3f force(Vector3f dest) {
        Vec force = tool.force();
        return dest.set((float) force.x, (float) force.y, (float) force.z);
    }

    private static Quat yAlong(Vec direction) {
        return new Quat().arc(new Vec(0, 1, 0), direction.normalise());
    }

    private static Quat unit(Quaternionfc q, Quat dest) {
        if (!q.isFinite() || (q.x() == 0 && q.y() == 0 && q.z() == 0 && q.w() == 0)) {
            throw new IllegalArgumentException("The rotation is zero or not finite");
        }
        return dest.set(q.x(), q.y(), q.z(), q.w()).normalise();
    }

    /** Writes a collider, or is given null and reads one. */
    static Collider transfer(Archive archive, @Nullable Collider written) {
        Tool tool = Tool.transfer(archive, written == null ? null : written.tool);
        return written == null ? new Collider(tool) : written;
    }
}
