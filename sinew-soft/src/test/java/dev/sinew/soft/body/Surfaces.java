package dev.sinew.soft.body;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Vector2d;
import org.joml.Vector3d;

/** Measures of a {@link RenderSurface}, from its arrays alone. */
final class Surfaces {
    private Surfaces() {}

    /** The place of corner {@code index % 3} of triangle {@code index / 3}. */
    static Vector3d corner(RenderSurface surface, int index) {
        int at = 3 * surface.triangles()[index];
        return new Vector3d(surface.positions()[at], surface.positions()[at + 1], surface.positions()[at + 2]);
    }

    static Vector2d uv(RenderSurface surface, int index) {
        int at = 2 * surface.triangles()[index];
        return new Vector2d(surface.uvs()[at], surface.uvs()[at + 1]);
    }

    static IntStream wallTriangles(RenderSurface surface) {
        return IntStream.range(surface.outsideTriangleCount(), surface.triangleCount());
    }

    static double area(RenderSurface surface, int triangle) {
        Vector3d origin = corner(surface, 3 * triangle);
        Vector3d side = corner(surface, 3 * triangle + 2).sub(origin);
        return corner(surface, 3 * triangle + 1).sub(origin).cross(side).length() / 2;
    }

    /** Of one of the two walls that a cut has. */
    static double cutArea(RenderSurface surface) {
        return wallTriangles(surface).mapToDouble(t -> area(surface, t)).sum() / 2;
    }

    /** The most that a measure is, either way, at the corners of the walls, the middles of their sides or their centres. */
    static double worstOnWalls(RenderSurface surface, ToDoubleFunction<Vector3d> measure) {
        double worst = 0;
        for (int triangle : wallTriangles(surface).toArray()) {
            for (int corners = 1; corners < 8; corners++) {
                Vector3d sum = new Vector3d();
                for (int k = 0; k < 3; k++) {
                    sum.fma(corners >> k & 1, corner(surface, 3 * triangle + k));
                }
                worst = Math.max(worst, Math.abs(measure.applyAsDouble(sum.div(Integer.bitCount(corners)))));
            }
        }
        return worst;
    }

    static double enclosedVolume(RenderSurface surface) {
        return IntStream.range(0, surface.triangleCount())
                .mapToDouble(t ->
                        corner(surface, 3 * t).cross(corner(surface, 3 * t + 1)).dot(corner(surface, 3 * t + 2)) / 6)
                .sum();
    }

    /** Every side of a triangle is met, to the bit, by one that runs the other way. */
    static void assertWatertight(RenderSurface surface) {
        Map<List<Vector3d>, Integer> balance = new HashMap<>();
        for (int i = 0; i < 3 * surface.triangleCount(); i++) {
            Vector3d from = corner(surface, i);
            Vector3d to = corner(surface, i % 3 == 2 ? i - 2 : i + 1);
            balance.merge(List.of(from, to), 1, Integer::sum);
            balance.merge(List.of(to, from), -1, Integer::sum);
        }
        assertThat(balance.values().stream().filter(count -> count != 0).count())
                .isZero();
    }
}
