package dev.sinew.soft.internal.solver;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.mesh.TetMesh;

/** What the forces need to know of each of a mesh's tets at rest. */
public final class RestShapes {
    /** A flat tet is given this thickness, as a share of its longest edge, to have an inverse. */
    private static final double THINNEST = 1e-3;

    private final TetMesh mesh;
    private final double[] determinant;
    private final float[] gradients;
    private final float[] traces;
    private final float[] shortest;
    private final Vec edge = new Vec();

    /** Measures every tet. */
    public RestShapes(TetMesh mesh) {
        this.mesh = mesh;
        determinant = new double[mesh.tetCount()];
        gradients = new float[12 * mesh.tetCount()];
        shortest = new float[mesh.tetCount()];
        traces = new float[mesh.tetCount()];
        Vec[] normals = {new Vec(), new Vec(), new Vec(), new Vec()};
        for (int tet = 0; tet < mesh.tetCount(); tet++) {
            measure(tet, normals);
        }
    }

    int count() {
        return determinant.length;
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
    public double determinant(int tet) {
        return determinant[tet];
    }

    /** The gradient of a corner's weight, times the root of the volume. All four may have the opposite sign. */
    double gradient(int tet, int corner, int axis) {
        return gradients[12 * tet + 3 * corner + axis];
    }

    /** The dot product of two corners' {@linkplain #gradient gradients}. Metres. */
    double coupling(int tet, int a, int b) {
        return gradient(tet, a, 0) * gradient(tet, b, 0)
                + gradient(tet, a, 1) * gradient(tet, b, 1)
                + gradient(tet, a, 2) * gradient(tet, b, 2);
    }

    /** The sum of the corners' couplings with themselves, which measures how stiff the tet is for its shape. */
    double trace(int tet) {
        return traces[tet];
    }

    float coordinate(int tet, int corner, int axis) {
        return mesh.coordinate(mesh.corner(tet, corner), axis);
    }

    float shortestEdge(int tet) {
        return shortest[tet];
    }

    /** Stores how the determinant changes as a corner moves: twice the area of the opposite face, along its normal. */
    private Vec normal(int tet, int corner, Vec dest) {
        return edge(tet, corner ^ 1, corner ^ 3, dest).cross(edge(tet, corner ^ 1, corner ^ 2, edge));
    }

    private void measure(int tet, Vec[] normals) {
        double longest = 0;
        double widest = 0;
        shortest[tet] = Float.MAX_VALUE;
        for (int a = 0; a < 4; a++) {
            widest = Math.max(widest, normal(tet, a, normals[a]).length());
            for (int b = 0; b < a; b++) {
                double length = edge(tet, a, b, edge).length();
                if (length == 0) {
                    return;
                }
                longest = Math.max(longest, length);
                shortest[tet] = Math.min(shortest[tet], (float) length);
            }
        }
        double actual = 6 * mesh.signedVolume(tet);
        double least = THINNEST * longest * Math.max(widest, THINNEST * longest * longest);
        determinant[tet] = Math.copySign(Math.max(least, Math.abs(actual)), actual);
        for (int a = 0; a < 4; a++) {
            normals[a].scale(1 / (6 * Math.sqrt(volume(tet)))).store(gradients, 12 * tet + 3 * a);
            traces[tet] += (float) coupling(tet, a, a);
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
