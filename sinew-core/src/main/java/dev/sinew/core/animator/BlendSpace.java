package dev.sinew.core.animator;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Weights for points in a plane. The points are triangulated, so at most three have weight, which
 * leaves a base slot for a crossfade. Outside the triangles the nearest edge is used, and that is
 * all there is to a space with one axis.
 */
final class BlendSpace {
    static final int MAX_POINTS = 32;

    /** The cosine of the angle past which two velocities cancel, and their clips do not blend into a third. */
    private static final double OPPOSED = -0.85;

    /** The cosine of the angle, 12 degrees, within which two velocities go the same way. */
    private static final double ALIKE = 0.978;

    private final double[] x;
    private final double[] y;
    private final int[][] edges;
    private final int[][] triangles;

    /** @param velocities whether the points are velocities, which blend only with those of neighbouring directions */
    BlendSpace(List<State.Point> points, boolean velocities) {
        x = points.stream().mapToDouble(State.Point::x).toArray();
        y = points.stream().mapToDouble(State.Point::y).toArray();
        boolean[][] joined = new boolean[x.length][x.length];
        edges = shortestUncrossedEdges(velocities);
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

    int size() {
        return x.length;
    }

    double x(int point) {
        return x[point];
    }

    double y(int point) {
        return y[point];
    }

    boolean isStill(int point) {
        return length(point) == 0;
    }

    /** The first triangle that holds a place, or null. */
    int @Nullable [] triangleAt(double px, double py) {
        for (int[] t : triangles) {
            double area = side(t[0], t[1], x[t[2]], y[t[2]]);
            if (side(t[1], t[2], px, py) * area >= 0
                    && side(t[2], t[0], px, py) * area >= 0
                    && side(t[0], t[1], px, py) * area >= 0) {
                return t;
            }
        }
        return null;
    }

    /** The edges that a ray from the origin crosses, the nearest first. */
    List<int[]> edgesAcross(double dx, double dy) {
        return Stream.of(edges)
                .filter(edge -> crossing(edge[0], edge[1], dx, dy) > 0)
                .sorted(Comparator.comparingDouble(edge -> crossing(edge[0], edge[1], dx, dy)))
                .toList();
    }

    /** Gives the playhead its three points and their shares, which sum to 1. */
    void weigh(double px, double py, Playhead playhead) {
        int[] t = triangleAt(px, py);
        if (t != null) {
            double area = side(t[0], t[1], x[t[2]], y[t[2]]);
            double a = side(t[1], t[2], px, py);
            double b = side(t[2], t[0], px, py);
            double c = side(t[0], t[1], px, py);
            playhead.mix(t[0], (float) (a / area), t[1], (float) (b / area), t[2], (float) (c / area));
            return;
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

    /**
     * Weighs the points for a velocity, which is first moved along its own direction to where clips that go that way
     * surround it.
     *
     * @return the playback speed that makes up for that move
     */
    double weighVelocity(double px, double py, Playhead playhead) {
        double speed = Math.sqrt(px * px + py * py);
        double dx = speed > 0 ? px / speed : 1;
        double dy = speed > 0 ? py / speed : 0;
        double reached = reach(dx, dy, speed);
        if (Double.isNaN(reached)) {
            int nearest = nearestInDirection(dx, dy);
            dx = length(nearest) > 0 ? x[nearest] / length(nearest) : 1;
            dy = length(nearest) > 0 ? y[nearest] / length(nearest) : 0;
            reached = reach(dx, dy, speed);
        }
        reached = Double.isNaN(reached) ? 0 : reached;
        weigh(dx * reached, dy * reached, playhead);
        return reached > 0 ? speed / reached : 1;
    }

    /** A distance in a direction, kept between the nearest and the farthest blend that goes that way; NaN if none does. */
    double reach(double dx, double dy, double distance) {
        double least = Double.POSITIVE_INFINITY;
        double most = 0;
        for (int p = 0; p < x.length; p++) {
            double along = x[p] * dx + y[p] * dy;
            if (along >= 0 && Math.abs(x[p] * dy - y[p] * dx) <= 1e-6 * along) {
                least = Math.min(least, along);
                most = Math.max(most, along);
            }
        }
        for (int[] edge : edges) {
            double along = crossing(edge[0], edge[1], dx, dy);
            if (along > 0) {
                least = Math.min(least, along);
                most = Math.max(most, along);
            }
        }
        return most > 0 ? Math.max(least, Math.min(most, distance)) : Double.NaN;
    }

    /** How far along a direction from the origin an edge crosses its line; 0 if it does not. */
    private double crossing(int a, int b, double dx, double dy) {
        double sideA = x[a] * dy - y[a] * dx;
        double sideB = x[b] * dy - y[b] * dx;
        if (!(sideA * sideB < 0)) {
            return 0;
        }
        double share = sideA / (sideA - sideB);
        return (x[a] + (x[b] - x[a]) * share) * dx + (y[a] + (y[b] - y[a]) * share) * dy;
    }

    /** Leans towards the first axis, so that a step straight to the side does not flicker between forwards and backwards. */
    private int nearestInDirection(double dx, double dy) {
        int nearest = 0;
        double best = Double.NEGATIVE_INFINITY;
        for (int p = 0; p < x.length; p++) {
            double likeness = (x[p] * (dx + 0.25) + y[p] * dy) / length(p);
            if (likeness > best) {
                nearest = p;
                best = likeness;
            }
        }
        return nearest;
    }

    private double length(int point) {
        return Math.sqrt(x[point] * x[point] + y[point] * y[point]);
    }

    /** The greedy triangulation, which unlike Delaunay's has no trouble with points on a circle. */
    private int[][] shortestUncrossedEdges(boolean velocities) {
        List<int[]> pairs = new ArrayList<>();
        for (int a = 0; a < x.length; a++) {
            for (int b = a + 1; b < x.length; b++) {
                if (!passesAPoint(a, b) && (!velocities || areNeighbours(a, b))) {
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

    /** Whether two velocities do not cancel, and no other goes a way that is clearly between theirs. */
    private boolean areNeighbours(int a, int b) {
        double cosine = cosine(a, b);
        for (int p = 0; p < x.length; p++) {
            boolean between = (x[a] * y[p] - y[a] * x[p]) * (x[p] * y[b] - y[p] * x[b]) > 0
                    && Math.min(cosine(a, p), cosine(p, b)) > cosine;
            if (between && Math.max(cosine(a, p), cosine(p, b)) < ALIKE) {
                return false;
            }
        }
        return cosine > OPPOSED;
    }

    /** Standing still goes every way. */
    private double cosine(int a, int b) {
        double lengths = length(a) * length(b);
        return lengths > 0 ? (x[a] * x[b] + y[a] * y[b]) / lengths : 1;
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
