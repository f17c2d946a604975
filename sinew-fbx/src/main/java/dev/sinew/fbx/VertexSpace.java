package dev.sinew.fbx;

import dev.sinew.core.support.Affine;
import dev.sinew.core.support.Vec;

/**
 * Takes a mesh's vertices into its joint's space. That includes the node's geometric transform, which moves its mesh
 * but not its children. The methods change their arrays of x, y and z in place, and return them.
 */
final class VertexSpace {
    private final Affine points;
    private final Affine normals;
    private final boolean mirrors;

    VertexSpace(SceneObject node, FileSpace space) {
        points = space.points()
                .after(FileSpace.affine(
                        node.vector("GeometricTranslation", 0),
                        RotationOrder.XYZ.rotation(node.vector("GeometricRotation", 0)),
                        node.vector("GeometricScaling", 1)));
        Vec x = points.direction(new Vec(1, 0, 0));
        Vec y = points.direction(new Vec(0, 1, 0));
        Vec z = points.direction(new Vec(0, 0, 1));
        mirrors = cross(x, y).dot(z) < 0;
        // The cofactors, scaled so that a map that is the same on every axis keeps a normal's length.
        double scale = (mirrors ? -1 : 1) / Math.max(points.scale() * points.scale(), Double.MIN_NORMAL);
        normals = new Affine(
                cross(y, z).scale(scale), cross(z, x).scale(scale), cross(x, y).scale(scale), new Vec());
    }

    private static Vec cross(Vec a, Vec b) {
        return new Vec().set(a).cross(b);
    }

    float[] positions(float[] values) {
        return map(points, 1, values);
    }

    float[] offsets(float[] values) {
        return map(points, 0, values);
    }

    float[] normalOffsets(float[] values) {
        return map(normals, 0, values);
    }

    /** Gives them unit length, too. */
    float[] normals(float[] values) {
        Vec v = new Vec();
        for (int at = 0; at < values.length; at += 3) {
            normals.direction(v.set(values, at)).normalise().store(values, at);
        }
        return values;
    }

    /** Keeps triangles facing the same side of the surface under a mirror. */
    int[] triangles(int[] indices) {
        for (int at = 0; mirrors && at < indices.length; at += 3) {
            int second = indices[at + 1];
            indices[at + 1] = indices[at + 2];
            indices[at + 2] = second;
        }
        return indices;
    }

    private static float[] map(Affine map, double shareOfOrigin, float[] values) {
        Vec origin = map.origin();
        Vec v = new Vec();
        for (int at = 0; at < values.length; at += 3) {
            map.direction(v.set(values, at)).add(shareOfOrigin, origin).store(values, at);
        }
        return values;
    }
}
