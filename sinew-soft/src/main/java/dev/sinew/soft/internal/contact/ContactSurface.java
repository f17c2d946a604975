package dev.sinew.soft.internal.contact;

import static dev.sinew.soft.internal.contact.WeldedPoints.meshPosition;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.solver.Particles;
import dev.sinew.soft.internal.solver.Solver;
import dev.sinew.soft.internal.solver.Team;
import dev.sinew.soft.internal.solver.Tets;
import dev.sinew.soft.mesh.TetMesh;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.IntConsumer;

/**
 * The triangles by which a body touches things. They are given tet by tet, and are joined wherever their corners are
 * the same material point.
 */
public final class ContactSurface extends Shell {
    /** The share of its volume under which a tet no longer tells inside from outside. */
    private static final double CRUSHED = 0.3;

    /** In edge lengths: faces nearer than this at rest are the two walls of a cut. */
    static final double COINCIDENT = 0.002;

    final Particles particles;
    final WeldedPoints points;
    final Walls walls;

    /** The triangles of closed wounds, which only other bodies need to search, and all the rest. */
    final TriangleTree closedTree = new TriangleTree(this);

    final TriangleTree openTree = new TriangleTree(this);
    final SurfaceMotion motion;

    private final TetMesh mesh;
    private final Tets tets;
    private final double edgeLength;
    private double friction = 0.5;
    private boolean selfCollision = true;

    /** Where each point is, if that has been asked since {@code now} last changed. */
    private float[] located = new float[48];

    private long[] locatedAt = new long[16];
    private long allLocatedAt;
    private long now = 1;

    /** For each edge, the low half of {@code now} and then the bits of its bend at the time, which threads set as one. */
    private AtomicLongArray bends = new AtomicLongArray(48);

    private Team team = Team.ALONE;

    /** Lists of the triangles of a tet. */
    private int[] firstTriangleOf = new int[0];

    private int[] nextTriangle = new int[16];
    private int[] tetOf = new int[16];

    private int revision;
    private int disturbedAt;
    private int openedAt;

    /** The revision that each triangle came with. */
    private int[] triangleBornAt = new int[16];

    private long openFittedAt;
    private long closedFittedAt;
    private final IntConsumer locateSome = this::locateSome;
    private final Vec[] scratch = {new Vec(), new Vec(), new Vec(), new Vec()};

    /** Finds material by where it is at rest. */
    public interface Holder {
        /** The tet that has material at four weights in a tet of the mesh, or -1. */
        int tetAt(int meshTet, double[] weights);

        /** The next tet made from the same tet of the mesh, or -1. */
        int nextCopy(int tet);
    }

    /** A surface with no triangles yet. */
    public ContactSurface(TetMesh mesh, Tets tets, Particles particles, Solver solver, Holder holder) {
        motion = new SurfaceMotion(this, solver);
        this.mesh = mesh;
        this.tets = tets;
        this.particles = particles;
        edgeLength = meanBoundaryEdge();
        points = new WeldedPoints(mesh, tets, particles);
        walls = new Walls(mesh, tets, holder, edgeLength);
    }

    /** Sets Coulomb's coefficient against other surfaces and itself. */
    public void setFriction(double coefficient) {
        friction = coefficient;
    }

    public double friction() {
        return friction;
    }

    public void setSelfCollision(boolean on) {
        selfCollision = on;
        disturb();
    }

    public boolean hasSelfCollision() {
        return selfCollision;
    }

    /**
     * Adds an outward triangle in a tet, given four barycentric weights for each of its corners.
     *
     * @param beyond the mesh's tet just outside the triangle, or -1 if that is outside the mesh
     * @param place four weights in that tet, just outside the triangle's middle
     */
    public void add(int tet, float[] weights, int beyond, double[] place) {
        revise();
        int a = points.weld(tet, weights, 0, revision);
        int b = points.weld(tet, weights, 4, revision);
        int c = points.weld(tet, weights, 8, revision);
        makeRoomForPoints();
        if (a == b || b == c || c == a) {
            dropIfUnused(a);
            dropIfUnused(b);
            dropIfUnused(c);
            return;
        }
        int triangle = link(a, b, c);
        if (triangle == tetOf.length) {
            tetOf = Arrays.copyOf(tetOf, 2 * triangle);
            triangleBornAt = Arrays.copyOf(triangleBornAt, 2 * triangle);
            bends = new AtomicLongArray(6 * triangle);
            nextTriangle = Arrays.copyOf(nextTriangle, 2 * triangle);
        }
        firstTriangleOf = withRoomFor(tet, firstTriangleOf);
        tetOf[triangle] = tet;
        nextTriangle[triangle] = firstTriangleOf[tet];
        firstTriangleOf[tet] = triangle;
        triangleBornAt[triangle] = revision;
        walls.add(triangle, tet, weights, beyond, place);
        treeOf(triangle).add(triangle);
    }

    /** Removes the triangles of a tet. */
    public void clear(int tet) {
        firstTriangleOf = withRoomFor(tet, firstTriangleOf);
        for (int triangle = firstTriangleOf[tet]; triangle != NONE; triangle = nextTriangle[triangle]) {
            int a = pointAt(3 * triangle);
            int b = pointAt(3 * triangle + 1);
            int c = pointAt(3 * triangle + 2);
            treeOf(triangle).remove(triangle);
            unlink(triangle);
            dropIfUnused(a);
            dropIfUnused(b);
            dropIfUnused(c);
            revise();
        }
        firstTriangleOf[tet] = NONE;
        walls.clear(tet);
    }

    /** The first of a tet's triangles, or {@link #NONE}. */
    int firstTriangle(int tet) {
        return firstTriangleOf[tet];
    }

    int nextTriangle(int triangle) {
        return nextTriangle[triangle];
    }

    /** Opens a closed patch or closes an open one. Its triangles are looked at afresh, as if they had just been added. */
    void toggle(int patch) {
        revise();
        boolean opening = walls.patches.isClosed(patch);
        TriangleTree before = opening ? closedTree : openTree;
        walls.patches.setClosed(patch, !opening);
        openedAt = opening ? revision : openedAt;
        for (int triangle = firstTriangleOf[walls.patches.tet(patch)];
                triangle != NONE;
                triangle = nextTriangle[triangle]) {
            if (walls.patchOf(triangle) == patch) {
                before.remove(triangle);
                treeOf(triangle).add(triangle);
                triangleBornAt[triangle] = revision;
                for (int corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
                    points.renew(pointAt(corner), revision);
                }
            }
        }
    }

    /** Notes that particles were put somewhere, so that their motion does not tell where they are. */
    public void disturb() {
        revise();
        disturbedAt = revision;
    }

    private void revise() {
        revision++;
        now++;
    }

    /** Call once a substep, before the encounters, with the threads that may share their searches. */
    public void advance(Team team) {
        this.team = team;
        now++;
    }

    Team team() {
        return team;
    }

    /** Gives the metres that gravity will add to a motion in each substep. */
    public void setFall(double metres) {
        motion.fall = metres;
    }

    /**
     * Measures the speeds for so many substeps. Call it when contacts have had their say, for until then pressed particles
     * look fast.
     */
    public void measureMotion(int substeps) {
        motion.measure(substeps);
    }

    /** Changes whenever what was found near this surface has to be looked for again. */
    int revision() {
        return revision;
    }

    /** The last revision that was more than a change of triangles. */
    int disturbedAt() {
        return disturbedAt;
    }

    /** The last revision at which a wall was left to the search. Other new triangles only divide old ones. */
    int openedAt() {
        return openedAt;
    }

    boolean isNewTriangle(int triangle, int since) {
        return triangleBornAt[triangle] > since;
    }

    /** The mean length of an edge of the uncut surface, which scales every tolerance. */
    double edgeLength() {
        return edgeLength;
    }

    @Override
    Vec position(int point, Vec dest) {
        locate(point);
        return dest.set(located, 3 * point);
    }

    private void locate(int point) {
        if (locatedAt[point] != now) {
            locatedAt[point] = now;
            points.locate(point, located);
        }
    }

    /** Until the next substep, asking for a position then changes nothing, and so any thread may. */
    void locateAll() {
        if (allLocatedAt != now) {
            allLocatedAt = now;
            team.run(openTree.tasks(), locateSome);
        }
    }

    private void locateSome(int task) {
        int end = Team.start(task + 1, openTree.tasks(), points.limit());
        for (int point = Team.start(task, openTree.tasks(), points.limit()); point < end; point++) {
            if (points.exists(point)) {
                locatedAt[point] = now;
                points.locate(point, located);
            }
        }
    }

    /** Whether a point is behind a triangle's plane when the body is at rest. */
    boolean isBehindAtRest(int point, int triangle, Vec[] scratch) {
        Vec origin = points.restPosition(pointAt(3 * triangle), scratch[0]);
        Vec normal = points.restPosition(pointAt(3 * triangle + 1), scratch[1])
                .sub(origin)
                .cross(points.restPosition(pointAt(3 * triangle + 2), scratch[2])
                        .sub(origin));
        return points.restPosition(point, scratch[2]).sub(origin).dot(normal.normalise()) < -COINCIDENT * edgeLength;
    }

    /** Whether the tet behind a triangle is squashed flat or inside out. */
    boolean isCrushed(int triangle) {
        int tet = tetOf[triangle];
        for (int k = 0; k < 4; k++) {
            particles.position(tets.particleAt(4 * tet + k), scratch[k]);
        }
        Vec area = scratch[1].sub(scratch[0]).cross(scratch[2].sub(scratch[0]));
        return area.dot(scratch[3].sub(scratch[0])) / (6 * mesh.signedVolume(tets.origin(tet))) < CRUSHED;
    }

    /** Roughly the angle by which the surface falls away at an edge: 0 in a valley. Fit the trees first. */
    float bend(int edge, Vec[] scratch) {
        long known = bends.getOpaque(edge);
        if ((int) (known >>> 32) == (int) now) {
            return Float.intBitsToFloat((int) known);
        }
        float bend = twin(edge) == NONE ? 0 : (float) measureBend(edge, scratch);
        bends.setOpaque(edge, now << 32 | Integer.toUnsignedLong(Float.floatToRawIntBits(bend)));
        return bend;
    }

    private double measureBend(int edge, Vec[] scratch) {
        Vec turn = normal(twin(edge) / 3, scratch[0]).sub(normal(edge / 3, scratch[1]));
        Vec wing = scratch[1].set(located, 3 * pointAt(previous(edge))).sub(scratch[2].set(located, 3 * pointAt(edge)));
        return wing.dot(turn) < 0 ? turn.length() : 0;
    }

    /** A triangle's unit normal when its tree was last fitted. */
    Vec normal(int triangle, Vec dest) {
        return treeOf(triangle).normal(triangle, dest);
    }

    TriangleTree treeOf(int triangle) {
        return walls.isClosed(triangle) ? closedTree : openTree;
    }

    /** Fits the tree of open triangles to this substep's positions, and perhaps that of closed ones. */
    void fitTrees(boolean closedToo) {
        if (openFittedAt != now) {
            openFittedAt = now;
            fit(openTree);
        }
        if (closedToo && closedFittedAt != now) {
            closedFittedAt = now;
            fit(closedTree);
        }
    }

    private void fit(TriangleTree tree) {
        // Unless most points are on the other tree.
        if (points.limit() <= tree.places()) {
            locateAll();
        }
        for (int place = 0; place < tree.places() && allLocatedAt != now; place++) {
            int triangle = tree.triangle(place);
            for (int corner = 3 * triangle; triangle != NONE && corner < 3 * triangle + 3; corner++) {
                locate(pointAt(corner));
            }
        }
        tree.fit(located, team);
    }

    /** A distance that this surface keeps from another. Fit all their trees first. */
    double clearance(ContactSurface other) {
        return Math.min(
                Math.min(openTree.clearance(other.openTree), openTree.clearance(other.closedTree)),
                Math.min(closedTree.clearance(other.openTree), closedTree.clearance(other.closedTree)));
    }

    private void makeRoomForPoints() {
        if (locatedAt.length < points.limit()) {
            locatedAt = new long[2 * points.limit()];
            located = new float[3 * locatedAt.length];
        }
    }

    private void dropIfUnused(int point) {
        if (points.exists(point) && firstInFan(point) == NONE) {
            points.drop(point);
        }
    }

    private double meanBoundaryEdge() {
        double sum = 0;
        int count = 0;
        for (int face = 0; face < 4 * mesh.tetCount(); face++) {
            for (int k = 0; k < 3 && mesh.neighbour(face) < 0; k++) {
                sum += meshPosition(mesh, mesh.faceCorner(face, k), scratch[0])
                        .sub(meshPosition(mesh, mesh.faceCorner(face, (k + 1) % 3), scratch[1]))
                        .length();
                count++;
            }
        }
        return sum / Math.max(1, count);
    }

    /** Writes the surface, or reads one in its place. Its numbering decides the order of contacts, so is kept too. */
    public void transfer(Archive archive) {
        friction = archive.number(friction);
        archive.require(friction >= 0, "a friction is out of range");
        selfCollision = archive.flag(selfCollision);
        revision = archive.integer(revision);
        disturbedAt = archive.integer(disturbedAt);
        openedAt = archive.integer(openedAt);
        points.transfer(archive);
        transferTriangles(archive, points.limit());
        tetOf = archive.ints(tetOf, triangleLimit(), 0, tets.count());
        triangleBornAt = archive.ints(triangleBornAt, triangleLimit());
        nextTriangle = Arrays.copyOf(nextTriangle, tetOf.length);
        firstTriangleOf = withRoomFor(tets.count(), firstTriangleOf);
        archive.chains(
                firstTriangleOf,
                tets.count(),
                nextTriangle,
                triangleLimit(),
                triangle -> exists(triangle) ? tetOf[triangle] : NONE);
        walls.transfer(archive, this, tetOf, particles.count());
        openTree.transfer(archive, triangle -> exists(triangle) && !walls.isClosed(triangle));
        closedTree.transfer(archive, triangle -> exists(triangle) && walls.isClosed(triangle));
        if (archive.isReading()) {
            makeRoomForPoints();
            bends = new AtomicLongArray(3 * tetOf.length);
        }
    }
}
