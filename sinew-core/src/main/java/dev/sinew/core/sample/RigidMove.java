package dev.sinew.core.sample;

import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.support.Vec;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A turn, then a move. */
record RigidMove(Vec origin, Turn turn) {
    static RigidMove at(double x, double y, double z) {
        return new RigidMove(new Vec(x, y, z), Turn.NONE);
    }

    RigidMove turned(Turn local) {
        return new RigidMove(origin, turn.times(local));
    }

    RigidMove times(RigidMove child) {
        return new RigidMove(apply(child.origin), turn.times(child.turn));
    }

    Vec apply(Vec point) {
        return origin.plus(turn.apply(point));
    }

    /** Writes the inverse as 16 floats, column-major, over zeros. */
    void writeInverse(float[] dest, int at) {
        Turn back = turn.inverse();
        back.apply(new Vec(1, 0, 0)).store(dest, at);
        back.apply(new Vec(0, 1, 0)).store(dest, at + 4);
        back.apply(new Vec(0, 0, 1)).store(dest, at + 8);
        back.apply(origin.times(-1)).store(dest, at + 12);
        dest[at + 15] = 1;
    }

    Transform transform() {
        return new Transform(
                new Vector3f((float) origin.x, (float) origin.y, (float) origin.z),
                new Quaternionf((float) turn.x(), (float) turn.y(), (float) turn.z(), (float) turn.w()),
                new Vector3f(1, 1, 1));
    }
}
