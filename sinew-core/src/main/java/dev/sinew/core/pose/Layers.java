package dev.sinew.core.pose;

import dev.sinew.core.clip.Clip;
import java.util.Arrays;

/** The clips queued for one stage of a pose. The arrays are reused from pose to pose. */
final class Layers {
    Clip[] clips = new Clip[4];
    JointMask[] masks = new JointMask[4];
    float[] times = new float[4];
    float[] weights = new float[4];
    int count;

    void add(Clip clip, float seconds, float weight, JointMask mask) {
        if (count == clips.length) {
            clips = Arrays.copyOf(clips, 2 * count);
            masks = Arrays.copyOf(masks, 2 * count);
            times = Arrays.copyOf(times, 2 * count);
            weights = Arrays.copyOf(weights, 2 * count);
        }
        // Storing a reference runs the collector's write barrier, which in G1 is a memory fence.
        if (!same(clips[count], clip)) {
            clips[count] = clip;
        }
        if (!same(masks[count], mask)) {
            masks[count] = mask;
        }
        times[count] = seconds;
        weights[count++] = weight;
    }

    private static boolean same(Object a, Object b) {
        return a == b;
    }
}
