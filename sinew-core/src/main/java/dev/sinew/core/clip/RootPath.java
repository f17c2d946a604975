package dev.sinew.core.clip;

/**
 * Where a clip has carried a character, from where it started: +Z is ahead of it then, and +X to its left. Get one from
 * {@link RootMotion#path}. Immutable, and makes no garbage.
 */
public final class RootPath {
    /** Holds x, the turn and z. */
    private final Curve curve;

    private final float duration;

    RootPath(Curve curve, float duration) {
        this.curve = curve;
        this.duration = duration;
    }

    /** Metres to the left, at a share of the clip from 0 to 1. */
    public double x(double timeRatio) {
        return at(timeRatio, 0);
    }

    /** Metres ahead. */
    public double z(double timeRatio) {
        return at(timeRatio, 2);
    }

    /** Radians about +Y, from +Z toward +X. It counts whole turns too. */
    public double turn(double timeRatio) {
        return at(timeRatio, 1);
    }

    private double at(double timeRatio, int component) {
        return curve.component((float) (timeRatio * duration), component);
    }
}
