package dev.sinew.core.skeleton;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;

/**
 * Which joints of a skeleton are the hips, the limbs and so on. Two models that each have one can share clips, whatever
 * their joints' names and axes. Immutable.
 *
 * @param joints indices in the skeleton, in the order of {@link HumanBone}. The hips, and the upper leg, lower leg and
 *     foot of each side, are always there
 * @param facing the turn about +Y that makes the model face +Z, in degrees from 0 up to 360
 */
public record Humanoid(Map<HumanBone, Integer> joints, Evidence evidence, double facing) {
    /** What the map rests on. */
    public enum Evidence {
        /** A VRM file, a character file or the caller gave it. */
        DECLARED,
        /** The limbs have names that a common tool gives them. */
        NAMES,
        /** The limbs were found by where their joints lie. */
        SHAPE
    }

    /** Copies the map. */
    public Humanoid {
        joints = Collections.unmodifiableMap(new EnumMap<>(joints));
    }

    /** A bone's index in the skeleton, or -1 if it has no such bone. */
    public int joint(HumanBone bone) {
        return joints.getOrDefault(bone, -1);
    }
}
