package dev.sinew.core.pose;

import static dev.sinew.core.internal.kernel.Layout.GROUP;

import dev.sinew.core.internal.kernel.Layout;
import dev.sinew.core.skeleton.Skeleton;
import java.util.Objects;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Every joint's transform relative to its parent, for engines that walk their own hierarchy. A {@link Poser} fills it;
 * the caller owns it. Any number of threads may read it while none fills it. Reading makes no garbage.
 */
public final class LocalPose {
    final Layout layout;
    final float[] locals;

    /** The rest pose. */
    public LocalPose(Skeleton skeleton) {
        layout = Layout.of(skeleton);
        locals = layout.rest.clone();
    }

    /** Writes a joint's translation, and returns {@code dest}. */
    public Vector3f translation(int joint, Vector3f dest) {
        return vector(joint, Layout.TRANSLATION, dest);
    }

    /** Writes a joint's rotation, at unit length, and returns {@code dest}. */
    public Quaternionf rotation(int joint, Quaternionf dest) {
        int at = Layout.local(layout.lanes[joint]);
        return dest.set(locals[at], locals[at + GROUP], locals[at + 2 * GROUP], locals[at + 3 * GROUP]);
    }

    /** Writes a joint's scale, and returns {@code dest}. */
    public Vector3f scale(int joint, Vector3f dest) {
        return vector(joint, Layout.SCALE, dest);
    }

    /** A morph weight, by its index in the skeleton. */
    public float morphWeight(int morph) {
        return locals[layout.morph(Objects.checkIndex(morph, layout.morphs))];
    }

    private Vector3f vector(int joint, int part, Vector3f dest) {
        int at = Layout.local(layout.lanes[joint]) + part;
        return dest.set(locals[at], locals[at + GROUP], locals[at + 2 * GROUP]);
    }
}
