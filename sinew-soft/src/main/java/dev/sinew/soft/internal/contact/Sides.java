package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.contact.Pairs.Kind;
import java.util.Arrays;

/**
 * Knows which side of a mesh's triangles each vertex of tissue came from. The tissue's shape cannot tell: the top of
 * something thin or squashed flat looks just like a bottom that has sunk through.
 *
 * <p>A side is kept as the kind of its pair. All that is here is worked out from the pairs before each review, and so
 * need not be saved.
 */
final class Sides {
    /** The cosine within which two directions count as the same way. */
    private static final double SAME_WAY = 0.7;

    private final ContactSurface surface;
    private final Tool tool;
    private final Pairs pairs;
    private final Vec normal = new Vec();
    private final Vec place = new Vec();

    /** The vertices that had rows in the last review. */
    private final IntList held = new IntList();

    /** For each vertex, in the tool's frame: the sum of its rows' normals. */
    private float[] pushes = new float[0];

    /** For each vertex: 1 more than a triangle that it had a row with, negated for the back, or 0. */
    private int[] bearers = new int[0];

    /** A hash table that takes the sides across a search. It has twice a pair's key, plus 1 for the back, or 0. */
    private long[] table = new long[16];

    /** How many pairs the last review left, and the surface's revision when they were found. */
    private int former;

    private int foundAt;

    Sides(ContactSurface surface, Tool tool, Pairs pairs) {
        this.surface = surface;
        this.tool = tool;
        this.pairs = pairs;
    }

    /** Takes stock of the last review's pairs, which were found at a revision of the surface. */
    void prepare(int revision) {
        foundAt = revision;
        former = revision < surface.disturbedAt() ? 0 : pairs.count;
        while (held.size() > 0) {
            int vertex = held.removeLast();
            Arrays.fill(pushes, 3 * vertex, 3 * vertex + 3, 0);
            bearers[vertex] = 0;
        }
        if (pushes.length < 3 * surface.points.limit()) {
            pushes = new float[6 * surface.points.limit()];
            bearers = new int[2 * surface.points.limit()];
        }
        for (int pair = 0; pair < former; pair++) {
            if (pairs.firstRow[pair] != pairs.endRow[pair] && hasSide(pair)) {
                hold(pairs.first[pair], pairs.second[pair], pairs.kind[pair].side());
            }
        }
    }

    private boolean hasSide(int pair) {
        int vertex = pairs.first[pair];
        return pairs.kind[pair].side() != 0 && surface.points.exists(vertex) && !surface.points.isNew(vertex, foundAt);
    }

    private void hold(int vertex, int triangle, int side) {
        held.add(vertex);
        bearers[vertex] = side * (triangle + 1);
        tool.tree.normal(triangle, normal).scale(side);
        place.set(pushes, 3 * vertex).add(1, normal).store(pushes, 3 * vertex);
    }

    /** Call before a search overwrites the pairs. */
    void remember() {
        int count = 0;
        for (int pair = 0; pair < former; pair++) {
            count += hasSide(pair) ? 1 : 0;
        }
        if (table.length <= 2 * count) {
            table = new long[8 * Integer.highestOneBit(count)];
        }
        Arrays.fill(table, 0);
        for (int pair = 0; pair < former; pair++) {
            if (hasSide(pair)) {
                long key = key(pairs.first[pair], pairs.second[pair]);
                table[slot(key)] = 2 * key + (pairs.kind[pair].side() < 0 ? 1 : 0);
            }
        }
    }

    /** The kind that a pair had before the search. */
    Kind recall(int vertex, int triangle) {
        long entry = table[slot(key(vertex, triangle))];
        return Kind.onSide(entry == 0 ? 0 : entry % 2 == 0 ? 1 : -1);
    }

    private long key(int vertex, int triangle) {
        return (long) vertex * tool.triangleLimit() + triangle + 1;
    }

    private int slot(long key) {
        int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> 32) & (table.length - 1);
        while (table[slot] != 0 && table[slot] / 2 != key) {
            slot = (slot + 1) & (table.length - 1);
        }
        return slot;
    }

    /**
     * The side that a vertex had of a neighbour that it may have slid from, or 0. In a hollow it can pass a triangle's
     * plane while it is still beside it.
     */
    int inherited(int vertex, int triangle) {
        if (bearers[vertex] == 0) {
            return 0;
        }
        int bearer = Math.abs(bearers[vertex]) - 1;
        boolean joined = tool.hasPoint(triangle, tool.pointAt(3 * bearer))
                || tool.hasPoint(triangle, tool.pointAt(3 * bearer + 1))
                || tool.hasPoint(triangle, tool.pointAt(3 * bearer + 2));
        double cosine = tool.tree.normal(bearer, normal).dot(tool.tree.normal(triangle, place));
        return joined && cosine > SAME_WAY ? Integer.signum(bearers[vertex]) : 0;
    }

    /** Whether a touch would draw an edge or triangle of tissue through the mesh, against what holds its vertices. */
    boolean contradict(Touch touch) {
        if (touch.gap >= -tool.radius) {
            return false;
        }
        boolean opposed = false;
        for (int i = 0; i < touch.first.size; i++) {
            double along = tool.before
                    .directionToWorld(place.set(pushes, 3 * touch.first.points[i]))
                    .dot(touch.normal);
            if (along > 0) {
                return false;
            }
            opposed |= along < -SAME_WAY * place.length();
        }
        return opposed;
    }
}
