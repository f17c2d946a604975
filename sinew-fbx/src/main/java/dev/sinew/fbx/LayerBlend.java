package dev.sinew.fbx;

import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;

/** How an animation layer's value for one property combines with what the layers below it give. */
final class LayerBlend {
    private static final int ADDITIVE = 0;
    private static final int PASS_THROUGH = 2;

    private final long mode;
    private final boolean asRotation;
    private final boolean asScale;
    private final RotationOrder order;

    LayerBlend(SceneObject layer, SceneObject target, String property) {
        mode = layer.integer("BlendMode", ADDITIVE);
        asRotation = property.equals(NodeMotion.ROTATION) && layer.integer("RotationAccumulationMode", 0) == 0;
        asScale = property.equals(NodeMotion.SCALE) && layer.integer("ScaleAccumulationMode", 0) == 0;
        order = RotationOrder.of(target);
    }

    Signal<Vec> apply(Signal<Vec> below, Signal<Vec> value, Signal<Vec> percent) {
        if (mode != ADDITIVE && mode != PASS_THROUGH) {
            return value;
        }
        return Signal.from(
                time -> mix(below.at(time), value.at(time), Math.max(0, Math.min(percent.at(time).x / 100, 1))),
                below,
                value,
                percent);
    }

    private Vec mix(Vec below, Vec value, double weight) {
        if (asRotation) {
            Quat from = order.rotation(below);
            Quat to = order.rotation(value);
            return order.degrees(mode == ADDITIVE ? from.mul(new Quat().slerp(to, weight)) : from.slerp(to, weight));
        }
        double kept = mode == ADDITIVE ? 1 : 1 - weight;
        if (asScale) {
            return new Vec(
                    power(below.x, kept) * power(value.x, weight),
                    power(below.y, kept) * power(value.y, weight),
                    power(below.z, kept) * power(value.z, weight));
        }
        return new Vec().add(kept, below).add(weight, value);
    }

    /** A share of a scale factor. A mirror stays one. */
    private static double power(double factor, double share) {
        return share == 0 ? 1 : Math.copySign(StrictMath.pow(Math.abs(factor), share), factor);
    }
}
