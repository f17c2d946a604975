package dev.sinew.rewind.hitbox;

import dev.sinew.core.clip.JointRange;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.snapshot.AimPoses;
import dev.sinew.core.snapshot.AnimSet;
import dev.sinew.core.snapshot.AnimSnapshot;
import dev.sinew.core.support.Affine;
import dev.sinew.core.support.Vec;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * A ball on the character's vertical axis that holds its hitboxes in every pose.
 *
 * <p>A blend of rotations can leave the space that its clips sweep, so sampling poses would prove nothing. Instead a
 * joint that any clip or the aim turns is taken to turn every way, while translations and scales, which blend linearly,
 * stay within the extremes of the clips, widened by all that additive clips and aim poses can add at once.
 *
 * @param height of the centre above the character's position, in metres
 * @param radius in metres
 */
record BoundingSphere(double height, double radius) {
    /** Covers the rounding of a pose's floats. */
    private static final double SLACK = 1.002;

    /**
     * All that is known of a joint in model space.
     *
     * @param centre of a ball that holds the joint's origin
     * @param stretch the most by which its matrix lengthens anything
     * @param axes its matrix, if no clip changes the matrix's axes
     * @param even whether its axes are always of one length
     */
    private record Reach(
            Vector3f centre,
            double radius,
            double stretch,
            @Nullable Matrix4f axes,
            boolean even) {
        /** A ball that holds all points within a distance of a point in this joint's frame. */
        Reach around(Vector3f point, double spread, double farthest) {
            return axes == null
                    ? new Reach(centre, radius + stretch * farthest, stretch, null, even)
                    : new Reach(
                            axes.transformDirection(point, new Vector3f()).add(centre),
                            radius + stretch * spread,
                            stretch,
                            axes,
                            even);
        }
    }

    static BoundingSphere of(AnimSet animations, List<Hitbox> hitboxes, double scale) {
        Reach[] joints = reaches(animations);
        List<Reach> balls = new ArrayList<>();
        for (Hitbox hitbox : hitboxes) {
            Shape shape = hitbox.shape();
            double farthest = shape instanceof Shape.Capsule capsule
                    ? Math.max(capsule.from().distance(Point.ZERO), capsule.to().distance(Point.ZERO))
                            + capsule.radius()
                    : shape.centre().distance(Point.ZERO) + shape.reach();
            balls.add(joints[hitbox.joint()].around(vector(shape.centre()), shape.reach(), farthest));
        }
        double top = balls.stream()
                .mapToDouble(ball -> ball.centre.y + ball.radius)
                .max()
                .orElseThrow();
        double bottom = balls.stream()
                .mapToDouble(ball -> ball.centre.y - ball.radius)
                .min()
                .orElseThrow();
        double height = (top + bottom) / 2;
        double radius = balls.stream()
                .mapToDouble(
                        ball -> Geometry.length(ball.centre.x, ball.centre.y - height, ball.centre.z) + ball.radius)
                .max()
                .orElseThrow();
        if (!Double.isFinite(radius * scale)) {
            throw new IllegalArgumentException("the clips or hitboxes reach too far to be bounded");
        }
        return new BoundingSphere(height * scale, radius * scale * SLACK);
    }

    /** About the highest point of the hitboxes at rest, in the model's units. */
    static double restHeight(Skeleton skeleton, List<Hitbox> hitboxes) {
        Matrix4f[] rest = Pose.restMatrices(skeleton);
        double top = 0;
        for (Hitbox hitbox : hitboxes) {
            Affine joint = Affine.of(rest[hitbox.joint()].get(new float[16]), 0);
            Point centre = hitbox.shape().centre();
            double height = joint.point(new Vec(centre.x(), centre.y(), centre.z())).y;
            top = Math.max(top, height + hitbox.shape().reach() * joint.scale());
        }
        return top;
    }

    private static Reach[] reaches(AnimSet animations) {
        Skeleton skeleton = animations.skeleton();
        Matrix4f[] rest = Pose.restMatrices(skeleton);
        Matrix4f[] followed = followingRest(skeleton);
        Reach world = new Reach(new Vector3f(), 0, 1, new Matrix4f(), true);
        Reach[] reaches = new Reach[rest.length];
        for (int j = 0; j < reaches.length; j++) {
            Joint joint = skeleton.joints().get(j);
            Reach parent = joint.parent() < 0 ? world : reaches[joint.parent()];
            Play play = new Play(animations, j);
            Vector3f middle = new Vector3f(play.least).add(play.most).mul(0.5f);
            double spread = play.least.distance(play.most) / 2;
            boolean even = parent.even && play.even;
            if (joint.ignored().isEmpty()) {
                Reach origin = parent.around(middle, spread, middle.length() + spread);
                Matrix4f axes = parent.axes == null || play.turns ? null : rest[j];
                reaches[j] = new Reach(origin.centre, origin.radius, parent.stretch * play.stretch, axes, even);
                continue;
            }
            // The parent's axes, cut to unit length, stretch by at most √3 however they are sheared.
            double inherited = Math.max(parent.stretch, parent.even ? 1 : Math.sqrt(3));
            Vector3f offset = new Vector3f(joint.rest().translation());
            double moved = inherited * (middle.distance(offset) + spread);
            Reach origin = joint.ignored().contains(Joint.Ignore.TRANSLATION)
                    ? new Reach(
                            new Vector3f(),
                            inherited
                                    * followed[j].getTranslation(new Vector3f()).length(),
                            1,
                            null,
                            even)
                    : parent.around(offset, 0, offset.length());
            reaches[j] = new Reach(origin.centre, origin.radius + moved, inherited * play.stretch, null, even);
        }
        return reaches;
    }

    /** The rest matrices, were every joint to follow its parent fully. */
    private static Matrix4f[] followingRest(Skeleton skeleton) {
        Matrix4f[] matrices = new Matrix4f[skeleton.jointCount()];
        for (int j = 0; j < matrices.length; j++) {
            Joint joint = skeleton.joints().get(j);
            Matrix4f local = joint.rest().matrix(new Matrix4f());
            matrices[j] = joint.parent() < 0 ? local : local.mulLocal(matrices[joint.parent()]);
        }
        return matrices;
    }

    private static Vector3f vector(Point point) {
        return new Vector3f((float) point.x(), (float) point.y(), (float) point.z());
    }

    private static float longest(Vector3fc v) {
        return Math.max(Math.abs(v.x()), Math.max(Math.abs(v.y()), Math.abs(v.z())));
    }

    /** What any mix of the clips can do to one joint, relative to its parent. */
    private static final class Play {
        /** The corners of a box around the translation. */
        final Vector3f least;

        final Vector3f most;
        double stretch;

        /** Whether the joint's rotation or scale ever changes. */
        boolean turns;

        boolean even;

        Play(AnimSet animations, int joint) {
            Transform rest = animations.skeleton().joints().get(joint).rest();
            least = new Vector3f(rest.translation());
            most = new Vector3f(least);
            stretch = longest(rest.scale());
            turns = animations.aim().stream().anyMatch(share -> share.joint() == joint);
            even = rest.scale().x() == rest.scale().y()
                    && rest.scale().x() == rest.scale().z();
            Vector3f added = new Vector3f();
            double grown = 0;
            Vector3f low = new Vector3f();
            Vector3f high = new Vector3f();
            List<AnimSet.Entry> clips = new ArrayList<>(animations.entries());
            animations.globalLoops().forEach(loop -> clips.add(AnimSet.Entry.loop(loop)));
            for (AnimSet.Entry entry : clips) {
                JointRange range = JointRange.of(entry.clip(), joint);
                // A clip with a layer may be in every slot at once.
                int copies = entry.layer() > 0 ? AnimSnapshot.SLOTS : 1;
                low.set(range.leastTranslation());
                high.set(range.mostTranslation());
                least.min(low);
                most.max(high);
                if (entry.additive()) {
                    added.max(high.max(rest.translation())
                            .sub(low.min(rest.translation()))
                            .mul(copies));
                }
                low.set(range.leastScale());
                high.set(range.mostScale());
                boolean scales = !low.equals(rest.scale(), 0) || !high.equals(rest.scale(), 0);
                turns |= scales || range.rotates();
                even &= !scales;
                stretch = Math.max(stretch, Math.max(longest(low), longest(high)));
                if (entry.additive()) {
                    grown = Math.max(
                            grown, copies * longest(high.max(rest.scale()).sub(low.min(rest.scale()))));
                }
            }
            least.sub(added);
            most.add(added);
            stretch += grown;
            for (AimPoses poses : animations.aimPoses()) {
                if (poses.mask() == null || poses.mask().contains(joint)) {
                    JointRange level = JointRange.of(poses.level(), joint);
                    poses.extremes().forEach(extreme -> addDifference(JointRange.of(extreme.pose(), joint), level));
                }
            }
        }

        private void addDifference(JointRange pose, JointRange level) {
            Vector3f none = new Vector3f();
            least.add(new Vector3f(pose.leastTranslation())
                    .sub(level.mostTranslation())
                    .min(none));
            most.add(new Vector3f(pose.mostTranslation())
                    .sub(level.leastTranslation())
                    .max(none));
            float grown = Math.max(
                    longest(new Vector3f(pose.leastScale()).sub(level.mostScale())),
                    longest(new Vector3f(pose.mostScale()).sub(level.leastScale())));
            stretch += grown;
            turns |= grown > 0 || pose.rotates() || level.rotates();
            even &= grown == 0;
        }
    }
}
