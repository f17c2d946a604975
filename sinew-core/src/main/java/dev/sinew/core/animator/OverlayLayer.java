package dev.sinew.core.animator;

import static dev.sinew.core.snapshot.AnimSnapshot.OVERLAY;

import dev.sinew.core.snapshot.PackedSnapshot;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The overlay slot. It holds one clip, so a change of state spends half its fade leaving the old
 * clip and half entering the new one. Entering the state that is showing restarts it at once.
 */
final class OverlayLayer {
    static final int SAVED_SIZE = Track.SAVED_SIZE + 2 + 4 + 8 + 1;

    private final Track track;

    /** The state that the layer is in, or null when it is empty. */
    private @Nullable Motion target;

    /** Whether the track plays the target, and not an earlier state that is fading out. */
    private boolean showingTarget;

    private float changePerTick = 1;
    private double startPhase;

    OverlayLayer(Motion any) {
        track = new Track(any);
    }

    @Nullable
    Motion target() {
        return target;
    }

    boolean finished() {
        return showingTarget && track.finished;
    }

    void enter(@Nullable Motion motion, float fadeTicks, boolean keepPhase) {
        target = motion;
        startPhase = keepPhase && track.weight > 0 ? track.phase : 0;
        boolean swaps = motion != null && track.weight > 0 && track.motion != motion;
        changePerTick = 1 / Math.max(1, swaps ? fadeTicks / 2 : fadeTicks);
        showingTarget = motion != null && !swaps;
        if (motion != null && !swaps) {
            float weight = track.weight;
            track.start(motion, startPhase);
            track.weight = weight;
        }
    }

    void advance(float[] parameters, double tickSeconds, Animator.@Nullable Listener listener) {
        if (!showingTarget) {
            track.weight = track.weight - changePerTick < 1e-4f ? 0 : track.weight - changePerTick;
            if (track.weight > 0) {
                track.advance(parameters, tickSeconds, null);
            } else if (target != null) {
                track.start(target, startPhase);
                showingTarget = true;
            }
        }
        if (showingTarget) {
            track.weight = Math.min(1, track.weight + changePerTick);
            track.advance(parameters, tickSeconds, listener);
        }
    }

    void write(PackedSnapshot dest) {
        if (track.weight == 0) {
            dest.clear(OVERLAY);
        } else {
            dest.set(OVERLAY, track.motion.clips[0], track.timeRatio(0), track.weight);
        }
    }

    void save(ByteBuffer dest) {
        track.save(dest);
        dest.putShort((short) (target == null ? -1 : target.index)).putFloat(changePerTick);
        dest.putDouble(startPhase).put((byte) (showingTarget ? 1 : 0));
    }

    void restore(ByteBuffer source, Motion[] motions) {
        track.restore(source, motions);
        int index = Animator.checkSaved(source.getShort(), -1, motions.length - 1);
        target = index < 0 ? null : motions[index];
        changePerTick = source.getFloat();
        startPhase = source.getDouble();
        Animator.checkSaved(changePerTick >= 0 && changePerTick <= 1 && startPhase >= 0 && startPhase <= 1);
        showingTarget = source.get() != 0;
    }
}
