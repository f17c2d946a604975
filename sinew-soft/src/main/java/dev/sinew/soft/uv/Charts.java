package dev.sinew.soft.uv;

import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.geometry.Triangle;
import dev.sinew.soft.mesh.TriangleSurface;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.joml.Vector3d;

/** Moves across a surface without crossing a UV seam. Not thread-safe. */
final class Charts {
    /** A corner's place in space and on the texture. Adding zero makes -0 equal to 0. */
    private record Corner(float x, float y, float z, float u, float v) {
        static Corner of(TriangleSurface surface, int triangle, int corner) {
            return new Corner(
                    surface.coordinate(triangle, corner, 0) + 0f,
                    surface.coordinate(triangle, corner, 1) + 0f,
                    surface.coordinate(triangle, corner, 2) + 0f,
                    surface.uv(triangle, corner, 0) + 0f,
                    surface.uv(triangle, corner, 1) + 0f);
        }
    }

    private final Triangle triangle;

    /** For each edge of each triangle, the triangle beyond it, or -1 at a seam or border. */
    private final int[] across;

    private final int[] visitedIn;
    private final IntList queue = new IntList();
    private int visit;

    Charts(TriangleSurface surface) {
        triangle = new Triangle(surface);
        visitedIn = new int[surface.triangleCount()];
        across = new int[3 * surface.triangleCount()];
        Arrays.fill(across, -1);
        Map<Corner, Integer> numbers = new HashMap<>();
        int[] welded = new int[across.length];
        Arrays.setAll(welded, i -> numbers.computeIfAbsent(Corner.of(surface, i / 3, i % 3), key -> numbers.size()));
        Map<Long, Integer> unmatched = new HashMap<>();
        for (int edge = 0; edge < across.length; edge++) {
            int a = welded[edge];
            int b = welded[edge - edge % 3 + (edge + 1) % 3];
            long key = (long) Math.min(a, b) * numbers.size() + Math.max(a, b);
            Integer other = unmatched.remove(key);
            if (other == null) {
                unmatched.put(key, edge);
            } else {
                across[edge] = other / 3;
                across[other] = edge / 3;
            }
        }
    }

    /**
     * The triangle nearest to a point among those reached by heading towards it. Searching the whole chart would not
     * do: one that wraps round meets itself at its seam.
     *
     * @param slack how far the way may lead back from the point
     */
    int walk(int start, Vector3d point, double slack) {
        queue.clear();
        queue.add(start);
        visitedIn[start] = ++visit;
        int best = start;
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < queue.size(); i++) {
            int at = queue.get(i);
            double distance = Math.sqrt(triangle.at(at).distanceSquared(point));
            if (distance < least) {
                least = distance;
                best = at;
            }
            for (int edge = 3 * at; distance <= least + slack && edge < 3 * at + 3; edge++) {
                if (across[edge] >= 0 && visitedIn[across[edge]] != visit) {
                    visitedIn[across[edge]] = visit;
                    queue.add(across[edge]);
                }
            }
        }
        return best;
    }
}
