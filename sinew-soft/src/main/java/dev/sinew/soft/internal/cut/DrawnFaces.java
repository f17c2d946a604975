package dev.sinew.soft.internal.cut;

import static dev.sinew.soft.internal.cut.Points.NONE;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Particles;
import java.util.Arrays;

/**
 * A body's open faces as triangles of welded vertices, worked out again only for the tets that change. Each triangle is
 * in a <em>group</em>: 0 for the outside, then one for each region's inside. Vertices that are no longer used stay.
 */
public final class DrawnFaces {
    /** Faces at a point share a normal if the cosine between them at rest is above this. */
    private static final float CREASE = 0.5f;

    private static final int[] NO_TRIANGLES = {};

    private final Topology topology;
    private final Cells cells;
    private final Front front;
    private final FaceUvs faceUvs;
    private final int[] regions;

    private final IntSet stale = new IntSet();
    private final IntSet exposed = new IntSet();

    /** By tet: the vertices of its triangles. */
    private int[][] trianglesOf = new int[0][];

    private final IntList described = new IntList();

    /** By <em>site</em>, which is a point or after those a corner of the front: its particles and their weights. */
    private int[] siteParticles = new int[0];

    private float[] siteWeights = new float[0];

    /** By point: the last of its vertices, plus one. */
    private int[] lastAt = new int[0];

    private int[] previous = new int[0];
    private int[] siteOf = new int[0];
    private int[] groupOf = new int[0];
    private int[] smoothWith = new int[0];
    private float[] uvs = new float[0];
    private float[] restNormals = new float[0];
    private int vertexCount;

    /** The vertices from this one on are the front's, and last until the next update. */
    private int firstOfFront;

    private final float[] uv = new float[2];
    private final double[] weights = new double[4];
    private final Vec normal = new Vec();
    private final Vec other = new Vec();

    /** The regions are the mesh's, ascending. */
    public DrawnFaces(Topology topology, Front front, int[] regions) {
        this.topology = topology;
        this.front = front;
        cells = topology.cells;
        faceUvs = new FaceUvs(topology);
        this.regions = regions;
        for (int tet = 0; tet < cells.tets.count(); tet++) {
            stale.add(tet);
        }
        topology.watch(stale::add);
    }

    /** Catches up with the body, and fills {@code dest} with three vertices for each triangle. */
    public void update(IntList dest) {
        vertexCount = firstOfFront;
        makeRoomForSites(cells.points.count() + 3 * front.walls().size());
        if (trianglesOf.length < cells.tets.count()) {
            trianglesOf = Arrays.copyOf(trianglesOf, cells.tets.count() + cells.tets.count() / 4);
        }
        for (int i = 0; i < stale.size(); i++) {
            describe(stale.get(i));
        }
        stale.clear();
        firstOfFront = vertexCount;
        dest.clear();
        for (int i = 0; i < exposed.size(); i++) {
            for (int vertex : trianglesOf[exposed.get(i)]) {
                dest.add(vertex);
            }
        }
        for (int i = 0; i < front.walls().size(); i++) {
            describe(front.walls().get(i), cells.points.count() + 3 * i, dest);
        }
    }

    /** More than the highest vertex. */
    public int vertexCount() {
        return vertexCount;
    }

    public int group(int vertex) {
        return groupOf[vertex];
    }

    /** A vertex that stands for all those which share this one's place and normal. */
    public int smoothWith(int vertex) {
        return smoothWith[vertex];
    }

    /** The u (axis 0) or v of a vertex. */
    public float uv(int vertex, int axis) {
        return uvs[2 * vertex + axis];
    }

    /** Writes where a vertex is now. */
    public void place(int vertex, Particles particles, float[] dest, int at) {
        double x = 0;
        double y = 0;
        double z = 0;
        for (int i = 4 * siteOf[vertex]; i < 4 * siteOf[vertex] + 4; i++) {
            double weight = siteWeights[i];
            if (weight != 0) {
                x += weight * particles.position(siteParticles[i], 0);
                y += weight * particles.position(siteParticles[i], 1);
                z += weight * particles.position(siteParticles[i], 2);
            }
        }
        dest[at] = (float) x;
        dest[at + 1] = (float) y;
        dest[at + 2] = (float) z;
    }

    private void describe(int tet) {
        described.clear();
        for (int cell = cells.first(tet); cell != NONE; cell = cells.next(cell)) {
            for (int face = 4 * cell; face < 4 * cell + 4; face++) {
                if (cells.link(face) < 0) {
                    describeFace(face, tet);
                }
            }
        }
        trianglesOf[tet] = described.size() == 0 ? NO_TRIANGLES : described.toArray();
        if (described.size() > 0) {
            exposed.add(tet);
        }
    }

    private void describeFace(int face, int tet) {
        int group = cells.isOutside(face) ? 0 : insideOf(tet);
        cells.restNormal(face, normal).normalise();
        for (int corner = 0; corner < 3; corner++) {
            int point = cells.facePoint(face, corner);
            for (int k = 0; k < 4; k++) {
                weights[k] = cells.points.weight(point, cells.tets.origin(tet), k);
            }
            setSite(point, tet, weights, 0);
            faceUvs.write(face, point, uv, 0);
            described.add(weld(point, group));
        }
    }

    private void describe(Front.Wall wall, int firstSite, IntList dest) {
        int first = vertexCount;
        for (int i = 0; i < 6; i++) {
            int corner = i < 3 ? i : 5 - i;
            setSite(firstSite + corner, wall.tet(), wall.weights(), 4 * corner);
            cells.points.rest(cells.tets.origin(wall.tet()), wall.weights(), 4 * corner, other);
            topology.charts.map(wall.chart(), other, uv, 0);
            dest.add(addVertex(firstSite + corner, insideOf(wall.tet()), first + i));
        }
    }

    private int insideOf(int tet) {
        return 1 + Arrays.binarySearch(regions, cells.mesh.region(cells.tets.origin(tet)));
    }

    /** Finds or makes the vertex at a point with the present UV and normal. */
    private int weld(int point, int group) {
        int smooth = NONE;
        for (int vertex = lastAt[point] - 1; vertex != NONE; vertex = previous[vertex]) {
            if (smooth == NONE
                    && (groupOf[vertex] == 0) == (group == 0)
                    && other.set(restNormals, 3 * smoothWith[vertex]).dot(normal) > CREASE) {
                smooth = smoothWith[vertex];
            }
            if (smoothWith[vertex] == smooth
                    && groupOf[vertex] == group
                    && uvs[2 * vertex] == uv[0]
                    && uvs[2 * vertex + 1] == uv[1]) {
                return vertex;
            }
        }
        int vertex = addVertex(point, group, smooth == NONE ? vertexCount : smooth);
        previous[vertex] = lastAt[point] - 1;
        lastAt[point] = vertex + 1;
        return vertex;
    }

    private int addVertex(int site, int group, int smooth) {
        if (vertexCount == siteOf.length) {
            int capacity = 2 * vertexCount + 256;
            previous = Arrays.copyOf(previous, capacity);
            siteOf = Arrays.copyOf(siteOf, capacity);
            groupOf = Arrays.copyOf(groupOf, capacity);
            smoothWith = Arrays.copyOf(smoothWith, capacity);
            uvs = Arrays.copyOf(uvs, 2 * capacity);
            restNormals = Arrays.copyOf(restNormals, 3 * capacity);
        }
        siteOf[vertexCount] = site;
        groupOf[vertexCount] = group;
        smoothWith[vertexCount] = smooth;
        System.arraycopy(uv, 0, uvs, 2 * vertexCount, 2);
        normal.store(restNormals, 3 * vertexCount);
        return vertexCount++;
    }

    private void setSite(int site, int tet, double[] from, int at) {
        for (int k = 0; k < 4; k++) {
            siteParticles[4 * site + k] = cells.tets.particleAt(4 * tet + k);
            siteWeights[4 * site + k] = (float) from[at + k];
        }
    }

    private void makeRoomForSites(int sites) {
        if (lastAt.length < sites) {
            lastAt = Arrays.copyOf(lastAt, sites + sites / 2);
            siteParticles = Arrays.copyOf(siteParticles, 4 * lastAt.length);
            siteWeights = Arrays.copyOf(siteWeights, 4 * lastAt.length);
        }
    }
}
