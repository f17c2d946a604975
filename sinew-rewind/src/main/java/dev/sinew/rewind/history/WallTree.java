package dev.sinew.rewind.history;

import dev.sinew.rewind.hitbox.Ray;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Walls of many pieces that never move, in a tree of bounding boxes. Immutable. */
final class WallTree implements Walls {
    private static final int PIECES_A_LEAF = 4;

    /** Keeps rounding from hiding a piece that lies in a face of its bounds. */
    private static final double SKIN = 1e-6;

    /** The exact test. */
    @FunctionalInterface
    interface Pieces {
        double distance(int piece, Ray ray);
    }

    private final Pieces pieces;

    /** The pieces, in the order of the leaves. Node n has the children 2n and 2n + 1, which each take half of its pieces. */
    private final int[] order;

    /** By node, the least x, y and z and then the most. */
    private final double[] nodes;

    /** The bounds are by piece, laid out as the nodes are. */
    WallTree(double[] bounds, Pieces pieces) {
        this.pieces = pieces;
        order = IntStream.range(0, bounds.length / 6).toArray();
        nodes = new double[6 * 4 * Integer.highestOneBit(order.length / PIECES_A_LEAF + 1)];
        build(1, 0, order.length, bounds, new long[order.length]);
    }

    @Override
    public double distance(Ray ray, double tick) {
        return order.length == 0 ? Double.POSITIVE_INFINITY : search(1, 0, order.length, ray, Double.POSITIVE_INFINITY);
    }

    private void build(int node, int from, int to, double[] bounds, long[] keys) {
        int at = 6 * node;
        int longest = 0;
        for (int axis = 0; axis < 3; axis++) {
            double least = Double.POSITIVE_INFINITY;
            double most = Double.NEGATIVE_INFINITY;
            for (int i = from; i < to; i++) {
                least = Math.min(least, bounds[6 * order[i] + axis]);
                most = Math.max(most, bounds[6 * order[i] + 3 + axis]);
            }
            nodes[at + axis] = least;
            nodes[at + 3 + axis] = most;
            longest = half(at, axis) > half(at, longest) ? axis : longest;
        }
        if (to - from <= PIECES_A_LEAF) {
            return;
        }
        for (int i = from; i < to; i++) {
            double middle = (bounds[6 * order[i] + longest] + bounds[6 * order[i] + 3 + longest]) / 2;
            keys[i] = (long) Float.floatToIntBits((float) (middle - nodes[at + longest])) << 32 | order[i];
        }
        Arrays.sort(keys, from, to);
        for (int i = from; i < to; i++) {
            order[i] = (int) keys[i];
        }
        build(2 * node, from, (from + to) >>> 1, bounds, keys);
        build(2 * node + 1, (from + to) >>> 1, to, bounds, keys);
    }

    private double search(int node, int from, int to, Ray ray, double nearest) {
        double best = nearest;
        if (to - from <= PIECES_A_LEAF) {
            for (int i = from; i < to; i++) {
                best = Math.min(best, pieces.distance(order[i], ray));
            }
            return best;
        }
        int middle = (from + to) >>> 1;
        double low = entry(2 * node, ray);
        double high = entry(2 * node + 1, ray);
        if (low <= high && low < best) {
            best = search(2 * node, from, middle, ray, best);
        }
        if (high < best) {
            best = search(2 * node + 1, middle, to, ray, best);
        }
        return low > high && low < best ? search(2 * node, from, middle, ray, best) : best;
    }

    private double entry(int node, Ray ray) {
        int at = 6 * node;
        return ray.distanceToBox(
                nodes[at] - SKIN,
                nodes[at + 1] - SKIN,
                nodes[at + 2] - SKIN,
                nodes[at + 3] + SKIN,
                nodes[at + 4] + SKIN,
                nodes[at + 5] + SKIN);
    }

    private double half(int at, int axis) {
        return (nodes[at + 3 + axis] - nodes[at + axis]) / 2;
    }
}
