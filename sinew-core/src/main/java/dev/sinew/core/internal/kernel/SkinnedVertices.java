package dev.sinew.core.internal.kernel;

import static dev.sinew.core.internal.kernel.Layout.GROUP;
import static dev.sinew.core.internal.kernel.Layout.MATRIX;

import dev.sinew.core.mesh.MeshPart;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A mesh part laid out for skinning, with the buffers that change from pose to pose. For one thread at a time.
 *
 * <p>Vertices are sorted by the joints that move them, and cut into <i>strips</i> as wide as the kernel. A strip lists every
 * joint that any of its vertices follows, with a weight for all, so a matrix is the same across a vector and no work goes
 * to influences that a vertex lacks. Sorting stays within a <i>chunk</i>, whose results fit in the nearest caches while
 * they are put back in order. A chunk is left unsorted where that would cost more than sorting saves.
 */
public final class SkinnedVertices {
    /** Vertices in a chunk. */
    static final int CHUNK = 512;

    /** Floats of {@link #results} before the normals. One is spare, for the overreach of a copy. */
    static final int NORMAL_RESULTS = 3 * CHUNK + 1;

    /** Floats of {@link #strips} before the normals. */
    static final int STRIP_NORMALS = 3 * CHUNK;

    /** Putting a vertex back in order takes about as long as this share of one influence on a strip. */
    private static final double REORDERING = 0.3;

    final int count;

    /** By chunk, whether it is in the part's own order. */
    final boolean[] inOrder;

    /** By strip, a <i>packet</i>: its positions' x, y and z, then its normals'. They are morphed. */
    final float[] packets;

    /** By strip, its first influence; and at the end, their number. Every strip has one. */
    final int[] firstInfluence;

    /** By influence, where its matrix starts in the palette. */
    final int[] offsets;

    /** By influence, a strip of weights. */
    final float[] weights;

    /** By place in the packets, the vertex. */
    final int[] vertexAt;

    /** By vertex, where its position lands in the results of its chunk. */
    final char[] resultOf;

    /** Per slot in use, its joint's matrix times its inverse bind matrix. */
    final float[] palette;

    /** Scratch for one chunk: x, y and z of each position, and then of each normal. */
    final float[] results;

    /** Scratch for the same numbers on their way there, a strip of each axis at a time. Empty unless {@link #interleavesApart}. */
    final float[] strips;

    private final int width;
    private final int[] placeOf;
    private final int[] lanes;
    private final float[] inverseBinds;

    /** Lays a part out for a kernel of so many lanes. */
    public SkinnedVertices(Layout layout, MeshPart part, int width) {
        this.width = width;
        count = part.vertexCount();
        vertexAt = VertexOrder.of(part, CHUNK);
        inOrder = new boolean[(count + CHUNK - 1) / CHUNK];
        List<Map<Integer, float[]>> influences = new ArrayList<>();
        for (int chunk = 0; chunk < inOrder.length; chunk++) {
            influences.addAll(chooseOrder(part, chunk));
        }
        int stripCount = influences.size();
        packets = new float[6 * width * stripCount];
        results = new float[2 * NORMAL_RESULTS];
        strips = new float[interleavesApart(width) ? 2 * STRIP_NORMALS : 0];
        placeOf = new int[count];
        resultOf = new char[count];
        for (int place = 0; place < count; place++) {
            placeOf[vertexAt[place]] = place;
            resultOf[vertexAt[place]] = (char) (3 * (place % CHUNK));
        }
        FloatBuffer positions = part.positions();
        FloatBuffer normals = part.normals();
        for (int i = 0; i < 3 * count; i++) {
            packets[position(i)] = positions.get();
            packets[normal(i)] = normals.hasRemaining() ? normals.get() : 0;
        }
        firstInfluence = new int[stripCount + 1];
        offsets = new int[total(influences)];
        weights = new float[offsets.length * width];
        Map<Integer, Integer> used = new LinkedHashMap<>();
        for (int strip = 0, next = 0; strip < stripCount; strip++) {
            for (Map.Entry<Integer, float[]> influence : influences.get(strip).entrySet()) {
                offsets[next] = used.computeIfAbsent(influence.getKey(), slot -> used.size() * MATRIX);
                System.arraycopy(influence.getValue(), 0, weights, width * next++, width);
            }
            firstInfluence[strip + 1] = next;
        }
        palette = new float[used.size() * MATRIX];
        inverseBinds = new float[palette.length];
        lanes = used.keySet().stream()
                .mapToInt(slot -> layout.lanes[part.skin().joint(slot)])
                .toArray();
        used.forEach((slot, offset) -> part.skin().inverseBind(slot, inverseBinds, offset));
    }

    /**
     * Whether the kernel of so many lanes puts x, y and z side by side in a loop of its own. With sixteen registers, the
     * shuffles and masks for that would push the blended matrix out.
     */
    static boolean interleavesApart(int width) {
        return width > 1 && width < GROUP;
    }

    /** Gives a sorted chunk the part's own order if that is quicker. Returns its strips' influences in the order chosen. */
    private List<Map<Integer, float[]>> chooseOrder(MeshPart part, int chunk) {
        int from = chunk * CHUNK;
        int to = Math.min(from + CHUNK, count);
        List<Map<Integer, float[]>> whenSorted = influences(part, from, to);
        if (width == 1) {
            return whenSorted;
        }
        int[] sorted = Arrays.copyOfRange(vertexAt, from, to);
        Arrays.sort(vertexAt, from, to);
        List<Map<Integer, float[]>> whenInOrder = influences(part, from, to);
        inOrder[chunk] = total(whenInOrder) <= total(whenSorted) + REORDERING * (to - from);
        if (inOrder[chunk]) {
            return whenInOrder;
        }
        System.arraycopy(sorted, 0, vertexAt, from, sorted.length);
        return whenSorted;
    }

    private static int total(List<Map<Integer, float[]>> influences) {
        return influences.stream().mapToInt(Map::size).sum();
    }

    /** By strip, the influences on a run of places. */
    private List<Map<Integer, float[]>> influences(MeshPart part, int from, int to) {
        return IntStream.range(from / width, (to + width - 1) / width)
                .mapToObj(strip -> influences(part, strip))
                .toList();
    }

    /** By slot, in order, a strip's weights. */
    private Map<Integer, float[]> influences(MeshPart part, int strip) {
        FloatBuffer weights = part.weights();
        IntBuffer slots = part.slots();
        Map<Integer, float[]> bySlot = new TreeMap<>();
        for (int place = strip * width; place < Math.min((strip + 1) * width, count); place++) {
            for (int i = vertexAt[place] * part.influences(); i < (vertexAt[place] + 1) * part.influences(); i++) {
                if (weights.get(i) > 0) {
                    bySlot.computeIfAbsent(slots.get(i), slot -> new float[width])[place % width] += weights.get(i);
                }
            }
        }
        return bySlot;
    }

    /** Fills the palette from a pose's own matrices. */
    public void bind(float[] matrices) {
        bind(matrices, 0, MATRIX, 4, 1);
    }

    /** Fills it from one member's place in a squad's. */
    public void bind(float[] matrices, int member) {
        bind(matrices, member, SquadKernel.MATRIX, SquadKernel.COLUMN, SquadKernel.SIZE);
    }

    private void bind(float[] matrices, int first, int perLane, int perColumn, int perRow) {
        for (int slot = 0; slot < lanes.length; slot++) {
            int at = slot * MATRIX;
            for (int row = 0; row < 3; row++) {
                int joint = first + lanes[slot] * perLane + row * perRow;
                float a = matrices[joint];
                float b = matrices[joint + perColumn];
                float c = matrices[joint + 2 * perColumn];
                for (int column = at; column < at + MATRIX; column += 4) {
                    palette[column + row] =
                            a * inverseBinds[column] + b * inverseBinds[column + 1] + c * inverseBinds[column + 2];
                }
                palette[at + 12 + row] += matrices[joint + 3 * perColumn];
            }
        }
    }

    /** The packets, which morphing writes to: see {@link #position} and {@link #normal}. */
    public float[] packets() {
        return packets;
    }

    /** Where a number of the part's position list lies in the packets. */
    public int position(int number) {
        int place = placeOf[number / 3];
        return 6 * (place & -width) + number % 3 * width + (place & (width - 1));
    }

    /** Where a number of the part's normal list lies in the packets. */
    public int normal(int number) {
        return position(number) + 3 * width;
    }
}
