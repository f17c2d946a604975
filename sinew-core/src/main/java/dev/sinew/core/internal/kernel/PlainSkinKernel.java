package dev.sinew.core.internal.kernel;

/** Skinning in plain loops: blends a vertex's matrices, then transforms it once. */
final class PlainSkinKernel implements SkinKernel {
    @Override
    public void skin(SkinnedVertices vertices, float[] positions, float[] normals) {
        float[] v = vertices.packets;
        float[] p = vertices.palette;
        for (int place = 0; place < vertices.count; place++) {
            float x0 = 0, x1 = 0, x2 = 0, y0 = 0, y1 = 0, y2 = 0, z0 = 0, z1 = 0, z2 = 0, t0 = 0, t1 = 0, t2 = 0;

            for (int i = vertices.firstInfluence[place]; i < vertices.firstInfluence[place + 1]; i++) {
                float weight = vertices.weights[i];
                int m = vertices.offsets[i];
                x0 += weight * p[m];
                x1 += weight * p[m + 1];
                x2 += weight * p[m + 2];
                y0 += weight * p[m + 4];
                y1 += weight * p[m + 5];
                y2 += weight * p[m + 6];
                z0 += weight * p[m + 8];
                z1 += weight * p[m + 9];
                z2 += weight * p[m + 10];
                t0 += weight * p[m + 12];
                t1 += weight * p[m + 13];
                t2 += weight * p[m + 14];
            }
            int at = 6 * place;
            int out = 3 * vertices.vertexAt[place];
            float x = v[at + 3];
            float y = v[at + 4];
            float z = v[at + 5];
            normals[out] = x0 * x + y0 * y + z0 * z;
            normals[out + 1] = x1 * x + y1 * y + z1 * z;
            normals[out + 2] = x2 * x + y2 * y + z2 * z;
            x = v[at];
            y = v[at + 1];
            z = v[at + 2];
            positions[out] = x0 * x + y0 * y + z0 * z + t0;
            positions[out + 1] = x1 * x + y1 * y + z1 * z + t1;
            positions[out + 2] = x2 * x + y2 * y + z2 * z + t2;
        }
    }
}
