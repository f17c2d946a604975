package dev.sinew.fbx;

import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;

/** The order in which three angles turn about the parent's axes. The constants are numbered as in the file. */
enum RotationOrder {
    XYZ,
    XZY,
    YZX,
    YXZ,
    ZXY,
    ZYX;

    private final int first = name().charAt(0) - 'X';
    private final int second = name().charAt(1) - 'X';
    private final int third = name().charAt(2) - 'X';

    /** A node's order. The seventh, "spheric", turns as XYZ does. */
    static RotationOrder of(SceneObject node) {
        long number = node.integer("RotationOrder", 0);
        return number > 0 && number < values().length ? values()[(int) number] : XYZ;
    }

    Quat rotation(Vec degrees) {
        return new Quat()
                .turn(third, along(degrees, third))
                .turn(second, along(degrees, second))
                .turn(first, along(degrees, first));
    }

    /** Angles that give a rotation, with the middle one within a quarter turn. */
    Vec degrees(Quat rotation) {
        double sign = (first + 1) % 3 == second ? 1 : -1;
        double[] angles = new double[3];
        // The first turn leaves its own axis alone, so that axis shows the other two.
        Vec axis = rotation.rotate(new Vec(first == 0 ? 1 : 0, first == 1 ? 1 : 0, first == 2 ? 1 : 0));
        double a = along(axis, first);
        double b = sign * along(axis, second);
        double level = Math.sqrt(a * a + b * b);
        angles[second] = angle(-sign * along(axis, third), level);
        angles[third] = level < 1e-7 ? 0 : angle(b, a);
        Quat left = new Quat()
                .turn(third, angles[third])
                .turn(second, angles[second])
                .invert()
                .mul(rotation);
        double side = left.w < 0 ? -1 : 1;
        angles[first] = 2 * angle(side * along(new Vec(left.x, left.y, left.z), first), side * left.w);
        return new Vec(angles[0], angles[1], angles[2]);
    }

    private static double angle(double sine, double cosine) {
        return StrictMath.atan2(sine, cosine) * (180 / Math.PI);
    }

    private static double along(Vec v, int axis) {
        return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
    }
}
