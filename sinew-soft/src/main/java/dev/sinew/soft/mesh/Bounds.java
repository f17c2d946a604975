package dev.sinew.soft.mesh;

import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A box aligned with the axes.
 *
 * @param min the corner with the lowest coordinates
 * @param max the corner with the highest
 */
public record Bounds(Vector3fc min, Vector3fc max) {
    static Bounds of(float[] positions, int[] used) {
        Vector3f min = new Vector3f(Float.POSITIVE_INFINITY);
        Vector3f max = new Vector3f(Float.NEGATIVE_INFINITY);
        Vector3f point = new Vector3f();
        for (int index : used) {
            point.set(positions[3 * index], positions[3 * index + 1], positions[3 * index + 2]);
            min.min(point);
            max.max(point);
        }
        return new Bounds(min, max);
    }

    /** The length of the diagonal. */
    public float size() {
        return min.distance(max);
    }

    /** The middle of the box, as a new vector. */
    public Vector3f centre() {
        return new Vector3f(min).add(max).mul(0.5f);
    }
}
