package dev.sinew.core.internal.kernel;

import static dev.sinew.core.internal.kernel.SkinnedVertices.HEAVIEST;
import static dev.sinew.core.internal.kernel.SkinnedVertices.NORMAL;
import static dev.sinew.core.internal.kernel.SkinnedVertices.RECORD;
import static dev.sinew.core.internal.kernel.SkinnedVertices.WEIGHTS;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** Skinning with lanes across a matrix, so that vertices stay in their order and nothing is gathered or scattered. */
final class VectorSkinKernel implements SkinKernel {
    private static final VectorSpecies<Float> COLUMN = FloatVector.SPECIES_128;
    private static final VectorSpecies<Float> WHOLE = FloatVector.SPECIES_512;

    /** What a matrix's columns are multiplied by: the position's x and y, then the normal's z and 0. */
    private static final VectorShuffle<Float> STAYING = VectorShuffle.fromOp(WHOLE, i -> (i < 8 ? 0 : NORMAL) + i / 4);

    /** The normal's x and y, then the position's z and 1. */
    private static final VectorShuffle<Float> CROSSING = VectorShuffle.fromOp(WHOLE, i -> (i < 8 ? NORMAL : 0) + i / 4);

    private static final VectorShuffle<Float> SWAP_HALVES = VectorShuffle.fromOp(WHOLE, i -> i ^ 8);
    private static final VectorShuffle<Float> SWAP_COLUMNS = VectorShuffle.fromOp(WHOLE, i -> i ^ 4);

    @Override
    public void skin(SkinnedVertices vertices, int count, float[] positions, float[] normals) {
        // Each store writes four floats for three, and the next overwrites the fourth. The last has no room for that.
        int last = Math.max(count - 1, 0);
        if (VectorPoseKernel.LANES == Layout.MATRIX) {
            byMatrix(vertices, last, positions, normals);
        } else {
            byColumn(vertices, last, positions, normals);
        }
        PlainSkinKernel.skin(vertices, last, count, positions, normals);
    }

    private static void byMatrix(SkinnedVertices vertices, int count, float[] positions, float[] normals) {
        float[] records = vertices.records;
        float[] palette = vertices.palette;
        int[] offsets = vertices.offsets;
        int extra = vertices.extra;
        for (int v = 0; v < count; v++) {
            int at = v * RECORD;
            FloatVector matrix = FloatVector.fromArray(WHOLE, palette, offsets[v * HEAVIEST])
                    .mul(records[at + WEIGHTS])
                    .add(FloatVector.fromArray(WHOLE, palette, offsets[v * HEAVIEST + 1])
                            .mul(records[at + WEIGHTS + 1]))
                    .add(FloatVector.fromArray(WHOLE, palette, offsets[v * HEAVIEST + 2])
                            .mul(records[at + WEIGHTS + 2]))
                    .add(FloatVector.fromArray(WHOLE, palette, offsets[v * HEAVIEST + 3])
                            .mul(records[at + WEIGHTS + 3]));
            for (int k = 0; k < extra; k++) {
                matrix = matrix.add(FloatVector.fromArray(WHOLE, palette, vertices.extraOffsets[v * extra + k])
                        .mul(vertices.extraWeights[v * extra + k]));
            }
            FloatVector record = FloatVector.fromArray(WHOLE, records, at);
            // Folds both at once: the position ends in the lower half and the normal in the upper.
            FloatVector halves = matrix.mul(record.rearrange(STAYING))
                    .add(matrix.mul(record.rearrange(CROSSING)).rearrange(SWAP_HALVES));
            FloatVector sums = halves.add(halves.rearrange(SWAP_COLUMNS)).add(0f);
            ((FloatVector) sums.rearrange(SWAP_HALVES).reinterpretShape(COLUMN, 0)).intoArray(normals, 3 * v);
            ((FloatVector) sums.reinterpretShape(COLUMN, 0)).intoArray(positions, 3 * v);
        }
    }

    private static void byColumn(SkinnedVertices vertices, int count, float[] positions, float[] normals) {
        float[] r = vertices.records;
        float[] palette = vertices.palette;
        int extra = vertices.extra;
        for (int v = 0; v < count; v++) {
            int at = v * RECORD;
            int m = vertices.offsets[v * HEAVIEST];
            float weight = r[at + WEIGHTS];
            FloatVector x = FloatVector.fromArray(COLUMN, palette, m).mul(weight);
            FloatVector y = FloatVector.fromArray(COLUMN, palette, m + 4).mul(weight);
            FloatVector z = FloatVector.fromArray(COLUMN, palette, m + 8).mul(weight);
            FloatVector origin = FloatVector.fromArray(COLUMN, palette, m + 12).mul(weight);
            for (int k = 1; k < HEAVIEST + extra; k++) {
                weight = k < HEAVIEST ? r[at + WEIGHTS + k] : vertices.extraWeights[v * extra + k - HEAVIEST];
                if (weight == 0) {
                    break;
                }
                m = k < HEAVIEST ? vertices.offsets[v * HEAVIEST + k] : vertices.extraOffsets[v * extra + k - HEAVIEST];
                x = x.add(FloatVector.fromArray(COLUMN, palette, m).mul(weight));
                y = y.add(FloatVector.fromArray(COLUMN, palette, m + 4).mul(weight));
                z = z.add(FloatVector.fromArray(COLUMN, palette, m + 8).mul(weight));
                origin = origin.add(
                        FloatVector.fromArray(COLUMN, palette, m + 12).mul(weight));
            }
            x.mul(r[at + NORMAL])
                    .add(z.mul(r[at + NORMAL + 2]))
                    .add(y.mul(r[at + NORMAL + 1]))
                    .add(0f)
                    .intoArray(normals, 3 * v);
            x.mul(r[at])
                    .add(z.mul(r[at + 2]))
                    .add(y.mul(r[at + 1]).add(origin))
                    .add(0f)
                    .intoArray(positions, 3 * v);
        }
    }
}
