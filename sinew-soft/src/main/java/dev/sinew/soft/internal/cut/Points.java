package dev.sinew.soft.internal.cut;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.mesh.TetMesh;
import java.util.Arrays;

/**
 * The corners of {@link Cells}: the mesh's particles, then the points that cuts add. Each is fixed in the material by
 * barycentric weights in one tet of the mesh. A weight of zero is exact, so a point on a face or an edge is the same
 * point in every tet that has that face or edge.
 */
public final class Points {
    /** No point, and no cell. */
    public static final int NONE = -1;

    private final TetMesh mesh;
    private int[] meshTet;
    private double[] weights;
    private int[] cell;
    private int[] source;
    private int count;

    Points(TetMesh mesh) {
        this.mesh = mesh;
        count = mesh.particleCount();
        int capacity = count + count / 4 + 16;
        meshTet = new int[capacity];
        weights = new double[4 * capacity];
        cell = new int[capacity];
        source = new int[capacity];
        Arrays.fill(cell, NONE);
        Arrays.fill(source, NONE);
    }

    public int count() {
        return count;
    }

    /** A point's weight on a corner of a mesh tet that it lies in or on. */
    public double weight(int point, int tet, int corner) {
        int own = meshTet[point];
        if (own == tet) {
            return weights[4 * point + corner];
        }
        int particle = mesh.corner(tet, corner);
        for (int k = 0; k < 4; k++) {
            if (mesh.corner(own, k) == particle) {
                return weights[4 * point + k];
            }
        }
        return 0;
    }

    /** Stores where a point is at rest. */
    public Vec rest(int point, Vec dest) {
        return rest(meshTet[point], weights, 4 * point, dest);
    }

    /** Stores the place at rest of four weights in a mesh tet. */
    public Vec rest(int tet, double[] weights, int at, Vec dest) {
        double x = 0;
        double y = 0;
        double z = 0;
        for (int k = 0; k < 4; k++) {
            int particle = mesh.corner(tet, k);
            x += weights[at + k] * mesh.coordinate(particle, 0);
            y += weights[at + k] * mesh.coordinate(particle, 1);
            z += weights[at + k] * mesh.coordinate(particle, 2);
        }
        return dest.set(x, y, z);
    }

    /** One of the cells that have this point, or a removed one or {@link #NONE} if no cell has. */
    int cell(int point) {
        return cell[point];
    }

    void setCell(int point, int holder) {
        cell[point] = holder;
    }

    /** The point that this one is a copy of, or {@link #NONE}. */
    int source(int point) {
        return source[point];
    }

    /** Puts the point of one of the mesh's particles at a corner of a tet that uses it. */
    void seat(int tet, int corner) {
        int point = mesh.corner(tet, corner);
        if (cell[point] == NONE) {
            cell[point] = tet;
            meshTet[point] = tet;
            weights[4 * point + corner] = 1;
        }
    }

    int add(int tet, double[] from, int at) {
        if (count == cell.length) {
            int capacity = count + count / 2;
            meshTet = Arrays.copyOf(meshTet, capacity);
            weights = Arrays.copyOf(weights, 4 * capacity);
            cell = Arrays.copyOf(cell, capacity);
            source = Arrays.copyOf(source, capacity);
        }
        meshTet[count] = tet;
        source[count] = NONE;
        System.arraycopy(from, at, weights, 4 * count, 4);
        return count++;
    }

    /** Closes the gaps among the points from one on that no cell has. Returns the new number of each of those points. */
    int[] compact(int first) {
        int[] numbers = new int[count - first];
        count = first;
        for (int i = 0; i < numbers.length; i++) {
            int point = first + i;
            if (cell[point] != NONE) {
                int original = source[point];
                numbers[i] = add(meshTet[point], weights, 4 * point);
                source[numbers[i]] = original < first ? original : NONE;
            }
        }
        return numbers;
    }

    int copy(int point) {
        int copy = add(meshTet[point], weights, 4 * point);
        source[copy] = point;
        return copy;
    }

    void transfer(Archive archive, int cells) {
        count = archive.count(count);
        archive.require(count >= mesh.particleCount(), "points are missing");
        meshTet = archive.ints(meshTet, count, 0, mesh.tetCount());
        weights = archive.doubles(weights, 4 * count);
        cell = archive.ints(cell, count, NONE, cells);
        source = archive.ints(source, count, NONE, count);
        for (int i = 0; i < 4 * count; i++) {
            archive.require(weights[i] >= 0 && weights[i] < 2, "a point lies outside its tet");
        }
    }
}
