package dev.sinew.soft.mesh;

import dev.sinew.soft.uv.WedgeUvLayout;
import java.util.Arrays;

/** Finds shared faces and edges by sorting, which no mesh can make slow as it could a hash. */
final class Adjacency {
    private Adjacency() {}

    /** For each face, the face against it or -1. Where more than two coincide, they pair off. */
    static int[] faces(int[] corners, int particles) {
        int[] faces = new int[corners.length];
        Arrays.setAll(faces, face -> face);
        int[][] keys = new int[3][corners.length];
        for (int face = 0; face < corners.length; face++) {
            int a = corners[(face & ~3) + WedgeUvLayout.tetCorner(face & 3, 0)];
            int b = corners[(face & ~3) + WedgeUvLayout.tetCorner(face & 3, 1)];
            int c = corners[(face & ~3) + WedgeUvLayout.tetCorner(face & 3, 2)];
            keys[0][face] = Math.min(a, Math.min(b, c));
            keys[2][face] = Math.max(a, Math.max(b, c));
            keys[1][face] = a ^ b ^ c ^ keys[0][face] ^ keys[2][face];
        }
        for (int[] key : keys) {
            faces = sortedBy(faces, key, particles);
        }
        int[] neighbours = new int[corners.length];
        Arrays.fill(neighbours, -1);
        for (int i = 1; i < faces.length; i++) {
            int a = faces[i - 1];
            int b = faces[i];
            if (neighbours[a] < 0 && keys[0][a] == keys[0][b] && keys[1][a] == keys[1][b] && keys[2][a] == keys[2][b]) {
                neighbours[a] = b;
                neighbours[b] = a;
            }
        }
        return neighbours;
    }

    static int[] pieces(int[] neighbours) {
        int[] pieces = new int[neighbours.length / 4];
        Arrays.fill(pieces, -1);
        int[] queue = new int[pieces.length];
        int count = 0;
        for (int first = 0; first < pieces.length; first++) {
            if (pieces[first] >= 0) {
                continue;
            }
            pieces[first] = count++;
            queue[0] = first;
            for (int i = 0, queued = 1; i < 4 * queued; i++) {
                int face = neighbours[4 * queue[i / 4] + i % 4];
                if (face >= 0 && pieces[face / 4] < 0) {
                    pieces[face / 4] = pieces[first];
                    queue[queued++] = face / 4;
                }
            }
        }
        return pieces;
    }

    static int edgeCount(int[] corners, int particles) {
        int[] byParticle = new int[corners.length];
        Arrays.setAll(byParticle, corner -> corner);
        int[] lastSeenFrom = new int[particles];
        Arrays.fill(lastSeenFrom, -1);
        int edges = 0;
        for (int corner : sortedBy(byParticle, corners, particles)) {
            int from = corners[corner];
            for (int other = 0; other < 4; other++) {
                int to = corners[(corner & ~3) + other];
                if (to > from && lastSeenFrom[to] != from) {
                    lastSeenFrom[to] = from;
                    edges++;
                }
            }
        }
        return edges;
    }

    /** A stable counting sort. */
    private static int[] sortedBy(int[] items, int[] key, int range) {
        int[] next = new int[range + 1];
        for (int value : key) {
            next[value + 1]++;
        }
        for (int i = 0; i < range; i++) {
            next[i + 1] += next[i];
        }
        int[] sorted = new int[items.length];
        for (int item : items) {
            sorted[next[key[item]]++] = item;
        }
        return sorted;
    }
}
