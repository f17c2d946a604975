package dev.sinew.m2.format;

import java.util.Arrays;

/** A view of the rigid triangles that the game collides with, in model space. Immutable. */
public final class M2Collision {
    private final FileBlock body;
    private final M2Bounds bounds;
    private final FileBlock.Span indices;
    private final FileBlock.Span positions;

    M2Collision(FileBlock body, int version) {
        this.body = body;
        bounds = body.bounds(Header.COLLISION_BOUNDS.at(version));
        indices = body.array(Header.COLLISION_INDICES.at(version), 2, "the collision triangles");
        positions = body.array(Header.COLLISION_POSITIONS.at(version), 12, "the collision vertices");
    }

    /** Returns its extent. */
    public M2Bounds bounds() {
        return bounds;
    }

    /** Returns a new array of three vertex indices per triangle, as the file has them. */
    public int[] triangles() {
        int[] triangles = new int[indices.count()];
        Arrays.setAll(triangles, corner -> body.u16(indices.at(corner)));
        return triangles;
    }

    /** Returns a new array of x, y and z per vertex. */
    public float[] positions() {
        float[] numbers = new float[3 * positions.count()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = body.f32(positions.offset() + 4 * i);
        }
        return numbers;
    }
}
