package dev.sinew.core.sample;

import dev.sinew.core.support.Vec;
import java.util.ArrayList;
import java.util.List;

/** A closed, smooth shape through level sections, given from the top down in a frame of its own. Lengths are metres. */
final class Loft {
    private static final int RINGS_PER_SECTION = 2;

    /** An oval: its centre, and half of its extent along X and along Z. */
    private record Section(Vec centre, double width, double depth) {
        Section through(Vec pole) {
            return new Section(new Vec(2 * pole.x - centre.x, centre.y, 2 * pole.z - centre.z), -width, -depth);
        }

        Section plus(Section other, double weight) {
            return new Section(
                    centre.plus(other.centre.times(weight)),
                    width + weight * other.width,
                    depth + weight * other.depth);
        }
    }

    /** Below {@code y} the shape follows {@code joint}; the change is spread over {@code blend} to either side. */
    private record Bend(int joint, double y, double blend) {}

    private final RigidMove frame;
    private final int around;
    private final List<Section> sections = new ArrayList<>();
    private final List<TriangleBatch> surfaces = new ArrayList<>();
    private final List<Bend> bends = new ArrayList<>();
    private final int topJoint;
    private TriangleBatch surface;
    private double squareness = 1;

    /** Starts a shape with {@code around} vertices in each ring, whose top follows a joint. */
    Loft(RigidMove frame, int around, int topJoint, TriangleBatch surface) {
        this.frame = frame;
        this.around = around;
        this.topJoint = topJoint;
        this.surface = surface;
    }

    /** Makes the sections boxier: 1 is an ellipse, and 0 a rectangle. */
    Loft squared(double exponent) {
        squareness = exponent;
        return this;
    }

    /** Adds a bend below those added so far. Their blends must not overlap. */
    Loft bend(int joint, double y, double blend) {
        bends.add(new Bend(joint, y, blend));
        return this;
    }

    /** Gives what lies below the last section to another surface. */
    Loft then(TriangleBatch next) {
        surface = next;
        return this;
    }

    /** Adds a section. The first and the last must have no extent: they are the poles. */
    Loft section(double y, double x, double z, double width, double depth) {
        sections.add(new Section(new Vec(x, y, z), width, depth));
        surfaces.add(surface);
        return this;
    }

    /** Adds the shape and its mirror image to their surfaces. */
    void emitPair() {
        emit(Side.LEFT);
        emit(Side.RIGHT);
    }

    /** Adds the shape to its surfaces. */
    void emit() {
        emit(Side.LEFT);
    }

    private void emit(Side side) {
        int last = (sections.size() - 1) * RINGS_PER_SECTION;
        Vec[] outline = outline(side);
        Section[] ovals = new Section[last + 1];
        Vec[][] points = new Vec[last + 1][around];
        for (int ring = 0; ring <= last; ring++) {
            Section oval = oval(ring);
            ovals[ring] = oval;
            for (int i = 0; i < around; i++) {
                Vec offset = new Vec(oval.width * outline[i].x, 0, oval.depth * outline[i].z);
                points[ring][i] = side.mirror(frame.apply(oval.centre.plus(offset)));
            }
        }
        TriangleBatch.Ring above = ring(side, points, 0, ovals[0].centre.y);
        for (int ring = 1; ring <= last; ring++) {
            TriangleBatch.Ring below = ring(side, points, ring, ovals[ring].centre.y);
            surfaces.get((ring - 1) / RINGS_PER_SECTION + 1).join(above, below);
            above = below;
        }
    }

    /** The unit section, in the order that is anticlockwise from above once it is mirrored for its side. */
    private Vec[] outline(Side side) {
        Vec[] outline = new Vec[around];
        for (int i = 0; i < around; i++) {
            double x = side.sign * SmoothKeys.cycle((double) i / around - 0.25);
            double z = SmoothKeys.cycle((double) i / around);
            double power = 2 / squareness;
            double radius =
                    StrictMath.pow(StrictMath.pow(Math.abs(x), power) + StrictMath.pow(Math.abs(z), power), -1 / power);
            outline[i] = new Vec(x * radius, 0, z * radius);
        }
        return outline;
    }

    /** A Catmull-Rom spline through the sections. */
    private Section oval(int ring) {
        int index = ring / RINGS_PER_SECTION;
        double u = (double) (ring % RINGS_PER_SECTION) / RINGS_PER_SECTION;
        if (u == 0) {
            return section(index);
        }
        double leaving = u * (1 - u) * (1 - u) / 2;
        double arriving = u * u * (1 - u) / 2;
        double to = SmoothKeys.ease(u);
        return new Section(new Vec(), 0, 0)
                .plus(section(index - 1), -leaving)
                .plus(section(index), 1 - to + arriving)
                .plus(section(index + 1), to + leaving)
                .plus(section(index + 2), -arriving);
    }

    /** Past a pole the spline carries on down the far side, which rounds the end. */
    private Section section(int index) {
        int last = sections.size() - 1;
        int pole = Math.max(0, Math.min(index, last));
        return pole == index
                ? sections.get(index)
                : sections.get(2 * pole - index).through(sections.get(pole).centre);
    }

    private TriangleBatch.Ring ring(Side side, Vec[][] points, int ring, double y) {
        int upper = topJoint;
        int lower = topJoint;
        double share = 0;
        for (Bend bend : bends) {
            if (y < bend.y + bend.blend) {
                upper = lower;
                lower = bend.joint;
                share = SmoothKeys.ease((bend.y + bend.blend - y) / (2 * bend.blend));
            }
        }
        if (ring == 0 || ring == points.length - 1) {
            Vec normal = side.mirror(frame.turn().apply(new Vec(0, ring == 0 ? 1 : -1, 0)));
            return new TriangleBatch.Ring(
                    List.of(points[ring][0]), List.of(normal), side.joint(upper), side.joint(lower), share);
        }
        Vec[] normals = new Vec[around];
        for (int i = 0; i < around; i++) {
            Vec across = points[ring][(i + 1) % around].minus(points[ring][(i + around - 1) % around]);
            Vec up = points[ring - 1][i].minus(points[ring + 1][i]);
            normals[i] = across.copy().cross(up).normalise();
        }
        return new TriangleBatch.Ring(
                List.of(points[ring]), List.of(normals), side.joint(upper), side.joint(lower), share);
    }
}
