package dev.sinew.character;

import dev.sinew.core.clip.ClipCurves;
import java.util.Arrays;
import java.util.List;

/**
 * How a character uses one clip.
 *
 * @param name what states call it
 * @param curves its keys and events, on the character's skeleton
 * @param looping whether it wraps
 * @param inPlace whether its travel is taken out, so that hitboxes stay with the recorded position
 * @param rootJoint the joint that carries the travel, or -1 to find it
 * @param mask as an overlay, it affects these joints and all below them; every joint if empty
 * @param additive whether as an overlay it adds to the base pose, or else replaces it
 * @param steady whether only a constant velocity is taken out, which leaves the body its sway; see {@link
 *     dev.sinew.core.clip.RootMotion#steady}
 * @param turning whether its turning is taken out with its travel, for the game to turn the character instead
 * @param layer above 0, it is always an overlay, and plays together with those of other layers
 */
public record ClipSpec(
        String name,
        ClipCurves curves,
        boolean looping,
        boolean inPlace,
        int rootJoint,
        List<Integer> mask,
        boolean additive,
        boolean steady,
        boolean turning,
        int layer) {
    /** Copies the mask. */
    public ClipSpec {
        mask = List.copyOf(mask);
    }

    /** A clip that loses all of its travel if it loses any. */
    public ClipSpec(
            String name,
            ClipCurves curves,
            boolean looping,
            boolean inPlace,
            int rootJoint,
            List<Integer> mask,
            boolean additive) {
        this(name, curves, looping, inPlace, rootJoint, mask, additive, false, false, 0);
    }

    /** A looping clip, with its travel taken out. */
    public static ClipSpec loop(String name, ClipCurves curves) {
        return new ClipSpec(name, curves, true, true, -1, List.of(), false);
    }

    /** A clip that plays once, with its travel taken out. */
    public static ClipSpec once(String name, ClipCurves curves) {
        return new ClipSpec(name, curves, false, true, -1, List.of(), false);
    }

    /** This clip as authored, travel and all. */
    public ClipSpec keepingTravel() {
        return new ClipSpec(name, curves, looping, false, rootJoint, mask, additive, false, false, layer);
    }

    /** This clip, affecting as an overlay only these joints and all below them. */
    public ClipSpec masked(int... joints) {
        return new ClipSpec(
                name,
                curves,
                looping,
                inPlace,
                rootJoint,
                Arrays.stream(joints).boxed().toList(),
                additive,
                steady,
                turning,
                layer);
    }

    /** This clip, adding to the base pose as an overlay. */
    public ClipSpec asAdditive() {
        return new ClipSpec(name, curves, looping, inPlace, rootJoint, mask, true, steady, turning, layer);
    }

    /** This clip as an overlay in a layer from 1 to 255. */
    public ClipSpec inLayer(int layer) {
        return new ClipSpec(name, curves, looping, inPlace, rootJoint, mask, additive, steady, turning, layer);
    }

    /** This clip with its turning taken out, as well as its travel. */
    public ClipSpec takingTurn() {
        return new ClipSpec(name, curves, looping, true, rootJoint, mask, additive, false, true, layer);
    }
}
