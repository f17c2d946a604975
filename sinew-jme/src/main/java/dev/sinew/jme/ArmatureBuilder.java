package dev.sinew.jme;

import com.jme3.anim.Armature;
import com.jme3.anim.Joint;
import com.jme3.anim.MatrixJointModelTransform;
import com.jme3.math.Matrix4f;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Builds one armature for a skeleton and all of its skins. A joint has the same index in both. */
final class ArmatureBuilder {
    /** Begins the name of a joint that only carries a second inverse bind matrix for its parent. */
    static final String SECOND_BIND = "sinew.bind.";

    private record Bind(int joint, org.joml.Matrix4f inverse) {}

    private final List<Joint> joints = new ArrayList<>();
    private final Map<Bind, Integer> binds = new HashMap<>();
    private final Set<Integer> bound = new HashSet<>();

    ArmatureBuilder(Skeleton skeleton) {
        org.joml.Matrix4f[] rest = Pose.restMatrices(skeleton);
        Transforms transforms = new Transforms();
        for (var source : skeleton.joints()) {
            Joint joint = new Joint(source.name());
            // jMonkeyEngine's joints inherit everything, so one that must not is a root, placed in model space.
            if (source.parent() < 0 || source.ignored().isEmpty()) {
                Transforms.copy(source.rest(), joint.getLocalTransform());
                if (source.parent() >= 0) {
                    joints.get(source.parent()).addChild(joint);
                }
            } else {
                transforms.decompose(rest[joints.size()], joint.getLocalTransform());
            }
            joints.add(joint);
        }
    }

    /** The armature joint that stands for a skin's slot. jMonkeyEngine keeps one inverse bind matrix to a joint. */
    int joint(Skin skin, int slot) {
        return binds.computeIfAbsent(
                new Bind(skin.joint(slot), skin.inverseBind(slot, new org.joml.Matrix4f())), this::bind);
    }

    private int bind(Bind bind) {
        int index = bind.joint;
        if (!bound.add(index)) {
            index = joints.size();
            joints.add(new Joint(SECOND_BIND + index));
            joints.get(bind.joint).addChild(joints.get(index));
        }
        joints.get(index).setInverseModelBindMatrix(new Matrix4f(bind.inverse.get(new float[16])));
        return index;
    }

    Armature build() {
        Armature armature = new Armature(joints.toArray(Joint[]::new));
        // The default multiplies scales apart from rotations, which is wrong below an uneven scale.
        armature.setModelTransformClass(MatrixJointModelTransform.class);
        armature.saveInitialPose();
        armature.update();
        return armature;
    }
}
