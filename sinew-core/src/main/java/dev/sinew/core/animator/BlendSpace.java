package dev.sinew.core.animator;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Weights for points in a plane. The points are triangulated, so at most three have weight, which
 * leaves a base slot for a crossfade. Outside the triangles the nearest edge is used, and that is
 * all there is to a space with one axis.
 */
final class BlendSpace {
    static final int MAX_POINTS = 32;

    private final double[] x;
    private final double[] y;
    private final int[][] edges;
    private final int[][] triangles;

    BlendSpace(List<State.Point> points) {
        x = points.stream().mapToDouble(State.Point::x).toArray();
        y = points.stream().mapToDouble(State.Point::y).toArray();
        boolean[][] joined = new boolean[x.length][x.length];
        edges = shortestUncrossedEdges();
        for (int[] edge : edges) {
            joined[edge[0]][edge[1]] = true;
        }
        List<int[]> found = new ArrayList<>();
        for (int[] edge : edges) {
            for (int c = edge[1] + 1; c < x.length; c++) {
                if (joined[edge[0]][c] && joined[edge[1]][c] && isEmptyTriangle(edge[0], edge[1], c)) {
                    found.add(new int[] {edge[0], edge[1], c});
                }
            }
        }
        triangles = found.toArray(int[][]::new);
    }

    /** Gives the playhead its three points and their shares, which sum to 1. */
    void weigh(double px, double py, Playhead playhead) {
        for (int[] t : triangles) {
            double area = side(t[0], t[1], x[t[2]], y[t[2]]);
            double a = side(t[1], t[2], px, py) / area;
            double b = side(t[2], t[0], px, py) / area;
            double c = side(t[0], t[1], px, py) / area;
            if (a >= 0 && b >= 0 && c >= 0) {
                playhead.mix(t[0], (float) a, t[1], (float) b, t[2], (float) c);
                return;
            }
        }
        playhead.mix(0, 1, 0, 0, 0, 0);
        double nearest = Double.POSITIVE_INFINITY;
        for (int[] edge : edges) {
            int a = edge[0];
            int b = edge[1];
            double along = Math.max(0, Math.min(1, along(a, b, px, py)));
            double dx = x[a] + (x[b] - x[a]) * along - px;
            double dy = y[a] + (y[b] - y[a]) * along - py;
            if (dx * dx + dy * dy < nearest) {
                nearest = dx * dx + dy * dy;
                playhead.mix(a, (float) (1 - along), b, (float) along, 0, 0);
            }
        }
    }

    /** The greedy triangulation, which unlike Delaunay's has no trouble with points on a circle. */
    private int[][] shortestUncrossedEdges() {
        List<int[]> pairs = new ArrayList<>();
        for (int a = 0; a < x.length; a++) {
            for (int b = a + 1; b < x.length; b++) {
                if (!passesAPoint(a, b)) {
                    pairs.add(new int[] {a, b});
                }
            }
        }
        pairs.sort(Comparator.comparingDouble(pair -> lengthSquared(pair[0], pair[1])));
        List<int[]> kept = new ArrayList<>();
        for (int[] pair : pairs) {
            if (kept.stream().noneMatch(edge -> straddles(edge, pair) && straddles(pair, edge))) {
                kept.add(pair);
            }
        }
        return kept.toArray(int[][]::new);
    }

    private boolean passesAPoint(int a, int b) {
        for (int p = 0; p < x.length; p++) {
            double along = along(a, b, x[p], y[p]);
            if (along > 0 && along < 1 && Math.abs(side(a, b, x[p], y[p])) < 1e-6 * lengthSquared(a, b)) {
                return true;
            }
        }
        return false;
    }

    private boolean straddles(int[] line, int[] ends) {
        return side(line[0], line[1], x[ends[0]], y[ends[0]]) * side(line[0], line[1], x[ends[1]], y[ends[1]]) < 0;
    }

    private boolean isEmptyTriangle(int a, int b, int c) {
        double area = side(a, b, x[c], y[c]);
        for (int p = 0; p < x.length; p++) {
            if (side(a, b, x[p], y[p]) * area > 0
                    && side(b, c, x[p], y[p]) * area > 0
                    && side(c, a, x[p], y[p]) * area > 0) {
                return false;
            }
        }
        return area != 0;
    }

    private double side(int a, int b, double px, double py) {
        return (x[b] - x[a]) * (py - y[a]) - (y[b] - y[a]) * (px - x[a]);
    }

    private double along(int a, int b, double px, double py) {
        return ((px - x[a]) * (x[b] - x[a]) + (py - y[a]) * (y[b] - y[a])) / lengthSquared(a, b);
    }

    private double lengthSquared(int a, int b) {
        return (x[b] - x[a]) * (x[b] - x[a]) + (y[b] - y[a]) * (y[b] - y[a]);
    }
}
