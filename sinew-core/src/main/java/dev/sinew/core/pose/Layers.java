package dev.sinew.core.pose;

import dev.sinew.core.clip.Clip;
import dev.sinew.core.internal.kernel.Sampling;
import java.util.Arrays;

/** The clips queued for one stage of a pose. The arrays are reused from pose to pose. */
final class Layers {
    Clip[] clips = new Clip[4];
    JointMask[] masks = new JointMask[4];

    /** Each clip's row, and the share of the way to the next. Seeking here lets the seeks of several layers overlap. */
    int[] rows = new int[4];

    float[] shares = new float[4];
    float[] weights = new float[4];
    int count;

    void add(Clip clip, float seconds, float weight, JointMask mask) {
        if (count == clips.length) {
            clips = Arrays.copyOf(clips, 2 * count);
            masks = Arrays.copyOf(masks, 2 * count);
            rows = Arrays.copyOf(rows, 2 * count);
            shares = Arrays.copyOf(shares, 2 * count);
            weights = Arrays.copyOf(weights, 2 * count);
        }
        if (!same(clips[count], clip)) {
            clips[count] = clip;
        }
        if (!same(masks[count], mask)) {
            masks[count] = mask;
        }
        float time = Sampling.clamped(clip, seconds);
        int row = Sampling.row(clip, time);
        rows[count] = row;
        shares[count] = Sampling.share(clip, row, time);
        weights[count++] = weight;
    }

    /** Asked before storing a reference, which runs the collector's write barrier: in G1, a memory fence. */
    static boolean same(Object a, Object b) {
        return a == b;
    }
}
