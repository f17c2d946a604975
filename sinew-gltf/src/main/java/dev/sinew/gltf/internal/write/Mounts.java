package dev.sinew.gltf.internal.write;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.Clip;
import dev.sinew.core.model.Model;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Transform;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Keys that make up for glTF's having no joints that ignore their parents. They go on a mount, a node between the joint
 * and its parent that takes over the joint's rest translation. So the joint keeps its own keys, and a global loop that
 * replaces them does not undo the correction. A joint that never needs correcting gets no mount.
 */
final class Mounts {
    private static final List<Channel.Kind> KINDS =
            List.of(Channel.Kind.TRANSLATION, Channel.Kind.ROTATION, Channel.Kind.SCALE);

    /** Above the noise of the baked clips from which corrections are measured. */
    private static final float TOLERANCE = 4 * Keys.TOLERANCE;

    private static final int LOOP_KNOTS_PER_SECOND = 15;
    private static final int MAX_LOOP_KNOTS = 4096;

    private final Model model;
    private final Map<Integer, Transform> rests = new TreeMap<>();
    private final Map<Integer, Map<ExportedClip.Value, Keys>> keysByClip = new HashMap<>();
    private final Map<Integer, Clip> baked = new HashMap<>();
    private final Set<Integer> inexact = new TreeSet<>();

    Mounts(Model model, List<ExportedClip> takes) {
        this.model = model;
        List<Joint> joints = model.skeleton().joints();
        List<Integer> ignoring = IntStream.range(0, joints.size())
                .filter(j ->
                        joints.get(j).parent() >= 0 && !joints.get(j).ignored().isEmpty())
                .boxed()
                .toList();
        if (!ignoring.isEmpty()) {
            Probes probes = new Probes(model, ignoring);
            takes.forEach(take -> baked.put(take.index(), probes.bake(take)));
            ignoring.forEach(joint -> correct(probes, joint, takes));
            inexact.addAll(probes.sheared());
        }
    }

    /** By joint, its mount's rest transform. */
    Map<Integer, Transform> rests() {
        return rests;
    }

    /** By joint and kind, the keys of the mounts that a clip moves. */
    Map<ExportedClip.Value, Keys> keys(ExportedClip take) {
        return keysByClip.computeIfAbsent(take.index(), clip -> new LinkedHashMap<>());
    }

    List<String> inexactJoints() {
        return inexact.stream()
                .map(j -> model.skeleton().joints().get(j).name())
                .toList();
    }

    private void correct(Probes probes, int joint, List<ExportedClip> takes) {
        Transform offset = probes.offset(joint);
        Transform rest = probes.atRest(joint);
        boolean plainAtRest = rest.rotation().equals(offset.rotation(), TOLERANCE)
                && rest.scale().equals(offset.scale(), TOLERANCE)
                && rest.translation().equals(offset.translation(), TOLERANCE * model.size());
        Map<ExportedClip, Map<ExportedClip.Value, Keys>> moving = new LinkedHashMap<>();
        for (ExportedClip take : takes) {
            Map<ExportedClip.Value, Keys> keys = follow(probes, joint, rest, take, List.of());
            if (!keys.isEmpty()) {
                moving.put(take, keys);
            }
        }
        List<Clip> loops = moving.keySet().stream()
                .filter(ExportedClip::global)
                .map(this::clip)
                .toList();
        if (!loops.isEmpty() && moving.size() > 1) {
            // The correction now depends on two clocks. Each clip gets the one for loops that started when it did.
            inexact.add(joint);
            moving.clear();
            takes.stream()
                    .filter(take -> !take.global())
                    .forEach(take -> moving.put(take, follow(probes, joint, rest, take, loops)));
        }
        moving.forEach((take, keys) -> keys(take).putAll(keys));
        if (!plainAtRest || !moving.isEmpty()) {
            rests.put(joint, plainAtRest ? offset : rest);
        }
    }

    private Map<ExportedClip.Value, Keys> follow(
            Probes probes, int joint, Transform rest, ExportedClip take, List<Clip> loops) {
        float[] knots = knots(probes.ancestors(joint), take, !loops.isEmpty());
        Map<Float, Transform> poses = new HashMap<>();
        Map<ExportedClip.Value, Keys> keys = new LinkedHashMap<>();
        for (Channel.Kind kind : KINDS) {
            float tolerance = TOLERANCE * (kind == Channel.Kind.TRANSLATION ? model.size() : 1);
            Resampler.Signal signal =
                    seconds -> part(poses.computeIfAbsent(seconds, t -> probes.at(joint, clip(take), loops, t)), kind);
            Resampler followed = new Resampler(signal, kind == Channel.Kind.ROTATION, tolerance, knots);
            if (followed.departureFrom(part(rest, kind)) > tolerance) {
                keys.put(new ExportedClip.Value(joint, kind), Keys.linear(followed));
            }
        }
        return keys;
    }

    private static float[] knots(BitSet ancestors, ExportedClip take, boolean underLoops) {
        float duration = take.info().duration();
        List<float[]> times = new ArrayList<>();
        times.add(new float[] {0});
        take.curves().forEach((value, curve) -> {
            if (value.kind() != Channel.Kind.MORPH && ancestors.get(value.target())) {
                times.add(curve.times());
            }
        });
        int steps = underLoops ? (int) Math.min(Math.ceil(duration * LOOP_KNOTS_PER_SECOND), MAX_LOOP_KNOTS) : 0;
        for (int step = 1; step <= steps; step++) {
            times.add(new float[] {duration * step / steps});
        }
        return Resampler.knots(times, duration);
    }

    private Clip clip(ExportedClip take) {
        return Objects.requireNonNull(baked.get(take.index()));
    }

    private static float[] part(Transform transform, Channel.Kind kind) {
        return kind == Channel.Kind.ROTATION
                ? NodeWriter.floats(transform.rotation())
                : NodeWriter.floats(kind == Channel.Kind.SCALE ? transform.scale() : transform.translation());
    }
}
