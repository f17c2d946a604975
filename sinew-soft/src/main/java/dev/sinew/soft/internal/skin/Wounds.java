package dev.sinew.soft.internal.skin;

import static dev.sinew.soft.internal.cut.Points.NONE;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.cut.Cells;
import dev.sinew.soft.internal.cut.FaceUvs;
import dev.sinew.soft.internal.cut.Topology;
import dev.sinew.soft.internal.geometry.Facet;
import dev.sinew.soft.internal.geometry.Polygon;
import dev.sinew.soft.internal.geometry.TetFrame;
import dev.sinew.soft.internal.geometry.WeldedSurface;
import dev.sinew.soft.internal.geometry.WindingNumber;
import dev.sinew.soft.internal.solver.Tets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/**
 * Clips a skin and the walls of cuts against each other, at rest. Each result is three vertices for each triangle.
 *
 * <p>A triangle near a cut is divided among its tets and then along their walls. The body bends only between tets, so
 * these parts meet each other and the walls exactly, however it moves.
 */
final class Wounds {
    /** How far into its tet a place on the boundary is moved, as a weight, to find its material. */
    private static final double INWARD = 1e-5;

    private final Embedding embedding;
    private final Topology topology;
    private final Cells cells;
    private final Tets tets;
    private final FaceUvs faceUvs;
    private final WindingNumber winding;

    Wounds(Embedding embedding, Topology topology, Tets tets) {
        this.embedding = embedding;
        this.topology = topology;
        this.tets = tets;
        cells = topology.cells;
        faceUvs = new FaceUvs(topology);
        winding = new WindingNumber(new WeldedSurface(embedding.triangles.surface));
    }

    /** Whether a mesh tet has been removed, has a wall, or has been parted from a neighbour at a corner. */
    boolean isWounded(int meshTet) {
        boolean wounded = !tets.exists(meshTet) || topology.nextCopy(meshTet) != NONE;
        for (int corner = 4 * meshTet; !wounded && corner < 4 * meshTet + 4; corner++) {
            wounded = tets.particleAt(corner) >= embedding.mesh.particleCount();
        }
        return wounded || wallFaces(meshTet).length > 0;
    }

    /** What is left of one of the skin's triangles. */
    SkinVertex[] lips(int triangle) {
        Facet facet = Facet.of(embedding.triangles.surface, triangle);
        List<SkinVertex> lips = new ArrayList<>();
        List<Part> parts = new ArrayList<>();
        List<Polygon> outside = embedding.overlaps.divide(triangle, (inTet, meshTet) -> {
            for (Polygon part : split(facet, List.of(inTet), new int[] {meshTet}, false)) {
                parts.add(new Part(part, meshTet, holder(meshTet, facet.at(part.centre())), true));
            }
        });
        for (Polygon part : split(facet, outside, embedding.tets(triangle), true)) {
            Embedding.Foot foot = embedding.foot(facet.at(part.centre()));
            parts.add(new Part(part, foot.tet(), holder(foot.tet(), foot.place()), false));
        }
        boolean[] bent = new boolean[3];
        for (Part part : parts) {
            for (int edge = 0; edge < 3; edge++) {
                bent[edge] |= part.touches(edge) && (!part.inside || isWounded(part.meshTet));
            }
        }
        for (Part part : parts) {
            if (part.tet != NONE) {
                List<SkinVertex> ring = fan(part.polygon, at -> vertex(triangle, facet, at, part), lips);
                for (int edge = 0; edge < 3; edge++) {
                    if (!bent[edge]) {
                        seal(
                                part.polygon.corners(),
                                ring,
                                edge,
                                embedding.vertexAt[3 * triangle + (edge + 1) % 3],
                                lips);
                    }
                }
            }
        }
        return lips.toArray(SkinVertex[]::new);
    }

    /** The parts of a mesh tet's walls that are inside the skin. */
    SkinVertex[] walls(int meshTet) {
        List<SkinVertex> walls = new ArrayList<>();
        for (int face : wallFaces(meshTet)) {
            Facet wall = facet(face);
            List<Polygon> parts = new ArrayList<>(List.of(Polygon.whole()));
            for (int triangle : embedding.triangles(meshTet)) {
                wall.split(parts, Facet.of(embedding.triangles.surface, triangle), false, embedding.unit);
            }
            float[] a = wallRow(face, 0, wall);
            float[] b = wallRow(face, 1, wall);
            float[] c = wallRow(face, 2, wall);
            int tet = cells.tet(face >> 2);
            for (Polygon part : parts) {
                Vec centre = wall.at(part.centre());
                if (winding.encloses(new Vector3d(centre.x, centre.y, centre.z))) {
                    fan(part, at -> vertex(SkinTriangles.blend(a, b, c, at), wall.at(at), tet), walls);
                }
            }
        }
        return walls.toArray(SkinVertex[]::new);
    }

    /**
     * Part of a triangle, on one side of every wall.
     *
     * @param tet the solver's tet that carries it, or NONE if its material is gone
     */
    private record Part(Polygon polygon, int meshTet, int tet, boolean inside) {
        boolean touches(int edge) {
            return polygon.corners().stream().anyMatch(corner -> weight(corner, edge) == 0);
        }
    }

    private static double weight(Vec weights, int corner) {
        return corner == 0 ? weights.x : corner == 1 ? weights.y : weights.z;
    }

    private static List<SkinVertex> fan(Polygon polygon, Function<Vec, SkinVertex> vertexAt, List<SkinVertex> dest) {
        List<SkinVertex> ring = polygon.corners().stream().map(vertexAt).toList();
        for (int i = 2; i < ring.size(); i++) {
            dest.addAll(List.of(ring.get(0), ring.get(i - 1), ring.get(i)));
        }
        return ring;
    }

    /**
     * The triangle across an edge that no cut is near may be whole, and so stay straight where the parts bend. A fan of
     * slivers from the edge's start, which have no area at rest, fills the crack.
     */
    private static void seal(
            List<Vec> corners, List<SkinVertex> ring, int edge, SkinVertex start, List<SkinVertex> dest) {
        for (int i = 0; i < corners.size(); i++) {
            int next = (i + 1) % corners.size();
            if (weight(corners.get(i), edge) == 0
                    && weight(corners.get(next), edge) == 0
                    && weight(corners.get(i), (edge + 1) % 3) < 1) {
                dest.addAll(List.of(start, ring.get(next), ring.get(i)));
            }
        }
    }

    private List<Polygon> split(Facet facet, List<Polygon> whole, int[] meshTets, boolean endless) {
        List<Polygon> parts = new ArrayList<>(whole);
        for (int i = 0; i < meshTets.length && !parts.isEmpty(); i++) {
            for (int face : wallFaces(meshTets[i])) {
                facet.split(parts, facet(face), endless, embedding.unit);
            }
        }
        return parts;
    }

    private int holder(int meshTet, Vec place) {
        double[] weights = new TetFrame(embedding.mesh, meshTet).weights(place);
        Arrays.setAll(weights, k -> Math.max(INWARD, weights[k]));
        double sum = Arrays.stream(weights).sum();
        Arrays.setAll(weights, k -> weights[k] / sum);
        int tet = topology.holder(meshTet, weights);
        return tet != NONE && topology.hasMaterial(tet, weights) ? tet : NONE;
    }

    private SkinVertex vertex(int triangle, Facet facet, Vec at, Part part) {
        Vec place = facet.at(at);
        int tet = part.inside ? part.tet : joinedCopy(embedding.foot(place).tet(), part.tet);
        return vertex(embedding.triangles.row(triangle, at), place, tet);
    }

    private SkinVertex vertex(float[] row, Vec place, int tet) {
        return new SkinVertex(row, place, tet, new TetFrame(embedding.mesh, tets.origin(tet)));
    }

    /** The copy of a mesh tet that shares most particles with a tet, or else that tet. */
    private int joinedCopy(int meshTet, int tet) {
        int best = tet;
        int most = 0;
        for (int copy = meshTet; copy != NONE; copy = topology.nextCopy(copy)) {
            int shared = 0;
            for (int pair = 0; pair < 16 && tets.exists(copy); pair++) {
                shared += tets.particleAt(4 * copy + pair / 4) == tets.particleAt(4 * tet + pair % 4) ? 1 : 0;
            }
            if (shared > most) {
                most = shared;
                best = copy;
            }
        }
        return best;
    }

    private int[] wallFaces(int meshTet) {
        IntList faces = new IntList(4);
        for (int tet = meshTet; tet != NONE; tet = topology.nextCopy(tet)) {
            for (int cell = cells.first(tet); cell != NONE; cell = cells.next(cell)) {
                IntStream.range(4 * cell, 4 * cell + 4)
                        .filter(face -> cells.link(face) < 0 && !cells.isOutside(face))
                        .forEach(faces::add);
            }
        }
        return faces.toArray();
    }

    private Facet facet(int face) {
        return new Facet(rest(face, 0), rest(face, 1), rest(face, 2));
    }

    private Vec rest(int face, int corner) {
        return cells.points.rest(cells.facePoint(face, corner), new Vec());
    }

    private float[] wallRow(int face, int corner, Facet wall) {
        float[] row = new float[SkinVertex.ROW];
        wall.normal().store(row, SkinVertex.NORMAL);
        faceUvs.write(face, cells.facePoint(face, corner), row, SkinVertex.UV);
        Arrays.fill(row, SkinVertex.COLOR, SkinVertex.ROW, 1);
        return row;
    }
}
