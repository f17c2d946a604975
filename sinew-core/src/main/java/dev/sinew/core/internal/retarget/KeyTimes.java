package dev.sinew.core.internal.retarget;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.Curve;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Chooses the times at which a clip is posed on its own skeleton and keyed on another. */
final class KeyTimes {
    // Seconds. Keys at 30 and 60 a second are kept as they are.
    private static final float SHORTEST_GAP = 1 / 64f;
    private static final float LONGEST_GAP = 1 / 29f;

    /** Bounds the work on a clip whose keys lie hours apart. */
    private static final int MOST_SPLITS = 64;

    /** Forty-six minutes of a 100-joint rig at 60 keys a second. */
    private static final int MOST_JOINT_KEYS = 1 << 24;

    private KeyTimes() {}

    /**
     * Both ends and the clip's own keys, thinned where they crowd and filled in where they are sparse.
     *
     * @param joints in the larger of the two skeletons
     */
    static float[] of(ClipCurves curves, int joints) {
        // By time, whether the key must stay.
        Map<Float, Boolean> keys = new TreeMap<>(Map.of(curves.duration(), true));
        for (Channel channel : curves.channels()) {
            boolean jumps = channel.curve().interpolation() == Curve.Interpolation.STEP;
            for (float time : channel.curve().times()) {
                if (channel.kind() != Channel.Kind.MORPH && time > 0 && time <= curves.duration()) {
                    keys.merge(time, jumps, Boolean::logicalOr);
                    if (jumps) {
                        keys.put(Math.nextDown(time), true);
                    }
                }
            }
        }
        List<Float> times = new ArrayList<>(List.of(0f));
        keys.forEach((time, stays) -> {
            float last = times.get(times.size() - 1);
            float gap = time - last;
            if (gap >= SHORTEST_GAP || (stays && gap > 0)) {
                int splits = (int) Math.min(MOST_SPLITS, Math.ceil(gap / LONGEST_GAP));
                for (int split = 1; split < splits; split++) {
                    times.add(last + gap * split / splits);
                }
                times.add(time);
            }
        });
        if ((long) times.size() * joints > MOST_JOINT_KEYS) {
            throw new IllegalArgumentException("it needs " + times.size() + " keys for " + joints
                    + " joints, and the limit for their product is " + MOST_JOINT_KEYS + ". Split the clip");
        }
        float[] array = new float[times.size()];
        for (int key = 0; key < array.length; key++) {
            array[key] = times.get(key);
        }
        return array;
    }
}
