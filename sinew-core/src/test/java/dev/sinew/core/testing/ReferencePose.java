package dev.sinew.core.testing;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.skeleton.Skeleton;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** A pose from curves, in doubles and one joint at a time, sharing no arithmetic with the baker or the kernels. */
public final class ReferencePose {
    private final Skeleton skeleton;
    private final Vector3d[] translations;
    private final Quaterniond[] rotations;
    private final Vector3d[] scales;

    public ReferencePose(Skeleton skeleton, ClipCurves curves, float seconds) {
        this.skeleton = skeleton;
        translations = skeleton.joints().stream()
                .map(j -> new Vector3d(j.rest().translation()))
                .toArray(Vector3d[]::new);
        rotations = skeleton.joints().stream()
                .map(j -> new Quaterniond(j.rest().rotation()))
                .toArray(Quaterniond[]::new);
        scales = skeleton.joints().stream()
                .map(j -> new Vector3d(j.rest().scale()))
                .toArray(Vector3d[]::new);
        float[] v = new float[4];
        for (Channel channel : curves.channels()) {
            channel.curve().sample(seconds, v, 0);
            switch (channel.kind()) {
                case TRANSLATION -> translations[channel.target()].set(v[0], v[1], v[2]);
                case ROTATION -> rotations[channel.target()].set(v[0], v[1], v[2], v[3]);
                case SCALE -> scales[channel.target()].set(v[0], v[1], v[2]);
                case MORPH -> {}
            }
        }
    }

    /** Becomes {@code keep * this + weight * other}, with rotations taken in one hemisphere and left unnormalised. */
    public ReferencePose mix(double keep, ReferencePose other, double weight) {
        for (int j = 0; j < rotations.length; j++) {
            translations[j].mul(keep).fma(weight, other.translations[j]);
            scales[j].mul(keep).fma(weight, other.scales[j]);
            Quaterniond a = rotations[j];
            Quaterniond b = other.rotations[j];
            double signed = a.dot(b) < 0 ? -weight : weight;
            a.set(
                    keep * a.x + signed * b.x,
                    keep * a.y + signed * b.y,
                    keep * a.z + signed * b.z,
                    keep * a.w + signed * b.w);
        }
        return this;
    }

    /** The largest distance to a pose, at the joints and at points {@code probe} along their axes. */
    public double distance(Pose pose, double probe) {
        Matrix4d[] matrices = new Matrix4d[rotations.length];
        double worst = 0;
        for (int j = 0; j < matrices.length; j++) {
            int parent = skeleton.joints().get(j).parent();
            matrices[j] = (parent < 0 ? new Matrix4d() : new Matrix4d(matrices[parent]))
                    .translate(translations[j])
                    .rotate(rotations[j].normalize(new Quaterniond()))
                    .scale(scales[j]);
            Vector3d lengths = matrices[j].getScale(new Vector3d());
            Matrix4d got = new Matrix4d(pose.matrix(j, new Matrix4f()));
            for (int axis = 0; axis < 4; axis++) {
                Vector3d point = new Vector3d()
                        .setComponent(axis % 3, axis == 3 ? 0 : probe / lengths.get(lengths.maxComponent()));
                worst = Math.max(
                        worst,
                        matrices[j].transformPosition(point, new Vector3d()).distance(got.transformPosition(point)));
            }
        }
        return worst;
    }
}
