package dev.sinew.soft.internal.solver;

import dev.sinew.soft.mesh.TetMesh;
import org.joml.Vector3d;

/**
 * The rest edges of one tet, turned so that their matrix is upper triangular. The material has no
 * grain, so the turn changes no force, and it saves a third of the constants. Reusable scratch.
 */
public final class RestShape {
    /** A flat tet is given this thickness, as a share of its longest edge, to have an inverse. */
    private static final double THINNEST = 1e-3;

    double r11;
    double r12;
    double r13;
    double r22;
    double r23;

    /** Negative for a tet whose corners are listed the other way round. */
    double r33;

    private final Vector3d a = new Vector3d();
    private final Vector3d b = new Vector3d();
    private final Vector3d c = new Vector3d();

    /** Measures a tet. Returns false for one that has no shape: two of its corners coincide. */
    public boolean measure(TetMesh mesh, int tet) {
        edge(mesh, tet, 1, a);
        edge(mesh, tet, 2, b);
        edge(mesh, tet, 3, c);
        double aa = dot(a, a);
        double bb = dot(b, b);
        double cc = dot(c, c);
        if (aa == 0 || bb == 0 || cc == 0 || a.equals(b) || a.equals(c) || b.equals(c)) {
            return false;
        }
        double floor = THINNEST * Math.sqrt(Math.max(aa, Math.max(bb, cc)));
        r11 = Math.sqrt(aa);
        r12 = dot(a, b) / r11;
        r13 = dot(a, c) / r11;
        r22 = Math.max(floor, Math.sqrt(Math.max(0, bb - r12 * r12)));
        r23 = (dot(b, c) - r12 * r13) / r22;
        double determinant = 6 * mesh.signedVolume(tet);
        r33 = Math.copySign(Math.max(floor, Math.abs(determinant) / (r11 * r22)), determinant);
        return true;
    }

    /** Cubic metres, negative if the corners are listed the other way round. */
    public double volume() {
        return determinant() / 6;
    }

    double determinant() {
        return r11 * r22 * r33;
    }

    private static double dot(Vector3d u, Vector3d v) {
        return u.x * v.x + u.y * v.y + u.z * v.z;
    }

    private static void edge(TetMesh mesh, int tet, int corner, Vector3d dest) {
        int from = mesh.corner(tet, 0);
        int to = mesh.corner(tet, corner);
        dest.set(
                (double) mesh.coordinate(to, 0) - mesh.coordinate(from, 0),
                (double) mesh.coordinate(to, 1) - mesh.coordinate(from, 1),
                (double) mesh.coordinate(to, 2) - mesh.coordinate(from, 2));
    }
}
