package dev.sinew.soft.uv;

/**
 * Where each corner of each face of each tet, a <em>wedge</em>, keeps its UV.
 *
 * <p>Wedge {@code i} has its u at {@code 2 * i} of a float array and its v after it, with (0, 0) at
 * the bottom left of the texture. Face slot {@code f} lies opposite corner {@code f} of the tet,
 * and winds outward when the tet's volume is positive.
 */
public final class WedgeUvLayout {
    /** Faces of a tet. */
    public static final int FACES_PER_TET = 4;

    /** Corners of a face. */
    public static final int CORNERS_PER_FACE = 3;

    /** Wedges of a tet. */
    public static final int WEDGES_PER_TET = FACES_PER_TET * CORNERS_PER_FACE;

    private static final int[] TET_CORNERS = {1, 2, 3, 0, 3, 2, 0, 1, 3, 0, 2, 1};

    private WedgeUvLayout() {}

    /** The index of a wedge, from its tet, its face slot (0 to 3) and its corner (0 to 2). */
    public static int index(int volumeConstraint, int faceSlot, int cornerInFace) {
        return volumeConstraint * WEDGES_PER_TET + faceSlot * CORNERS_PER_FACE + cornerInFace;
    }

    /** The corner of the tet, 0 to 3, at which a corner of one of its faces lies. */
    public static int tetCorner(int faceSlot, int cornerInFace) {
        return TET_CORNERS[faceSlot * CORNERS_PER_FACE + cornerInFace];
    }

    /** The length of the UV array for so many tets. */
    public static int floatCount(int volumeConstraintCount) {
        return Math.multiplyExact(volumeConstraintCount, 2 * WEDGES_PER_TET);
    }
}
