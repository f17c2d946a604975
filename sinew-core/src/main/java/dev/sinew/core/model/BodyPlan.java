package dev.sinew.core.model;

import dev.sinew.core.BadInputException;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.ClipSource;
import dev.sinew.core.internal.humanoid.Figure;
import dev.sinew.core.internal.humanoid.Physique;
import dev.sinew.core.internal.retarget.Retargeter;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.support.Affine;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** What kind of body a model has. It is worked out when first needed, and shared by the models made from that one. */
final class BodyPlan {
    private final String name;
    private final Skeleton skeleton;
    private final List<MeshPart> parts;
    private final List<ClipSource> clips;

    /** A race makes two equal ones. */
    private volatile Retargeter.@Nullable Party party;

    BodyPlan(String name, Skeleton skeleton, List<MeshPart> parts, List<ClipSource> clips) {
        this.name = name;
        this.skeleton = skeleton;
        this.parts = parts;
        this.clips = clips;
    }

    Retargeter.Party party() {
        Retargeter.Party made = party;
        if (made == null) {
            Figure figure = new Figure(skeleton, parts);
            made = new Retargeter.Party(
                    name, figure, Physique.find(figure, () -> opening(figure)).orElse(null));
            party = made;
        }
        return made;
    }

    /** The same body, as a humanoid with these joints. */
    BodyPlan declaring(Map<HumanBone, Integer> joints) {
        Figure figure = new Figure(skeleton, parts);
        BodyPlan declared = new BodyPlan(name, skeleton, parts, clips);
        declared.party = new Retargeter.Party(name, figure, Physique.declared(figure, joints, () -> opening(figure)));
        return declared;
    }

    /** The first pose of the first clip that needs no other file. */
    private Optional<Affine[]> opening(Figure figure) {
        try {
            OptionalInt sole =
                    BorrowedClips.sole(clips.stream().map(ClipSource::info).toList());
            return clips.stream()
                    .skip(sole.orElse(0))
                    .filter(clip -> !clip.info().streamed() && clip.info().playback() != ClipInfo.Playback.GLOBAL)
                    .findFirst()
                    .map(clip -> figure.pose(clip.reader().get(), 0));
        } catch (BadInputException damaged) {
            // Whoever plays the clip is told.
            return Optional.empty();
        }
    }
}
