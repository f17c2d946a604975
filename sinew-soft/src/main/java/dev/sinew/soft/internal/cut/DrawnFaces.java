package dev.sinew.soft.internal.cut;

import static dev.sinew.soft.internal.cut.Points.NONE;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.solver.Particles;
import java.util.Arrays;

/**
 * A body's open faces as triangles of welded vertices, worked out again only for the tets that change. Each triangle is
 * in a <em>group</em>: 0 for the outside, then one for each region's inside.
 */
public final class DrawnFaces {
    /** The owner of the front's triangles, which last until the next update. A tet's owner is one more than its number. */
    private static final int FRONT = 0;

    private final Topology topology;
    private final Cells cells;
    private final Front front;
    private final FaceUvs faceUvs;
    private final int[] regions;
    private final Knots knots = new Knots();
    private final DrawnGroup[] groups;

    /** The owners whose triangles are out of date. */
    private final IntSet stale = new IntSet();

    private final int[] corners = new int[3];
    private final float[] uvs = new float[6];
    private final double[] weights = new double[4];
    private final Vec normal = new Vec();
    private final Vec place = new Vec();

    /** The regions are the mesh's, ascending. */
    public DrawnFaces(Topology topology, Front front, int[] regions) {
        this.topology = topology;
        this.front = front;
        cells = topology.cells;
        faceUvs = new FaceUvs(topology);
        this.regions = regions;
        groups = new DrawnGroup[regions.length + 1];
        Arrays.setAll(groups, group -> new DrawnGroup(knots));
        for (int tet = 0; tet < cells.tets.count(); tet++) {
            stale.add(tet + 1);
        }
        topology.watch(tet -> stale.add(tet + 1));
    }

    /** Catches up with the body's cuts. */
    public void update() {
        int staleTets = stale.size();
        stale.add(FRONT);
        for (DrawnGroup group : groups) {
            group.remove(stale);
        }
        for (int i = 0; i < staleTets; i++) {
            describe(stale.get(i) - 1);
        }
        stale.clear();
        for (int i = 0; i < front.walls().size(); i++) {
            describe(front.walls().get(i), false);
            describe(front.walls().get(i), true);
        }
        for (DrawnGroup group : groups) {
            group.closeGaps();
        }
    }

    public int triangleCount(int group) {
        return groups[group].triangleCount();
    }

    public int vertexCount() {
        int count = 0;
        for (DrawnGroup group : groups) {
            count += group.vertexCount();
        }
        return count;
    }

    /** Writes three vertices for each triangle, and a u and a v for each vertex, group after group. */
    public void list(int[] indices, float[] allUvs) {
        int triangles = 0;
        int vertices = 0;
        for (DrawnGroup group : groups) {
            group.list(indices, triangles, allUvs, vertices);
            triangles += group.triangleCount();
            vertices += group.vertexCount();
        }
    }

    /** Writes where each vertex is now, and its unit normal. */
    public void pose(Particles particles, float[] positions, float[] normals) {
        knots.place(particles);
        for (DrawnGroup group : groups) {
            group.gatherNormals();
        }
        knots.finishNormals();
        int vertices = 0;
        for (DrawnGroup group : groups) {
            group.pose(positions, normals, vertices);
            vertices += group.vertexCount();
        }
    }

    private void describe(int tet) {
        for (int cell = cells.first(tet); cell != NONE; cell = cells.next(cell)) {
            for (int face = 4 * cell; face < 4 * cell + 4; face++) {
                if (cells.link(face) < 0) {
                    describeFace(face, tet);
                }
            }
        }
    }

    private void describeFace(int face, int tet) {
        boolean outside = cells.isOutside(face);
        cells.restNormal(face, normal).normalise();
        for (int corner = 0; corner < 3; corner++) {
            int point = cells.facePoint(face, corner);
            // The outside and a wall never share a normal.
            corners[corner] = knotAt(point, 2 * point + (outside ? 0 : 1), tet);
            faceUvs.write(face, point, uvs, 2 * corner);
        }
        groups[outside ? 0 : insideOf(tet)].add(tet + 1, corners, uvs);
    }

    private int knotAt(int point, int site, int tet) {
        int knot = knots.find(site, normal);
        if (knot == NONE) {
            for (int k = 0; k < 4; k++) {
                weights[k] = cells.points.weight(point, cells.tets.origin(tet), k);
            }
            knot = knots.add(cells.tets, tet, weights, 0);
            knots.share(knot, site, normal);
        }
        return knot;
    }

    private void describe(Front.Wall wall, boolean reversed) {
        for (int i = 0; i < 3; i++) {
            int at = 4 * (reversed ? 2 - i : i);
            corners[i] = knots.add(cells.tets, wall.tet(), wall.weights(), at);
            cells.points.rest(cells.tets.origin(wall.tet()), wall.weights(), at, place);
            topology.charts.map(wall.chart(), place, uvs, 2 * i);
        }
        groups[insideOf(wall.tet())].add(FRONT, corners, uvs);
    }

    private int insideOf(int tet) {
        return 1 + Arrays.binarySearch(regions, cells.mesh.region(cells.tets.origin(tet)));
    }
}
