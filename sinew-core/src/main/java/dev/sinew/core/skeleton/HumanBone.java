package dev.sinew.core.skeleton;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The part that a joint plays in a {@link Humanoid}. The set and the names are those of VRM 1.0. A bone is named for what
 * it turns: the lower leg's joint is the knee, and the shoulder's is the inner end of the collar bone.
 */
public enum HumanBone {
    HIPS,
    SPINE,
    CHEST,
    UPPER_CHEST,
    NECK,
    HEAD,
    JAW,
    LEFT_EYE,
    LEFT_UPPER_LEG,
    LEFT_LOWER_LEG,
    LEFT_FOOT,
    LEFT_TOES,
    LEFT_SHOULDER,
    LEFT_UPPER_ARM,
    LEFT_LOWER_ARM,
    LEFT_HAND,
    LEFT_THUMB_METACARPAL,
    LEFT_THUMB_PROXIMAL,
    LEFT_THUMB_DISTAL,
    LEFT_INDEX_PROXIMAL,
    LEFT_INDEX_INTERMEDIATE,
    LEFT_INDEX_DISTAL,
    LEFT_MIDDLE_PROXIMAL,
    LEFT_MIDDLE_INTERMEDIATE,
    LEFT_MIDDLE_DISTAL,
    LEFT_RING_PROXIMAL,
    LEFT_RING_INTERMEDIATE,
    LEFT_RING_DISTAL,
    LEFT_LITTLE_PROXIMAL,
    LEFT_LITTLE_INTERMEDIATE,
    LEFT_LITTLE_DISTAL,
    RIGHT_EYE,
    RIGHT_UPPER_LEG,
    RIGHT_LOWER_LEG,
    RIGHT_FOOT,
    RIGHT_TOES,
    RIGHT_SHOULDER,
    RIGHT_UPPER_ARM,
    RIGHT_LOWER_ARM,
    RIGHT_HAND,
    RIGHT_THUMB_METACARPAL,
    RIGHT_THUMB_PROXIMAL,
    RIGHT_THUMB_DISTAL,
    RIGHT_INDEX_PROXIMAL,
    RIGHT_INDEX_INTERMEDIATE,
    RIGHT_INDEX_DISTAL,
    RIGHT_MIDDLE_PROXIMAL,
    RIGHT_MIDDLE_INTERMEDIATE,
    RIGHT_MIDDLE_DISTAL,
    RIGHT_RING_PROXIMAL,
    RIGHT_RING_INTERMEDIATE,
    RIGHT_RING_DISTAL,
    RIGHT_LITTLE_PROXIMAL,
    RIGHT_LITTLE_INTERMEDIATE,
    RIGHT_LITTLE_DISTAL;

    private final String key = Pattern.compile("_(.)")
            .matcher(name().toLowerCase(Locale.ROOT))
            .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));

    /** Its name in character files and in VRM, such as "leftUpperArm". */
    public String key() {
        return key;
    }
}
