package dev.sinew.character;

import java.util.List;
import org.joml.Vector3f;

/** The corners of the box around some points. */
record Extent(Vector3f least, Vector3f most) {
    static Extent of(List<Vector3f> points) {
        Extent extent = new Extent(new Vector3f(Float.MAX_VALUE), new Vector3f(-Float.MAX_VALUE));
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
