package dev.sinew.soft.io;

import dev.sinew.soft.internal.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Splits hexahedra, prisms and pyramids into tets that conform: two cells that share a face split it alike, for the
 * split depends only on the face's point numbers. A cell becomes a fan of tets about one of its corners or, where no
 * corner sees every face, about a new point in its middle.
 */
final class SolidSplitter {
    /** A fan whose thinnest tet has less than this share of the cell is too flat to use. */
    private static final double THINNEST = 1e-3;

    private final IntList positions;
    private final Set<Long> tetEdges = new HashSet<>();

    /** Splits cells among these points, to which it may add, beside the file's own tets. */
    SolidSplitter(IntList positions, IntList tetCorners) {
        this.positions = positions;
        for (int i = 0; i < tetCorners.size(); i++) {
            for (int j = i & ~3; j < i; j++) {
                tetEdges.add(edge(tetCorners.get(i), tetCorners.get(j)));
            }
        }
    }

    /** The corners of each tet, with a positive volume unless the cell is tangled. */
    List<int[]> split(CellShape shape, int[] points) {
        int[][] faces = shape.faces(points);
        List<int[]> triangles = new ArrayList<>();
        for (int[] face : faces) {
            int start = fanStart(face);
            for (int i = 2; i < face.length; i++) {
                triangles.add(
                        new int[] {face[start], face[(start + i - 1) % face.length], face[(start + i) % face.length]});
            }
        }
        double volume =
                triangles.stream().mapToDouble(t -> volume(points[0], t)).sum();
        int apex = -1;
        double best = THINNEST;
        for (int corner : points) {
            boolean startsItsFaces = Arrays.stream(faces)
                    .filter(face -> has(face, corner) && face.length > 3)
                    .allMatch(face -> isOnEveryTriangle(face, corner));
            double thinnest = triangles.stream()
                    .filter(triangle -> !has(triangle, corner))
                    .mapToDouble(triangle -> volume(corner, triangle) / volume)
                    .min()
                    .orElse(0);
            if (startsItsFaces && thinnest > best) {
                best = thinnest;
                apex = corner;
            }
        }
        int hub = apex >= 0 ? apex : addMiddle(points);
        return triangles.stream()
                .filter(t -> !has(t, hub))
                .map(t -> volume >= 0 ? new int[] {hub, t[0], t[1], t[2]} : new int[] {hub, t[0], t[2], t[1]})
                .toList();
    }

    /** A face fans out from its lowest-numbered point, unless tets that lie against it have already chosen. */
    private int fanStart(int[] face) {
        for (int start = 0; face.length == 4 && start < 2; start++) {
            if (tetEdges.contains(edge(face[start], face[start + 2]))
                    && !tetEdges.contains(edge(face[1 - start], face[3 - start]))) {
                return start;
            }
        }
        int lowest = 0;
        for (int i = 1; i < face.length; i++) {
            lowest = face[i] < face[lowest] ? i : lowest;
        }
        return lowest;
    }

    private boolean isOnEveryTriangle(int[] face, int point) {
        int start = fanStart(face);
        return face[start] == point || (face.length == 4 && face[(start + 2) % 4] == point);
    }

    private int addMiddle(int[] points) {
        for (int axis = 0; axis < 3; axis++) {
            double sum = 0;
            for (int point : points) {
                sum += coordinate(point, axis);
            }
            positions.addFloat((float) (sum / points.length));
        }
        return positions.size() / 3 - 1;
    }

    private double volume(int apex, int[] triangle) {
        double sum = 0;
        for (int i = 0; i < 3; i++) {
            int j = (i + 1) % 3;
            int k = (i + 2) % 3;
            sum += span(apex, triangle[0], i)
                    * (span(apex, triangle[1], j) * span(apex, triangle[2], k)
                            - span(apex, triangle[1], k) * span(apex, triangle[2], j));
        }
        return sum;
    }

    private double span(int from, int to, int axis) {
        return coordinate(to, axis) - coordinate(from, axis);
    }

    private double coordinate(int point, int axis) {
        return Float.intBitsToFloat(positions.get(3 * point + axis));
    }

    private static boolean has(int[] points, int point) {
        return IntStream.of(points).anyMatch(other -> other == point);
    }

    /** Multiplied by an odd number, for a Long's hash is its halves' exclusive or, which neighbours share. */
    private static long edge(int a, int b) {
        return ((long) Math.min(a, b) << 32 | Math.max(a, b)) * 0x9E3779B97F4A7C15L;
    }
}
