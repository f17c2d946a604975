package dev.sinew.character;

import dev.sinew.core.BadInputException;
import dev.sinew.core.model.Model;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.support.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a character file's joints: an index, a name in the skeleton, or one of {@link Model#jointNames}. */
final class JointReader {
    private final Model model;
    private final List<String> inSkeleton;

    /** Left until a name needs them, since finding a humanoid takes time. */
    private @Nullable List<String> humanoidNames;

    /** The model is as it was loaded, so that correcting its humanoid map moves no hitbox. */
    JointReader(Model model) {
        this.model = model;
        inSkeleton = model.skeleton().joints().stream().map(Joint::name).toList();
    }

    int read(Json joint) {
        try {
            return joint.index("joint", inSkeleton);
        } catch (BadInputException notInSkeleton) {
            if (humanoidNames == null) {
                humanoidNames = model.jointNames();
            }
            return joint.index("joint", humanoidNames);
        }
    }
}
