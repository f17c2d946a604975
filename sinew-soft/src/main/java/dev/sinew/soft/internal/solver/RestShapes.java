package dev.sinew.soft.internal.solver;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.mesh.TetMesh;

/** What the forces need to know of each of a mesh's tets at rest. */
public final class RestShapes {
    /** A flat tet is given this thickness, as a share of its longest edge, to have an inverse. */
    private static final double THINNEST = 1e-3;

    /** The number of the edge between two corners. */
    private static final int[][] EDGE = {{-1, 0, 1, 2}, {0, -1, 3, 4}, {1, 3, -1, 5}, {2, 4, 5, -1}};

    private final TetMesh mesh;
    private final double[] determinant;
    private final float[] couplings;
    private final Vec edge = new Vec();

    /** Measures every tet. */
    public RestShapes(TetMesh mesh) {
        this.mesh = mesh;
        determinant = new double[mesh.tetCount()];
        couplings = new float[6 * mesh.tetCount()];
        Vec[] normals = {new Vec(), new Vec(), new Vec(), new Vec()};
        for (int tet = 0; tet < mesh.tetCount(); tet++) {
            measure(tet, normals);
        }
    }

    /** False for a tet with two corners in one place. */
    public boolean hasShape(int tet) {
        return determinant[tet] != 0;
    }

    /** Cubic metres, never negative. */
    public double volume(int tet) {
        return Math.abs(determinant[tet]) / 6;
    }

    /** Of the edges from corner 0 to the others: negative if the corners are listed the other way round. */
    double determinant(int tet) {
        return determinant[tet];
    }

    /** The volume times the dot product of two corners' shape gradients. Metres. */
    double coupling(int tet, int a, int b) {
        if (a != b) {
            return couplings[6 * tet + EDGE[a][b]];
        }
        return -(coupling(tet, a, a ^ 1) + coupling(tet, a, a ^ 2) + coupling(tet, a, a ^ 3));
    }

    /** The sum of the corners' couplings with themselves, which measures how stiff the tet is for its shape. */
    double trace(int tet) {
        double sum = 0;
        for (int i = 6 * tet; i < 6 * tet + 6; i++) {
            sum -= 2 * couplings[i];
        }
        return sum;
    }

    /** Stores how the determinant changes as a corner moves: twice the area of the opposite face, along its normal. */
    Vec normal(int tet, int corner, Vec dest) {
        return edge(tet, corner ^ 1, corner ^ 3, dest).cross(edge(tet, corner ^ 1, corner ^ 2, edge));
    }

    private void measure(int tet, Vec[] normals) {
        double longest = 0;
        double widest = 0;
        for (int a = 0; a < 4; a++) {
            widest = Math.max(widest, normal(tet, a, normals[a]).length());
            for (int b = 0; b < a; b++) {
                double length = edge(tet, a, b, edge).length();
                if (length == 0) {
                    return;
                }
                longest = Math.max(longest, length);
            }
        }
        double actual = 6 * mesh.signedVolume(tet);
        double least = THINNEST * longest * Math.max(widest, THINNEST * longest * longest);
        determinant[tet] = Math.copySign(Math.max(least, Math.abs(actual)), actual);
        for (int a = 0; a < 4; a++) {
            for (int b = 0; b < a; b++) {
                couplings[6 * tet + EDGE[a][b]] = (float) (normals[a].dot(normals[b]) / (36 * volume(tet)));
            }
        }
    }

    private Vec edge(int tet, int fromCorner, int toCorner, Vec dest) {
        int from = mesh.corner(tet, fromCorner);
        int to = mesh.corner(tet, toCorner);
        return dest.set(
                (double) mesh.coordinate(to, 0) - mesh.coordinate(from, 0),
                (double) mesh.coordinate(to, 1) - mesh.coordinate(from, 1),
                (double) mesh.coordinate(to, 2) - mesh.coordinate(from, 2));
    }
}
