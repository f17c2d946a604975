package dev.sinew.core.sample;

/** A number that passes smoothly through keys, never overshoots them, and is at rest at the first and the last. */
final class SmoothKeys {
    private final double[] keys;

    /** Takes a time and a value for each key, in order of time. */
    SmoothKeys(double... keys) {
        this.keys = keys.clone();
    }

    /** A cosine whose period is 1. */
    static double cycle(double phase) {
        return StrictMath.cos(2 * Math.PI * phase);
    }

    /** Rises smoothly from 0 at 0 to 1 at 1, and is level outside. */
    static double ease(double share) {
        double u = Math.max(0, Math.min(share, 1));
        return u * u * (3 - 2 * u);
    }

    /** The cubic from one value to another as {@code u} goes from 0 to 1, with a slope at each end. */
    static double hermite(double from, double leaving, double to, double arriving, double u) {
        return from + (to - from) * ease(u) + u * (1 - u) * (leaving * (1 - u) - arriving * u);
    }

    double at(double time) {
        int key = 0;
        while (key + 4 < keys.length && keys[key + 2] <= time) {
            key += 2;
        }
        double span = keys[key + 2] - keys[key];
        double u = Math.max(0, Math.min((time - keys[key]) / span, 1));
        return hermite(keys[key + 1], span * slope(key), keys[key + 3], span * slope(key + 2), u);
    }

    private double slope(int key) {
        if (key == 0 || key + 2 == keys.length) {
            return 0;
        }
        double before = (keys[key + 1] - keys[key - 1]) / (keys[key] - keys[key - 2]);
        double after = (keys[key + 3] - keys[key + 1]) / (keys[key + 2] - keys[key]);
        return before * after > 0 ? 2 * before * after / (before + after) : 0;
    }
}
