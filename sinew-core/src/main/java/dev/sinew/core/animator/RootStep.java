package dev.sinew.core.animator;

import dev.sinew.core.clip.RootPath;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import java.nio.ByteBuffer;

/**
 * How far the clips carried a character in one tick or frame, seen from where it stood and faced at the start. Move it,
 * and then turn it:
 *
 * <pre>{@code
 * x += step.worldX(facing);
 * z += step.worldZ(facing);
 * facing += step.turn();
 * }</pre>
 *
 * <p>Whoever gives one out overwrites it later. Not thread-safe.
 */
public final class RootStep {
    static final int SAVED_SIZE = 3 * Double.BYTES;

    private final Quat heading = new Quat();
    private final Vec turned = new Vec();
    private double x;
    private double z;
    private double turn;

    RootStep() {}

    /** Metres to the character's left. */
    public double x() {
        return x;
    }

    /** Metres ahead. */
    public double z() {
        return z;
    }

    /** Radians about +Y, from +Z toward +X. */
    public double turn() {
        return turn;
    }

    /** Metres along the world's X, for a character that faced {@code facing} radians from +Z toward +X. */
    public double worldX(double facing) {
        return rotate(x, z, facing).x;
    }

    /** Metres along the world's Z, likewise. */
    public double worldZ(double facing) {
        return rotate(x, z, facing).z;
    }

    private Vec rotate(double left, double ahead, double angle) {
        turned.set(left, 0, ahead);
        return angle == 0 ? turned : heading.yaw(angle).rotate(turned);
    }

    RootStep clear() {
        scale(0);
        return this;
    }

    void scale(double factor) {
        // Adding 0 makes the same bits of -0 and 0.
        x = x * factor + 0.0;
        z = z * factor + 0.0;
        turn = turn * factor + 0.0;
    }

    /** Blends in another step that is taken at the same time. */
    void add(RootStep other, double weight) {
        x += other.x * weight;
        z += other.z * weight;
        turn += other.turn * weight;
    }

    /** Goes on along a path between two time ratios. The second may lie some passes before or after. */
    RootStep follow(RootPath path, double from, double to) {
        double start = from;
        double end = to;
        while (end > 1 || end < 0) {
            int edge = end > 1 ? 1 : 0;
            followWithinPass(path, start, edge);
            start = 1 - edge;
            end += 1 - 2 * edge;
        }
        followWithinPass(path, start, end);
        return this;
    }

    private void followWithinPass(RootPath path, double from, double to) {
        then(path.x(to) - path.x(from), path.z(to) - path.z(from), path.turn(from), path.turn(to));
    }

    /** Goes on by the part of another step that lies between two shares of it. */
    void follow(RootStep step, double from, double to) {
        then(step.x * (to - from), step.z * (to - from), step.turn * from, step.turn * to);
    }

    /** Goes on by a move that is given in a frame where the character's heading went from one angle to another. */
    private void then(double left, double ahead, double headingBefore, double headingAfter) {
        Vec move = rotate(left, ahead, turn - headingBefore);
        x += move.x;
        z += move.z;
        turn += headingAfter - headingBefore;
    }

    void save(ByteBuffer dest) {
        dest.putDouble(x).putDouble(z).putDouble(turn);
    }

    void restore(ByteBuffer source) {
        double left = source.getDouble();
        double ahead = source.getDouble();
        double angle = source.getDouble();
        Animator.checkSaved(Double.isFinite(left + ahead + angle));
        x = left;
        z = ahead;
        turn = angle;
    }

    @Override
    public String toString() {
        return "RootStep[x=" + x + ", z=" + z + ", turn=" + turn + "]";
    }
}
