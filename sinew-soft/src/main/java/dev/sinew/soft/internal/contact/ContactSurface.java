package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Particles;
import dev.sinew.soft.internal.solver.Tets;
import dev.sinew.soft.mesh.TetMesh;
import java.util.Arrays;

/**
 * The triangles by which a body touches things. Their corners are material points: weighted sums of up to four
 * particles, and most often just one. Triangles are given tet by tet, and are joined wherever their points agree.
 */
public final class ContactSurface extends Shell {
    /** Weights that differ by less than this are the same. */
    private static final float WELD = 2e-4f;

    /** The share of its volume under which a tet no longer tells inside from outside. */
    private static final double CRUSHED = 0.3;

    /** In edge lengths: faces nearer than this at rest are the two walls of a cut. */
    static final double COINCIDENT = 0.002;

    final Particles particles;
    final SurfaceMotion motion = new SurfaceMotion(this);

    private final TetMesh mesh;
    private final Tets tets;
    private final double edgeLength;
    private double friction = 0.5;
    private boolean selfCollision = true;

    /** Four places a point, of which {@code sizes} are used, in ascending order of particle. */
    private int[] particleOf = new int[64];

    private float[] weightOf = new float[64];
    private int[] sizes = new int[16];
    private float[] rest = new float[48];

    /** Where each point is and how each edge is bent, if that has been asked since {@code now} last changed. */
    private float[] located = new float[48];

    private long[] locatedAt = new long[16];
    private float[] bends = new float[48];
    private long[] bentAt = new long[48];
    private long now = 1;
    private final IntList vacantPoints = new IntList();
    private int pointLimit;

    /** Lists of the points with the same first particle, and of the triangles of a tet. */
    private int[] firstPointOf = new int[0];

    private int[] nextPoint = new int[16];
    private int[] firstTriangleOf = new int[0];
    private int[] nextTriangle = new int[16];
    private int[] tetOf = new int[16];

    private int revision;
    private int disturbedAt;

    /** The revision that each point and triangle came with. */
    private int[] pointBornAt = new int[16];

    private int[] triangleBornAt = new int[16];
    private long fittedAt;
    private final Vec[] scratch = {new Vec(), new Vec(), new Vec(), new Vec()};

    /** A surface with no triangles yet. */
    public ContactSurface(TetMesh mesh, Tets tets, Particles particles) {
        this.mesh = mesh;
        this.tets = tets;
        this.particles = particles;
        edgeLength = meanBoundaryEdge();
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

    /** Adds an outward triangle in a tet, given four barycentric weights for each of its corners. */
    public void add(int tet, float[] weights) {
        revise();
        int a = weld(tet, weights, 0);
        int b = weld(tet, weights, 4);
        int c = weld(tet, weights, 8);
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
            bends = new float[6 * triangle];
            bentAt = new long[6 * triangle];
            nextTriangle = Arrays.copyOf(nextTriangle, 2 * triangle);
        }
        firstTriangleOf = withRoomFor(tet, firstTriangleOf);
        tetOf[triangle] = tet;
        nextTriangle[triangle] = firstTriangleOf[tet];
        firstTriangleOf[tet] = triangle;
        triangleBornAt[triangle] = revision;
    }

    /** Removes the triangles of a tet. */
    public void clear(int tet) {
        firstTriangleOf = withRoomFor(tet, firstTriangleOf);
        for (int triangle = firstTriangleOf[tet]; triangle != NONE; triangle = nextTriangle[triangle]) {
            int a = pointAt(3 * triangle);
            int b = pointAt(3 * triangle + 1);
            int c = pointAt(3 * triangle + 2);
            unlink(triangle);
            dropIfUnused(a);
            dropIfUnused(b);
            dropIfUnused(c);
            revise();
        }
        firstTriangleOf[tet] = NONE;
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

    /** Call once a substep, before the encounters. */
    public void advance() {
        now++;
    }

    /** Measures the speeds. Call it when contacts have had their say, for until then pressed particles look fast. */
    public void measureMotion() {
        motion.measure();
    }

    /** Changes whenever what was found near this surface has to be looked for again. */
    int revision() {
        return revision;
    }

    /** The last revision that was more than a change of triangles. */
    int disturbedAt() {
        return disturbedAt;
    }

    boolean isNewPoint(int point, int since) {
        return pointBornAt[point] > since;
    }

    boolean isNewTriangle(int triangle, int since) {
        return triangleBornAt[triangle] > since;
    }

    /** The mean length of an edge of the uncut surface, which scales every tolerance. */
    double edgeLength() {
        return edgeLength;
    }

    /** Every point's number is below this. */
    int pointLimit() {
        return pointLimit;
    }

    /** The number of particles that make a point; 0 if the number is not in use. */
    int size(int point) {
        return sizes[point];
    }

    int particle(int point, int k) {
        return particleOf[4 * point + k];
    }

    float weight(int point, int k) {
        return weightOf[4 * point + k];
    }

    @Override
    Vec position(int point, Vec dest) {
        if (locatedAt[point] != now) {
            locatedAt[point] = now;
            locate(point, dest).store(located, 3 * point);
        }
        return dest.set(located, 3 * point);
    }

    private Vec locate(int point, Vec dest) {
        particles.position(particleOf[4 * point], dest);
        if (sizes[point] > 1) {
            dest.scale(weightOf[4 * point]);
            for (int i = 4 * point + 1; i < 4 * point + sizes[point]; i++) {
                dest.x += (double) weightOf[i] * particles.position(particleOf[i], 0);
                dest.y += (double) weightOf[i] * particles.position(particleOf[i], 1);
                dest.z += (double) weightOf[i] * particles.position(particleOf[i], 2);
            }
        }
        return dest;
    }

    Vec restPosition(int point, Vec dest) {
        return dest.set(rest, 3 * point);
    }

    /** Whether a point is behind a triangle's plane when the body is at rest. */
    boolean isBehindAtRest(int point, int triangle) {
        Vec origin = restPosition(pointAt(3 * triangle), scratch[0]);
        Vec normal = restPosition(pointAt(3 * triangle + 1), scratch[1])
                .sub(origin)
                .cross(restPosition(pointAt(3 * triangle + 2), scratch[2]).sub(origin));
        return restPosition(point, scratch[2]).sub(origin).dot(normal.normalise()) < -COINCIDENT * edgeLength;
    }

    /** Moves a point without giving it speed. Returns false if it is pinned. */
    boolean shift(int point, Vec direction, double distance) {
        double free = 0;
        for (int i = 4 * point; i < 4 * point + sizes[point]; i++) {
            free += particles.mobility(particleOf[i]) > 0 ? weightOf[i] : 0;
        }
        if (free < 0.5) {
            return false;
        }
        for (int i = 4 * point; i < 4 * point + sizes[point]; i++) {
            if (particles.mobility(particleOf[i]) > 0) {
                particles.shift(particleOf[i], 0, direction.x * distance / free);
                particles.shift(particleOf[i], 1, direction.y * distance / free);
                particles.shift(particleOf[i], 2, direction.z * distance / free);
            }
        }
        disturb();
        return true;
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

    /** Roughly the angle by which the surface falls away at an edge: 0 in a valley. Fit the tree first. */
    float bend(int edge) {
        if (bentAt[edge] != now) {
            bentAt[edge] = now;
            bends[edge] = twin(edge) == NONE ? 0 : (float) measureBend(edge);
        }
        return bends[edge];
    }

    private double measureBend(int edge) {
        Vec turn = tree.normal(twin(edge) / 3, scratch[0]).sub(tree.normal(edge / 3, scratch[1]));
        Vec wing = scratch[1].set(located, 3 * pointAt(previous(edge))).sub(scratch[2].set(located, 3 * pointAt(edge)));
        return wing.dot(turn) < 0 ? turn.length() : 0;
    }

    /** The tree, fitted to this substep's positions. */
    TriangleTree fittedTree() {
        if (fittedAt != now) {
            for (int point = 0; point < pointLimit; point++) {
                position(point, scratch[0]);
            }
            tree.fit(located);
            fittedAt = now;
        }
        return tree;
    }

    /** Drafts the point under a spare number, and keeps it unless it is there already. */
    private int weld(int tet, float[] weights, int at) {
        int point = sparePoint();
        int size = 0;
        float total = 0;
        for (int k = 0; k < 4; k++) {
            total += weights[at + k] >= WELD ? weights[at + k] : 0;
        }
        Vec place = scratch[0].set(0, 0, 0);
        for (int k = 0; k < 4; k++) {
            if (weights[at + k] >= WELD) {
                insert(point, size++, tets.particleAt(4 * tet + k), weights[at + k] / total);
                place.add(weights[at + k] / total, meshPosition(mesh.corner(tets.origin(tet), k), scratch[1]));
            }
        }
        int first = particleOf[4 * point];
        firstPointOf = withRoomFor(first, firstPointOf);
        for (int known = firstPointOf[first]; known != NONE; known = nextPoint[known]) {
            if (sizes[known] == size && agree(known, point)) {
                vacantPoints.add(point);
                return known;
            }
        }
        sizes[point] = size;
        pointBornAt[point] = revision;
        place.store(rest, 3 * point);
        nextPoint[point] = firstPointOf[first];
        firstPointOf[first] = point;
        return point;
    }

    private void insert(int point, int size, int particle, float weight) {
        int i = 4 * point + size;
        for (; i > 4 * point && particleOf[i - 1] > particle; i--) {
            particleOf[i] = particleOf[i - 1];
            weightOf[i] = weightOf[i - 1];
        }
        particleOf[i] = particle;
        weightOf[i] = weight;
    }

    private boolean agree(int known, int point) {
        for (int k = 0; k < sizes[known]; k++) {
            if (particle(known, k) != particle(point, k) || Math.abs(weight(known, k) - weight(point, k)) > WELD) {
                return false;
            }
        }
        return true;
    }

    private int sparePoint() {
        if (vacantPoints.size() > 0) {
            return vacantPoints.removeLast();
        }
        if (pointLimit == sizes.length) {
            int capacity = 2 * pointLimit;
            particleOf = Arrays.copyOf(particleOf, 4 * capacity);
            weightOf = Arrays.copyOf(weightOf, 4 * capacity);
            sizes = Arrays.copyOf(sizes, capacity);
            pointBornAt = Arrays.copyOf(pointBornAt, capacity);
            nextPoint = Arrays.copyOf(nextPoint, capacity);
            rest = Arrays.copyOf(rest, 3 * capacity);
            located = new float[3 * capacity];
            locatedAt = new long[capacity];
        }
        return pointLimit++;
    }

    private void dropIfUnused(int point) {
        if (sizes[point] == 0 || firstInFan(point) != NONE) {
            return;
        }
        int at = firstPointOf[particleOf[4 * point]];
        if (at == point) {
            firstPointOf[particleOf[4 * point]] = nextPoint[point];
        } else {
            while (nextPoint[at] != point) {
                at = nextPoint[at];
            }
            nextPoint[at] = nextPoint[point];
        }
        sizes[point] = 0;
        vacantPoints.add(point);
    }

    private Vec meshPosition(int particle, Vec dest) {
        return dest.set(mesh.coordinate(particle, 0), mesh.coordinate(particle, 1), mesh.coordinate(particle, 2));
    }

    private double meanBoundaryEdge() {
        double sum = 0;
        int count = 0;
        for (int face = 0; face < 4 * mesh.tetCount(); face++) {
            for (int k = 0; k < 3 && mesh.neighbour(face) < 0; k++) {
                sum += meshPosition(mesh.faceCorner(face, k), scratch[0])
                        .sub(meshPosition(mesh.faceCorner(face, (k + 1) % 3), scratch[1]))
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
        pointLimit = archive.count(pointLimit);
        sizes = archive.ints(sizes, pointLimit, 0, 5);
        particleOf = archive.ints(particleOf, 4 * pointLimit, 0, particles.count());
        weightOf = archive.floats(weightOf, 4 * pointLimit);
        rest = archive.floats(rest, 3 * pointLimit);
        pointBornAt = archive.ints(pointBornAt, pointLimit);
        archive.members(vacantPoints, pointLimit, point -> sizes[point] == 0);
        transferTriangles(archive, pointLimit);
        tetOf = archive.ints(tetOf, triangleLimit(), 0, tets.count());
        triangleBornAt = archive.ints(triangleBornAt, triangleLimit());
        nextPoint = Arrays.copyOf(nextPoint, sizes.length);
        nextTriangle = Arrays.copyOf(nextTriangle, tetOf.length);
        firstPointOf = withRoomFor(particles.count(), firstPointOf);
        firstTriangleOf = withRoomFor(tets.count(), firstTriangleOf);
        archive.chains(
                firstPointOf,
                particles.count(),
                nextPoint,
                pointLimit,
                point -> sizes[point] > 0 ? particle(point, 0) : NONE);
        archive.chains(
                firstTriangleOf,
                tets.count(),
                nextTriangle,
                triangleLimit(),
                triangle -> exists(triangle) ? tetOf[triangle] : NONE);
        if (archive.isReading()) {
            located = new float[3 * sizes.length];
            locatedAt = new long[sizes.length];
            bends = new float[3 * tetOf.length];
            bentAt = new long[3 * tetOf.length];
        }
    }
}
