package dev.sinew.core.internal.kernel;

import static dev.sinew.core.internal.kernel.Layout.MATRIX;

import dev.sinew.core.mesh.MeshPart;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** A mesh part laid out for skinning, with the buffers that change from pose to pose. For one thread at a time. */
public final class SkinnedVertices {
    /** Floats per vertex: the position and 1, the normal and 0, then the four heaviest weights. */
    static final int RECORD = 12;

    static final int NORMAL = 4;
    static final int WEIGHTS = 8;
    static final int HEAVIEST = 4;

    /** The records, morphed, with padding for a vector's overreach. */
    final float[] records;

    /** Per vertex, where the matrices of its four heaviest influences start in the palette. */
    final int[] offsets;

    /** Influences per vertex beyond the heaviest four. */
    final int extra;

    final int[] extraOffsets;
    final float[] extraWeights;

    /** Per slot in use, its joint's matrix times its inverse bind matrix. */
    final float[] palette;

    private final int[] jointMatrices;
    private final float[] inverseBinds;

    /** Lays a part out. */
    public SkinnedVertices(Layout layout, MeshPart part) {
        int count = part.vertexCount();
        int influences = part.influences();
        extra = Math.max(influences - HEAVIEST, 0);
        records = new float[count * RECORD + Layout.GROUP];
        offsets = new int[count * HEAVIEST];
        extraOffsets = new int[count * extra];
        extraWeights = new float[count * extra];
        FloatBuffer positions = part.positions();
        FloatBuffer normals = part.normals();
        FloatBuffer weights = part.weights();
        IntBuffer slots = part.slots();
        Map<Integer, Integer> used = new LinkedHashMap<>();
        for (int v = 0; v < count; v++) {
            positions.get(records, v * RECORD, 3);
            records[v * RECORD + 3] = 1;
            normals.get(records, v * RECORD + NORMAL, Math.min(normals.remaining(), 3));
            Integer[] heaviestFirst = IntStream.range(v * influences, (v + 1) * influences)
                    .boxed()
                    .toArray(Integer[]::new);
            Arrays.sort(heaviestFirst, (a, b) -> Float.compare(weights.get(b), weights.get(a)));
            for (int k = 0; k < HEAVIEST + extra; k++) {
                float weight = k < influences ? weights.get(heaviestFirst[k]) : 0;
                int offset = used.computeIfAbsent(
                        slots.get(heaviestFirst[weight > 0 ? k : 0]), slot -> used.size() * MATRIX);
                if (k < HEAVIEST) {
                    offsets[v * HEAVIEST + k] = offset;
                    records[v * RECORD + WEIGHTS + k] = weight;
                } else {
                    extraOffsets[v * extra + k - HEAVIEST] = offset;
                    extraWeights[v * extra + k - HEAVIEST] = weight;
                }
            }
        }
        palette = new float[used.size() * MATRIX];
        inverseBinds = new float[palette.length];
        jointMatrices = used.keySet().stream()
                .mapToInt(slot -> layout.lanes[part.skin().joint(slot)] * MATRIX)
                .toArray();
        used.forEach((slot, offset) -> part.skin().inverseBind(slot, inverseBinds, offset));
    }

    /** Fills the palette from a pose's matrices. */
    public void bind(float[] matrices) {
        for (int slot = 0; slot < jointMatrices.length; slot++) {
            int at = slot * MATRIX;
            for (int row = 0; row < 3; row++) {
                int joint = jointMatrices[slot] + row;
                float a = matrices[joint];
                float b = matrices[joint + 4];
                float c = matrices[joint + 8];
                for (int column = at; column < at + MATRIX; column += 4) {
                    palette[column + row] =
                            a * inverseBinds[column] + b * inverseBinds[column + 1] + c * inverseBinds[column + 2];
                }
                palette[at + 12 + row] += matrices[joint + 12];
            }
        }
    }

    /** The records, which morphing writes to: see {@link #position} and {@link #normal}. */
    public float[] records() {
        return records;
    }

    /** Where a vertex's position starts in the records. */
    public static int position(int vertex) {
        return vertex * RECORD;
    }

    /** Where a vertex's normal starts in the records. */
    public static int normal(int vertex) {
        return vertex * RECORD + NORMAL;
    }
}
