package dev.sinew.core.pose;

import dev.sinew.core.internal.kernel.Layout;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.support.Require;
import dev.sinew.core.support.Vec;
import java.util.Arrays;
import org.joml.Vector3fc;

/** The joints that share a turn of the upper body, such as spine, chest and head. Immutable. */
public final class AimChain {
    final Layout layout;
    final int[] lanes;

    /** By joint of the chain, the share of the turn that it and those before it make. The last is 1. */
    final double[] turned;

    /** The lanes from a root down to the chain's last joint. */
    final int[] path;

    /** In the last joint's space, the direction that {@link Poser#lookAt} points. */
    final Vec forward;

    /**
     * A chain whose last joint looks along whichever of its directions is +Z at rest.
     *
     * @param joints each a descendant of the one before
     * @param shares each joint's part of the turn; not negative, and scaled to sum to 1
     */
    public AimChain(Skeleton skeleton, int[] joints, float[] shares) {
        Require.length("the list of shares", shares.length, joints.length);
        layout = Layout.of(skeleton);
        path = Turning.path(skeleton, joints);
        lanes = Arrays.stream(joints).map(joint -> layout.lanes[joint]).toArray();
        turned = new double[joints.length];
        double sum = 0;
        for (int i = 0; i < shares.length; i++) {
            sum += shares[i] >= 0 ? shares[i] : Double.NaN;
            turned[i] = sum;
        }
        if (!(sum > 0) || Double.isInfinite(sum)) {
            throw new IllegalArgumentException("shares must not be negative or all 0: " + Arrays.toString(shares));
        }
        for (int i = 0; i < shares.length; i++) {
            turned[i] /= sum;
        }
        forward = layout.affine(layout.restPose, joints[joints.length - 1])
                .inverse()
                .direction(new Vec(0, 0, 1));
    }

    private AimChain(AimChain chain, Vec forward) {
        layout = chain.layout;
        lanes = chain.lanes;
        turned = chain.turned;
        path = chain.path;
        this.forward = forward;
    }

    /** The same chain looking along another direction of its last joint's space, such as a barrel's. */
    public AimChain withForward(Vector3fc direction) {
        Require.finite("a direction", direction.x(), direction.y(), direction.z());
        return new AimChain(this, Vec.of(direction));
    }
}
