package dev.sinew.soft.internal.solver;

import dev.sinew.soft.internal.geometry.SortKeys;
import dev.sinew.soft.mesh.TetMesh;
import java.util.Arrays;

/**
 * Orders particles along a k-d tree, so that neighbours in space are neighbours in memory, and uses
 * the top of the tree to divide the tets into tasks.
 *
 * <p>A tet belongs to the deepest node that holds all four of its particles, so the nodes of one
 * level share no particle and can run at the same time. The tree depends only on the mesh: that is
 * why the number of threads cannot change the result.
 */
public final class Partition {
    /** Each task ends in a tail of thin batches, so smaller tasks cost more than they gain. */
    private static final int SMALLEST_TASK = 8000;

    private static final int SMALLEST_CELL = 8;

    private final TetMesh mesh;
    private final int depth;
    private final int[] order;
    private final int[] rank;
    private final int[] leaf;
    private final int[] valence;

    /** Divides a mesh. */
    public Partition(TetMesh mesh) {
        this.mesh = mesh;
        depth = 31 - Integer.numberOfLeadingZeros(Math.max(1, mesh.tetCount() / SMALLEST_TASK));
        int count = mesh.particleCount();
        order = new int[count];
        rank = new int[count];
        leaf = new int[count];
        valence = new int[count];
        Arrays.setAll(order, p -> p);
        for (int tet = 0; tet < mesh.tetCount(); tet++) {
            for (int corner = 0; corner < 4; corner++) {
                valence[mesh.corner(tet, corner)]++;
            }
        }
        split(0, count, 1, 0, new long[count]);
        for (int i = 0; i < count; i++) {
            rank[order[i]] = i;
        }
    }

    /** The solver's index of a particle of the mesh. */
    public int rank(int meshParticle) {
        return rank[meshParticle];
    }

    /** The mesh's index of one of the solver's particles. */
    public int meshParticle(int rank) {
        return order[rank];
    }

    /** Tasks are numbered as in a heap: level k has the tasks from 2^k up to 2^(k+1). */
    int depth() {
        return depth;
    }

    int task(int tet) {
        int lowest = Integer.MAX_VALUE;
        int highest = 0;
        for (int corner = 0; corner < 4; corner++) {
            int node = leaf[mesh.corner(tet, corner)];
            lowest = Math.min(lowest, node);
            highest = Math.max(highest, node);
        }
        return lowest >> (32 - Integer.numberOfLeadingZeros(lowest ^ highest));
    }

    private void split(int from, int to, int node, int level, long[] keys) {
        if (level <= depth) {
            for (int i = from; i < to; i++) {
                leaf[order[i]] = node << (depth - level);
            }
        }
        if (to - from <= SMALLEST_CELL) {
            return;
        }
        int axis = longestAxis(from, to);
        long work = 0;
        for (int i = from; i < to; i++) {
            keys[i] = SortKeys.of(mesh.coordinate(order[i], axis), order[i]);
            work += valence[order[i]];
        }
        SortKeys.sort(keys, from, to, order);
        int middle = (from + to) >>> 1;
        if (level < depth) {
            middle = from;
            for (long left = 0; 2 * left < work; middle++) {
                left += valence[order[middle]];
            }
        }
        split(from, middle, 2 * node, level + 1, keys);
        split(middle, to, 2 * node + 1, level + 1, keys);
    }

    private int longestAxis(int from, int to) {
        int longest = 0;
        float extent = -1;
        for (int axis = 0; axis < 3; axis++) {
            float low = Float.POSITIVE_INFINITY;
            float high = Float.NEGATIVE_INFINITY;
            for (int i = from; i < to; i++) {
                low = Math.min(low, mesh.coordinate(order[i], axis));
                high = Math.max(high, mesh.coordinate(order[i], axis));
            }
            if (high - low > extent) {
                extent = high - low;
                longest = axis;
            }
        }
        return longest;
    }
}
