package dev.sinew.core.sample;

import dev.sinew.core.skeleton.Transform;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A turn, then a move. */
record Frame(Vec origin, Turn turn) {
    static Frame at(double x, double y, double z) {
        return new Frame(new Vec(x, y, z), Turn.NONE);
    }

    Frame turned(Turn local) {
        return new Frame(origin, turn.times(local));
    }

    Frame times(Frame child) {
        return new Frame(apply(child.origin), turn.times(child.turn));
    }

    Vec apply(Vec point) {
        return origin.plus(turn.apply(point));
    }

    /** Writes the inverse as 16 floats, column-major, over zeros. */
    void writeInverse(float[] dest, int at) {
        Turn back = turn.inverse();
        back.apply(new Vec(1, 0, 0)).write(dest, at);
        back.apply(new Vec(0, 1, 0)).write(dest, at + 4);
        back.apply(new Vec(0, 0, 1)).write(dest, at + 8);
        back.apply(origin.times(-1)).write(dest, at + 12);
        dest[at + 15] = 1;
    }

    Transform transform() {
        return new Transform(
                new Vector3f((float) origin.x(), (float) origin.y(), (float) origin.z()),
                new Quaternionf((float) turn.x(), (float) turn.y(), (float) turn.z(), (float) turn.w()),
                new Vector3f(1, 1, 1));
    }
}
