package dev.sinew.soft.body;

import dev.sinew.core.pose.Pose;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.support.Require;
import dev.sinew.core.support.Vec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Pins the core of a body to a skeleton's joints, so that the flesh round it follows an animated character. Call
 * {@link #follow} before each step, on the body's thread.
 */
public final class BoneBinding {
    private record Tie(int particle, int joint, Vector3fc local) {}

    private final SoftBody body;
    private final Skeleton skeleton;

    /** Each joint in the body's frame, as last seen. */
    private final Matrix4f[] joints;

    private final List<Tie> ties = new ArrayList<>();
    private final Matrix4f scratch = new Matrix4f();
    private final Vector3f point = new Vector3f();

    /**
     * Starts a binding that holds nothing yet.
     *
     * @param pose the pose that the body now has
     * @param modelToBody takes the pose's model space to the body's frame, in metres
     */
    public BoneBinding(SoftBody body, Pose pose, Matrix4fc modelToBody) {
        this.body = body;
        skeleton = pose.skeleton();
        joints = new Matrix4f[skeleton.jointCount()];
        Arrays.setAll(joints, joint -> new Matrix4f());
        follow(pose, modelToBody);
    }

    /** Makes particles move rigidly with a joint, from where they are now. */
    public void attach(int joint, int... particles) {
        Matrix4f inverse = joints[Require.index("joint", joint, joints.length)].invertAffine(new Matrix4f());
        if (!inverse.isFinite()) {
            throw new IllegalArgumentException("joint " + joint + " is scaled to nothing, and cannot carry particles");
        }
        for (int particle : particles) {
            body.pin(particle);
            ties.add(new Tie(particle, joint, inverse.transformPosition(body.position(particle, new Vector3f()))));
        }
    }

    /**
     * Attaches each particle within a radius of a bone, the segment from a joint to a child, to that bone's joint.
     * Bones whose joint lies outside the body, such as a root on the floor, are passed over.
     *
     * @param radius metres; about the size of a tet, so that every bone gets some particles
     * @return how many were attached
     */
    public int attachNearBones(float radius) {
        Arguments.notNegative(radius, "radius");
        int[] nearest = new int[body.particleCount()];
        double[] least = new double[nearest.length];
        Arrays.fill(least, Double.POSITIVE_INFINITY);
        Vec unused = new Vec();
        for (int child = 0; child < joints.length; child++) {
            int parent = skeleton.joints().get(child).parent();
            int joint = parent < 0 ? child : parent;
            Vector3f start = joints[joint].getTranslation(new Vector3f());
            if (!isNearFlesh(start, radius)) {
                continue;
            }
            Collider bone = Collider.capsule(start, joints[child].getTranslation(new Vector3f()), 0);
            for (int particle = 0; particle < nearest.length; particle++) {
                double distance = bone.tool.distance(Vec.of(body.position(particle, point)), unused);
                if (distance < least[particle] && body.mass(particle) > 0) {
                    least[particle] = distance;
                    nearest[particle] = joint;
                }
            }
        }
        int before = ties.size();
        for (int particle = 0; particle < nearest.length; particle++) {
            if (least[particle] <= radius) {
                attach(nearest[particle], particle);
            }
        }
        return ties.size() - before;
    }

    /** Sends the attached particles to their places in a pose, steadily over the next step. Makes no garbage. */
    public void follow(Pose pose, Matrix4fc modelToBody) {
        if (!pose.skeleton().equals(skeleton)) {
            throw new IllegalArgumentException("the pose is of another skeleton");
        }
        for (int joint = 0; joint < joints.length; joint++) {
            joints[joint].set(modelToBody).mulAffine(pose.matrix(joint, scratch));
        }
        for (int i = 0; i < ties.size(); i++) {
            Tie tie = ties.get(i);
            body.pinTo(tie.particle, joints[tie.joint].transformPosition(tie.local, point));
        }
    }

    /** Frees every attached particle. */
    public void detach() {
        body.unpin(ties.stream().mapToInt(Tie::particle).toArray());
        ties.clear();
    }

    private boolean isNearFlesh(Vector3fc joint, float radius) {
        return IntStream.range(0, body.particleCount())
                .anyMatch(particle -> body.position(particle, point).distance(joint) <= 2 * radius);
    }
}
