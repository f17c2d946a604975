package dev.sinew.soft.internal.cut;

import static dev.sinew.soft.internal.cut.Points.NONE;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Tets;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.uv.WedgeUvLayout;
import java.util.Arrays;

/**
 * The material of a body, as tetrahedral cells that meet face to face. At first each tet is one cell. A cut adds points
 * until it runs along cell faces, and opens those. Cells are never simulated, so they may be slivers: each rides in one
 * of the solver's tets.
 *
 * <p>A <em>corner</em> or a <em>face</em> is {@code cell * 4 + slot}, the face lying opposite the corner. A cell winds
 * as its tet does, and its point in each slot has some weight on the tet's corner of that slot. So a face of it that
 * lies on the tet's boundary lies on the tet's face of the same slot.
 */
public final class Cells {
    /** The link of a face on the mesh's own boundary. */
    static final int OUTSIDE = -1;

    /** The link of an opened face that lies on a face of its tet, and so has wedge UVs. */
    static final int BETWEEN_TETS = -2;

    /** The link of an opened face within a tet, until it has a chart. Chart {@code c} is {@code UNCHARTED - 1 - c}. */
    static final int UNCHARTED = -3;

    public final Points points;
    final TetMesh mesh;
    final Tets tets;

    /** The tets whose open faces or particles have changed since the watchers were last told. */
    final IntSet changedTets = new IntSet();

    private int[] pointAt;

    /** The face that each face is joined to, or a negative number that says how it is open. */
    private int[] link;

    /** {@link Points#NONE} for a cell that has been removed. */
    private int[] tetOf;

    /** Each cell's share of its tet's volume. */
    private double[] share;

    private int[] nextCell;
    private int[] firstCell;
    private int count;

    /** The mean length of the edges of each of the mesh's tets, which tolerances are shares of. */
    private final float[] sizes;

    private double meanSize;

    private final IntSet star = new IntSet();
    private final IntList children = new IntList();
    private final int[] around = new int[4];
    private final double[] inTet = new double[4];
    private final double[] parts = new double[4];
    private final Vec edge = new Vec();
    private final Vec origin = new Vec();

    Cells(TetMesh mesh, Tets tets) {
        this.mesh = mesh;
        this.tets = tets;
        points = new Points(mesh);
        count = mesh.tetCount();
        int capacity = count + count / 4 + 16;
        pointAt = new int[4 * capacity];
        link = new int[4 * capacity];
        tetOf = new int[capacity];
        share = new double[capacity];
        nextCell = new int[capacity];
        firstCell = new int[capacity];
        sizes = new float[count];
        for (int tet = 0; tet < count; tet++) {
            boolean exists = tets.exists(tet);
            tetOf[tet] = exists ? tet : NONE;
            firstCell[tet] = tetOf[tet];
            nextCell[tet] = NONE;
            share[tet] = 1;
            for (int slot = 0; exists && slot < 4; slot++) {
                int other = mesh.neighbour(4 * tet + slot);
                link[4 * tet + slot] = other < 0 ? OUTSIDE : tets.exists(other >> 2) ? other : BETWEEN_TETS;
                pointAt[4 * tet + slot] = mesh.corner(tet, slot);
                points.seat(tet, slot);
                for (int end = 0; end < slot; end++) {
                    sizes[tet] += (float) (restLength(tet, slot, end) / 6);
                }
            }
            meanSize += sizes[tet] / (double) count;
        }
    }

    /** The number of cells, removed ones included. */
    public int count() {
        return count;
    }

    public boolean exists(int cell) {
        return tetOf[cell] != NONE;
    }

    /** The solver's tet that a cell rides in. */
    public int tet(int cell) {
        return tetOf[cell];
    }

    /** The tet of the mesh that a cell is part of. */
    public int meshTet(int cell) {
        return tets.origin(tetOf[cell]);
    }

    /** The first cell of one of the solver's tets, or {@link Points#NONE}. */
    public int first(int tet) {
        return firstCell[tet];
    }

    /** The next cell of the same tet, or {@link Points#NONE}. */
    public int next(int cell) {
        return nextCell[cell];
    }

    public int point(int corner) {
        return pointAt[corner];
    }

    /** The point at corner 0 to 2 of a face, anticlockwise from outside the cell. */
    public int facePoint(int face, int cornerInFace) {
        boolean negative = mesh.signedVolume(meshTet(face >> 2)) < 0;
        return pointAt[(face & ~3) + WedgeUvLayout.tetCorner(face & 3, negative ? 2 - cornerInFace : cornerInFace)];
    }

    /** The face that this one is joined to, or a negative number if it is open. */
    public int link(int face) {
        return link[face];
    }

    /** Whether a face is part of the mesh's own boundary. */
    public boolean isOutside(int face) {
        return link[face] == OUTSIDE;
    }

    /** The weight of the point at a corner of a cell on a corner of the cell's tet. */
    public double weight(int corner, int cornerOfTet) {
        return points.weight(pointAt[corner], meshTet(corner >> 2), cornerOfTet);
    }

    /** Stores a face's outward normal at rest, as long as twice its area. */
    public Vec restNormal(int face, Vec dest) {
        points.rest(facePoint(face, 0), origin);
        points.rest(facePoint(face, 2), edge).sub(origin);
        return points.rest(facePoint(face, 1), dest).sub(origin).cross(edge);
    }

    double share(int cell) {
        return share[cell];
    }

    /** The mean length at rest of the edges of the tet that a cell is part of. */
    double size(int cell) {
        return sizes[meshTet(cell)];
    }

    double meanSize() {
        return meanSize;
    }

    double restLength(int cell, int slot, int otherSlot) {
        points.rest(pointAt[4 * cell + slot], origin);
        return points.rest(pointAt[4 * cell + otherSlot], edge).sub(origin).length();
    }

    boolean has(int cell, int point) {
        int at = 4 * cell;
        return pointAt[at] == point || pointAt[at + 1] == point || pointAt[at + 2] == point || pointAt[at + 3] == point;
    }

    /** The slot at which a cell has a point that it is known to have. */
    int slot(int cell, int point) {
        int slot = 0;
        while (pointAt[4 * cell + slot] != point) {
            slot++;
        }
        return slot;
    }

    /** Turns weights on the corners of a cell into weights on those of its tet. */
    void toTet(int cell, double[] local, double[] dest, int at) {
        for (int k = 0; k < 4; k++) {
            double sum = 0;
            for (int slot = 0; slot < 4; slot++) {
                sum += local[slot] == 0 ? 0 : local[slot] * weight(4 * cell + slot, k);
            }
            dest[at + k] = sum;
        }
    }

    /** Fills {@code dest} with the cells that faces join to a cell round one of its points. */
    void fan(int cell, int point, IntSet dest) {
        around[0] = point;
        gather(cell, 1, dest);
    }

    /** Fills {@code dest} with the cells that faces join to a cell round one of its edges. */
    void ring(int cell, int point, int otherPoint, IntSet dest) {
        around[0] = point;
        around[1] = otherPoint;
        gather(cell, 2, dest);
    }

    void setPoint(int corner, int point) {
        pointAt[corner] = point;
        touch(corner >> 2);
    }

    /** Moves a corner to another point, which changes its cell's volume by a factor. */
    void reshape(int corner, int point, double factor) {
        pointAt[corner] = point;
        share[corner >> 2] *= factor;
        house(corner >> 2);
    }

    /** Gives a cell another number, which must be unused and no higher. Its points and its tet's list are left behind. */
    void renumber(int cell, int to) {
        System.arraycopy(pointAt, 4 * cell, pointAt, 4 * to, 4);
        System.arraycopy(link, 4 * cell, link, 4 * to, 4);
        share[to] = share[cell];
        tetOf[to] = tetOf[cell];
        for (int face = 4 * to; face < 4 * to + 4; face++) {
            if (link[face] >= 0) {
                link[link[face]] = face;
            }
        }
    }

    /** Makes a cell the one that each of its points is found by. */
    void house(int cell) {
        for (int slot = 0; slot < 4; slot++) {
            points.setCell(pointAt[4 * cell + slot], cell);
        }
    }

    /** Wipes a removed cell, which could otherwise name cells and points that are gone. */
    void wipe(int cell) {
        Arrays.fill(pointAt, 4 * cell, 4 * cell + 4, 0);
        Arrays.fill(link, 4 * cell, 4 * cell + 4, OUTSIDE);
        nextCell[cell] = NONE;
    }

    void truncate(int cells) {
        count = cells;
    }

    void setLink(int face, int to) {
        link[face] = to;
    }

    /** Empties a tet's list of cells, for {@link #enlist} to fill. */
    void clearList(int tet) {
        if (tet >= firstCell.length) {
            firstCell = Arrays.copyOf(firstCell, tet + tet / 2);
        }
        firstCell[tet] = NONE;
    }

    void enlist(int cell, int tet) {
        tetOf[cell] = tet;
        nextCell[cell] = firstCell[tet];
        firstCell[tet] = cell;
    }

    /** The cell stays on its tet's list until that is made again. */
    void remove(int cell) {
        tetOf[cell] = NONE;
    }

    /** Adds a point on an edge, a share of the way from one corner of a cell to another. */
    int splitEdge(int cell, int fromSlot, int toSlot, double along) {
        double[] local = new double[4];
        local[fromSlot] = 1 - along;
        local[toSlot] = along;
        return insert(cell, local);
    }

    /**
     * Adds a point on the edge, face or inside of a cell on which its weights are above zero, and divides every cell
     * that has that edge or face. One part of each keeps its number. A weight of one gives the point already there.
     */
    int insert(int cell, double[] local) {
        int ends = 0;
        for (int slot = 0; slot < 4; slot++) {
            if (local[slot] > 0) {
                parts[ends] = local[slot];
                around[ends++] = pointAt[4 * cell + slot];
            }
        }
        if (ends == 1) {
            return around[0];
        }
        toTet(cell, local, inTet, 0);
        int point = points.add(meshTet(cell), inTet, 0);
        gather(cell, ends, star);
        children.clear();
        for (int i = 0; i < star.size(); i++) {
            touch(star.get(i));
            for (int end = 0; end < ends; end++) {
                children.add(end == 0 ? star.get(i) : copy(star.get(i)));
            }
        }
        for (int i = 0; i < children.size(); i++) {
            shrink(i / ends, i % ends, ends, point);
        }
        return point;
    }

    /** The cells that the last insertion left round its point. */
    IntList divided() {
        return children;
    }

    /** Makes a copy of a cell into the part of it that has the new point in the place of one end. */
    private void shrink(int parent, int end, int ends, int point) {
        int child = children.get(parent * ends + end);
        int replaced = slot(child, around[end]);
        for (int slot = 0; slot < 4; slot++) {
            int face = 4 * child + slot;
            int sibling = slot == replaced ? NONE : endOf(pointAt[face], ends);
            if (sibling != NONE) {
                link[face] = 4 * children.get(parent * ends + sibling) + replaced;
            } else if (link[face] >= 0 && star.contains(link[face] >> 2)) {
                int neighbour = 0;
                while (star.get(neighbour) != link[face] >> 2) {
                    neighbour++;
                }
                link[face] = 4 * children.get(neighbour * ends + end) + (link[face] & 3);
            } else if (link[face] >= 0) {
                link[link[face]] = face;
            }
        }
        pointAt[4 * child + replaced] = point;
        share[child] *= parts[end];
        house(child);
    }

    private int endOf(int point, int ends) {
        for (int end = 0; end < ends; end++) {
            if (around[end] == point) {
                return end;
            }
        }
        return NONE;
    }

    private void gather(int cell, int ends, IntSet dest) {
        dest.clear();
        dest.add(cell);
        for (int i = 0; i < dest.size(); i++) {
            for (int face = 4 * dest.get(i); face < 4 * dest.get(i) + 4; face++) {
                if (link[face] >= 0 && endOf(pointAt[face], ends) == NONE) {
                    dest.add(link[face] >> 2);
                }
            }
        }
    }

    private void touch(int cell) {
        if ((link[4 * cell] | link[4 * cell + 1] | link[4 * cell + 2] | link[4 * cell + 3]) < 0) {
            changedTets.add(tetOf[cell]);
        }
    }

    private int copy(int cell) {
        if (count == tetOf.length) {
            int capacity = count + count / 2;
            pointAt = Arrays.copyOf(pointAt, 4 * capacity);
            link = Arrays.copyOf(link, 4 * capacity);
            tetOf = Arrays.copyOf(tetOf, capacity);
            share = Arrays.copyOf(share, capacity);
            nextCell = Arrays.copyOf(nextCell, capacity);
        }
        System.arraycopy(pointAt, 4 * cell, pointAt, 4 * count, 4);
        System.arraycopy(link, 4 * cell, link, 4 * count, 4);
        share[count] = share[cell];
        enlist(count, tetOf[cell]);
        return count++;
    }

    /** The solver's tets must have been read already. */
    void transfer(Archive archive) {
        count = archive.count(count);
        archive.require(count >= mesh.tetCount(), "cells are missing");
        points.transfer(archive, count);
        pointAt = archive.ints(pointAt, 4 * count, 0, points.count());
        link = archive.ints(link, 4 * count, Integer.MIN_VALUE / 2, 4 * count);
        tetOf = archive.ints(tetOf, count, NONE, tets.count());
        share = archive.doubles(share, count);
        nextCell = archive.ints(nextCell, count, NONE, count);
        firstCell = archive.ints(firstCell, tets.count(), NONE, count);
    }
}
