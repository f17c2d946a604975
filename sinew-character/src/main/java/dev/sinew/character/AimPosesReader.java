package dev.sinew.character;

import dev.sinew.core.snapshot.AimPoses;
import dev.sinew.core.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads one set of a character file's aim poses, whose clips the builder has baked. */
final class AimPosesReader {
    private AimPosesReader() {}

    static AimPoses read(Json set, List<String> clips, JointReader joints, GameCharacter.Builder builder) {
        set.allowing("level", "up", "down", "left", "right", "mask", "during");
        List<AimPoses.Extreme> extremes = new ArrayList<>();
        for (AimPoses.Direction direction : AimPoses.Direction.values()) {
            set.find(direction.name().toLowerCase(Locale.ROOT))
                    .ifPresent(pose -> extremes.add(pose.blaming(() -> new AimPoses.Extreme(
                            direction,
                            builder.baked(
                                    pose.allowing("clip", "angle").need("clip").index("clip", clips)),
                            (float) StrictMath.toRadians(pose.need("angle").decimal())))));
        }
        if (extremes.isEmpty()) {
            throw set.mistake("aim poses need at least one of \"up\", \"down\", \"left\" and \"right\"");
        }
        return new AimPoses(
                builder.baked(set.need("level").index("clip", clips)),
                extremes,
                builder.mask(set.get("mask").items().stream().map(joints::read).toList()),
                set.get("during").items().stream()
                        .map(clip -> clip.oneOf("clip", clips))
                        .toList());
    }
}
