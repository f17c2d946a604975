package dev.sinew.rewind.hitbox;

import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.support.Affine;
import dev.sinew.core.support.ExactPose;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Spatial;
import dev.sinew.core.support.Vec;
import java.util.List;
import org.joml.Quaternionfc;

/** Moves the hitboxes of a model at rest onto one joint of the character that carries it. */
final class Carried {
    private Carried() {}

    static List<Hitbox> hitboxes(String name, int joint, Transform offset, Body item) {
        Quaternionfc q = offset.rotation();
        Quat turn = new Quat().set(q.x(), q.y(), q.z(), q.w()).normalise();
        Affine held = new Affine(
                Spatial.turned(turn, new Vec(offset.scale().x(), 0, 0)),
                Spatial.turned(turn, new Vec(0, offset.scale().y(), 0)),
                Spatial.turned(turn, new Vec(0, 0, offset.scale().z())),
                Vec.of(offset.translation()));
        Affine[] rest = ExactPose.atRest(item.animations().skeleton());
        return item.hitboxes().stream()
                .map(hitbox -> new Hitbox(
                        name + "." + hitbox.name(),
                        hitbox.group(),
                        joint,
                        moved(hitbox.shape(), held.after(rest[hitbox.joint()]))))
                .toList();
    }

    private static Shape moved(Shape shape, Affine frame) {
        if (shape instanceof Shape.Capsule capsule) {
            return new Shape.Capsule(
                    moved(capsule.from(), frame), moved(capsule.to(), frame), capsule.radius() * frame.scale());
        }
        Point centre = moved(shape.centre(), frame);
        if (!(shape instanceof Shape.Box box)) {
            return new Shape.Sphere(centre, shape.reach() * frame.scale());
        }
        Shape.Rotation r = box.rotation();
        Quat own = new Quat().set(r.x(), r.y(), r.z(), r.w()).normalise();
        Vec x = frame.direction(Spatial.turned(own, new Vec(1, 0, 0)));
        Vec y = frame.direction(Spatial.turned(own, new Vec(0, 1, 0)));
        Vec z = frame.direction(Spatial.turned(own, new Vec(0, 0, 1)));
        Point half = box.halfSize();
        Point size = new Point(half.x() * x.length(), half.y() * y.length(), half.z() * z.length());
        Quat turn = Spatial.axes(x, y);
        return new Shape.Box(centre, size, new Shape.Rotation(turn.x, turn.y, turn.z, turn.w));
    }

    private static Point moved(Point point, Affine frame) {
        Vec at = frame.point(new Vec(point.x(), point.y(), point.z()));
        return new Point(at.x, at.y, at.z);
    }
}
