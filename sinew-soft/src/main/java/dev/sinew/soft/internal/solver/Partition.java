package dev.sinew.soft.internal.solver;

import dev.sinew.soft.internal.geometry.SortKeys;
import dev.sinew.soft.mesh.TetMesh;
import java.util.Arrays;

/**
 * Orders particles along a k-d tree, so that neighbours in space are neighbours in memory, and says into how many
 * tasks the work is divided. Both depend only on the mesh: that is why the number of threads cannot change the result.
 */
public final class Partition {
    /** Tets. Smaller tasks take too little time to be worth handing to another thread. */
    private static final int SMALLEST_TASK = 8000;

    private static final int SMALLEST_CELL = 8;

    private final TetMesh mesh;
    private final int[] order;
    private final int[] rank;

    /** Divides a mesh. */
    public Partition(TetMesh mesh) {
        this.mesh = mesh;
        int count = mesh.particleCount();
        order = new int[count];
        rank = new int[count];
        Arrays.setAll(order, p -> p);
        split(0, count, new long[count]);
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

    /** The distance at rest between two of the solver's particles, or 0 unless both are the mesh's own. */
    double distance(int first, int second) {
        double squared = 0;
        for (int axis = 0; axis < 3 && Math.max(first, second) < order.length; axis++) {
            double apart = mesh.coordinate(order[first], axis) - mesh.coordinate(order[second], axis);
            squared += apart * apart;
        }
        return Math.sqrt(squared);
    }

    int tasks() {
        return Math.min(Team.MOST_TASKS, Integer.highestOneBit(Math.max(1, mesh.tetCount() / SMALLEST_TASK)));
    }

    /** The task that moves a group of particles. The last one takes the copies that cuts make. */
    int taskOfGroup(int group) {
        return (int) Math.min(tasks() - 1, (long) group * tasks() / Particles.groups(order.length));
    }

    /** The mesh's tets in the order of their first particles. */
    int[] sortedTets() {
        long[] keys = new long[mesh.tetCount()];
        for (int tet = 0; tet < keys.length; tet++) {
            int first = Integer.MAX_VALUE;
            for (int corner = 0; corner < 4; corner++) {
                first = Math.min(first, rank[mesh.corner(tet, corner)]);
            }
            keys[tet] = (long) first << 32 | tet;
        }
        return Arrays.stream(keys).sorted().mapToInt(key -> (int) key).toArray();
    }

    private void split(int from, int to, long[] keys) {
        if (to - from <= SMALLEST_CELL) {
            return;
        }
        int axis = longestAxis(from, to);
        for (int i = from; i < to; i++) {
            keys[i] = SortKeys.of(mesh.coordinate(order[i], axis), order[i]);
        }
        SortKeys.sort(keys, from, to, order);
        int middle = (from + to) >>> 1;
        split(from, middle, keys);
        split(middle, to, keys);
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
