package dev.sinew.core.sample;

import dev.sinew.core.model.Model;

/**
 * A skinned humanoid, in metres: 1.8 tall, standing on the origin and facing +Z, with its left at +X.
 *
 * <p>Its joints are Hips, Spine, Chest, Neck and Head and, after Left or Right, Shoulder, UpperArm, LowerArm, Hand,
 * Fingers, UpperLeg, LowerLeg, Foot and Toes. Its attachments are LeftGrip, RightGrip, Eyes and HeadTop.
 *
 * <p>Its clips play in place and have the same bits on every JVM:
 *
 * <ul>
 *   <li>Idle and Crouch loop with both feet planted.
 *   <li>Walk, Run, StrafeLeft and StrafeRight loop in step with each other: the left foot lands at the start, and the
 *       right half way through. The feet do not slide on a character that moves at the clip's speed.
 *   <li>Jump plays once, from standing to standing.
 *   <li>Wave loops, and moves only Spine and the joints that hang from it.
 * </ul>
 */
public final class Mannequin {
    /** The speed that Walk shows, in metres per second along +Z. */
    public static final float WALK_SPEED = 1.3f;

    /** The speed that Run shows, in metres per second along +Z. */
    public static final float RUN_SPEED = 4;

    /** The speed that StrafeLeft shows along +X and StrafeRight along -X, in metres per second. */
    public static final float STRAFE_SPEED = 2;

    /** The name of the event at which the left foot lands. */
    public static final String LEFT_FOOTFALL = "LeftFootfall";

    /** The name of the event at which the right foot lands. */
    public static final String RIGHT_FOOTFALL = "RightFootfall";

    /** The name of the event at which Jump leaves the ground. */
    public static final String TAKEOFF = "Takeoff";

    private Mannequin() {}

    /** Builds the model, on any thread. A clip's keys are computed when it is first played. */
    public static Model create() {
        return new Model("Mannequin", Rig.skeleton(), MannequinMesh.parts(), Rig.attachments(), MannequinClips.all());
    }
}
