package dev.sinew.core.internal.kernel;

import static dev.sinew.core.internal.kernel.Layout.GROUP;
import static dev.sinew.core.internal.kernel.SkinnedVertices.CHUNK;
import static dev.sinew.core.internal.kernel.SkinnedVertices.PACKET;
import static dev.sinew.core.internal.kernel.SkinnedVertices.RESULTS;
import static dev.sinew.core.support.VectorWidth.FLOATS;
import static dev.sinew.core.support.VectorWidth.LANES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** Skinning with lanes across the vertices of a packet. No vector crosses a call. */
final class VectorSkinKernel implements SkinKernel {
    private static final VectorSpecies<Float> VERTEX = FloatVector.SPECIES_128;
    private static final int NORMALS = RESULTS / 2;

    /** Each of these turns or picks within every four lanes. */
    private static final VectorShuffle<Float> TURN_1 = turning(1);

    private static final VectorShuffle<Float> TURN_2 = turning(2);
    private static final VectorShuffle<Float> TURN_3 = turning(3);
    private static final VectorMask<Float> ODD = VectorMask.fromLong(FLOATS, 0xAAAA);
    private static final VectorMask<Float> UPPER = VectorMask.fromLong(FLOATS, 0xCCCC);
    private static final VectorMask<Float> MIDDLE = VectorMask.fromLong(FLOATS, 0x6666);

    private static VectorShuffle<Float> turning(int by) {
        return VectorShuffle.fromOp(FLOATS, i -> (i & ~3) | ((i - by) & 3));
    }

    @Override
    public void skin(SkinnedVertices vertices, float[] positions, float[] normals) {
        for (int from = 0; from < vertices.count; from += CHUNK) {
            int to = Math.min(from + CHUNK, vertices.count);
            int packets = (to - from + GROUP - 1) / GROUP;
            transform(vertices, from / GROUP, packets);
            interleave(vertices.results, 2 * packets);
            putInOrder(vertices.results, vertices.resultOf, from, to, positions, normals);
        }
    }

    /** Leaves a group each for x, y and z at the start of both halves of a packet's results. */
    private static void transform(SkinnedVertices vertices, int first, int packets) {
        float[] v = vertices.packets;
        float[] p = vertices.palette;
        float[] results = vertices.results;
        for (int place = 0; place < packets * GROUP; place += LANES) {
            int packet = first + (place >>> 4);
            int lane = place & (GROUP - 1);
            FloatVector x0 = FloatVector.zero(FLOATS);
            FloatVector x1 = x0,
                    x2 = x0,
                    y0 = x0,
                    y1 = x0,
                    y2 = x0,
                    z0 = x0,
                    z1 = x0,
                    z2 = x0,
                    t0 = x0,
                    t1 = x0,
                    t2 = x0;
            int strip = (first * GROUP + place) >>> Integer.numberOfTrailingZeros(LANES);
            for (int i = vertices.firstInfluence[strip]; i < vertices.firstInfluence[strip + 1]; i++) {
                FloatVector weight = FloatVector.fromArray(FLOATS, vertices.weights, i * LANES);
                int m = vertices.offsets[i];
                x0 = x0.add(weight.mul(p[m]));
                x1 = x1.add(weight.mul(p[m + 1]));
                x2 = x2.add(weight.mul(p[m + 2]));
                y0 = y0.add(weight.mul(p[m + 4]));
                y1 = y1.add(weight.mul(p[m + 5]));
                y2 = y2.add(weight.mul(p[m + 6]));
                z0 = z0.add(weight.mul(p[m + 8]));
                z1 = z1.add(weight.mul(p[m + 9]));
                z2 = z2.add(weight.mul(p[m + 10]));
                t0 = t0.add(weight.mul(p[m + 12]));
                t1 = t1.add(weight.mul(p[m + 13]));
                t2 = t2.add(weight.mul(p[m + 14]));
            }
            int at = packet * PACKET + lane;
            int out = (place >>> 4) * RESULTS + lane;
            FloatVector x = FloatVector.fromArray(FLOATS, v, at);
            FloatVector y = FloatVector.fromArray(FLOATS, v, at + GROUP);
            FloatVector z = FloatVector.fromArray(FLOATS, v, at + 2 * GROUP);
            x0.mul(x).add(y0.mul(y)).add(z0.mul(z)).add(t0).intoArray(results, out);
            x1.mul(x).add(y1.mul(y)).add(z1.mul(z)).add(t1).intoArray(results, out + GROUP);
            x2.mul(x).add(y2.mul(y)).add(z2.mul(z)).add(t2).intoArray(results, out + 2 * GROUP);
            x = FloatVector.fromArray(FLOATS, v, at + 3 * GROUP);
            y = FloatVector.fromArray(FLOATS, v, at + 4 * GROUP);
            z = FloatVector.fromArray(FLOATS, v, at + 5 * GROUP);
            x0.mul(x).add(y0.mul(y)).add(z0.mul(z)).intoArray(results, out + NORMALS);
            x1.mul(x).add(y1.mul(y)).add(z1.mul(z)).intoArray(results, out + NORMALS + GROUP);
            x2.mul(x).add(y2.mul(y)).add(z2.mul(z)).intoArray(results, out + NORMALS + 2 * GROUP);
        }
    }

    /** Transposes each four lanes, so that a vertex's x, y and z lie side by side in group {@code lane % 4}. */
    private static void interleave(float[] results, int halves) {
        for (int half = 0; half < halves; half++) {
            for (int lane = 0; lane < GROUP; lane += LANES) {
                int at = half * NORMALS + lane;
                FloatVector x = FloatVector.fromArray(FLOATS, results, at);
                FloatVector y =
                        FloatVector.fromArray(FLOATS, results, at + GROUP).rearrange(TURN_1);
                FloatVector z =
                        FloatVector.fromArray(FLOATS, results, at + 2 * GROUP).rearrange(TURN_2);
                FloatVector xy = x.blend(y, ODD);
                FloatVector yx = y.blend(x, ODD);
                xy.blend(z, UPPER).intoArray(results, at);
                z.blend(yx, MIDDLE).rearrange(TURN_3).intoArray(results, at + GROUP);
                z.blend(xy, UPPER).rearrange(TURN_2).intoArray(results, at + 2 * GROUP);
                yx.blend(z, MIDDLE).rearrange(TURN_1).intoArray(results, at + 3 * GROUP);
            }
        }
    }

    /** Each store writes four floats for three, and the next overwrites the fourth. The last has no room for that. */
    private static void putInOrder(
            float[] results, char[] resultOf, int from, int to, float[] positions, float[] normals) {
        int last = to - 1;
        for (int vertex = from; vertex < last; vertex++) {
            int at = resultOf[vertex];
            FloatVector.fromArray(VERTEX, results, at + NORMALS).intoArray(normals, 3 * vertex);
            FloatVector.fromArray(VERTEX, results, at).intoArray(positions, 3 * vertex);
        }
        System.arraycopy(results, resultOf[last] + NORMALS, normals, 3 * last, 3);
        System.arraycopy(results, resultOf[last], positions, 3 * last, 3);
    }
}
