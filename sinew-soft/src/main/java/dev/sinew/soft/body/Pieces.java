package dev.sinew.soft.body;

/** The connected parts of a body, numbered from 0 in the order of their first tets. */
final class Pieces {
    private final Topology topology;
    private int[] parent = new int[0];
    private int[] pieceOf = new int[0];
    private int count;

    Pieces(Topology topology) {
        this.topology = topology;
    }

    int count() {
        return count;
    }

    /** The piece of a particle, or -1 if no tet uses it. */
    int of(int particle) {
        return pieceOf[particle];
    }

    void find(int particles, int capacity) {
        if (parent.length < capacity) {
            parent = new int[capacity];
            pieceOf = new int[capacity];
        }
        for (int particle = 0; particle < particles; particle++) {
            parent[particle] = particle;
            pieceOf[particle] = -1;
        }
        for (int tet = 0; tet < topology.tetCount(); tet++) {
            if (topology.exists(tet)) {
                int a = root(topology.particleAt(4 * tet));
                int b = root(topology.particleAt(4 * tet + 1));
                int c = root(topology.particleAt(4 * tet + 2));
                int d = root(topology.particleAt(4 * tet + 3));
                int lowest = Math.min(Math.min(a, b), Math.min(c, d));
                parent[a] = lowest;
                parent[b] = lowest;
                parent[c] = lowest;
                parent[d] = lowest;
            }
        }
        // A parent always has the lower index, so one pass upward reaches every root.
        for (int particle = 0; particle < particles; particle++) {
            parent[particle] = parent[parent[particle]];
        }
        count = 0;
        for (int tet = 0; tet < topology.tetCount(); tet++) {
            int root = parent[topology.particleAt(4 * tet)];
            if (topology.exists(tet) && pieceOf[root] < 0) {
                pieceOf[root] = count++;
            }
        }
        for (int particle = 0; particle < particles; particle++) {
            pieceOf[particle] = pieceOf[parent[particle]];
        }
    }

    private int root(int particle) {
        int at = parent[particle];
        while (parent[at] != at) {
            parent[at] = parent[parent[at]];
            at = parent[at];
        }
        parent[particle] = at;
        return at;
    }
}
