package dev.sinew.core.skeleton;

import dev.sinew.core.support.Require;

/**
 * A weight that clips animate and morph targets follow. Several mesh parts may share one.
 *
 * @param rest the weight when no clip plays, usually 0 to 1
 */
public record Morph(String name, float rest) {
    /** Refuses a non-finite weight. */
    public Morph {
        Require.finite("a morph weight", rest);
    }
}
