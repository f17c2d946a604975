package dev.sinew.character;

import java.util.List;
import org.joml.Vector3f;

/** The corners of the box around some points. */
record BoundingBox(Vector3f least, Vector3f most) {
    static BoundingBox of(List<Vector3f> points) {
        BoundingBox extent = new BoundingBox(new Vector3f(Float.MAX_VALUE), new Vector3f(-Float.MAX_VALUE));
        for (Vector3f point : points) {
            extent.least.min(point);
            extent.most.max(point);
        }
        return extent;
    }

    Vector3f size() {
        return new Vector3f(most).sub(least);
    }

    Vector3f centre() {
        return new Vector3f(most).add(least).mul(0.5f);
    }
}
