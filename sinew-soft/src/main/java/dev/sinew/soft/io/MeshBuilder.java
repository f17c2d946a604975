package dev.sinew.soft.io;

import dev.sinew.core.BadInputException;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.mesh.TetMesh;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Collects what a reader finds. It grows with the data, so no count in a file decides an allocation. */
final class MeshBuilder {
    private final IntList positions = new IntList();
    private IntList corners = new IntList();
    private IntList regions = new IntList();

    /** Points whose numbers do not count on from the first. */
    private final Map<Long, Integer> irregular = new HashMap<>();

    private long firstNumber;
    private int regular;

    int pointCount() {
        return positions.size() / 3;
    }

    /** Reads the three coordinates of the point that the file knows by a number. */
    void point(Cursor in, long number, Scalar type) {
        if (pointCount() == 0) {
            firstNumber = number;
        }
        if (find(number) >= 0) {
            throw in.error("point " + number + " is listed twice");
        }
        if (irregular.isEmpty() && number == firstNumber + regular) {
            regular++;
        } else {
            irregular.put(number, pointCount());
        }
        for (int axis = 0; axis < 3; axis++) {
            positions.addFloat(in.coordinate(type));
        }
    }

    /** Reads the numbers of a tet's four corners. Its region follows. */
    void tet(Cursor in, Scalar type) {
        for (int corner = 0; corner < 4; corner++) {
            corner(in, in.whole(type), 0);
        }
    }

    /** Adds a corner whose number in the file is {@code base} less than its point's. */
    void corner(Cursor in, long number, int base) {
        int index = number < 0 ? -1 : find(number + base);
        if (index < 0) {
            String range = irregular.isEmpty() && regular > 0
                    ? ": the points are numbered " + firstNumber + " to " + (firstNumber + regular - 1 - base)
                    : "";
            throw in.error(
                    "tet " + (corners.size() / 4 + 1) + " uses point " + number + ", which is out of range" + range);
        }
        corners.add(index);
    }

    void region(long tag) {
        regions.add((int) tag);
    }

    /** Keeps the first of the tets that have the same corners in the same order. */
    void dropRepeatedTets() {
        int[] all = corners.toArray();
        Comparator<Integer> byCorners = (a, b) -> Arrays.compare(all, 4 * a, 4 * a + 4, all, 4 * b, 4 * b + 4);
        List<Integer> sorted =
                IntStream.range(0, regions.size()).boxed().sorted(byCorners).toList();
        BitSet repeated = new BitSet();
        for (int i = 1; i < sorted.size(); i++) {
            repeated.set(sorted.get(i), byCorners.compare(sorted.get(i - 1), sorted.get(i)) == 0);
        }
        int[] tags = regions.toArray();
        corners = new IntList();
        regions = new IntList();
        for (int tet = repeated.nextClearBit(0); tet < tags.length; tet = repeated.nextClearBit(tet + 1)) {
            Arrays.stream(all, 4 * tet, 4 * tet + 4).forEach(corners::add);
            regions.add(tags[tet]);
        }
    }

    TetMesh build(String file) {
        if (corners.size() == 0) {
            throw new BadInputException(file, "has no tets. If it is a surface, fill it: sinew soft mesh SURFACE");
        }
        try {
            return TetMesh.of(positions.toFloats(), corners.toArray()).withRegions(regions.toArray());
        } catch (IllegalArgumentException e) {
            throw new BadInputException(file, String.valueOf(e.getMessage()), e);
        }
    }

    private int find(long number) {
        long index = number - firstNumber;
        return index >= 0 && index < regular ? (int) index : irregular.getOrDefault(number, -1);
    }
}
