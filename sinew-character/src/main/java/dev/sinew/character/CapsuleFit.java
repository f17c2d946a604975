package dev.sinew.character;

import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.Shape;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Finds a small capsule around nearly all of a cloud of points. */
final class CapsuleFit {
    /** Leaves out the few points, such as a spike or a strap, that would fatten the whole capsule. */
    private static final double KEPT = 0.97;

    private CapsuleFit() {}

    /** Tries the cloud's longest direction and the joint's axes, each at several radii, and takes the least volume. */
    static Shape.Capsule around(List<Vector3f> points) {
        return Stream.of(longestDirection(points), new Vector3f(1, 0, 0), new Vector3f(0, 1, 0), new Vector3f(0, 0, 1))
                .flatMap(axis -> along(axis, points))
                .min(Comparator.comparingDouble(CapsuleFit::volume))
                .orElseThrow();
    }

    static Point point(Vector3fc v) {
        return new Point(v.x(), v.y(), v.z());
    }

    private static Stream<Shape.Capsule> along(Vector3f axis, List<Vector3f> points) {
        Vector3f u = new Vector3f(axis)
                .cross(Math.abs(axis.x) < 0.7f ? new Vector3f(1, 0, 0) : new Vector3f(0, 1, 0))
                .normalize();
        Vector3f v = new Vector3f(axis).cross(u);
        double[] us = points.stream().mapToDouble(u::dot).toArray();
        double[] vs = points.stream().mapToDouble(v::dot).toArray();
        double[] heights = points.stream().mapToDouble(axis::dot).toArray();
        double centreU = (quantile(us, 0.01) + quantile(us, 0.99)) / 2;
        double centreV = (quantile(vs, 0.01) + quantile(vs, 0.99)) / 2;
        double[] squared = new double[us.length];
        Arrays.setAll(squared, i -> (us[i] - centreU) * (us[i] - centreU) + (vs[i] - centreV) * (vs[i] - centreV));
        Vector3f centre = u.mul((float) centreU).add(v.mul((float) centreV));
        double least = Math.sqrt(quantile(squared, KEPT));
        return IntStream.range(0, 6).mapToObj(step -> {
            double radius = least * (1 + 0.05 * step);
            // A point is inside if the segment comes within this much of its height.
            double[] room = Arrays.stream(squared)
                    .map(s -> Math.sqrt(Math.max(0, radius * radius - s)))
                    .toArray();
            double low = quantile(
                    IntStream.range(0, room.length)
                            .mapToDouble(i -> heights[i] + room[i])
                            .toArray(),
                    1 - KEPT);
            double high = quantile(
                    IntStream.range(0, room.length)
                            .mapToDouble(i -> heights[i] - room[i])
                            .toArray(),
                    KEPT);
            double middle = (low + high) / 2;
            return new Shape.Capsule(
                    point(new Vector3f(axis).mul((float) Math.min(low, middle)).add(centre)),
                    point(new Vector3f(axis).mul((float) Math.max(high, middle)).add(centre)),
                    radius);
        });
    }

    /** The principal axis, by power iteration. */
    private static Vector3f longestDirection(List<Vector3f> points) {
        Vector3f mean = new Vector3f();
        points.forEach(mean::add);
        mean.div(points.size());
        Vector3d direction = new Vector3d(0.6, 0.64, 0.48);
        Vector3d offset = new Vector3d();
        for (int round = 0; round < 24; round++) {
            Vector3d next = new Vector3d();
            for (Vector3f point : points) {
                offset.set(point).sub(mean);
                next.add(offset.mul(offset.dot(direction)));
            }
            if (next.length() > 0) {
                direction = next.normalize();
            }
        }
        return new Vector3f().set(direction);
    }

    private static double quantile(double[] values, double share) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        return sorted[(int) Math.round(share * (sorted.length - 1))];
    }

    private static double volume(Shape.Capsule capsule) {
        double radius = capsule.radius();
        return radius * radius * (capsule.from().distance(capsule.to()) + 4 * radius / 3);
    }
}
