package dev.sinew.soft.internal.geometry;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.mesh.TetMesh;

/** The barycentric weights that one of a mesh's tets gives to space. The tet must have volume. */
public final class TetFrame {
    private final Vec[] corners = new Vec[4];
    private final Vec[] gradients = new Vec[4];

    public TetFrame(TetMesh mesh, int tet) {
        for (int k = 0; k < 4; k++) {
            int particle = mesh.corner(tet, k);
            corners[k] =
                    new Vec(mesh.coordinate(particle, 0), mesh.coordinate(particle, 1), mesh.coordinate(particle, 2));
        }
        for (int k = 0; k < 4; k++) {
            Vec base = corners[k ^ 1];
            Vec normal = corners[k ^ 2].minus(base).cross(corners[k ^ 3].minus(base));
            gradients[k] = normal.scale(1 / normal.dot(corners[k].minus(base)));
        }
    }

    /** Not to be changed. */
    public Vec corner(int corner) {
        return corners[corner];
    }

    public double[] weights(Vec point) {
        double[] weights = new double[4];
        for (int k = 0; k < 4; k++) {
            weights[k] = gradients[k].dot(point.minus(corners[k ^ 1]));
        }
        return weights;
    }

    /** The four faces, facing inward, as planes for the {@link Polygon}s of a triangle. */
    Vec[] faces(Facet triangle) {
        Vec[] faces = new Vec[4];
        for (int k = 0; k < 4; k++) {
            faces[k] = triangle.heights(corners[k ^ 1], gradients[k]);
        }
        return faces;
    }
}
