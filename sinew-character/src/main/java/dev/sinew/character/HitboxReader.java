package dev.sinew.character;

import dev.sinew.core.support.Json;
import dev.sinew.rewind.hitbox.Hitbox;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.Shape;
import java.util.List;
import java.util.stream.Stream;

/** Reads a character file's shapes on the joints of one skeleton. */
final class HitboxReader {
    private final JointReader joints;

    HitboxReader(JointReader joints) {
        this.joints = joints;
    }

    Hitbox hitbox(Json hitbox) {
        hitbox.allowing("joint", "group", "capsule", "sphere", "box");
        return read("hitbox", hitbox.name(), hitbox.get("group").text("body"), hitbox);
    }

    /** One of a melee weapon's shapes. */
    Hitbox blade(String name, Json blade) {
        return read("shape", name, "blade", blade.allowing("joint", "capsule", "sphere", "box"));
    }

    private Hitbox read(String what, String name, String group, Json json) {
        List<Json> shapes = Stream.of("capsule", "sphere", "box")
                .flatMap(key -> json.find(key).stream())
                .toList();
        if (shapes.size() != 1) {
            throw json.mistake(what + " " + name + " needs exactly one of \"capsule\", \"sphere\" and \"box\"");
        }
        Json shape = shapes.get(0);
        return new Hitbox(name, group, joints.read(json.need("joint")), shape.blaming(() -> shape(shape)));
    }

    private static Shape shape(Json shape) {
        if (shape.name().equalsIgnoreCase("capsule")) {
            shape.allowing("from", "to", "radius");
            return new Shape.Capsule(
                    point(shape.need("from")),
                    point(shape.need("to")),
                    shape.need("radius").decimal());
        }
        Point centre = shape.find("centre")
                .or(() -> shape.find("center"))
                .map(HitboxReader::point)
                .orElse(Point.ZERO);
        if (shape.name().equalsIgnoreCase("sphere")) {
            return new Shape.Sphere(
                    centre,
                    shape.allowing("centre", "center", "radius").need("radius").decimal());
        }
        shape.allowing("centre", "center", "halfSize", "rotation");
        return new Shape.Box(
                centre,
                point(shape.need("halfSize")),
                shape.find("rotation")
                        .map(rotation -> rotation.decimals(4))
                        .map(q -> new Shape.Rotation(q[0], q[1], q[2], q[3]))
                        .orElse(Shape.Rotation.NONE));
    }

    private static Point point(Json point) {
        double[] xyz = point.decimals(3);
        return new Point(xyz[0], xyz[1], xyz[2]);
    }
}
