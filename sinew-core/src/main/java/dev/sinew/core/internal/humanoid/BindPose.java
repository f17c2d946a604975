package dev.sinew.core.internal.humanoid;

import dev.sinew.core.mesh.Skin;
import dev.sinew.core.support.Affine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Recovers the pose in which a mesh was modelled, which may differ from the one that its skeleton rests in. */
final class BindPose {
    private BindPose() {}

    /** Every joint's frame, in the space of the largest skin; empty if the skins leave out the legs. */
    static Optional<Affine[]> of(Figure figure, BoneMap bones) {
        List<Skin> skins = new ArrayList<>(figure.skins());
        skins.sort(Comparator.comparingInt(skin -> -skin.slotCount()));
        Map<Integer, Affine> bound = new HashMap<>();
        for (Skin skin : skins) {
            Map<Integer, Affine> own = frames(skin);
            // Each skin has a space of its own, which a joint in common relates to the first.
            own.entrySet().stream()
                    .filter(shared -> bound.isEmpty() || bound.containsKey(shared.getKey()))
                    .findFirst()
                    .map(shared -> bound.getOrDefault(shared.getKey(), shared.getValue())
                            .after(shared.getValue().inverse()))
                    .ifPresent(space -> own.forEach((joint, frame) -> bound.putIfAbsent(joint, space.after(frame))));
        }
        List<Integer> legs = BoneMap.REQUIRED.stream().skip(1).map(bones::get).toList();
        if (!bound.keySet().containsAll(legs)) {
            return Optional.empty();
        }
        int first = bound.keySet().stream().min(Comparator.naturalOrder()).orElseThrow();
        Affine outside = bound.getOrDefault(first, Affine.IDENTITY)
                .after(figure.rest(first).inverse());
        Affine[] pose = new Affine[figure.count()];
        for (int joint = 0; joint < pose.length; joint++) {
            int parent = figure.parent(joint);
            Affine moved = parent < 0
                    ? outside
                    : pose[parent].after(figure.rest(parent).inverse());
            pose[joint] = bound.getOrDefault(joint, moved.after(figure.rest(joint)));
        }
        return Optional.of(pose);
    }

    private static Map<Integer, Affine> frames(Skin skin) {
        Map<Integer, Affine> frames = new TreeMap<>();
        float[] matrix = new float[16];
        for (int slot = 0; slot < skin.slotCount(); slot++) {
            skin.inverseBind(slot, matrix, 0);
            frames.putIfAbsent(skin.joint(slot), Affine.of(matrix, 0).inverse());
        }
        return frames;
    }
}
