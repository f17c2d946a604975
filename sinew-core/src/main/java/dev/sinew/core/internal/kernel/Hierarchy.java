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
        for (int lane = 0; lane < layout.joints; lane++) {
            one(layout, locals, lane, matrices);
        }
    }

    /** Computes a lane's matrix from its parent's. */
    public static void one(Layout layout, float[] locals, int lane, float[] matrices) {
        if (layout.ignored[lane] == 0) {
            follow(locals, lane, matrices, layout.parents[lane] * MATRIX);
        } else {
            inherit(layout, lane, matrices);
            follow(locals, lane, matrices, lane * MATRIX);
        }
    }

    /** Sets a lane's matrix to the one at {@code parent}, which may be its own, times its local transform. */
    static void follow(float[] locals, int lane, float[] m, int parent) {
        int at = Layout.local(lane);
        float x = locals[at];
        float y = locals[at + GROUP];
        float z = locals[at + 2 * GROUP];
        float w = locals[at + 3 * GROUP];
        // Dividing by the squared length here spares every earlier stage from normalising.
        float s = 2 / ((x * x + y * y) + (z * z + w * w));
        float xs = x * s;
        float ys = y * s;
        float zs = z * s;
        float sx = locals[at + SCALE];
        float sy = locals[at + SCALE + GROUP];
        float sz = locals[at + SCALE + 2 * GROUP];
        float x0 = (1 - (y * ys + z * zs)) * sx;
        float x1 = (x * ys + w * zs) * sx;
        float x2 = (x * zs - w * ys) * sx;
        float y0 = (x * ys - w * zs) * sy;
        float y1 = (1 - (x * xs + z * zs)) * sy;
        float y2 = (y * zs + w * xs) * sy;
        float z0 = (x * zs + w * ys) * sz;
        float z1 = (y * zs - w * xs) * sz;
        float z2 = (1 - (x * xs + y * ys)) * sz;
        float t0 = locals[at + TRANSLATION];
        float t1 = locals[at + TRANSLATION + GROUP];
        float t2 = locals[at + TRANSLATION + 2 * GROUP];
        int out = lane * MATRIX;
        for (int row = 0; row < 3; row++) {
            float a = m[parent + row];
            float b = m[parent + 4 + row];
            float c = m[parent + 8 + row];
            float d = m[parent + 12 + row];
            m[out + row] = a * x0 + b * x1 + c * x2;
            m[out + 4 + row] = a * y0 + b * y1 + c * y2;
            m[out + 8 + row] = a * z0 + b * z1 + c * z2;
            m[out + 12 + row] = a * t0 + b * t1 + c * t2 + d;
        }
    }

    /** Writes, as a lane's matrix, the stand-in for the parent that it partly ignores. */
    private static void inherit(Layout layout, int lane, float[] m) {
        int ignored = layout.ignored[lane];
        int parent = layout.parents[lane] * MATRIX;
        int out = lane * MATRIX;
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
                    ? turned(m, out + row, rest[out + 12], rest[out + 13], rest[out + 14])
                    : turned(m, parent + row, x, y, z) + m[parent + 12 + row];
            m[out + 12 + row] = start - turned(m, out + row, x, y, z);
        }
    }

    private static float turned(float[] m, int row, float x, float y, float z) {
        return m[row] * x + m[row + 4] * y + m[row + 8] * z;
    }
}
