package dev.sinew.fbx;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A mesh's polygons and what its corners carry, cut into triangles over shared vertices for each material. */
final class MeshGeometry {
    /** Vertices at one point that a corner is compared with. Past that it gets its own, which costs only room. */
    private static final int COMPARED = 24;

    final Polygons polygons;
    final CornerValues normals;
    final CornerValues colors;

    private final FbxField mesh;
    private final WorkAllowance allowance;
    private final Consumer<String> damaged;
    private final Map<String, FbxField> uvElements = new HashMap<>();
    private final Map<FbxField, CornerValues> uvs = new HashMap<>();
    private final FbxField materialElement;
    private final EarClipper clipper;

    /** For each point, the last vertex that was made at it; -1 between calls. */
    private final int[] latest;

    private final int[] vertexOfCorner;

    /** Triangles over vertices. Each vertex is given by one of its corners, and by its point. */
    static final class Patch {
        final int[] triangles;
        final int[] corners;
        final int[] points;

        private Patch(int[] triangles, int[] corners, int[] points) {
            this.triangles = triangles;
            this.corners = corners;
            this.points = points;
        }
    }

    /** {@code damaged} is told the name of an array whose values do not cover the corners. */
    MeshGeometry(FbxField mesh, WorkAllowance allowance, Consumer<String> damaged) {
        this.damaged = damaged;
        this.mesh = mesh;
        this.allowance = allowance;
        polygons = new Polygons(mesh, allowance);
        normals = CornerValues.read(
                element("LayerElementNormal"), "Normals", "NormalsIndex", 3, polygons, allowance, damaged);
        colors = CornerValues.read(
                element("LayerElementColor"), "Colors", "ColorIndex", 4, polygons, allowance, damaged);
        mesh.children("LayerElementUV")
                .forEach(set -> uvElements.putIfAbsent(set.child("Name").text(0), set));
        uvElements.put("", element("LayerElementUV"));
        materialElement = element("LayerElementMaterial");
        clipper = new EarClipper(polygons, allowance, mesh);
        latest = new int[polygons.pointCount()];
        Arrays.fill(latest, -1);
        vertexOfCorner = new int[polygons.pointOfCorner.length];
    }

    /** The element of a kind that has the lowest number. */
    private FbxField element(String kind) {
        return mesh.children(kind).stream()
                .min(Comparator.comparingLong(element -> element.integer(0, 0)))
                .orElseGet(() -> mesh.child(kind));
    }

    /** The UV set of a name or, failing that, the first. */
    CornerValues uvs(String name) {
        return uvs.computeIfAbsent(
                uvElements.get(uvElements.containsKey(name) ? name : ""),
                element -> CornerValues.read(element, "UV", "UVIndex", 2, polygons, allowance, damaged));
    }

    /** The polygons, but no points or lines, that use each of a node's materials. An index that the node lacks stands for its first. */
    List<int[]> polygonsByMaterial(int materials) {
        int[] listed = materials > 1
                ? materialElement.child("Materials").array(allowance).ints()
                : new int[0];
        boolean allSame =
                materialElement.child("MappingInformationType").text(0).equals("AllSame");
        allowance.hold(mesh, 2L * polygons.count());
        int[] materialOf = new int[polygons.count()];
        int[] counts = new int[materials];
        for (int polygon = 0; polygon < materialOf.length; polygon++) {
            int index = listed.length == 0 ? 0 : listed[allSame ? 0 : Math.min(polygon, listed.length - 1)];
            materialOf[polygon] = index >= 0 && index < materials ? index : 0;
            counts[materialOf[polygon]] += polygons.size(polygon) < 3 ? 0 : 1;
        }
        List<int[]> groups = new ArrayList<>();
        Arrays.stream(counts).forEach(count -> groups.add(new int[count]));
        for (int polygon = materialOf.length - 1; polygon >= 0; polygon--) {
            if (polygons.size(polygon) >= 3) {
                groups.get(materialOf[polygon])[--counts[materialOf[polygon]]] = polygon;
            }
        }
        return groups;
    }

    /** Cuts some polygons into triangles. Corners at one point share a vertex if they carry the same values. */
    Patch patch(int[] chosen, CornerValues uvSet) {
        int cornerCount = 0;
        for (int polygon : chosen) {
            cornerCount += polygons.size(polygon);
        }
        long length = 3L * (cornerCount - 2 * chosen.length);
        allowance.hold(mesh, 2 * length + 2L * cornerCount);
        int[] triangles = new int[(int) length];
        int filled = 0;
        for (int polygon : chosen) {
            filled = clipper.clip(polygon, triangles, filled);
        }
        int[] corners = new int[cornerCount];
        int[] earlier = new int[cornerCount];
        int count = 0;
        for (int polygon : chosen) {
            for (int corner = polygons.starts[polygon]; corner < polygons.starts[polygon + 1]; corner++) {
                int point = polygons.pointOfCorner[corner];
                int vertex = latest[point];
                for (int tried = 1; vertex >= 0 && !same(corner, corners[vertex], uvSet); tried++) {
                    vertex = tried < COMPARED ? earlier[vertex] : -1;
                }
                if (vertex < 0) {
                    vertex = count++;
                    corners[vertex] = corner;
                    earlier[vertex] = latest[point];
                    latest[point] = vertex;
                }
                vertexOfCorner[corner] = vertex;
            }
        }
        for (int i = 0; i < triangles.length; i++) {
            triangles[i] = vertexOfCorner[triangles[i]];
        }
        int[] points = new int[count];
        for (int vertex = 0; vertex < count; vertex++) {
            points[vertex] = polygons.pointOfCorner[corners[vertex]];
            latest[points[vertex]] = -1;
        }
        return new Patch(triangles, Arrays.copyOf(corners, count), points);
    }

    private boolean same(int corner, int other, CornerValues uvSet) {
        return uvSet.same(corner, other) && normals.same(corner, other) && colors.same(corner, other);
    }
}
