package dev.sinew.rewind.hitbox;

import dev.sinew.core.pose.LocalPose;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A rotation, a translation and an even scale, with how far from the truth they may be. Mutable. */
final class RoughTransform {
    /** Two rotations whose product is nearer to 0 than this could blend either way round. */
    private static final double UNSURE = 0.1;

    /** A poser blends rotations that may be this much short of unit length. */
    private static final double SHORTFALL = 0.01;

    final Quat rotation = new Quat();
    final Vec translation = new Vec();
    double scale = 1;

    /** How far it may misplace a point, for each unit of that point's distance from its origin. */
    double turnError;

    /** How far it may misplace its origin. */
    double shiftError;

    /** Reads a joint relative to its parent. Any scale but the one given counts as an error. */
    RoughTransform set(LocalPose pose, int joint, double evenScale) {
        Quaternionf q = pose.rotation(joint, new Quaternionf());
        rotation.set(q.x, q.y, q.z, q.w).normalise();
        translation.set(Vec.of(pose.translation(joint, new Vector3f())));
        scale = evenScale;
        // An uneven scale also bends the aim of the joints below.
        turnError = 4
                * Vec.of(pose.scale(joint, new Vector3f()))
                        .sub(new Vec(scale, scale, scale))
                        .length()
                / scale;
        shiftError = 0;
        return this;
    }

    /** Takes this transform from a parent's frame to the frame that the parent is in. */
    RoughTransform under(RoughTransform parent) {
        double bone = Math.abs(translation.x) + Math.abs(translation.y) + Math.abs(translation.z);
        shiftError = parent.shiftError + parent.scale * (shiftError + parent.turnError * (bone + shiftError));
        turnError += parent.turnError * (1 + turnError);
        parent.rotation.rotate(translation).scale(parent.scale).add(1, parent.translation);
        scale *= parent.scale;
        rotation.premul(parent.rotation);
        return this;
    }

    /** Makes it the first term of a blend. */
    void weigh(double weight) {
        rotation.set(rotation.x * weight, rotation.y * weight, rotation.z * weight, rotation.w * weight);
        translation.scale(weight);
        turnError *= weight;
        shiftError *= weight;
    }

    /** Adds a term to a blend whose weights sum to 1, in the hemisphere of the sum so far, as a poser does. */
    void add(RoughTransform term, double weight, double weightSoFar) {
        Quat q = term.rotation;
        double product = rotation.dot(q);
        double signed = Math.copySign(weight, product);
        rotation.set(
                rotation.x + q.x * signed,
                rotation.y + q.y * signed,
                rotation.z + q.z * signed,
                rotation.w + q.w * signed);
        translation.add(weight, term.translation);
        boolean unsure = Math.abs(product) < (UNSURE + term.turnError) * weightSoFar + turnError;
        turnError += unsure ? Double.POSITIVE_INFINITY : weight * term.turnError;
        shiftError += weight * term.shiftError;
    }

    /** Ends a blend. */
    void normalise() {
        double square = rotation.dot(rotation);
        double toUnit = 1 / Math.sqrt(square);
        rotation.set(rotation.x * toUnit, rotation.y * toUnit, rotation.z * toUnit, rotation.w * toUnit);
        turnError = (turnError + 2 * SHORTFALL * Math.sqrt(Math.abs(1 - square))) * toUnit;
    }
}
