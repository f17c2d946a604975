package dev.sinew.gltf.internal.write;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.model.FileNotes;
import dev.sinew.core.model.Model;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.joml.Vector3fc;

/** Writes clips as animations. */
final class AnimationWriter {
    private final Document document;
    private final NodeWriter nodes;
    private final Model model;
    private final Map<Integer, List<Integer>> morphsByNode;
    private final Map<Integer, Integer> animationOfClip = new HashMap<>();

    AnimationWriter(Document document, NodeWriter nodes, Model model, Map<Integer, List<Integer>> morphsByNode) {
        this.document = document;
        this.nodes = nodes;
        this.model = model;
        this.morphsByNode = morphsByNode;
    }

    void write(List<ExportedClip> takes, Mounts mounts, Switches switches) {
        takes.forEach(take -> animationOfClip.put(take.index(), animationOfClip.size()));
        for (ExportedClip take : takes) {
            Map<ExportedClip.Value, Keys> keysByNode = new LinkedHashMap<>();
            addJoints(take, keysByNode);
            mounts.keys(take)
                    .forEach((value, keys) ->
                            keysByNode.put(new ExportedClip.Value(nodes.mount(value.target()), value.kind()), keys));
            addWeights(take, keysByNode);
            switches.addKeys(take, keysByNode);
            if (keysByNode.isEmpty()) {
                keysByNode.put(
                        new ExportedClip.Value(nodes.timeline(), Channel.Kind.TRANSLATION),
                        Keys.of(List.of(Curve.constant(0, 0, 0)), 0, 0));
            }
            document.root().add("animations", animation(take, keysByNode));
        }
    }

    private void addJoints(ExportedClip take, Map<ExportedClip.Value, Keys> keysByNode) {
        take.curves().forEach((value, curve) -> {
            if (value.kind() != Channel.Kind.MORPH) {
                boolean translation = value.kind() == Channel.Kind.TRANSLATION;
                Keys keys = Keys.of(
                        List.of(curve), take.info().duration(), Keys.TOLERANCE * (translation ? model.size() : 1));
                Vector3fc rest =
                        model.skeleton().joints().get(value.target()).rest().translation();
                keysByNode.put(value, translation && nodes.isMounted(value.target()) ? keys.from(rest) : keys);
            }
        });
    }

    /** One channel moves all of a node's weights, so those that the clip leaves alone are keyed at rest. */
    private void addWeights(ExportedClip take, Map<ExportedClip.Value, Keys> keysByNode) {
        morphsByNode.forEach((node, morphs) -> {
            List<Curve> curves = new ArrayList<>();
            boolean moved = false;
            for (int morph : morphs) {
                Curve curve = take.curves().get(new ExportedClip.Value(morph, Channel.Kind.MORPH));
                moved |= curve != null;
                curves.add(
                        curve != null
                                ? curve
                                : Curve.constant(
                                        model.skeleton().morphs().get(morph).rest()));
            }
            if (moved) {
                keysByNode.put(
                        new ExportedClip.Value(node, Channel.Kind.MORPH),
                        Keys.of(curves, take.info().duration(), Keys.TOLERANCE));
            }
        });
    }

    private Fields animation(ExportedClip take, Map<ExportedClip.Value, Keys> keysByNode) {
        ClipInfo info = take.info();
        Fields animation =
                new Fields().put("name", info.name()).extras(model.notes().extras(FileNotes.Owner.CLIP, take.index()));
        boolean fullLength = keysByNode.values().stream().anyMatch(keys -> keys.end() == info.duration());
        for (Map.Entry<ExportedClip.Value, Keys> entry : keysByNode.entrySet()) {
            Channel.Kind kind = entry.getKey().kind();
            Keys keys = fullLength ? entry.getValue() : entry.getValue().heldUntil(info.duration());
            fullLength = true;
            Fields channel =
                    new Fields().put("sampler", animation.add("samplers", keys.sampler(document, kind.width())));
            channel.object("target")
                    .put("node", entry.getKey().target())
                    .put(
                            "path",
                            kind == Channel.Kind.MORPH ? "weights" : kind.name().toLowerCase(Locale.ROOT));
            animation.add("channels", channel);
        }
        int next = nextVariation(info);
        Fields own = animation
                .own()
                .putIf(
                        info.playback() != ClipInfo.Playback.LOOP,
                        "playback",
                        info.playback().name())
                .putIf(next >= 0, "nextVariation", next);
        take.events()
                .forEach(event ->
                        own.add("events", new Fields().put("name", event.name()).put("seconds", event.seconds())));
        return animation;
    }

    /** The next variation that is in the export. Bounded, because a chain may loop. */
    private int nextVariation(ClipInfo info) {
        int next = info.nextVariation();
        int count = model.clips().size();
        for (int step = 0; step < count && next >= 0 && next < count && !animationOfClip.containsKey(next); step++) {
            next = model.clips().get(next).nextVariation();
        }
        return animationOfClip.getOrDefault(next, -1);
    }
}
