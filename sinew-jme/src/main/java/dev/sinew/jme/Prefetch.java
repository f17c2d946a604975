package dev.sinew.jme;

import com.jme3.anim.Joint;
import com.jme3.math.Transform;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Pulls an armature into the processor's cache. A joint is a dozen small objects, and in a crowd jMonkeyEngine's
 * recursive update waits for them one at a time. Flat loops of reads that do not depend on each other overlap the waits.
 */
final class Prefetch {
    private final Joint[] joints;
    private final Transform[] transforms;

    /** Stored so that the compiler must do the reads. */
    @SuppressWarnings("unused")
    private float sink;

    Prefetch(Joint[] joints) {
        this.joints = joints;
        transforms = Arrays.stream(joints)
                .flatMap(joint -> Stream.of(joint.getLocalTransform(), joint.getModelTransform()))
                .toArray(Transform[]::new);
    }

    void run() {
        float sum = 0;
        for (Transform transform : transforms) {
            sum += transform.getTranslation().x + transform.getRotation().getW() + transform.getScale().z;
        }
        for (Joint joint : joints) {
            sum += joint.getChildren().size();
        }
        sink = sum;
    }
}
