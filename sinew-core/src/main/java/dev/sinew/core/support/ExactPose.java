package dev.sinew.core.support;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.internal.kernel.Hierarchy;
import dev.sinew.core.internal.kernel.Layout;
import dev.sinew.core.skeleton.Skeleton;
import java.util.Arrays;

/** Every joint's frame in model space, straight from a clip's curves. For set-up code that looks at a clip once. */
public final class ExactPose {
    private ExactPose() {}

    public static Affine[] atRest(Skeleton skeleton) {
        Layout layout = Layout.of(skeleton);
        return frames(layout, layout.restPose);
    }

    public static Affine[] at(Skeleton skeleton, ClipCurves curves, float seconds) {
        Layout layout = Layout.of(skeleton);
        float[] locals = layout.rest.clone();
        float[] value = new float[4];
        for (Channel channel : curves.channels()) {
            channel.curve().sample(seconds, value, 0);
            int at = layout.index(channel.kind(), channel.target());
            for (int c = 0; c < channel.kind().width(); c++) {
                locals[at + c * Layout.GROUP] = value[c];
            }
        }
        float[] matrices = layout.restPose.clone();
        Hierarchy.all(layout, locals, matrices);
        return frames(layout, matrices);
    }

    private static Affine[] frames(Layout layout, float[] matrices) {
        Affine[] frames = new Affine[layout.joints];
        Arrays.setAll(frames, joint -> layout.affine(matrices, joint));
        return frames;
    }
}
