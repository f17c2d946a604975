package dev.sinew.core.internal.kernel;

import static dev.sinew.core.internal.kernel.Layout.GROUP;
import static dev.sinew.core.internal.kernel.Layout.MATRIX;
import static dev.sinew.core.internal.kernel.Layout.SCALE;
import static dev.sinew.core.internal.kernel.Layout.TRANSLATION;

import dev.sinew.core.skeleton.Joint;
import java.util.Set;

/** Takes one joint at a time to model space. The vector kernels keep this order of operations. */
public final class Hierarchy {
    private static final int NO_TRANSLATION = 1;
    private static final int NO_ROTATION = 2;
    private static final int NO_SCALE = 4;

    private Hierarchy() {}

    static byte bits(Set<Joint.Ignore> ignored) {
        return (byte) ((ignored.contains(Joint.Ignore.TRANSLATION) ? NO_TRANSLATION : 0)
                | (ignored.contains(Joint.Ignore.ROTATION) ? NO_ROTATION : 0)
                | (ignored.contains(Joint.Ignore.SCALE) ? NO_SCALE : 0));
    }

    /** Computes every lane's matrix. */
    public static void all(Layout layout, float[] locals, float[] matrices) {
        for (int from = 0, to = 0; from < layout.joints; from = ++to) {
            while (to < layout.joints && layout.ignored[to] == 0) {
                to++;
            }
            follow(locals, layout.parents, from, to, to, matrices);
            if (to < layout.joints) {
                one(layout, locals, to, matrices);
            }
        }
    }

    /** Computes a lane's matrix from its parent's. */
    public static void one(Layout layout, float[] locals, int lane, float[] matrices) {
        if (layout.ignored[lane] != 0) {
            inherit(layout, lane, matrices);
        }
        follow(locals, layout.followed, lane, lane + 1, lane + 1, matrices);
    }

    /** The squared length of the rotation at an index in locals. */
    static float squaredLength(float[] locals, int at) {
        return squaredLength(locals[at], locals[at + GROUP], locals[at + 2 * GROUP], locals[at + 3 * GROUP]);
    }

    static float squaredLength(float x, float y, float z, float w) {
        return (x * x + y * y) + (z * z + w * w);
    }

    /**
     * Sets each lane's matrix to its parent's times its local transform.
     *
     * @param scaledEnd the lane from which on every scale is known to be 1
     */
    static void follow(float[] locals, int[] parents, int from, int to, int scaledEnd, float[] m) {
        // In one loop, the two would need more registers than most processors have.
        writeLocals(locals, from, to, scaledEnd, m);
        applyParents(locals, parents, from, to, m);
    }

    /** Writes each lane's own rotation and scale as its matrix. */
    private static void writeLocals(float[] locals, int from, int to, int scaledEnd, float[] m) {
        // Dividing by the squared length spares every earlier stage from normalising. In a loop of their own, the
        // divisions overlap. The results wait in the matrices' last row.
        for (int lane = from; lane < to; lane++) {
            m[lane * MATRIX + 3] = 2 / squaredLength(locals, Layout.local(lane));
        }
        for (int lane = from; lane < to; lane++) {
            int at = Layout.local(lane);
            int out = lane * MATRIX;
            float x = locals[at];
            float y = locals[at + GROUP];
            float z = locals[at + 2 * GROUP];
            float w = locals[at + 3 * GROUP];
            float s = m[out + 3];
            float xs = x * s;
            float ys = y * s;
            float zs = z * s;
            float x0 = 1 - (y * ys + z * zs);
            float x1 = x * ys + w * zs;
            float x2 = x * zs - w * ys;
            float y0 = x * ys - w * zs;
            float y1 = 1 - (x * xs + z * zs);
            float y2 = y * zs + w * xs;
            float z0 = x * zs + w * ys;
            float z1 = y * zs - w * xs;
            float z2 = 1 - (x * xs + y * ys);
            if (lane < scaledEnd) {
                float sx = locals[at + SCALE];
                x0 *= sx;
                x1 *= sx;
                x2 *= sx;
                float sy = locals[at + SCALE + GROUP];
                y0 *= sy;
                y1 *= sy;
                y2 *= sy;
                float sz = locals[at + SCALE + 2 * GROUP];
                z0 *= sz;
                z1 *= sz;
                z2 *= sz;
            }
            m[out] = x0;
            m[out + 1] = x1;
            m[out + 2] = x2;
            m[out + 4] = y0;
            m[out + 5] = y1;
            m[out + 6] = y2;
            m[out + 8] = z0;
            m[out + 9] = z1;
            m[out + 10] = z2;
        }
    }

    private static void applyParents(float[] locals, int[] parents, int from, int to, float[] m) {
        for (int lane = from; lane < to; lane++) {
            int at = Layout.local(lane) + TRANSLATION;
            int out = lane * MATRIX;
            int parent = parents[lane] * MATRIX;
            float x0 = m[parent];
            float x1 = m[parent + 1];
            float x2 = m[parent + 2];
            float y0 = m[parent + 4];
            float y1 = m[parent + 5];
            float y2 = m[parent + 6];
            float z0 = m[parent + 8];
            float z1 = m[parent + 9];
            float z2 = m[parent + 10];

            float a = m[out];
            float b = m[out + 1];
            float c = m[out + 2];
            m[out] = x0 * a + y0 * b + z0 * c;
            m[out + 1] = x1 * a + y1 * b + z1 * c;
            m[out + 2] = x2 * a + y2 * b + z2 * c;

            a = m[out + 4];
            b = m[out + 5];
            c = m[out + 6];
            m[out + 4] = x0 * a + y0 * b + z0 * c;
            m[out + 5] = x1 * a + y1 * b + z1 * c;
            m[out + 6] = x2 * a + y2 * b + z2 * c;

            a = m[out + 8];
            b = m[out + 9];
            c = m[out + 10];
            m[out + 8] = x0 * a + y0 * b + z0 * c;
            m[out + 9] = x1 * a + y1 * b + z1 * c;
            m[out + 10] = x2 * a + y2 * b + z2 * c;

            a = locals[at];
            b = locals[at + GROUP];
            c = locals[at + 2 * GROUP];
            m[out + 12] = x0 * a + y0 * b + (z0 * c + m[parent + 12]);
            m[out + 13] = x1 * a + y1 * b + (z1 * c + m[parent + 13]);
            m[out + 14] = x2 * a + y2 * b + (z2 * c + m[parent + 14]);
        }
    }

    /** Writes the stand-in for the parent that a lane partly ignores. */
    private static void inherit(Layout layout, int lane, float[] m) {
        int ignored = layout.ignored[lane];
        int parent = layout.parents[lane] * MATRIX;
        int out = layout.followed[lane] * MATRIX;
        int own = lane * MATRIX;
        for (int axis = 0; axis < 3; axis++) {
            int from = parent + 4 * axis;
            float length = (float) Math.sqrt(m[from] * m[from] + m[from + 1] * m[from + 1] + m[from + 2] * m[from + 2]);
            for (int row = 0; row < 3; row++) {
                float value = m[from + row];
                if ((ignored & NO_ROTATION) != 0) {
                    value = row != axis ? 0 : (ignored & NO_SCALE) != 0 ? 1 : length;
                } else if ((ignored & NO_SCALE) != 0 && length > 0) {
                    value /= length;
                }
                m[out + 4 * axis + row] = value;
            }
        }
        int at = Layout.local(lane) + TRANSLATION;
        float x = layout.rest[at];
        float y = layout.rest[at + GROUP];
        float z = layout.rest[at + 2 * GROUP];
        float[] rest = layout.restMatrices;
        for (int row = 0; row < 3; row++) {
            float start = (ignored & NO_TRANSLATION) != 0
                    ? turned(m, out + row, rest[own + 12], rest[own + 13], rest[own + 14])
                    : turned(m, parent + row, x, y, z) + m[parent + 12 + row];
            m[out + 12 + row] = start - turned(m, out + row, x, y, z);
        }
    }

    private static float turned(float[] m, int row, float x, float y, float z) {
        return m[row] * x + m[row + 4] * y + m[row + 8] * z;
    }
}
