package dev.sinew.soft.io;

import dev.sinew.core.BadInputException;
import dev.sinew.core.support.Require;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.mesh.TriangleSurface;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The points, solids and polygons that a reader finds, which make a tet mesh or a surface. It grows with the data, so
 * no count in a file decides an allocation.
 */
final class FileCells {
    /** A file's tet mesh, whose first tets and particles are the file's own, and the rest split from other solids. */
    record Solid(TetMesh mesh, int ownTets, int ownParticles) {}

    private static final class Unsplit {
        final CellShape shape;
        final int[] points;
        final int region;

        Unsplit(CellShape shape, int[] points, int region) {
            this.shape = shape;
            this.points = points;
            this.region = region;
        }
    }

    private final String file;
    private final IntList positions = new IntList();
    private final IntList pointUvs = new IntList();
    private final IntList corners = new IntList();
    private final IntList regions = new IntList();
    private final List<Unsplit> unsplit = new ArrayList<>();
    private final IntList triangles = new IntList();
    private @Nullable Set<int[]> seen;

    /** Points whose numbers do not count on from the first. */
    private final Map<Long, Integer> irregular = new HashMap<>();

    private long firstNumber;
    private int regular;

    FileCells(String file) {
        this.file = file;
    }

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

    /** Reads the UVs of the next points. A surface has UVs only if every point has one. */
    void pointUvs(Cursor in, long count, int components, Scalar type) {
        for (int left = in.count(count); left > 0; left--) {
            pointUvs.addFloat(in.coordinate(type));
            pointUvs.addFloat(components > 1 ? in.coordinate(type) : 0);
            in.skip(Math.max(0, components - 2), type);
        }
    }

    /** Reads the numbers of some points, which are {@code base} less than those that the points were given. */
    int[] points(Cursor in, long count, Scalar type, int base) {
        int[] points = new int[in.count(count)];
        for (int i = 0; i < points.length; i++) {
            long number = in.whole(type);
            points[i] = number < 0 ? -1 : find(number + base);
            if (points[i] < 0) {
                String range = irregular.isEmpty() && regular > 0
                        ? ": the points are numbered " + firstNumber + " to " + (firstNumber + regular - 1 - base)
                        : "";
                throw in.error("a cell uses point " + number + ", which is out of range" + range);
            }
        }
        return points;
    }

    /** From now on, a cell that has the points of an earlier one, in the same order, is left out. */
    void dropRepeats() {
        seen = new TreeSet<>(Arrays::compare);
    }

    void add(CellShape shape, int[] points, long region) {
        if (seen != null && !seen.add(points)) {
            return;
        }
        switch (shape) {
            case NONE -> {}
            case TRIANGLE, QUAD -> polygon(points);
            case TET -> tet(points, (int) region);
            default -> unsplit.add(new Unsplit(shape, points, (int) region));
        }
    }

    void polygon(int... points) {
        for (int i = 2; i < points.length; i++) {
            triangles.add(points[0]);
            triangles.add(points[i - 1]);
            triangles.add(points[i]);
        }
    }

    /** The tets, with every other solid split into more. Call this or {@link #surface} once. */
    Solid solid() {
        if (corners.size() == 0 && unsplit.isEmpty()) {
            throw triangles.size() > 0 ? TetMeshFiles.isASurface(file) : new BadInputException(file, "has no tets");
        }
        int ownTets = regions.size();
        int ownParticles = pointCount();
        if (!unsplit.isEmpty()) {
            SolidSplitter splitter = new SolidSplitter(positions, corners);
            for (Unsplit cell : unsplit) {
                splitter.split(cell.shape, cell.points).forEach(points -> tet(points, cell.region));
            }
        }
        try {
            TetMesh mesh = TetMesh.of(positions.toFloats(), corners.toArray()).withRegions(regions.toArray());
            return new Solid(mesh, ownTets, ownParticles);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(file, String.valueOf(e.getMessage()), e);
        }
    }

    /** The outside of the solids or, where there are none, the polygons. */
    TriangleSurface surface() {
        if (corners.size() > 0 || !unsplit.isEmpty()) {
            return solid().mesh().boundary();
        }
        return withPointUvs(positions.toFloats(), triangles.toArray(), pointUvs.toFloats());
    }

    /** A surface from a UV for each point. It has none unless every point has one. */
    static TriangleSurface withPointUvs(float[] positions, int[] triangles, float[] pointUvs) {
        int points = positions.length / 3;
        float[] uvs = new float[pointUvs.length == 2 * points ? 2 * triangles.length : 0];
        for (int i = 0; i < uvs.length; i++) {
            uvs[i] = pointUvs[2 * Require.index("vertex", triangles[i / 2], points) + i % 2];
        }
        return new TriangleSurface(positions, triangles, uvs);
    }

    private void tet(int[] points, int region) {
        for (int point : points) {
            corners.add(point);
        }
        regions.add(region);
    }

    private int find(long number) {
        long index = number - firstNumber;
        return index >= 0 && index < regular ? (int) index : irregular.getOrDefault(number, -1);
    }
}
