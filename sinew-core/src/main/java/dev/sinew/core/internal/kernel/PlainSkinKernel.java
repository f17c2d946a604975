package dev.sinew.core.internal.kernel;

import static dev.sinew.core.internal.kernel.SkinnedVertices.HEAVIEST;
import static dev.sinew.core.internal.kernel.SkinnedVertices.NORMAL;
import static dev.sinew.core.internal.kernel.SkinnedVertices.RECORD;
import static dev.sinew.core.internal.kernel.SkinnedVertices.WEIGHTS;

/** Skinning in plain loops: blends a vertex's matrices, then transforms it once. */
final class PlainSkinKernel implements SkinKernel {
    @Override
    public void skin(SkinnedVertices vertices, int count, float[] positions, float[] normals) {
        skin(vertices, 0, count, positions, normals);
    }

    static void skin(SkinnedVertices vertices, int from, int to, float[] positions, float[] normals) {
        float[] r = vertices.records;
        float[] p = vertices.palette;
        for (int v = from; v < to; v++) {
            int at = v * RECORD;
            float x0 = 0, x1 = 0, x2 = 0, y0 = 0, y1 = 0, y2 = 0, z0 = 0, z1 = 0, z2 = 0, t0 = 0, t1 = 0, t2 = 0;
            for (int k = 0; k < HEAVIEST + vertices.extra; k++) {
                int beyond = v * vertices.extra + k - HEAVIEST;
                float weight = k < HEAVIEST ? r[at + WEIGHTS + k] : vertices.extraWeights[beyond];
                if (weight == 0) {
                    break;
                }
                int m = k < HEAVIEST ? vertices.offsets[v * HEAVIEST + k] : vertices.extraOffsets[beyond];
                x0 += p[m] * weight;
                x1 += p[m + 1] * weight;
                x2 += p[m + 2] * weight;
                y0 += p[m + 4] * weight;
                y1 += p[m + 5] * weight;
                y2 += p[m + 6] * weight;
                z0 += p[m + 8] * weight;
                z1 += p[m + 9] * weight;
                z2 += p[m + 10] * weight;
                t0 += p[m + 12] * weight;
                t1 += p[m + 13] * weight;
                t2 += p[m + 14] * weight;
            }
            normals[3 * v] = row(x0, y0, z0, 0, r, at + NORMAL);
            normals[3 * v + 1] = row(x1, y1, z1, 0, r, at + NORMAL);
            normals[3 * v + 2] = row(x2, y2, z2, 0, r, at + NORMAL);
            positions[3 * v] = row(x0, y0, z0, t0, r, at);
            positions[3 * v + 1] = row(x1, y1, z1, t1, r, at);
            positions[3 * v + 2] = row(x2, y2, z2, t2, r, at);
        }
    }

    /**
     * Sums in the order in which a vector folds in halves. Adding 0 turns -0 into 0, the only trace of the weightless
     * influences that the vector kernel adds and this one skips.
     */
    private static float row(float x, float y, float z, float origin, float[] r, int at) {
        return (x * r[at] + z * r[at + 2]) + (y * r[at + 1] + origin) + 0f;
    }
}
