package dev.sinew.jme;

import com.jme3.anim.SkinningControl;
import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.scene.Geometry;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.control.Control;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.pose.Skinner;
import dev.sinew.core.snapshot.AnimSet;
import dev.sinew.core.snapshot.PackedSnapshot;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** jMonkeyEngine without a window. */
final class Scenes {
    static final AssetManager ASSETS = new DesktopAssetManager(true);

    private static final Logger LOG = Logger.getLogger("com.jme3");

    static {
        LOG.setLevel(Level.SEVERE);
    }

    private Scenes() {}

    /** A new copy of a file as jMonkeyEngine's own loader reads it. */
    static Spatial load(Path file) {
        ASSETS.registerLocator(file.getParent().toString(), FileLocator.class);
        try {
            return ASSETS.loadModel(file.getFileName().toString());
        } finally {
            ASSETS.unregisterLocator(file.getParent().toString(), FileLocator.class);
        }
    }

    static <T extends Control> T control(Spatial model, Class<T> type) {
        List<T> found = new ArrayList<>();
        model.breadthFirstTraversal(spatial -> {
            if (spatial.getControl(type) != null) {
                found.add(spatial.getControl(type));
            }
        });
        return found.get(0);
    }

    static AnimSet loops(Model model, String... clips) {
        List<AnimSet.Entry> entries =
                Arrays.stream(clips).map(model::clip).map(AnimSet.Entry::loop).toList();
        return new AnimSet(model.skeleton(), entries, model.globalLoops(), List.of());
    }

    static PackedSnapshot at(int clip, float ratio) {
        return new PackedSnapshot().set(0, clip, ratio, 1);
    }

    static Pose pose(AnimSet clips, PackedSnapshot snapshot, double clock) {
        Pose pose = new Pose(clips.skeleton());
        clips.apply(snapshot, 0, 0, clock, new Poser(clips.skeleton())).into(pose);
        return pose;
    }

    static void update(Spatial scene, float seconds) {
        scene.updateLogicalState(seconds);
        scene.updateGeometricState();
    }

    /** Runs jMonkeyEngine's software skinning, which needs no renderer. */
    static void skin(Spatial model) {
        SkinningControl skin = control(model, SkinningControl.class);
        skin.setHardwareSkinningPreferred(false);
        skin.render(null, null);
    }

    /** The most that a coordinate of a geometry differs from Sinew's skinning of a part. */
    static float error(Geometry geometry, MeshPart part, Pose pose) {
        float[] expected = new float[3 * part.vertexCount()];
        new Skinner(part).skin(pose, expected);
        FloatBuffer actual = geometry.getMesh().getFloatBuffer(VertexBuffer.Type.Position);
        float worst = 0;
        for (int i = 0; i < expected.length; i++) {
            worst = Math.max(worst, Math.abs(actual.get(i) - expected[i]));
        }
        return worst;
    }
}
