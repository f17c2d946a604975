package dev.sinew.core.mesh;

import dev.sinew.core.support.Require;
import java.nio.FloatBuffer;

/** Offsets that a morph weight adds to a mesh part's vertices before skinning. Immutable. */
public final class MorphTarget {
    private final int morph;
    private final float[] positions;
    private final float[] normals;

    /**
     * Copies the offsets: x, y and z for every vertex, or an empty array for none.
     *
     * @param morph an index in the skeleton's morph weights
     */
    public MorphTarget(int morph, float[] positions, float[] normals) {
        Require.finite("a morph target's position", positions);
        Require.finite("a morph target's normal", normals);
        this.morph = morph;
        this.positions = positions.clone();
        this.normals = normals.clone();
    }

    /** The index of its weight in the skeleton's morph weights. */
    public int morph() {
        return morph;
    }

    /** A read-only view of the position offsets; may be empty. */
    public FloatBuffer positions() {
        return FloatBuffer.wrap(positions).asReadOnlyBuffer();
    }

    /** A read-only view of the normal offsets; may be empty. */
    public FloatBuffer normals() {
        return FloatBuffer.wrap(normals).asReadOnlyBuffer();
    }
}
