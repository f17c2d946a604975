package dev.sinew.viewer.internal.figure;

import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.Shape;
import java.util.List;

/**
 * A hitbox as the page draws it. A sphere is a capsule whose ends meet.
 *
 * @param numbers for a capsule, both ends and the radius; for a box, its centre, half size and quaternion
 */
public record Solid(boolean box, List<Double> numbers) {
    public static Solid of(Shape shape) {
        if (shape instanceof Shape.Box box) {
            Point c = box.centre();
            Point h = box.halfSize();
            Shape.Rotation q = box.rotation();
            return new Solid(true, List.of(c.x(), c.y(), c.z(), h.x(), h.y(), h.z(), q.x(), q.y(), q.z(), q.w()));
        }
        if (shape instanceof Shape.Capsule capsule) {
            return capsule(capsule.from(), capsule.to(), capsule.radius());
        }
        Shape.Sphere sphere = (Shape.Sphere) shape;
        return capsule(sphere.centre(), sphere.centre(), sphere.radius());
    }

    private static Solid capsule(Point from, Point to, double radius) {
        return new Solid(false, List.of(from.x(), from.y(), from.z(), to.x(), to.y(), to.z(), radius));
    }
}
