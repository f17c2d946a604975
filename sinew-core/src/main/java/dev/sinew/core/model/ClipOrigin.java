package dev.sinew.core.model;

import java.util.List;

/**
 * Where a borrowed clip comes from.
 *
 * @param lender the model that it was made for
 * @param clip its index among that model's clips
 * @param unmatchedJoints the lender's joints whose movement is left out. Between humanoids only a whole arm counts, for
 *     fingers and the like differ as a matter of course
 */
public record ClipOrigin(Model lender, int clip, Method method, List<String> unmatchedJoints) {
    /** How a clip gets from one skeleton to another. */
    public enum Method {
        /** The two are one rig, so the keys are taken as they are. */
        SAME_RIG,
        /** Both are humanoids. Limbs point as the lender's do, and planted feet stay planted. */
        HUMANOID,
        /** Joints of the same name turn alike in model space. */
        JOINT_NAMES
    }

    /** Copies the list. */
    public ClipOrigin {
        unmatchedJoints = List.copyOf(unmatchedJoints);
    }
}
