package dev.sinew.jme;

import com.jme3.scene.Geometry;
import com.jme3.scene.Spatial;
import com.jme3.util.clone.Cloner;
import dev.sinew.core.pose.LocalPose;
import dev.sinew.core.skeleton.Morph;
import dev.sinew.core.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes a pose's morph weights to one geometry. */
final class MorphWriter {
    /** User data of a built geometry: for each of its morph targets, the index of the weight, since names may repeat. */
    static final String INDICES = "sinew.morphs";

    private final Geometry geometry;
    private final int[] morphs;

    private MorphWriter(Geometry geometry, int[] morphs) {
        this.geometry = geometry;
        this.morphs = morphs;
    }

    /** A writer for each geometry that has morph targets. A target with no namesake in the skeleton is left alone. */
    static MorphWriter[] find(Spatial model, Skeleton skeleton) {
        List<String> names = skeleton.morphs().stream().map(Morph::name).toList();
        List<MorphWriter> writers = new ArrayList<>();
        model.depthFirstTraversal(spatial -> {
            if (spatial instanceof Geometry geometry && geometry.getMesh().hasMorphTargets()) {
                int[] morphs = new int[geometry.getMesh().getMorphTargets().length];
                Arrays.setAll(morphs, target -> weightIndex(geometry, target, names));
                writers.add(new MorphWriter(geometry, morphs));
            }
        });
        return writers.toArray(MorphWriter[]::new);
    }

    private static int weightIndex(Geometry geometry, int target, List<String> names) {
        Object[] indices = geometry.getUserData(INDICES);
        if (indices != null) {
            return (Integer) indices[target] < names.size() ? (Integer) indices[target] : -1;
        }
        String name = geometry.getMesh().getMorphTargets()[target].getName();
        int index = name == null ? -1 : names.indexOf(name);
        // Sinew calls a nameless glTF target after its node and its number.
        for (Spatial node = geometry; index < 0 && node != null; node = node.getParent()) {
            index = names.indexOf(node.getName() + "." + target);
        }
        return index;
    }

    /** A writer for the copy of the geometry that a cloner makes. */
    MorphWriter cloned(Cloner cloner) {
        return new MorphWriter(cloner.clone(geometry), morphs);
    }

    void write(LocalPose pose) {
        float[] weights = geometry.getMorphState();
        for (int target = 0; target < morphs.length; target++) {
            if (morphs[target] >= 0) {
                weights[target] = pose.morphWeight(morphs[target]);
            }
        }
        geometry.setDirtyMorph(true);
    }
}
