package dev.sinew.soft.internal.skin;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.geometry.Facet;
import dev.sinew.soft.internal.geometry.Overlaps;
import dev.sinew.soft.internal.geometry.SurfaceTree;
import dev.sinew.soft.internal.geometry.TetFrame;
import dev.sinew.soft.internal.geometry.Triangle;
import dev.sinew.soft.mesh.FineSurface;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.mesh.TriangleSurface;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** Where a skin lies in a mesh at rest, which no cut changes. Its tets are the mesh's. */
final class Embedding {
    /** The longest edge of the skin, in mean edges of the tets. */
    private static final double LONGEST = 6;

    /** A triangle that strays outside looks for its nearest tets at this many steps along each edge. */
    private static final int SAMPLES = 6;

    /** A tet, and the place in it that is nearest to some point. */
    record Foot(int tet, Vec place) {}

    private record Look(int material, IntBuffer row) {}

    final TetMesh mesh;
    final SkinTriangles triangles;
    final Overlaps overlaps;

    /** The mean length of the tets' edges. */
    final double unit;

    /** By corner of a triangle: its vertex, for as long as no cut comes near. */
    final SkinVertex[] vertexAt;

    private final int[][] tetsOf;
    private final IntList[] trianglesOf;
    private final int[] tetOfBoundary;
    private final SurfaceTree boundaryTree;
    private final Triangle boundary;

    Embedding(TetMesh mesh, IntPredicate hasShape, FineSurface source) {
        this.mesh = mesh;
        IntPredicate usable = tet -> hasShape.test(tet) && mesh.signedVolume(tet) != 0;
        int[] faces = IntStream.range(0, 4 * mesh.tetCount())
                .filter(face ->
                        usable.test(face >> 2) && (mesh.neighbour(face) < 0 || !usable.test(mesh.neighbour(face) >> 2)))
                .toArray();
        TriangleSurface outside = surfaceOf(mesh, faces);
        tetOfBoundary = IntStream.of(faces).map(face -> face >> 2).toArray();
        boundaryTree = new SurfaceTree(outside);
        boundary = new Triangle(outside);
        unit = IntStream.range(0, faces.length)
                .mapToObj(face -> Facet.of(outside, face))
                .mapToDouble(face -> face.a().minus(face.b()).length())
                .average()
                .orElseThrow();
        triangles = new SkinTriangles(source, LONGEST * unit);
        overlaps = new Overlaps(mesh, usable, triangles.surface, new SurfaceTree(triangles.surface));
        vertexAt = new SkinVertex[3 * triangles.count()];
        Map<Look, SkinVertex> welded = new HashMap<>();
        Map<IntBuffer, Integer> homes = new HashMap<>();
        Arrays.setAll(
                vertexAt,
                corner -> welded.computeIfAbsent(
                        new Look(
                                triangles.material(corner / 3),
                                SkinTriangles.key(triangles.row(corner), SkinVertex.ROW)),
                        look -> embed(corner, homes)));
        tetsOf = new int[triangles.count()][];
        Arrays.setAll(tetsOf, this::findTets);
        trianglesOf = new IntList[mesh.tetCount()];
        Arrays.setAll(trianglesOf, tet -> new IntList(1));
        for (int triangle = 0; triangle < tetsOf.length; triangle++) {
            for (int tet : tetsOf[triangle]) {
                trianglesOf[tet].add(triangle);
            }
        }
    }

    /** The tets that a triangle passes through or, outside the mesh, is nearest to. */
    int[] tets(int triangle) {
        return tetsOf[triangle];
    }

    /** The triangles that have a tet among their {@link #tets}. */
    int[] triangles(int tet) {
        return trianglesOf[tet].toArray();
    }

    /** The nearest place on the mesh's boundary. */
    Foot foot(Vec point) {
        Vector3d from = new Vector3d(point.x, point.y, point.z);
        int face = boundaryTree.nearest(from, Double.POSITIVE_INFINITY, any -> true);
        boundary.at(face).distanceSquared(from);
        Vec place = new Vec();
        for (int k = 0; k < 3; k++) {
            Vector3d corner = boundary.corner(k);
            place.add(boundary.weight(k), new Vec(corner.x, corner.y, corner.z));
        }
        return new Foot(tetOfBoundary[face], place);
    }

    /** Vertices in one place get one tet, so that seams stay shut. */
    private SkinVertex embed(int corner, Map<IntBuffer, Integer> homes) {
        float[] row = triangles.row(corner);
        Vec place = new Vec().set(row, 0);
        int tet = homes.computeIfAbsent(
                SkinTriangles.key(row, 3),
                key -> IntStream.of(overlaps.tets(corner / 3))
                        .filter(near -> Arrays.stream(new TetFrame(mesh, near).weights(place))
                                .allMatch(weight -> weight > -1e-5))
                        .findFirst()
                        .orElseGet(() -> foot(place).tet()));
        return new SkinVertex(row, place, tet, new TetFrame(mesh, tet));
    }

    private int[] findTets(int triangle) {
        IntStream.Builder tets = IntStream.builder();
        IntStream.of(overlaps.tets(triangle)).forEach(tets);
        for (int corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
            tets.add(vertexAt[corner].tet);
        }
        if (!overlaps.encloses(triangle)) {
            Facet facet = Facet.of(triangles.surface, triangle);
            double girth = facet.a().minus(facet.b()).length()
                    + facet.a().minus(facet.c()).length();
            int steps = (int) Math.min(SAMPLES, Math.ceil(girth / unit));
            for (int i = 0; i <= steps; i++) {
                for (int j = 0; steps > 0 && i + j <= steps; j++) {
                    tets.add(foot(facet.at(new Vec(i, j, steps - i - j).scale(1.0 / steps)))
                            .tet());
                }
            }
        }
        return tets.build().sorted().distinct().toArray();
    }

    private static TriangleSurface surfaceOf(TetMesh mesh, int[] faces) {
        float[] positions = new float[9 * faces.length];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = mesh.coordinate(mesh.faceCorner(faces[i / 9], i / 3 % 3), i % 3);
        }
        return new TriangleSurface(
                positions, IntStream.range(0, 3 * faces.length).toArray(), new float[0]);
    }
}
