package dev.sinew.fbx;

import dev.sinew.core.support.Affine;
import dev.sinew.core.support.Vec;
import dev.sinew.fbx.SceneObject.Kind;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where each bone stood when a skin was bound to it, which need not be where the file's default pose has it. */
final class BindPoses {
    private static final int MATRIX = 16;

    private final FileSpace space;
    private final JointTree tree;
    private final Map<SceneObject, FbxField> posed = new HashMap<>();

    BindPoses(FbxScene scene, JointTree tree) {
        space = scene.space();
        this.tree = tree;
        for (SceneObject pose : scene.all(Kind.POSE)) {
            for (FbxField entry : pose.field().children("PoseNode")) {
                SceneObject node = scene.object(entry.child("Node").integer(0, 0));
                if (node != null && pose.field().text(2).equals("BindPose")) {
                    posed.putIfAbsent(node, entry.child("Matrix"));
                }
            }
        }
    }

    /**
     * The map from a mesh's joint to a bone's. A cluster states it. Failing that, the bone's place is the cluster's,
     * the bind pose's or the default pose's, whichever comes first.
     */
    Affine inverseBind(FbxField cluster, SceneObject bone, SceneObject meshNode) {
        Affine stated = matrix(cluster.child("Transform"));
        if (stated != null) {
            return space.betweenJoints(stated);
        }
        Affine bound = matrix(cluster.child("TransformLink"));
        FbxField pose = posed.get(bone);
        if (bound == null && pose != null) {
            bound = matrix(pose);
        }
        Affine boneToModel = bound != null ? space.toModel(bound) : tree.restMap(tree.carrier(bone));
        return boneToModel.inverse().after(tree.restMap(tree.carrier(meshNode)));
    }

    /** Null for a matrix that is missing, or all zeros. */
    private static @Nullable Affine matrix(FbxField field) {
        NumberArray array = field.array();
        if (array.length() != 0 && array.length() != MATRIX) {
            throw field.bad("has an array length of " + array.length() + ", but a matrix has " + MATRIX);
        }
        double[] m = array.doubles();
        if (!Arrays.stream(m).allMatch(Double::isFinite)) {
            throw field.bad("holds a number that is not finite");
        }
        return Arrays.stream(m).allMatch(number -> number == 0)
                ? null
                : new Affine(
                        new Vec(m[0], m[1], m[2]),
                        new Vec(m[4], m[5], m[6]),
                        new Vec(m[8], m[9], m[10]),
                        new Vec(m[12], m[13], m[14]));
    }
}
