package dev.sinew.core.clip;

import dev.sinew.core.support.Require;

/**
 * A curve and what it moves. Its values replace the rest value; they are not added to it.
 *
 * @param target the index of a joint or, for {@link Kind#MORPH}, of a morph weight
 */
public record Channel(int target, Kind kind, Curve curve) {
    /** What a channel animates. */
    public enum Kind {
        /** A joint's position relative to its parent. */
        TRANSLATION(3),
        /** A joint's rotation relative to its parent. */
        ROTATION(4),
        /** A joint's scale along its own axes. */
        SCALE(3),
        /** One morph weight. */
        MORPH(1);

        private final int width;

        Kind(int width) {
            this.width = width;
        }

        /** Numbers per value. */
        public int width() {
            return width;
        }
    }

    /** Refuses a curve whose width does not suit the kind. */
    public Channel {
        Require.length("a key of a " + kind + " channel", curve.width(), kind.width());
    }
}
