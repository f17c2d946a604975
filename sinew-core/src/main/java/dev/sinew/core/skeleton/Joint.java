package dev.sinew.core.skeleton;

import java.util.Set;
import java.util.regex.Pattern;

/**
 * One node of a skeleton.
 *
 * @param source its index in the file: a glTF node or an M2 bone
 * @param parent the index in the skeleton of its parent, which comes before it, or -1 for a root
 * @param rest its transform relative to the parent when no clip plays
 * @param ignored the parts of its parent's motion that it does not follow
 */
public record Joint(String name, int source, int parent, Transform rest, Set<Ignore> ignored) {
    /** A part of the parent's model-space transform that a joint may leave out, as M2 bones do. */
    public enum Ignore {
        /** The joint starts from its model-space rest position, turned by the axes that it does inherit. */
        TRANSLATION,
        /** The joint inherits the lengths of its parent's axes, but not their directions. */
        ROTATION,
        /** The joint inherits the directions of its parent's axes, but not their lengths. */
        SCALE
    }

    private static final Pattern NUMBERED = Pattern.compile("Bone[0-9]+");

    /** Copies the set. */
    public Joint {
        ignored = Set.copyOf(ignored);
    }

    /** A joint that follows its parent fully. */
    public Joint(String name, int source, int parent, Transform rest) {
        this(name, source, parent, rest, Set.of());
    }

    /** Whether its name says anything, as a blank or "Bone13" does not. */
    public boolean isNamed() {
        return !name.isBlank() && !NUMBERED.matcher(name).matches();
    }
}
