package dev.sinew.core.pose;

import static dev.sinew.core.internal.kernel.Layout.GROUP;
import static dev.sinew.core.internal.kernel.Layout.MATRIX;

import dev.sinew.core.internal.kernel.Hierarchy;
import dev.sinew.core.internal.kernel.Layout;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Turns joints about model-space axes by changing their local rotations: what aiming and IK are made of. */
final class Turning {
    private final Layout layout;
    private final float[] locals;
    private final float[] matrices;
    private final Vec x = new Vec();
    private final Vec y = new Vec();
    private final Vec z = new Vec();
    private final Vec axis = new Vec();
    private final Quat own = new Quat();
    private final Quat rotation = new Quat();

    Turning(Layout layout, float[] locals) {
        this.layout = layout;
        this.locals = locals;
        matrices = layout.restPose.clone();
    }

    /** The lanes from a root down to the last of some joints, which must all lie on that way, in order. */
    static int[] path(Skeleton skeleton, int... joints) {
        Layout layout = Layout.of(skeleton);
        int[] lanes = Arrays.stream(joints)
                .map(joint -> JointMask.lane(layout, joint))
                .toArray();
        if (lanes.length == 0) {
            throw new IllegalArgumentException("a chain needs at least one joint");
        }
        int[] path = IntStream.iterate(
                        lanes[lanes.length - 1], lane -> lane < layout.joints, lane -> layout.parents[lane])
                .sorted()
                .toArray();
        for (int i = 0; i + 1 < lanes.length; i++) {
            if (lanes[i] >= lanes[i + 1] || Arrays.binarySearch(path, lanes[i]) < 0) {
                throw new IllegalArgumentException(
                        "joint " + skeleton.joints().get(joints[i + 1]).name() + " is not a descendant of "
                                + skeleton.joints().get(joints[i]).name());
            }
        }
        return path;
    }

    /** Brings the lanes of a path to model space, as the other methods need them. */
    void update(int[] path) {
        for (int lane : path) {
            Hierarchy.one(layout, locals, lane, matrices);
        }
    }

    Vec origin(int lane, Vec dest) {
        return dest.set(matrices, lane * MATRIX + 12);
    }

    /** Takes a direction from a lane's space to model space, at unit length. */
    Vec direction(int lane, Vec local, Vec dest) {
        int at = lane * MATRIX;
        return dest.set(0, 0, 0)
                .add(local.x, x.set(matrices, at))
                .add(local.y, y.set(matrices, at + 4))
                .add(local.z, z.set(matrices, at + 8))
                .normalise();
    }

    /** Turns a lane about its origin by a rotation given in model space as of the last update. */
    void turn(int lane, Quat turn) {
        int at = Layout.local(lane);
        unscaledAxis(lane, 0, x);
        unscaledAxis(lane, 1, y);
        unscaledAxis(lane, 2, z);
        // Under a mirrored parent, the same local turn runs the other way.
        double handedness = axis.set(x).cross(y).dot(z) < 0 ? -1 : 1;
        axis.set(turn.x, turn.y, turn.z).scale(handedness);
        own.set(axis.dot(x), axis.dot(y), axis.dot(z), turn.w).normalise();
        rotation.set(locals, at, GROUP).mul(own).store(locals, at, GROUP);
    }

    private void unscaledAxis(int lane, int index, Vec dest) {
        dest.set(matrices, lane * MATRIX + 4 * index)
                .scale(locals[Layout.local(lane) + Layout.SCALE + index * GROUP])
                .normalise();
    }
}
