package dev.sinew.soft.internal.geometry;

import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.mesh.TriangleSurface;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;

/** A surface as a graph, in which corners at one place are one vertex. A corner is numbered {@code 3 * triangle + i}. */
public final class WeldedSurface {
    /** Adding zero makes -0 equal to 0. */
    private record Place(float x, float y, float z) {}

    private final TriangleSurface surface;
    private final int[] vertexAt;
    private final List<Vector3d> places = new ArrayList<>();
    private final List<IntList> cornersOf = new ArrayList<>();

    public WeldedSurface(TriangleSurface surface) {
        this.surface = surface;
        vertexAt = new int[3 * surface.triangleCount()];
        Map<Place, Integer> numbers = new HashMap<>();
        for (int corner = 0; corner < vertexAt.length; corner++) {
            Place place = new Place(coordinate(corner, 0), coordinate(corner, 1), coordinate(corner, 2));
            vertexAt[corner] = numbers.computeIfAbsent(place, added -> {
                places.add(new Vector3d(added.x, added.y, added.z));
                cornersOf.add(new IntList(6));
                return places.size() - 1;
            });
            cornersOf.get(vertexAt[corner]).add(corner);
        }
    }

    public int vertexCount() {
        return places.size();
    }

    public Vector3d place(int vertex) {
        return places.get(vertex);
    }

    public IntList cornersOf(int vertex) {
        return cornersOf.get(vertex);
    }

    /** The vertex so many corners further round a corner's triangle. */
    public int vertexAfter(int corner, int steps) {
        return vertexAt[corner - corner % 3 + (corner + steps) % 3];
    }

    /**
     * The vertices of each shell's triangles, all wound one way: that of most of the shell's area. Gmsh, for one, winds
     * each patch of a part as it was drawn.
     */
    public List<int[]> shells() {
        int[] across = edgesAcross();
        byte[] sense = new byte[surface.triangleCount()];
        Triangle triangle = new Triangle(surface);
        IntList shell = new IntList();
        List<int[]> shells = new ArrayList<>();
        for (int first = 0; first < sense.length; first++) {
            if (sense[first] != 0) {
                continue;
            }
            shell.clear();
            shell.add(first);
            sense[first] = 1;
            double vote = 0;
            for (int i = 0; i < shell.size(); i++) {
                int at = shell.get(i);
                vote += sense[at] * triangle.at(at).normal().length();
                for (int edge = 3 * at; edge < 3 * at + 3; edge++) {
                    int other = across[edge];
                    if (other >= 0 && sense[other / 3] == 0) {
                        sense[other / 3] = (byte) (vertexAt[other] == vertexAt[edge] ? -sense[at] : sense[at]);
                        shell.add(other / 3);
                    }
                }
            }
            int[] vertices = new int[3 * shell.size()];
            for (int i = 0; i < vertices.length; i++) {
                int at = shell.get(i / 3);
                vertices[i] = vertexAt[3 * at + (sense[at] * vote < 0 ? 2 - i % 3 : i % 3)];
            }
            shells.add(vertices);
        }
        return shells;
    }

    /** The triangles of {@link #shells} as a surface. */
    public TriangleSurface woundAlike() {
        return triangles(shells().stream().flatMapToInt(Arrays::stream).toArray());
    }

    /** A surface of triangles between these vertices. */
    public TriangleSurface triangles(int[] vertices) {
        float[] positions = new float[3 * places.size()];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = (float) places.get(i / 3).get(i % 3);
        }
        return new TriangleSurface(positions, vertices, new float[0]);
    }

    /** The edges of a shell that none of its triangles runs back along, as the vertices that they lead from and to. */
    public int[] openEdges(int[] shell) {
        Map<Long, Integer> balance = new LinkedHashMap<>();
        for (int i = 0; i < shell.length; i++) {
            int from = shell[i];
            int to = shell[i - i % 3 + (i + 1) % 3];
            balance.merge(key(from, to), Integer.signum(to - from), Integer::sum);
        }
        IntList edges = new IntList();
        balance.forEach((key, upward) -> {
            int low = (int) (key / places.size());
            int high = (int) (key % places.size());
            for (int i = 0; i < Math.abs(upward); i++) {
                edges.add(upward > 0 ? low : high);
                edges.add(upward > 0 ? high : low);
            }
        });
        return edges.toArray();
    }

    private long key(int vertex, int other) {
        return (long) Math.min(vertex, other) * places.size() + Math.max(vertex, other);
    }

    /** For the edge that starts at each corner, the same edge of the one other triangle that has it, or below 0. */
    private int[] edgesAcross() {
        int[] across = new int[vertexAt.length];
        Arrays.fill(across, -1);
        Map<Long, IntList> sharing = new HashMap<>();
        for (int edge = 0; edge < across.length; edge++) {
            sharing.computeIfAbsent(key(vertexAt[edge], vertexAfter(edge, 1)), key -> new IntList(2))
                    .add(edge);
        }
        for (IntList edges : sharing.values()) {
            if (edges.size() == 2) {
                across[edges.get(0)] = edges.get(1);
                across[edges.get(1)] = edges.get(0);
            }
        }
        return across;
    }

    private float coordinate(int corner, int axis) {
        return surface.coordinate(corner / 3, corner % 3, axis) + 0f;
    }
}
