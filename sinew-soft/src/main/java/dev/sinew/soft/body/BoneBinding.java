package dev.sinew.soft.body;

import dev.sinew.core.pose.Pose;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.support.Affine;
import dev.sinew.core.support.Require;
import dev.sinew.core.support.Vec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;

/**
 * Pins the core of a body to a skeleton's joints, so that the flesh round it follows an animated character. Call
 * {@link #follow} before each step, on the body's thread.
 */
public final class BoneBinding {
    private record Tie(int particle, int joint, Vec local) {}

    private final SoftBody body;
    private final Skeleton skeleton;

    /** The matrices of the joints in model space, 16 floats each, and of model space in the body's frame, as last seen. */
    private final float[] joints;

    private final float[] placement = new float[16];
    private final List<Tie> ties = new ArrayList<>();
    private final Matrix4f scratch = new Matrix4f();
    private final Vector3f point = new Vector3f();
    private final Vec place = new Vec();

    /**
     * Starts a binding that holds nothing yet.
     *
     * @param pose the pose that the body now has
     * @param modelToBody takes the pose's model space to the body's frame, in metres
     */
    public BoneBinding(SoftBody body, Pose pose, Matrix4fc modelToBody) {
        this.body = body;
        skeleton = pose.skeleton();
        joints = new float[16 * skeleton.jointCount()];
        follow(pose, modelToBody);
    }

    /** Makes particles move rigidly with a joint, from where they are now. */
    public void attach(int joint, int... particles) {
        Affine frame = inBody(Require.index("joint", joint, skeleton.jointCount()));
        if (!(Math.abs(frame.determinant()) > 0)) {
            throw new IllegalArgumentException("joint " + joint + " is scaled to nothing, and cannot carry particles");
        }
        Affine inverse = frame.inverse();
        for (int particle : particles) {
            body.pin(particle);
            ties.add(new Tie(particle, joint, inverse.point(position(particle))));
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
        for (int child = 0; child < skeleton.jointCount(); child++) {
            int parent = skeleton.joints().get(child).parent();
            int joint = parent < 0 ? child : parent;
            Vec start = inBody(joint).origin();
            if (!isNearFlesh(start, radius)) {
                continue;
            }
            Vec bone = inBody(child).origin().sub(start);
            for (int particle = 0; particle < nearest.length; particle++) {
                double distance = distance(position(particle).sub(start), bone);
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
        modelToBody.get(placement);
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            pose.matrix(joint, scratch).get(joints, 16 * joint);
        }
        for (int i = 0; i < ties.size(); i++) {
            Tie tie = ties.get(i);
            transform(placement, 0, transform(joints, 16 * tie.joint, place.set(tie.local)));
            body.pinTo(tie.particle, point.set(place.x, place.y, place.z));
        }
    }

    /** Frees every attached particle. */
    public void detach() {
        body.unpin(ties.stream().mapToInt(Tie::particle).toArray());
        ties.clear();
    }

    private Affine inBody(int joint) {
        return Affine.of(placement, 0).after(Affine.of(joints, 16 * joint));
    }

    private Vec position(int particle) {
        return Vec.of(body.position(particle, point));
    }

    private boolean isNearFlesh(Vec joint, float radius) {
        return IntStream.range(0, body.particleCount())
                .anyMatch(particle -> position(particle).sub(joint).length() <= 2 * radius);
    }

    /** From a point, which is overwritten, to a bone that begins at the origin. */
    private static double distance(Vec point, Vec bone) {
        double along = point.dot(bone);
        return point.add(along <= 0 ? 0 : -Math.min(1, along / bone.dot(bone)), bone)
                .length();
    }

    private static Vec transform(float[] m, int at, Vec v) {
        return v.set(
                m[at] * v.x + m[at + 4] * v.y + m[at + 8] * v.z + m[at + 12],
                m[at + 1] * v.x + m[at + 5] * v.y + m[at + 9] * v.z + m[at + 13],
                m[at + 2] * v.x + m[at + 6] * v.y + m[at + 10] * v.z + m[at + 14]);
    }
}
