package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Require;
import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Team;
import dev.sinew.soft.mesh.TriangleSurface;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A rigid shape on its way through a step: all that is within a radius of some triangles. A ball's one triangle is a
 * point, and a capsule's a segment. A plane has none.
 */
public final class Tool extends Shell {
    enum Kind {
        PLANE,
        /** A box, perhaps with no extent, grown by the radius. */
        ROUNDED_BOX,
        /** Triangles that stop tissue from either side. */
        MESH
    }

    /** Corner numbers have a bit for each of x, y and z. */
    private static final int[] BOX_TRIANGLES = {
        0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5
    };

    /** Samples along an edge that is as long as the shape's reach from its centre. */
    private static final int SAMPLES = 72;

    /**
     * A mesh's radius in metres, and the most as a share of its size. With none, the two sides of a fold that snaps shut
     * on a sheet would meet, and the sheet's edge could not tell which of them it was in.
     */
    private static final double SKIN = 5e-5;

    private static final double SKIN_SHARE = 0.002;

    /** Radians: triangles that meet at less than this lie in one plane, but for rounding. */
    private static final double FLAT = 1e-4;

    final TriangleTree tree = new TriangleTree(this);
    final Kind kind;
    final double radius;

    /** About how far apart the samples along an edge are. */
    final double spacing;

    /** At the start and the end of the substep under way. */
    final RigidFrame before = new RigidFrame();

    final RigidFrame after = new RigidFrame();

    /** The centre's motion in this substep, and no less than the angle turned. */
    final Vec motion = new Vec();

    double turn;
    double friction = 0.5;

    /** Newtons: summed over the substeps while a step is under way, and their mean after it. */
    final Vec force = new Vec();

    private final Vec half;

    /** The vertices, then samples along the long edges. */
    private final float[] points;

    private final int[] firstSample;

    /** The edges and vertices that are not in the middle of a flat face. */
    private final BitSet sharpEdges = new BitSet();

    private final BitSet sharpVertices = new BitSet();
    private final double extent;
    private final Vec from = new Vec();
    private final Vec to = new Vec();
    private final Quat turnFrom = new Quat();
    private final Quat turnTo = new Quat();
    private final Quat rotation = new Quat();
    private final Quat turned = new Quat();
    private final Vec local = new Vec();

    private Tool(Kind kind, Vec half, double radius, float[] points, int[] triangles) {
        this.kind = kind;
        this.half = half;
        this.radius = radius;
        for (int i = 0; i < triangles.length; i += 3) {
            tree.add(link(triangles[i], triangles[i + 1], triangles[i + 2]));
        }
        tree.fit(points, Team.ALONE);
        double farthest = 0;
        for (int i = 0; i < points.length; i += 3) {
            farthest = Math.max(farthest, local.set(points, i).length());
        }
        extent = kind == Kind.PLANE ? Double.POSITIVE_INFINITY : farthest + radius;
        firstSample = new int[triangles.length + 1];
        spacing = farthest / SAMPLES;
        this.points = withSamples(points);
        findSharpParts();
    }

    private void findSharpParts() {
        Vec normal = new Vec();
        for (int edge = 0; edge < 3 * triangleLimit(); edge++) {
            tree.normal(edge / 3, normal);
            if (twin(edge) == NONE
                    || !(normal.length() > 0.5
                            && tree.normal(twin(edge) / 3, local).sub(normal).length() < FLAT)) {
                sharpEdges.set(edge);
                sharpVertices.set(pointAt(edge));
                sharpVertices.set(pointAt(next(edge)));
            }
        }
    }

    private float[] withSamples(float[] vertices) {
        IntList all = new IntList(vertices.length);
        for (float coordinate : vertices) {
            all.addFloat(coordinate);
        }
        Vec start = new Vec();
        Vec along = new Vec();
        for (int edge = 0; edge < 3 * triangleLimit(); edge++) {
            firstSample[edge] = all.size() / 3;
            along.set(vertices, 3 * pointAt(next(edge))).sub(start.set(vertices, 3 * pointAt(edge)));
            int parts = edgeName(edge) == edge ? (int) (along.length() / spacing) : 0;
            for (int i = 1; i < parts; i++) {
                local.set(start).add((double) i / parts, along);
                all.addFloat((float) local.x);
                all.addFloat((float) local.y);
                all.addFloat((float) local.z);
            }
        }
        firstSample[3 * triangleLimit()] = all.size() / 3;
        return all.toFloats();
    }

    /** All that is below y = 0. */
    public static Tool plane() {
        return new Tool(Kind.PLANE, new Vec(), 0, new float[0], new int[0]);
    }

    /** A capsule along y. */
    public static Tool capsule(float halfLength, float radius) {
        return new Tool(
                Kind.ROUNDED_BOX,
                new Vec(0, halfLength, 0),
                radius,
                new float[] {0, -halfLength, 0, 0, halfLength, 0},
                halfLength == 0 ? new int[] {0, 0, 0} : new int[] {0, 1, 1});
    }

    public static Tool box(float x, float y, float z) {
        float[] corners = new float[24];
        for (int i = 0; i < 8; i++) {
            new Vec((i & 1) == 0 ? -x : x, (i & 2) == 0 ? -y : y, (i & 4) == 0 ? -z : z).store(corners, 3 * i);
        }
        return new Tool(Kind.ROUNDED_BOX, new Vec(x, y, z), 0, corners, BOX_TRIANGLES);
    }

    /** Joins the triangles wherever corners are in exactly the same place. */
    public static Tool mesh(TriangleSurface surface) {
        Map<List<Float>, Integer> numbers = new HashMap<>();
        IntList points = new IntList();
        int[] triangles = new int[3 * surface.triangleCount()];
        for (int corner = 0; corner < triangles.length; corner++) {
            Float[] place = new Float[3];
            for (int axis = 0; axis < 3; axis++) {
                // Adding zero turns -0 into 0.
                place[axis] = surface.coordinate(corner / 3, corner % 3, axis) + 0f;
            }
            triangles[corner] = numbers.computeIfAbsent(Arrays.asList(place), fresh -> {
                fresh.forEach(points::addFloat);
                return points.size() / 3 - 1;
            });
        }
        float radius = (float) Math.min(SKIN, SKIN_SHARE * surface.bounds().size());
        return new Tool(Kind.MESH, new Vec(), radius, points.toFloats(), triangles);
    }

    /** Sets where the shape starts. */
    public Tool at(Vec centre, Quat orientation) {
        moveTo(centre.x, centre.y, centre.z);
        turnTo(orientation);
        arrive();
        before.set(after);
        return this;
    }

    public void setFriction(double coefficient) {
        friction = coefficient;
    }

    /** Sets where the centre is at the end of the next step. */
    public void moveTo(double x, double y, double z) {
        to.set(x, y, z);
    }

    /** Sets the unit rotation at the end of the next step. */
    public void turnTo(Quat orientation) {
        turnTo.set(orientation);
    }

    /** The mean force on the shape in the last step. */
    public Vec force() {
        return force;
    }

    /** Call once a substep, before the encounters. */
    public void advance(int substep, int substeps) {
        if (substep == 0) {
            force.set(0, 0, 0);
        }
        double share = (substep + 1.0) / substeps;
        before.set(after);
        after.centre.set(from).add(share, local.set(to).sub(from));
        motion.set(after.centre).sub(before.centre);
        turn = 0;
        if (turnFrom.x != turnTo.x || turnFrom.y != turnTo.y || turnFrom.z != turnTo.z || turnFrom.w != turnTo.w) {
            rotation.set(turnFrom).invert().mul(turnTo).fade(share);
            after.turnTo(turned.set(turnFrom).mul(rotation));
            turn = local.set(after.xAxis).sub(before.xAxis).length()
                    + local.set(after.yAxis).sub(before.yAxis).length();
        }
    }

    public void endStep(int substeps) {
        arrive();
        force.scale(1.0 / substeps);
    }

    private void arrive() {
        from.set(to);
        turnFrom.set(turnTo);
        after.centre.set(to);
        after.turnTo(turnTo);
    }

    int pointCount() {
        return points.length / 3;
    }

    /** Whether an edge can touch anything. One in a flat face cannot, for the face holds the tissue's vertices off. */
    boolean isSharpEdge(int edge) {
        return sharpEdges.get(edge);
    }

    boolean isSharpVertex(int vertex) {
        return sharpVertices.get(vertex);
    }

    /** An edge's samples are the points from this one up to the next edge's first. */
    int firstSample(int edge) {
        return firstSample[edge];
    }

    /** Whether a point is straight out from one of the faces of a box with sharp edges. */
    boolean isOverFace(Vec point) {
        before.toLocal(local.set(point));
        int beyond = (Math.abs(local.x) > half.x ? 1 : 0)
                + (Math.abs(local.y) > half.y ? 1 : 0)
                + (Math.abs(local.z) > half.z ? 1 : 0);
        return radius == 0 && beyond == 1;
    }

    /** The distance from one of the points to a place in the shape's frame. */
    double localDistance(int point, Vec place) {
        return local.set(points, 3 * point).sub(place).length();
    }

    /** How far the shape reaches from its centre. */
    double extent() {
        return extent;
    }

    @Override
    Vec position(int point, Vec dest) {
        return before.toWorld(dest.set(points, 3 * point));
    }

    /** A distance that the shape keeps from a point, which is left in the shape's frame. */
    double clearance(Vec point) {
        return tree.clearance(before.toLocal(point)) - radius;
    }

    /** The distance to a point, negative inside; stores the way out in {@code normal}. Not for a mesh. */
    public double distance(Vec point, Vec normal) {
        before.toLocal(local.set(point));
        if (kind == Kind.PLANE) {
            normal.set(before.yAxis);
            return local.y;
        }
        double x = Math.abs(local.x) - half.x;
        double y = Math.abs(local.y) - half.y;
        double z = Math.abs(local.z) - half.z;
        double distance =
                normal.set(Math.max(x, 0), Math.max(y, 0), Math.max(z, 0)).length();
        if (distance > 0) {
            normal.scale(1 / distance);
        } else {
            distance = Math.max(x, Math.max(y, z));
            int axis = distance == x ? 0 : distance == y ? 1 : 2;
            normal.set(axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0);
        }
        normal.set(
                Math.copySign(normal.x, local.x), Math.copySign(normal.y, local.y), Math.copySign(normal.z, local.z));
        before.directionToWorld(normal);
        return distance - radius;
    }

    /** Writes a tool between steps, or is given null and reads one. */
    public static Tool transfer(Archive archive, @Nullable Tool written) {
        Tool given = written == null ? plane() : written;
        Kind kind = archive.choice(given.kind);
        Vec half = archive.vec(given.half);
        double radius = archive.finite((float) given.radius);
        int vertices = archive.count(given.firstSample[0]);
        float[] points = archive.floats(given.points, 3 * vertices);
        Require.finite("a tool's vertex", points);
        int[] corners = IntStream.range(0, 3 * given.triangleLimit())
                .map(given::pointAt)
                .toArray();
        corners = archive.ints(corners, 3 * archive.count(given.triangleLimit()), 0, vertices);
        Tool tool = written == null ? new Tool(kind, half, radius, points, corners) : written;
        archive.vec(tool.from);
        archive.quat(tool.turnFrom);
        if (archive.isReading()) {
            tool.at(tool.from, tool.turnFrom);
        }
        archive.vec(tool.to);
        archive.quat(tool.turnTo);
        archive.vec(tool.force);
        tool.friction = archive.finite((float) tool.friction);
        return tool;
    }
}
