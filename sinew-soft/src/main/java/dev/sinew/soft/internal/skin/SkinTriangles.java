package dev.sinew.soft.internal.skin;

import static dev.sinew.soft.internal.skin.SkinVertex.COLOR;
import static dev.sinew.soft.internal.skin.SkinVertex.NORMAL;
import static dev.sinew.soft.internal.skin.SkinVertex.ROW;
import static dev.sinew.soft.internal.skin.SkinVertex.UV;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.geometry.Facet;
import dev.sinew.soft.mesh.FineSurface;
import dev.sinew.soft.mesh.TriangleSurface;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A skin's triangles in order of material, each corner with a whole row, and none too long to bend with the body. */
final class SkinTriangles {
    /** Triangles at a vertex without a normal share one if the cosine between them is above this. */
    private static final double CREASE = 0.5;

    /** Halving long edges may add this many triangles. Past that they stay long. */
    private static final int MOST_ADDED = 1_000_000;

    final TriangleSurface surface;

    private final FineSurface source;
    private final double longest;
    private final List<float[]> rows = new ArrayList<>();
    private final IntList materialOf = new IntList();
    private final Map<IntBuffer, List<Vec>> areasAt = new HashMap<>();
    private int added;

    SkinTriangles(FineSurface source, double longestEdge) {
        this.source = source;
        longest = longestEdge;
        IntStream.range(0, source.triangles().triangleCount())
                .boxed()
                .sorted(Comparator.comparingInt(source::material))
                .forEachOrdered(t -> add(sourceRow(t, 0), sourceRow(t, 1), sourceRow(t, 2), source.material(t)));
        areasAt.clear();
        float[] positions = new float[3 * rows.size()];
        for (int corner = 0; corner < rows.size(); corner++) {
            System.arraycopy(rows.get(corner), 0, positions, 3 * corner, 3);
        }
        surface = new TriangleSurface(positions, IntStream.range(0, rows.size()).toArray(), new float[0]);
    }

    int count() {
        return materialOf.size();
    }

    int material(int triangle) {
        return materialOf.get(triangle);
    }

    /** The row at a corner, which is {@code 3 * triangle + k}. */
    float[] row(int corner) {
        return rows.get(corner);
    }

    /** The row at barycentric weights in a triangle. */
    float[] row(int triangle, Vec weights) {
        return blend(row(3 * triangle), row(3 * triangle + 1), row(3 * triangle + 2), weights);
    }

    static float[] blend(float[] a, float[] b, float[] c, Vec weights) {
        float[] row = new float[ROW];
        for (int i = 0; i < ROW; i++) {
            row[i] = (float) (weights.x * a[i] + weights.y * b[i] + weights.z * c[i]);
        }
        return row;
    }

    /** Whether an edge is halved depends on it alone, so the triangles on its two sides agree. */
    private void add(float[] a, float[] b, float[] c, int material) {
        double ab = distance(a, b);
        double most = Math.max(ab, Math.max(distance(b, c), distance(c, a)));
        if (most <= longest || added >= MOST_ADDED) {
            rows.addAll(List.of(a, b, c));
            materialOf.add(material);
        } else if (ab < most) {
            add(b, c, a, material);
        } else {
            added++;
            float[] middle = blend(a, b, c, new Vec(0.5, 0.5, 0));
            add(a, middle, c, material);
            add(middle, b, c, material);
        }
    }

    private static double distance(float[] from, float[] to) {
        return new Vec().set(from, 0).sub(new Vec().set(to, 0)).length();
    }

    private float[] sourceRow(int triangle, int corner) {
        TriangleSurface triangles = source.triangles();
        float[] row = new float[ROW];
        for (int axis = 0; axis < 3; axis++) {
            row[axis] = triangles.coordinate(triangle, corner, axis);
            row[NORMAL + axis] = source.normal(triangle, corner, axis);
        }
        for (int axis = 0; axis < 2 && triangles.hasUvs(); axis++) {
            row[UV + axis] = triangles.uv(triangle, corner, axis);
        }
        for (int channel = 0; channel < 4; channel++) {
            row[COLOR + channel] = source.color(triangle, corner, channel);
        }
        Vec given = new Vec().set(row, NORMAL);
        (given.length() > 0 ? given : smoothNormal(triangle, corner))
                .normalise()
                .store(row, NORMAL);
        return row;
    }

    private Vec smoothNormal(int triangle, int corner) {
        if (areasAt.isEmpty()) {
            gatherAreas();
        }
        Vec own = Facet.of(source.triangles(), triangle).normal();
        Vec sum = new Vec();
        for (Vec area : areasAt.getOrDefault(place(triangle, corner), List.of())) {
            sum.add(area.dot(own) > CREASE * area.length() ? 1 : 0, area);
        }
        return sum;
    }

    private void gatherAreas() {
        for (int triangle = 0; triangle < source.triangles().triangleCount(); triangle++) {
            Facet facet = Facet.of(source.triangles(), triangle);
            Vec area = facet.b().minus(facet.a()).cross(facet.c().minus(facet.a()));
            for (int corner = 0; corner < 3; corner++) {
                areasAt.computeIfAbsent(place(triangle, corner), key -> new ArrayList<>())
                        .add(area);
            }
        }
    }

    private IntBuffer place(int triangle, int corner) {
        float[] place = new float[3];
        for (int axis = 0; axis < 3; axis++) {
            place[axis] = source.triangles().coordinate(triangle, corner, axis);
        }
        return key(place, 3);
    }

    /** The start of a row, as a key that is equal where the values are. Adding zero makes -0 into 0. */
    static IntBuffer key(float[] row, int length) {
        int[] bits = new int[length];
        Arrays.setAll(bits, i -> Float.floatToIntBits(row[i] + 0f));
        return IntBuffer.wrap(bits);
    }
}
