package dev.sinew.gltf.internal.read;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipEvent;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.ClipSource;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.support.Budget;
import dev.sinew.core.support.Json;
import dev.sinew.core.support.Require;
import dev.sinew.gltf.internal.Glb;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks every animation's keys, and makes clip sources that decode them later. */
final class Animations {
    static final String POINTER = "KHR_animation_pointer";

    private static final Pattern NODE_POINTER =
            Pattern.compile("/nodes/([0-9]{1,9})/(translation|rotation|scale|weights)(?:/([0-9]{1,9}))?");

    private final Json root;
    private final Buffers buffers;
    private final Budget budget;
    private final Consumer<String> warnings;
    private final IdentityHashMap<Accessor, Float> lastTimes = new IdentityHashMap<>();
    private final IdentityHashMap<Accessor, Boolean> finite = new IdentityHashMap<>();

    /** {@code weight} is the one morph weight that is meant, or -1 for all. */
    private record Target(int node, Channel.Kind kind, int weight) {}

    Animations(Json root, Buffers buffers, Budget budget, Consumer<String> warnings) {
        this.root = root;
        this.buffers = buffers;
        this.budget = budget;
        this.warnings = warnings;
    }

    /** The nodes whose translation, rotation or scale some clip moves. */
    BitSet movedNodes() {
        BitSet moved = new BitSet();
        for (Json animation : root.get("animations").items()) {
            for (Json channel : animation.get("channels").items()) {
                Target target = target(channel.get("target"));
                if (target != null && target.kind != Channel.Kind.MORPH) {
                    moved.set(target.node);
                }
            }
        }
        return moved;
    }

    List<ClipSource> clips(Nodes nodes) {
        List<ClipSource> clips = new ArrayList<>();
        for (Json animation : root.get("animations").items()) {
            budget.spend(animation, Budget.OBJECT);
            clips.add(clip(animation, animation.get("name").text("animation_" + clips.size()), nodes));
        }
        return clips;
    }

    private ClipSource clip(Json animation, String name, Nodes nodes) {
        Json extras = animation.extra(Glb.EXTRAS, Map.class);
        List<AnimationTrack> tracks = new ArrayList<>();
        float end = 0;
        long decoded = 0;
        for (Json channel : animation.get("channels").items()) {
            Json sampler = channel.get("sampler").in(animation.get("samplers"));
            Accessor times = buffers.accessor(sampler.get("input"));
            end = Math.max(end, lastTime(sampler.get("input"), times));
            Target target = target(channel.get("target"));
            if (target == null) {
                warnings.accept("animation channels that move neither a node nor a morph weight were left out");
            } else if (times.count() > 0 && (target.kind != Channel.Kind.MORPH || nodes.morphCount(target.node) > 0)) {
                AnimationTrack track = track(sampler, times, target, nodes);
                tracks.add(track);
                decoded += track.values().length() + track.targets() * (times.length() + Budget.OBJECT);
                budget.check(animation, decoded);
            }
        }
        float duration = end;
        List<ClipEvent> events = extras.get("events").items().stream()
                .map(event -> new ClipEvent(
                        event.get("name").text(), event.get("seconds").number()))
                .toList();
        Json variation = extras.get("nextVariation");
        int next = variation.present() ? variation.indexIn(root.get("animations")) : -1;
        ClipInfo.Playback playback = switch (extras.get("playback").text("LOOP")) {
            case "ONCE" -> ClipInfo.Playback.ONCE;
            case "GLOBAL" -> ClipInfo.Playback.GLOBAL;
            default -> ClipInfo.Playback.LOOP;
        };
        return new ClipSource(new ClipInfo(name, duration, playback, false, next), () -> {
            List<Channel> channels = new ArrayList<>();
            tracks.forEach(track -> track.decodeInto(channels));
            return new ClipCurves(name, duration, channels, events);
        });
    }

    private @Nullable Target target(Json target) {
        Json nodes = root.get("nodes");
        String path = target.get("path").text("");
        if (!path.equals("pointer")) {
            Channel.Kind kind = kind(path);
            return kind != null && target.get("node").present()
                    ? new Target(target.get("node").indexIn(nodes), kind, -1)
                    : null;
        }
        Matcher pointer =
                NODE_POINTER.matcher(target.extension(POINTER).get("pointer").text(""));
        Channel.Kind kind = pointer.matches() ? kind(pointer.group(2)) : null;
        if (kind == null || (pointer.group(3) != null && kind != Channel.Kind.MORPH)) {
            return null;
        }
        int node = Require.index("in " + target + ", node", Integer.parseInt(pointer.group(1)), nodes.size());
        return new Target(node, kind, pointer.group(3) == null ? -1 : Integer.parseInt(pointer.group(3)));
    }

    private static Channel.@Nullable Kind kind(String path) {
        return switch (path.toLowerCase(Locale.ROOT)) {
            case "translation" -> Channel.Kind.TRANSLATION;
            case "rotation" -> Channel.Kind.ROTATION;
            case "scale" -> Channel.Kind.SCALE;
            case "weights" -> Channel.Kind.MORPH;
            default -> null;
        };
    }

    private AnimationTrack track(Json sampler, Accessor times, Target target, Nodes nodes) {
        Json given = sampler.get("interpolation");
        Curve.Interpolation interpolation = switch (given.text("LINEAR").toUpperCase(Locale.ROOT)) {
            case "LINEAR" ->
                target.kind == Channel.Kind.ROTATION ? Curve.Interpolation.SLERP : Curve.Interpolation.LINEAR;
            case "STEP" -> Curve.Interpolation.STEP;
            case "CUBICSPLINE" -> Curve.Interpolation.CUBIC;
            default -> throw given.bad("is \"" + given.text() + "\", and glTF has only STEP, LINEAR and CUBICSPLINE");
        };
        int first = nodes.joint(target.node);
        int targets = 1;
        if (target.weight >= 0) {
            first = nodes.firstMorph(target.node)
                    + Require.index("an animated morph weight", target.weight, nodes.morphCount(target.node));
        } else if (target.kind == Channel.Kind.MORPH) {
            first = nodes.firstMorph(target.node);
            targets = nodes.morphCount(target.node);
        }
        Json output = sampler.get("output");
        Accessor values = buffers.accessor(output);
        long wanted =
                times.length() * targets * target.kind.width() * (interpolation == Curve.Interpolation.CUBIC ? 3 : 1);
        if (values.length() != wanted) {
            throw output.bad(
                    "has " + values.length() + " numbers where its " + times.length() + " keys need " + wanted);
        }
        if (finite.put(values, true) == null) {
            finiteNumbers(output, values, "value");
        }
        return new AnimationTrack(target.kind, first, targets, interpolation, times, values);
    }

    private float lastTime(Json input, Accessor times) {
        Float known = lastTimes.get(times);
        if (known == null) {
            float[] seconds = finiteNumbers(input, times, "time");
            for (int k = 1; k < seconds.length; k++) {
                if (seconds[k] < seconds[k - 1]) {
                    throw input.bad(
                            "has key times out of order: " + seconds[k] + " s follows " + seconds[k - 1] + " s");
                }
            }
            known = seconds.length == 0 ? 0 : seconds[seconds.length - 1];
            lastTimes.put(times, known);
        }
        return known;
    }

    private float[] finiteNumbers(Json index, Accessor accessor, String what) {
        budget.spend(index, accessor.length());
        float[] numbers = accessor.floats();
        for (float number : numbers) {
            if (!Float.isFinite(number)) {
                throw index.bad("has a key " + what + " that is not finite: " + number);
            }
        }
        return numbers;
    }
}
