package dev.sinew.soft.internal.geometry;

import dev.sinew.soft.mesh.Bounds;
import dev.sinew.soft.mesh.TetMesh;
import org.joml.Vector3f;

/**
 * Lays each face flat on the texture without stretching it. One unit of UV is the mesh's diagonal,
 * so all UVs lie from 0 to 1. Faces in one plane, and the two sides of a face, get one mapping. Not
 * thread-safe.
 */
public final class FlatMapping {
    /** No mesh is likely to have faces square to this direction, at which the mapping turns over. */
    private static final Vector3f ASKEW = new Vector3f(0.5377f, 0.2319f, 0.8106f);

    private final TetMesh mesh;
    private final Vector3f centre;
    private final float scale;
    private final Vector3f point = new Vector3f();
    private final Vector3f normal = new Vector3f();
    private final Vector3f across = new Vector3f();
    private final Vector3f up = new Vector3f();

    /** A mapping for the faces of a mesh. */
    public FlatMapping(TetMesh mesh) {
        this.mesh = mesh;
        Bounds bounds = mesh.bounds();
        centre = bounds.centre();
        scale = bounds.size() > 0 ? 1 / bounds.size() : 0;
    }

    /** Writes the six floats of a face's three UVs. */
    public void map(int face, float[] dest, int at) {
        corner(face, 0, point);
        corner(face, 1, normal).sub(point).cross(corner(face, 2, up).sub(point));
        orient(normal, across, up);
        for (int corner = 0; corner < 3; corner++) {
            corner(face, corner, point);
            dest[at + 2 * corner] = 0.5f + point.dot(across);
            dest[at + 2 * corner + 1] = 0.5f + point.dot(up);
        }
    }

    /** Makes a normal a unit that is the same for both sides of its plane, and stores the directions of u and v. */
    public static void orient(Vector3f normal, Vector3f across, Vector3f up) {
        if (normal.lengthSquared() > 1e-36f) {
            normal.normalize(Math.copySign(1, normal.dot(ASKEW)));
        } else {
            normal.set(0, 0, 1);
        }
        if (Math.abs(normal.y) < 0.9f) {
            across.set(normal.z, 0, -normal.x).normalize();
        } else {
            across.set(normal.y, -normal.x, 0).normalize();
        }
        normal.cross(across, up);
    }

    private Vector3f corner(int face, int corner, Vector3f dest) {
        return mesh.position(mesh.faceCorner(face, corner), dest).sub(centre).mul(scale);
    }
}
