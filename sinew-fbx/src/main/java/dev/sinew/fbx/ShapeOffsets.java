package dev.sinew.fbx;

import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.MorphTarget;
import dev.sinew.core.support.Budget;

/** What one blend shape adds to a mesh's points and normals. The file lists only the points that it moves. */
final class ShapeOffsets {
    private final FbxField shape;
    private final int morph;
    private final WorkAllowance allowance;
    private final float[] positions;

    /** Empty where the shape leaves normals alone. */
    private final float[] normals;

    /** {@code percents} scale the listed points' offsets if there is one for each, as Blender's vertex groups do. */
    ShapeOffsets(ShapeWeights.Stop stop, float[] percents, int pointCount, WorkAllowance allowance) {
        shape = stop.shape;
        morph = stop.morph;
        this.allowance = allowance;
        int[] points = shape.child("Indexes").array(allowance).ints();
        float[] listed = shape.child("Vertices").array(allowance).floats();
        if (listed.length != 3L * points.length) {
            throw shape.bad("lists " + points.length + " vertices, but has " + listed.length + " numbers for them");
        }
        allowance.work(shape, Budget.OBJECT + 2L * pointCount);
        positions = spread(points, listed, percents, pointCount);
        float[] turned = shape.child("Normals").array(allowance).floats();
        normals = turned.length == listed.length && !isZero(turned)
                ? spread(points, turned, percents, pointCount)
                : new float[0];
    }

    private static float[] spread(int[] points, float[] listed, float[] percents, int pointCount) {
        float[] all = new float[3 * pointCount];
        for (int entry = 0; entry < points.length; entry++) {
            float share = percents.length == points.length ? percents[entry] / 100 : 1;
            for (int axis = 0; axis < 3 && points[entry] >= 0 && points[entry] < pointCount; axis++) {
                all[3 * points[entry] + axis] += share * listed[3 * entry + axis];
            }
        }
        return all;
    }

    /** Adds a target to a part whose vertices lie at these points, unless it moves none of them. */
    void addTo(MeshPart.Builder part, int[] points, boolean hasNormals, VertexSpace space) {
        allowance.work(shape, points.length);
        float[] moved = Polygons.gather(positions, points);
        float[] turned = hasNormals && normals.length > 0 ? Polygons.gather(normals, points) : new float[0];
        if (!isZero(moved) || !isZero(turned)) {
            allowance.hold(shape, (long) Budget.OBJECT + moved.length + turned.length);
            part.morphTarget(new MorphTarget(morph, space.offsets(moved), space.normalOffsets(turned)));
        }
    }

    private static boolean isZero(float[] values) {
        for (float value : values) {
            if (value != 0) {
                return false;
            }
        }
        return true;
    }
}
