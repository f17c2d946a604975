package dev.sinew.core.skeleton;

import dev.sinew.core.support.Names;
import java.util.List;

/** Everything that a clip can move: joints, parents first, and morph weights. Immutable. */
public final class Skeleton {
    /** The most joints, and the most morph weights, in a skeleton. */
    public static final int MAX_JOINTS = 1 << 16;

    private final List<Joint> joints;
    private final List<Morph> morphs;

    /** A skeleton with no morph weights. */
    public Skeleton(List<Joint> joints) {
        this(joints, List.of());
    }

    /**
     * Copies the lists.
     *
     * @throws IllegalArgumentException if a joint does not come after its parent, or there are too many
     */
    public Skeleton(List<Joint> joints, List<Morph> morphs) {
        this.joints = List.copyOf(joints);
        this.morphs = List.copyOf(morphs);
        if (joints.size() > MAX_JOINTS || morphs.size() > MAX_JOINTS) {
            throw new IllegalArgumentException("there are " + joints.size() + " joints and " + morphs.size()
                    + " morph weights, and the limit for each is " + MAX_JOINTS);
        }
        for (int j = 0; j < joints.size(); j++) {
            Joint joint = this.joints.get(j);
            if (joint.parent() < -1 || joint.parent() >= j) {
                throw new IllegalArgumentException("joint " + j + " (" + joint.name() + ") has parent " + joint.parent()
                        + ", but parents must come first");
            }
        }
    }

    /** The joints. An index in this list is how every other class names a joint. */
    public List<Joint> joints() {
        return joints;
    }

    /** The number of joints. */
    public int jointCount() {
        return joints.size();
    }

    /** The morph weights. */
    public List<Morph> morphs() {
        return morphs;
    }

    /**
     * The index of the first joint with a name. Letter case matters only where it tells two joints apart.
     *
     * @throws IllegalArgumentException listing the nearest names
     */
    public int jointIndex(String name) {
        return Names.indexOf("joint", name, joints.stream().map(Joint::name).toList());
    }
}
