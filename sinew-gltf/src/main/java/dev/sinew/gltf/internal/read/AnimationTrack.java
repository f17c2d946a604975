package dev.sinew.gltf.internal.read;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.Curve;
import java.util.List;

/**
 * An animation channel whose keys are checked, but still lie in the file's buffer.
 *
 * @param target a joint, or the first of the morph weights
 * @param targets how many morph weights it moves; 1 for a joint
 */
record AnimationTrack(
        Channel.Kind kind,
        int target,
        int targets,
        Curve.Interpolation interpolation,
        Accessor times,
        Accessor values) {
    void decodeInto(List<Channel> channels) {
        float[] seconds = times.floats();
        float[] all = values.floats();
        if (targets == 1) {
            channels.add(new Channel(target, kind, new Curve(interpolation, kind.width(), seconds, all)));
            return;
        }
        for (int t = 0; t < targets; t++) {
            float[] own = new float[all.length / targets];
            for (int i = 0; i < own.length; i++) {
                own[i] = all[i * targets + t];
            }
            channels.add(new Channel(target + t, kind, new Curve(interpolation, 1, seconds, own)));
        }
    }
}
