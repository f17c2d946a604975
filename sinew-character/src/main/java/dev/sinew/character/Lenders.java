package dev.sinew.character;

import dev.sinew.core.clip.ClipBinding;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.support.Json;
import dev.sinew.core.support.Names;
import dev.sinew.core.support.Vec;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.joml.Vector3f;

/** Fetches a character file's clips from other models. */
final class Lenders {
    /** How far a joint may lie from its retargeted place, as a share of the model's size, in a pose that is not mangled. */
    private static final double SOUND = 0.12;

    private final Model model;
    private final boolean firstVersion;
    private final Consumer<String> warnings;

    /** By lender, the model with its clips. */
    private final Map<Model, Model> joined = new HashMap<>();

    /** A draft makes several of its clips from one. */
    private final Map<Map.Entry<Model, Integer>, ClipCurves> borrowed = new HashMap<>();

    Lenders(Model model, boolean firstVersion, Consumer<String> warnings) {
        this.model = model;
        this.firstVersion = firstVersion;
        this.warnings = warnings;
    }

    /** A model whose humanoid has the changes of a "humanoid" key: a joint for a bone, or "none". */
    static Model corrected(Model model, Json changes) {
        if (!changes.present()) {
            return model;
        }
        List<HumanBone> bones = List.of(HumanBone.values());
        List<String> keys = bones.stream().map(HumanBone::key).toList();
        List<String> names = model.skeleton().joints().stream().map(Joint::name).toList();
        Map<HumanBone, Integer> found = new EnumMap<>(HumanBone.class);
        model.humanoid().ifPresent(humanoid -> found.putAll(humanoid.joints()));
        Map<HumanBone, Integer> given = new EnumMap<>(HumanBone.class);
        for (Json change : changes.members()) {
            HumanBone bone = bones.get(change.blaming(() -> Names.indexOf("bone", change.name(), keys)));
            found.remove(bone);
            int joint = change.index(
                    "joint", Stream.concat(names.stream(), Stream.of("none")).toList());
            if (joint < names.size()) {
                given.put(bone, joint);
            }
        }
        found.values().removeAll(given.values());
        found.putAll(given);
        return changes.blaming(() -> model.withHumanoid(found));
    }

    /**
     * A lender's clip for the model. Version 1 of the format bound clips by joint name, and shot logs replay against the
     * poses that gave, so it still does wherever they are sound.
     */
    ClipCurves borrow(Model lender, int clip) {
        return borrowed.computeIfAbsent(Map.entry(lender, clip), key -> carry(lender, clip));
    }

    private ClipCurves carry(Model lender, int clip) {
        if (lender.clips().get(clip).playback() == ClipInfo.Playback.GLOBAL) {
            throw new IllegalArgumentException("a global loop cannot be taken from another model");
        }
        Model both = joined.computeIfAbsent(lender, other -> model.withClipsFrom(other, warnings));
        long before = lender.clips().subList(0, clip).stream()
                .filter(info -> info.playback() != ClipInfo.Playback.GLOBAL)
                .count();
        ClipCurves retargeted = both.curves(model.clips().size() + (int) before);
        if (!firstVersion) {
            return retargeted;
        }
        ClipCurves bound = new ClipBinding(lender.skeleton(), model.skeleton()).bind(lender.curves(clip));
        return isSound(bound, retargeted) ? bound : retargeted;
    }

    private boolean isSound(ClipCurves bound, ClipCurves retargeted) {
        Vec[] actual = places(bound);
        Vec[] right = places(retargeted);
        for (int i = 0; i < actual.length; i++) {
            if (actual[i].sub(right[i]).length() > SOUND * model.size()) {
                return false;
            }
        }
        return true;
    }

    /** Where the joints of the body are as a clip starts. */
    private Vec[] places(ClipCurves curves) {
        Pose pose = new Pose(model.skeleton());
        ClipCurves start = new ClipCurves(curves.name(), 0, curves.channels(), List.of());
        new Poser(model.skeleton()).layer(model.baker().bake(start), 0, 1).into(pose);
        return model.humanoid()
                .map(humanoid -> humanoid.joints().values().stream())
                .orElseGet(() -> Stream.iterate(0, joint -> joint + 1)
                        .limit(model.skeleton().jointCount()))
                .map(joint -> Vec.of(pose.position(joint, new Vector3f())))
                .toArray(Vec[]::new);
    }
}
