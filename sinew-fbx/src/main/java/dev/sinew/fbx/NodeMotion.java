package dev.sinew.fbx;

import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;

/** A scale, then a rotation, then a translation, each over time. */
record NodeMotion(Signal<Vec> translation, Signal<Quat> rotation, Signal<Vec> scale) {
    static final String ROTATION = "Lcl Rotation";
    static final String SCALE = "Lcl Scaling";

    /**
     * Folds a node's offsets, pivots and three rotations together. A point is scaled about the scaling pivot, moved by
     * the scaling offset, turned about the rotation pivot, and moved by the rotation offset and the translation.
     */
    static NodeMotion of(SceneObject node, PropertyValues values) {
        Signal<Quat> rotation = rotation(node, values);
        Signal<Vec> scale = values.vector(node, SCALE, 1);
        Signal<Vec> pivot = values.vector(node, "RotationPivot", 0);
        Signal<Vec> scalingPivot = values.vector(node, "ScalingPivot", 0);

        Signal<Vec> scaledPivot = isZero(scalingPivot) ? scalingPivot : product(scalingPivot, scale);
        Signal<Vec> scaledOrigin = sum(sum(values.vector(node, "ScalingOffset", 0), 1, scalingPivot), -1, scaledPivot);
        Signal<Vec> arm = sum(scaledOrigin, -1, pivot);
        Signal<Vec> turnedArm = isZero(arm) ? arm : arm.with(rotation, (v, q) -> q.rotate(new Vec().set(v)));
        Signal<Vec> moved = sum(values.vector(node, "Lcl Translation", 0), 1, values.vector(node, "RotationOffset", 0));
        return new NodeMotion(sum(sum(moved, 1, pivot), 1, turnedArm), rotation, scale);
    }

    private static Signal<Quat> rotation(SceneObject node, PropertyValues values) {
        Signal<Vec> angles = values.vector(node, ROTATION, 0);
        if (node.integer("RotationActive", 1) == 0 || node.integer("RotationSpaceForLimitOnly", 0) != 0) {
            return angles.map(RotationOrder.XYZ::rotation);
        }
        RotationOrder order = RotationOrder.of(node);
        Signal<Quat> pre = values.vector(node, "PreRotation", 0).map(RotationOrder.XYZ::rotation);
        Signal<Quat> post = values.vector(node, "PostRotation", 0)
                .map(degrees -> RotationOrder.XYZ.rotation(degrees).invert());
        return Signal.from(
                time -> new Quat()
                        .set(pre.at(time))
                        .mul(order.rotation(angles.at(time)))
                        .mul(post.at(time)),
                pre,
                angles,
                post);
    }

    /** Multiplies axis by axis. */
    static Signal<Vec> product(Signal<Vec> first, Signal<Vec> second) {
        return first.with(second, (a, b) -> new Vec(a.x * b.x, a.y * b.y, a.z * b.z));
    }

    private static Signal<Vec> sum(Signal<Vec> first, double times, Signal<Vec> second) {
        return isZero(second)
                ? first
                : first.with(second, (a, b) -> new Vec().set(a).add(times, b));
    }

    private static boolean isZero(Signal<Vec> signal) {
        return !signal.isKeyed() && signal.at(0).length() == 0;
    }
}
