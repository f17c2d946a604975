package dev.sinew.fbx;

import java.util.Arrays;

/** A mesh's points, and its polygons as runs of corners. Each corner lies at a point. */
final class Polygons {
    /** x, y and z for each point, in the file's units. */
    final float[] points;

    final int[] pointOfCorner;

    /** Each polygon's first corner, and then the number of corners. */
    final int[] starts;

    Polygons(FbxField mesh, WorkAllowance allowance) {
        FbxField vertices = mesh.child("Vertices");
        points = vertices.array(allowance).floats();
        if (points.length % 3 != 0) {
            throw vertices.bad("has an array length of " + points.length + ", which is not a multiple of 3");
        }
        for (float number : points) {
            if (!Float.isFinite(number)) {
                throw vertices.bad("holds a number that is not finite");
            }
        }
        FbxField indices = mesh.child("PolygonVertexIndex");
        pointOfCorner = indices.array(allowance).ints();
        int[] found = new int[pointOfCorner.length + 1];
        int count = 0;
        for (int corner = 0; corner < pointOfCorner.length; corner++) {
            int stored = pointOfCorner[corner];
            // A polygon's last corner is stored with its bits inverted.
            if (stored < 0 || corner == pointOfCorner.length - 1) {
                found[++count] = corner + 1;
            }
            pointOfCorner[corner] = stored < 0 ? ~stored : stored;
            if (pointOfCorner[corner] >= pointCount()) {
                throw indices.bad("names vertex " + pointOfCorner[corner] + ", but there are " + pointCount());
            }
        }
        starts = Arrays.copyOf(found, count + 1);
    }

    /** The x, y and z of some points, from a list that has them for all, in a new array. */
    static float[] gather(float[] all, int[] chosen) {
        float[] gathered = new float[3 * chosen.length];
        for (int i = 0; i < chosen.length; i++) {
            for (int axis = 0; axis < 3; axis++) {
                gathered[3 * i + axis] = all[3 * chosen[i] + axis];
            }
        }
        return gathered;
    }

    int pointCount() {
        return points.length / 3;
    }

    int count() {
        return starts.length - 1;
    }

    int size(int polygon) {
        return starts[polygon + 1] - starts[polygon];
    }
}
