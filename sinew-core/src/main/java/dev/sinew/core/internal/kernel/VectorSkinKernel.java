package dev.sinew.core.internal.kernel;

import static dev.sinew.core.internal.kernel.SkinnedVertices.CHUNK;
import static dev.sinew.core.internal.kernel.SkinnedVertices.NORMAL_RESULTS;
import static dev.sinew.core.internal.kernel.SkinnedVertices.STRIP_NORMALS;
import static dev.sinew.core.support.VectorWidth.FLOATS;
import static dev.sinew.core.support.VectorWidth.FOUR;
import static dev.sinew.core.support.VectorWidth.LANES;
import static dev.sinew.core.support.VectorWidth.WIDE;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** Skinning with lanes across the vertices of a strip. No vector crosses a call. */
final class VectorSkinKernel implements SkinKernel {
    private static final VectorSpecies<Float> VERTEX = FloatVector.SPECIES_128;

    /*
     * Three vectors hold x, y and z of one strip's vertices side by side. As 3 and the lanes have no common factor, a
     * lane holds an x in just one of the three. So one shuffle of the x's serves them all, and blends do the rest.
     */
    private static final VectorShuffle<Float> SPREAD_X = spreading(0);
    private static final VectorShuffle<Float> SPREAD_Y = spreading(1);
    private static final VectorShuffle<Float> SPREAD_Z = spreading(2);
    private static final VectorMask<Float> Y_IN_FIRST = holding(1, 0);
    private static final VectorMask<Float> Z_IN_FIRST = holding(2, 0);
    private static final VectorMask<Float> Y_IN_SECOND = holding(1, 1);
    private static final VectorMask<Float> Z_IN_SECOND = holding(2, 1);
    private static final VectorMask<Float> Y_IN_THIRD = holding(1, 2);
    private static final VectorMask<Float> Z_IN_THIRD = holding(2, 2);

    private static final boolean APART = SkinnedVertices.interleavesApart(LANES);

    /** Not a constant: see {@link Strips}. */
    private int step = 1;

    private static VectorShuffle<Float> spreading(int axis) {
        int[] vertices = new int[LANES];
        for (int vertex = 0; vertex < LANES; vertex++) {
            vertices[(3 * vertex + axis) % LANES] = vertex;
        }
        return VectorShuffle.fromArray(FLOATS, vertices, 0);
    }

    private static VectorMask<Float> holding(int axis, int vector) {
        boolean[] lanes = new boolean[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            lanes[lane] = (vector * LANES + lane) % 3 == axis;
        }
        return VectorMask.fromArray(FLOATS, lanes, 0);
    }

    @Override
    public void skin(SkinnedVertices vertices, float[] positions, float[] normals) {
        for (int chunk = 0; chunk < vertices.inOrder.length; chunk++) {
            int from = chunk * CHUNK;
            int to = Math.min(from + CHUNK, vertices.count);
            if (vertices.inOrder[chunk]) {
                write(vertices, from, to & -LANES, positions, 3 * from, normals, 3 * from);
                from = to & -LANES;
            }
            if (from < to) {
                float[] results = vertices.results;
                int at = 3 * (from % CHUNK);
                write(vertices, from, to, results, at, results, NORMAL_RESULTS + at);
                putInOrder(results, vertices.resultOf, from, to, positions, normals);
            }
        }
    }

    /** Writes whole strips of vertices, from {@code positionsAt} and {@code normalsAt} on. */
    private void write(
            SkinnedVertices vertices,
            int from,
            int to,
            float[] positions,
            int positionsAt,
            float[] normals,
            int normalsAt) {
        if (APART) {
            transform(vertices, from, to, vertices.strips, 0, vertices.strips, STRIP_NORMALS);
            interleave(vertices.strips, STRIP_NORMALS, 3 * (to - from), normals, normalsAt);
            interleave(vertices.strips, 0, 3 * (to - from), positions, positionsAt);
        } else {
            transform(vertices, from, to, positions, positionsAt, normals, normalsAt);
        }
    }

    /**
     * When {@link #APART}, the normals must lie {@code STRIP_NORMALS} after the positions in the same array. The loop relies on
     * that, because a second array and a variable offset make it about a twentieth slower.
     */
    private void transform(
            SkinnedVertices vertices,
            int from,
            int to,
            float[] positions,
            int positionsAt,
            float[] normals,
            int normalsAt) {
        float[] v = vertices.packets;
        float[] p = vertices.palette;
        float[] weights = vertices.weights;
        int[] offsets = vertices.offsets;
        int step = this.step;
        int i = vertices.firstInfluence[from / LANES];
        int strips = (to + LANES - 1) / LANES;
        int toNormals = APART ? STRIP_NORMALS : normalsAt - positionsAt;
        for (int strip = from / LANES, at = 6 * from, out = positionsAt;
                strip < strips;
                strip++, at += 6 * LANES, out += 3 * LANES) {
            FloatVector x0 = WIDE.cast(FloatVector.zero(FLOATS));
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
            int end = vertices.firstInfluence[strip + 1];
            do {
                FloatVector weight = WIDE.cast(FloatVector.fromArray(FLOATS, weights, i * LANES));
                int m = offsets[i];
                x0 = WIDE.cast(WIDE.cast(x0).add(WIDE.cast(weight.mul(p[m]))));
                x1 = WIDE.cast(WIDE.cast(x1).add(WIDE.cast(weight.mul(p[m + 1]))));
                x2 = WIDE.cast(WIDE.cast(x2).add(WIDE.cast(weight.mul(p[m + 2]))));
                y0 = WIDE.cast(WIDE.cast(y0).add(WIDE.cast(weight.mul(p[m + 4]))));
                y1 = WIDE.cast(WIDE.cast(y1).add(WIDE.cast(weight.mul(p[m + 5]))));
                y2 = WIDE.cast(WIDE.cast(y2).add(WIDE.cast(weight.mul(p[m + 6]))));
                z0 = WIDE.cast(WIDE.cast(z0).add(WIDE.cast(weight.mul(p[m + 8]))));
                z1 = WIDE.cast(WIDE.cast(z1).add(WIDE.cast(weight.mul(p[m + 9]))));
                z2 = WIDE.cast(WIDE.cast(z2).add(WIDE.cast(weight.mul(p[m + 10]))));
                t0 = WIDE.cast(WIDE.cast(t0).add(WIDE.cast(weight.mul(p[m + 12]))));
                t1 = WIDE.cast(WIDE.cast(t1).add(WIDE.cast(weight.mul(p[m + 13]))));
                t2 = WIDE.cast(WIDE.cast(t2).add(WIDE.cast(weight.mul(p[m + 14]))));
                i += step;
            } while (i < end);
            if (APART) {
                // A row at a time, with the vertices loaded again for each, so that nothing leaves its register.
                WIDE.cast(WIDE.cast(FloatVector.fromArray(FLOATS, v, at + 3 * LANES))
                                .mul(x0)
                                .add(WIDE.cast(FloatVector.fromArray(FLOATS, v, at + 4 * LANES))
                                        .mul(y0))
                                .add(WIDE.cast(FloatVector.fromArray(FLOATS, v, at + 5 * LANES))
                                        .mul(z0)))
                        .intoArray(positions, out + toNormals);
                WIDE.cast(WIDE.cast(FloatVector.fromArray(FLOATS, v, at))
                                .mul(x0)
                                .add(WIDE.cast(FloatVector.fromArray(FLOATS, v, at + LANES))
                                        .mul(y0))
                                .add(WIDE.cast(FloatVector.fromArray(FLOATS, v, at + 2 * LANES))
                                        .mul(z0))
                                .add(t0))
                        .intoArray(positions, out);
                WIDE.cast(WIDE.cast(FloatVector.fromArray(FLOATS, v, at + 3 * LANES))
                                .mul(x1)
                                .add(WIDE.cast(FloatVector.fromArray(FLOATS, v, at + 4 * LANES))
                                        .mul(y1))
                                .add(WIDE.cast(FloatVector.fromArray(FLOATS, v, at + 5 * LANES))
                                        .mul(z1)))
                        .intoArray(positions, out + toNormals + LANES);
                WIDE.cast(WIDE.cast(FloatVector.fromArray(FLOATS, v, at))
                                .mul(x1)
                                .add(WIDE.cast(FloatVector.fromArray(FLOATS, v, at + LANES))
                                        .mul(y1))
                                .add(WIDE.cast(FloatVector.fromArray(FLOATS, v, at + 2 * LANES))
                                        .mul(z1))
                                .add(t1))
                        .intoArray(positions, out + LANES);
                WIDE.cast(WIDE.cast(FloatVector.fromArray(FLOATS, v, at + 3 * LANES))
                                .mul(x2)
                                .add(WIDE.cast(FloatVector.fromArray(FLOATS, v, at + 4 * LANES))
                                        .mul(y2))
                                .add(WIDE.cast(FloatVector.fromArray(FLOATS, v, at + 5 * LANES))
                                        .mul(z2)))
                        .intoArray(positions, out + toNormals + 2 * LANES);
                WIDE.cast(WIDE.cast(FloatVector.fromArray(FLOATS, v, at))
                                .mul(x2)
                                .add(WIDE.cast(FloatVector.fromArray(FLOATS, v, at + LANES))
                                        .mul(y2))
                                .add(WIDE.cast(FloatVector.fromArray(FLOATS, v, at + 2 * LANES))
                                        .mul(z2))
                                .add(t2))
                        .intoArray(positions, out + 2 * LANES);
                continue;
            }
            FloatVector x = WIDE.cast(FloatVector.fromArray(FLOATS, v, at + 3 * LANES));
            FloatVector y = WIDE.cast(FloatVector.fromArray(FLOATS, v, at + 4 * LANES));
            FloatVector z = WIDE.cast(FloatVector.fromArray(FLOATS, v, at + 5 * LANES));
            FloatVector xs = x.mul(x0).add(y.mul(y0)).add(z.mul(z0)).rearrange(SPREAD_X);
            FloatVector ys = x.mul(x1).add(y.mul(y1)).add(z.mul(z1)).rearrange(SPREAD_Y);
            FloatVector zs = x.mul(x2).add(y.mul(y2)).add(z.mul(z2)).rearrange(SPREAD_Z);
            WIDE.cast(xs.blend(ys, Y_IN_FIRST).blend(zs, Z_IN_FIRST)).intoArray(normals, out + toNormals);
            WIDE.cast(xs.blend(ys, Y_IN_SECOND).blend(zs, Z_IN_SECOND)).intoArray(normals, out + toNormals + LANES);
            WIDE.cast(xs.blend(ys, Y_IN_THIRD).blend(zs, Z_IN_THIRD)).intoArray(normals, out + toNormals + 2 * LANES);
            x = WIDE.cast(FloatVector.fromArray(FLOATS, v, at));
            y = WIDE.cast(FloatVector.fromArray(FLOATS, v, at + LANES));
            z = WIDE.cast(FloatVector.fromArray(FLOATS, v, at + 2 * LANES));
            xs = x.mul(x0).add(y.mul(y0)).add(z.mul(z0)).add(t0).rearrange(SPREAD_X);
            ys = x.mul(x1).add(y.mul(y1)).add(z.mul(z1)).add(t1).rearrange(SPREAD_Y);
            zs = x.mul(x2).add(y.mul(y2)).add(z.mul(z2)).add(t2).rearrange(SPREAD_Z);
            WIDE.cast(xs.blend(ys, Y_IN_FIRST).blend(zs, Z_IN_FIRST)).intoArray(positions, out);
            WIDE.cast(xs.blend(ys, Y_IN_SECOND).blend(zs, Z_IN_SECOND)).intoArray(positions, out + LANES);
            WIDE.cast(xs.blend(ys, Y_IN_THIRD).blend(zs, Z_IN_THIRD)).intoArray(positions, out + 2 * LANES);
        }
    }

    /** From a vector each of x, y and z, to each vertex's side by side. */
    private static void interleave(float[] strips, int from, int numbers, float[] dest, int to) {
        for (int i = 0; i < numbers; i += 3 * LANES) {
            FloatVector xs =
                    WIDE.cast(FloatVector.fromArray(FLOATS, strips, from + i)).rearrange(SPREAD_X);
            FloatVector ys = WIDE.cast(FloatVector.fromArray(FLOATS, strips, from + i + LANES))
                    .rearrange(SPREAD_Y);
            FloatVector zs = WIDE.cast(FloatVector.fromArray(FLOATS, strips, from + i + 2 * LANES))
                    .rearrange(SPREAD_Z);
            WIDE.cast(xs.blend(ys, Y_IN_FIRST).blend(zs, Z_IN_FIRST)).intoArray(dest, to + i);
            WIDE.cast(xs.blend(ys, Y_IN_SECOND).blend(zs, Z_IN_SECOND)).intoArray(dest, to + i + LANES);
            WIDE.cast(xs.blend(ys, Y_IN_THIRD).blend(zs, Z_IN_THIRD)).intoArray(dest, to + i + 2 * LANES);
        }
    }

    /** Each store writes four floats for three, and the next overwrites the fourth. The last has no room for that. */
    private static void putInOrder(
            float[] results, char[] resultOf, int from, int to, float[] positions, float[] normals) {
        int last = to - 1;
        for (int vertex = from; vertex < last; vertex++) {
            int at = resultOf[vertex];
            FOUR.cast(FloatVector.fromArray(VERTEX, results, at + NORMAL_RESULTS))
                    .intoArray(normals, 3 * vertex);
            FOUR.cast(FloatVector.fromArray(VERTEX, results, at)).intoArray(positions, 3 * vertex);
        }
        System.arraycopy(results, resultOf[last] + NORMAL_RESULTS, normals, 3 * last, 3);
        System.arraycopy(results, resultOf[last], positions, 3 * last, 3);
    }
}
