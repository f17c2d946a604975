package dev.sinew.soft.internal.contact;

import dev.sinew.soft.internal.Archive;
import java.util.Arrays;

/** Pairs of a vertex, edge or triangle of an encounter's first party and one of its second. */
final class Pairs {
    enum Kind {
        VERTEX_FACE,
        FACE_VERTEX,
        EDGE_EDGE,
        EDGE_VERTEX,
        VERTEX_SOLID,
        /** A triangle and a point part of the way along a tool's edge. */
        FACE_SAMPLE,
        /** A vertex that belongs in front of a mesh's triangle. */
        VERTEX_FRONT,
        VERTEX_BACK;

        /** A vertex and a triangle, given the side that it belongs on: 1, -1, or 0 if that is not known. */
        static Kind onSide(int side) {
            return side == 0 ? VERTEX_FACE : side > 0 ? VERTEX_FRONT : VERTEX_BACK;
        }

        int side() {
            return this == VERTEX_FRONT ? 1 : this == VERTEX_BACK ? -1 : 0;
        }
    }

    /** The {@link #touchAt} of a pair that has not been measured. */
    static final double FRESH = Double.NEGATIVE_INFINITY;

    Kind[] kind;
    int[] first;
    int[] second;

    /** The encounter's travel before which the pair cannot touch. */
    double[] touchAt;

    /** The travel when it was last measured, and the range of rows that it has. */
    double[] measuredAt;

    int[] firstRow;
    int[] endRow;
    int count;

    Pairs(int capacity) {
        kind = new Kind[capacity];
        first = new int[capacity];
        second = new int[capacity];
        touchAt = new double[capacity];
        measuredAt = new double[capacity];
        firstRow = new int[capacity];
        endRow = new int[capacity];
    }

    void add(Kind of, int ofFirst, int ofSecond) {
        if (count == kind.length) {
            kind = Arrays.copyOf(kind, 2 * count);
            first = Arrays.copyOf(first, 2 * count);
            second = Arrays.copyOf(second, 2 * count);
            touchAt = Arrays.copyOf(touchAt, 2 * count);
            measuredAt = Arrays.copyOf(measuredAt, 2 * count);
            firstRow = Arrays.copyOf(firstRow, 2 * count);
            endRow = Arrays.copyOf(endRow, 2 * count);
        }
        kind[count] = of;
        first[count] = ofFirst;
        second[count] = ofSecond;
        endRow[count] = firstRow[count];
        touchAt[count++] = FRESH;
    }

    /** Removes a pair by moving the last into its place. */
    void remove(int pair) {
        count--;
        kind[pair] = kind[count];
        first[pair] = first[count];
        second[pair] = second[count];
        touchAt[pair] = touchAt[count];
        measuredAt[pair] = measuredAt[count];
        firstRow[pair] = firstRow[count];
        endRow[pair] = endRow[count];
    }

    void transfer(Archive archive, int rows) {
        int stored = archive.count(count);
        for (int pair = 0; pair < stored; pair++) {
            if (archive.isReading()) {
                add(Kind.VERTEX_FACE, 0, 0);
            }
            kind[pair] = archive.choice(kind[pair]);
            first[pair] = archive.integer(first[pair], 0, Integer.MAX_VALUE);
            second[pair] = archive.integer(second[pair], 0, Integer.MAX_VALUE);
            touchAt[pair] = archive.number(touchAt[pair]);
            measuredAt[pair] = archive.number(measuredAt[pair]);
            firstRow[pair] = archive.integer(firstRow[pair], 0, Integer.MAX_VALUE);
            endRow[pair] = archive.integer(endRow[pair], firstRow[pair], Math.max(firstRow[pair], rows) + 1);
        }
    }
}
