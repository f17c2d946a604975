package dev.sinew.core.pose;

import dev.sinew.core.clip.Clip;
import dev.sinew.core.internal.kernel.HierarchyWalk;
import dev.sinew.core.internal.kernel.Layout;
import dev.sinew.core.internal.kernel.LocalMatrices;
import dev.sinew.core.internal.kernel.PoseKernel;
import dev.sinew.core.internal.kernel.Sampling;
import dev.sinew.core.internal.kernel.SquadKernel;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.support.KernelChoice;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Builds poses from clips. Queue what the pose is made of, then call {@code into}, which empties the queue:
 *
 * <pre>{@code
 * poser.layer(walk, 0.4f, 0.7f).layer(run, 0.3f, 0.3f).override(wave, 1.2f, 1f, upperBody).into(pose);
 * }</pre>
 *
 * <p>Whatever the order of the calls, the stages run in this one: base layers, overrides, differences, additive layers, loops, aiming
 * and IK. Within a stage the order of the calls counts. Nothing carries over from one pose to the next, so one poser
 * serves any number of characters, and the same calls give the same bits on every machine.
 *
 * <p>A poser is for one thread at a time, and makes no garbage. Times are in seconds and clamp to the clip. A number that
 * is not finite, a negative weight, or an argument made for another {@link Skeleton} instance throws {@link
 * IllegalArgumentException} and empties the queue.
 */
public final class Poser {
    private final Layout layout;
    private final JointMask everything;
    final Blender blender;
    private final LocalMatrices scratch;

    /** For a pose that shares its array with others, as a crowd's may. Made for the first such pose. */
    private float @Nullable [] matrices;

    private final Layers base = new Layers();
    private final Layers overrides = new Layers();

    /** In pairs: a pose, and the one that it is compared with. */
    private final Layers differences = new Layers();

    private final Layers additives = new Layers();
    private final Layers loops = new Layers();
    private final Goals goals;
    private @Nullable JointMask only;

    /** A poser for one skeleton. */
    public Poser(Skeleton skeleton) {
        layout = Layout.of(skeleton);
        everything = JointMask.all(skeleton);
        blender = new Blender(layout);
        scratch = new LocalMatrices(layout);
        goals = new Goals(layout, blender.locals);
    }

    /** Says which kernels this JVM runs: "vector, 16 lanes", or "scalar" and the reason. */
    public static String kernel() {
        return KernelChoice.obstacle()
                .map(why -> "scalar, because " + why)
                .orElseGet(() -> "vector, " + PoseKernel.CHOSEN.lanes() + " lanes");
    }

    /**
     * Adds a clip to the base blend. Weights above 1 in total are scaled to 1; below 1, the rest pose makes up the
     * remainder. A channel that a clip lacks has its rest value.
     */
    public Poser layer(Clip clip, float seconds, float weight) {
        return queue(base, clip, seconds, weight, everything);
    }

    /** Blends a clip over the joints of a mask. At a weight of 1 or more it replaces them. */
    public Poser override(Clip clip, float seconds, float weight, JointMask mask) {
        return queue(overrides, clip, seconds, fraction(weight), mask);
    }

    /**
     * Adds to the joints of a mask how far a clip has moved since its first frame or, for a clip of length 0, how far it
     * is from the rest pose. A weight above 1 counts as 1.
     */
    public Poser additive(Clip clip, float seconds, float weight, JointMask mask) {
        return queue(additives, clip, seconds, fraction(weight), mask);
    }

    /** Adds to the joints of a mask how far one clip's first frame is from another's. A weight above 1 counts as 1. */
    public Poser difference(Clip pose, Clip from, float weight, JointMask mask) {
        queue(differences, pose, 0, fraction(weight), mask);
        return queue(differences, from, 0, fraction(weight), mask);
    }

    /**
     * Replaces just the channels that a clip has, such as an M2 global loop's.
     *
     * @param clock seconds on a clock that need not restart; the clip repeats
     */
    public Poser loop(Clip clip, double clock) {
        double length = clip.duration();
        return queue(
                loops, clip, length > 0 ? (float) (clock - length * Math.floor(clock / length)) : 0, 1, everything);
    }

    /**
     * Turns a chain by angles, on top of whatever the clips do.
     *
     * @param yaw radians about +Y, from +Z toward +X; taken the short way round
     * @param pitch radians upward
     */
    public Poser aim(AimChain chain, float yaw, float pitch) {
        check(chain.layout, "the chain", (double) yaw + pitch, 0);
        goals.aim(chain, yaw, pitch);
        return this;
    }

    /** Turns a chain so that its last joint looks at a point in model space: exactly, unless its share is 0. The weight is 0 to 1. */
    public Poser lookAt(AimChain chain, Vector3fc target, float weight) {
        check(chain.layout, "the chain", sum(target), weight);
        goals.lookAt(chain, target, fraction(weight));
        return this;
    }

    /**
     * Moves a limb's end to a point in model space, or as near as it reaches. The weight is 0 to 1.
     *
     * @param pole a point in model space that the knee or elbow turns toward
     */
    public Poser reach(Limb limb, Vector3fc target, Vector3fc pole, float weight) {
        check(limb.layout, "the limb", sum(target) + sum(pole), weight);
        goals.reach(limb, target, pole, fraction(weight));
        return this;
    }

    /**
     * Poses only the joints of a mask and their ancestors, which get the same bits as in a whole pose. The other joints,
     * and the morph weights, must not be read afterwards.
     */
    public Poser only(JointMask mask) {
        check(mask.layout, "the mask", 0, 0);
        only = mask;
        return this;
    }

    /** Writes the pose in model space; with nothing queued, the rest pose. */
    public void into(Pose pose) {
        HierarchyWalk walk = blend(pose);
        if (pose.inSquad) {
            if (matrices == null) {
                matrices = layout.restPose.clone();
            }
            walk(walk, matrices);
            SquadKernel.put(matrices, walk.end, pose.matrices, pose.member);
        } else {
            walk(walk, pose.matrices);
        }
    }

    /** Takes the last blend to model space. */
    void walk(HierarchyWalk walk, float[] dest) {
        walk.run(PoseKernel.CHOSEN, blender.locals, blender.scaledEnd, scratch, dest);
    }

    /** Does all but the walk to model space, which it returns. */
    HierarchyWalk blend(Pose pose) {
        check(pose.layout, "the pose", 0, 0);
        HierarchyWalk walk = wanted();
        blend(walk);
        if (layout.morphs > 0 && walk.limit > layout.morph(0)) {
            System.arraycopy(blender.locals, layout.morph(0), pose.morphWeights, 0, layout.morphs);
        }
        return walk;
    }

    /** Writes the pose as local transforms. What a joint ignores of its parent is left to whoever composes them. */
    public void into(LocalPose pose) {
        check(pose.layout, "the pose", 0, 0);
        HierarchyWalk walk = wanted();
        blend(walk);
        blender.normalised(pose.locals, walk.limit);
    }

    private HierarchyWalk wanted() {
        return (only == null ? everything : only).walk;
    }

    private void blend(HierarchyWalk walk) {
        int limit = goals.isEmpty()
                ? walk.limit
                : Math.max(walk.limit, (goals.lastLane() / Layout.GROUP + 1) * Layout.BLOCK);
        blender.base(base, limit);
        blender.override(overrides, limit);
        blender.addDifferences(differences, limit);
        blender.add(additives, limit);
        blender.loops(loops, limit);
        goals.solve();
        clear();
    }

    /** Empties the queue. Call it if your own code throws between the first call for a pose and {@code into}. */
    public void clear() {
        base.count = 0;
        overrides.count = 0;
        differences.count = 0;
        additives.count = 0;
        loops.count = 0;
        goals.clear();
        only = null;
    }

    private Poser queue(Layers stage, Clip clip, float seconds, float weight, JointMask mask) {
        check(Sampling.layout(clip), clip, seconds, weight);
        check(mask.layout, "the mask", 0, 0);
        if (weight > 0) {
            stage.add(clip, seconds, weight, mask);
        }
        return this;
    }

    private void check(Layout owner, Object what, double number, float weight) {
        if (owner != layout || !Double.isFinite(number) || !(weight >= 0 && weight <= Float.MAX_VALUE)) {
            clear();
            throw new IllegalArgumentException(what
                    + (owner != layout
                            ? " was made for another skeleton"
                            : Double.isFinite(number)
                                    ? " has a weight of " + weight
                                    : " has a time, angle or point that is not finite"));
        }
    }

    private static float fraction(float weight) {
        return weight > 1 ? 1 : weight;
    }

    private static double sum(Vector3fc point) {
        return (double) point.x() + point.y() + point.z();
    }
}
