package dev.sinew.soft.meshing;

import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.uv.WedgeUvLayout;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.joml.Vector3d;

/**
 * Isosurface stuffing (Labelle and Shewchuk 2007) at one spacing. Lattice vertices near the surface are moved onto
 * it, and lattice tets that it still crosses are trimmed.
 */
final class Stuffing {
    /** A vertex moves to a crossing nearer than this share of an edge. These keep angles from 10.7° to 164.8°. */
    private static final double WARP_LONG = 0.28511;

    private static final double WARP_SHORT = 0.39882;
    private static final double SHARPEST = StrictMath.cos(Math.toRadians(10.7));
    private static final double BLUNTEST = StrictMath.cos(Math.toRadians(164.8));
    private static final int BISECTIONS = 11;
    private static final byte INSIDE = 1;
    private static final byte ON = 0;
    private static final byte OUTSIDE = -1;

    private final Interior interior;
    private final Lattice lattice;
    private final byte[] side;

    /** Crossings by edge, and the places of moved vertices by the edge from a vertex to itself. */
    private final Map<Long, Vector3d> places = new HashMap<>();

    private final Map<Long, Integer> particles = new HashMap<>();
    private final IntList positions = new IntList();
    private final IntList corners = new IntList();

    Stuffing(Interior interior, Lattice lattice) {
        this.interior = interior;
        this.lattice = lattice;
        side = new byte[lattice.vertexCount()];
        classify(new int[3], lattice.cells());
        for (int vertex = 0; vertex < side.length; vertex++) {
            warp(vertex);
        }
        lattice.forEachTet(vertex -> side[vertex] != OUTSIDE, this::fill);
    }

    int tetCount() {
        return corners.size() / 4;
    }

    TetMesh mesh() {
        return TetMesh.of(positions.toFloats(), corners.toArray());
    }

    /** Finds the side of each vertex in a block of cells. Far from the surface, a few samples decide for them all. */
    private void classify(int[] from, int[] to) {
        int axis = 0;
        for (int other = 1; other < 3; other++) {
            axis = to[other] - from[other] > to[axis] - from[axis] ? other : axis;
        }
        Vector3d low = lattice.position(lattice.corner(from[0], from[1], from[2]));
        Vector3d high = lattice.position(lattice.corner(to[0] - 1, to[1] - 1, to[2] - 1) + 1);
        if (to[axis] - from[axis] == 1) {
            int vertex = lattice.corner(from[0], from[1], from[2]);
            side[vertex] = sideOf(low);
            side[vertex + 1] = sideOf(high);
            return;
        }
        byte uniform = sideOfBox(low, high);
        if (uniform == ON) {
            int[] upperFrom = from.clone();
            int[] lowerTo = to.clone();
            upperFrom[axis] = lowerTo[axis] = (from[axis] + to[axis]) / 2;
            classify(from, lowerTo);
            classify(upperFrom, to);
            return;
        }
        for (int z = from[2]; z < to[2]; z++) {
            for (int y = from[1]; y < to[1]; y++) {
                Arrays.fill(side, lattice.corner(from[0], y, z), lattice.corner(to[0], y, z), uniform);
            }
        }
    }

    /** The side that all of a box is on, or ON if it may hold both. */
    private byte sideOfBox(Vector3d low, Vector3d high) {
        Vector3d middle = low.lerp(high, 0.5, new Vector3d());
        return interior.isUniform(middle, middle.distance(low)) ? sideOf(middle) : ON;
    }

    private byte sideOf(Vector3d point) {
        return interior.contains(point) ? INSIDE : OUTSIDE;
    }

    private long key(int a, int b) {
        return (long) Math.min(a, b) * side.length + Math.max(a, b);
    }

    private void warp(int vertex) {
        Vector3d here = lattice.position(vertex);
        Vector3d nearest = null;
        for (int[] step : Lattice.STEPS) {
            int other = lattice.neighbour(vertex, step);
            if (other >= 0 && side[vertex] * side[other] < 0) {
                Vector3d crossing = places.computeIfAbsent(key(vertex, other), edge -> bisect(vertex, other));
                double limit = (Lattice.isLong(vertex, other) ? WARP_LONG : WARP_SHORT)
                        * here.distance(lattice.position(other));
                double distance = here.distance(crossing);
                if (distance < limit && (nearest == null || distance < here.distance(nearest))) {
                    nearest = crossing;
                }
            }
        }
        if (nearest != null) {
            side[vertex] = ON;
            places.put(key(vertex, vertex), nearest);
        }
    }

    private Vector3d bisect(int a, int b) {
        Vector3d in = lattice.position(side[a] == INSIDE ? a : b);
        Vector3d out = lattice.position(side[a] == INSIDE ? b : a);
        Vector3d middle = new Vector3d();
        for (int i = 0; i < BISECTIONS; i++) {
            (interior.contains(in.lerp(out, 0.5, middle)) ? in : out).set(middle);
        }
        return in.lerp(out, 0.5);
    }

    private Vector3d place(long point) {
        Vector3d moved = places.get(point);
        return moved != null ? moved : lattice.position((int) (point / side.length));
    }

    private void fill(int[] tet) {
        int[] in = Arrays.stream(tet).filter(v -> side[v] == INSIDE).toArray();
        int[] out = Arrays.stream(tet).filter(v -> side[v] == OUTSIDE).toArray();
        long[] whole = Arrays.stream(tet).mapToLong(v -> key(v, v)).toArray();
        if (out.length == 0) {
            if (in.length > 0 || isWorthKeeping(tet, whole)) {
                emit(whole);
            }
        } else if (in.length == 1) {
            emit(Arrays.stream(tet)
                    .mapToLong(v -> key(side[v] == OUTSIDE ? in[0] : v, v))
                    .toArray());
        } else if (in.length == 3) {
            prism(in, out[0]);
        } else if (in.length == 2 && out.length == 1) {
            long apex = Arrays.stream(tet)
                    .filter(v -> side[v] == ON)
                    .mapToLong(v -> key(v, v))
                    .sum();
            pyramid(apex, quad(in[0], in[1], out[0]));
        } else if (in.length == 2) {
            wedge(in[0], in[1], out[0], out[1]);
        }
    }

    /** The inside part of a lattice face, in order round it and starting at an end of the diagonal to split it by. */
    private long[] quad(int a, int b, int out) {
        boolean fromA;
        if (Lattice.isLong(a, b)) {
            int greater = 0;
            for (int axis = 0; axis < 3; axis++) {
                greater += lattice.coordinate(a, axis) > lattice.coordinate(out, axis) ? 1 : 0;
            }
            fromA = (greater % 2 == 1) != Lattice.isCentre(a);
        } else {
            fromA = Lattice.isLong(b, out);
        }
        int first = fromA ? a : b;
        int second = fromA ? b : a;
        return new long[] {key(first, first), key(second, second), key(second, out), key(first, out)};
    }

    /** Three vertices are inside. The crossing on the one long edge is on two diagonals, and so sees every face. */
    private void prism(int[] in, int out) {
        int turn = Lattice.isLong(in[0], out) ? 0 : Lattice.isLong(in[1], out) ? 1 : 2;
        int a = in[(turn + 1) % 3];
        int b = in[(turn + 2) % 3];
        long apex = key(in[turn], out);
        emit(apex, key(in[turn], in[turn]), key(a, a), key(b, b));
        pyramid(apex, quad(a, b, out));
    }

    /** Two vertices are inside and two outside. */
    private void wedge(int a, int b, int c, int d) {
        long[] one = quad(a, b, c);
        long[] two = quad(a, b, d);
        if (one[0] != two[0]) {
            emit(one[2], one[3], two[1], two[2]);
            pyramid(one[2], two);
            return;
        }
        long apex = one[0];
        emit(apex, one[1], one[2], two[2]);
        // The quad that lies in the surface has no neighbour to agree with.
        long[] lid = {one[2], one[3], two[3], two[2]};
        long[] turned = {one[3], two[3], two[2], one[2]};
        pyramid(apex, flattest(apex, lid) <= flattest(apex, turned) ? lid : turned);
    }

    private void pyramid(long apex, long[] base) {
        emit(apex, base[0], base[1], base[2]);
        emit(apex, base[0], base[2], base[3]);
    }

    private double flattest(long apex, long[] base) {
        return Math.max(flatness(apex, base[0], base[1], base[2]), flatness(apex, base[0], base[2], base[3]));
    }

    /** A tet with every vertex on the surface may lie outside it, or have been flattened or turned over. */
    private boolean isWorthKeeping(int[] tet, long[] points) {
        Vector3d[] before = Arrays.stream(tet).mapToObj(lattice::position).toArray(Vector3d[]::new);
        Vector3d[] after = placesOf(points);
        Vector3d middle =
                new Vector3d(after[0]).add(after[1]).add(after[2]).add(after[3]).div(4);
        return volume(before) * volume(after) > 0 && flatness(points) <= 1 && interior.contains(middle);
    }

    /** Above 1 if a dihedral angle is outside the bounds. */
    private double flatness(long... points) {
        Vector3d[] p = placesOf(points);
        Vector3d[] normals = new Vector3d[4];
        double worst = 0;
        for (int face = 0; face < 4; face++) {
            Vector3d origin = p[WedgeUvLayout.tetCorner(face, 0)];
            normals[face] = new Vector3d(p[WedgeUvLayout.tetCorner(face, 1)])
                    .sub(origin)
                    .cross(new Vector3d(p[WedgeUvLayout.tetCorner(face, 2)]).sub(origin))
                    .normalize();
            for (int other = 0; other < face; other++) {
                double cosine = -normals[face].dot(normals[other]);
                worst = Math.max(worst, cosine / (cosine > 0 ? SHARPEST : BLUNTEST));
            }
        }
        return worst;
    }

    private Vector3d[] placesOf(long[] points) {
        return Arrays.stream(points).mapToObj(this::place).toArray(Vector3d[]::new);
    }

    private static double volume(Vector3d[] p) {
        return new Vector3d(p[1]).sub(p[0]).cross(new Vector3d(p[2]).sub(p[0])).dot(new Vector3d(p[3]).sub(p[0]));
    }

    private void emit(long... points) {
        Vector3d[] p = placesOf(points);
        boolean swap = volume(p) < 0;
        for (int corner = 0; corner < 4; corner++) {
            int i = swap && corner < 2 ? 1 - corner : corner;
            corners.add(particles.computeIfAbsent(points[i], point -> {
                for (int axis = 0; axis < 3; axis++) {
                    positions.addFloat((float) p[i].get(axis));
                }
                return particles.size();
            }));
        }
    }
}
