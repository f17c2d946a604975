package dev.sinew.core.clip;

import dev.sinew.core.support.Affine;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;

/** Carries curves into another frame. Interpolation commutes with these maps, so only the keys change. */
final class CurveMaps {
    private CurveMaps() {}

    static Curve points(Curve curve, Affine map) {
        float[] values = curve.values();
        Vec v = new Vec();
        for (int i = 0; i < values.length / 3; i++) {
            boolean tangent = curve.interpolation() == Curve.Interpolation.CUBIC && i % 3 != 1;
            v.set(values, 3 * i);
            (tangent ? map.direction(v) : map.point(v)).store(values, 3 * i);
        }
        return new Curve(curve.interpolation(), 3, curve.times(), values);
    }

    /** Points carried along at a constant velocity, from where they are at time 0. */
    static Curve drifting(Curve curve, Vec velocity) {
        float[] times = curve.times();
        float[] values = curve.values();
        int perKey = values.length / 3 / times.length;
        Vec v = new Vec();
        for (int i = 0; i < values.length / 3; i++) {
            boolean tangent = perKey == 3 && i % 3 != 1;
            v.set(values, 3 * i).add(tangent ? 1 : times[i / perKey], velocity).store(values, 3 * i);
        }
        return new Curve(curve.interpolation(), 3, times, values);
    }

    /** Each rotation followed by {@code turn}. */
    static Curve rotations(Curve curve, Quat turn) {
        float[] values = curve.values();
        for (int at = 0; at < values.length; at += 4) {
            new Quat().set(turn).mul(new Quat().set(values, at, 1)).store(values, at, 1);
        }
        return new Curve(curve.interpolation(), 4, curve.times(), values);
    }
}
