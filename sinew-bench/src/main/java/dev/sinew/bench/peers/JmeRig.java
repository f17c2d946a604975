package dev.sinew.bench.peers;

import com.jme3.anim.AnimClip;
import com.jme3.anim.AnimComposer;
import com.jme3.anim.AnimTrack;
import com.jme3.anim.Armature;
import com.jme3.anim.Joint;
import com.jme3.anim.SkinningControl;
import com.jme3.anim.TransformTrack;
import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.scene.Spatial;
import dev.sinew.core.BadInputException;
import dev.sinew.core.support.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * A glTF file as jMonkeyEngine loads it. Its copies share their keys and leave out meshes, attached props and other
 * clips, so that a benchmark charges jMonkeyEngine for posing alone.
 */
public final class JmeRig {
    /** Held, for the JDK forgets the level of a logger that nobody holds. */
    private static final Logger LOG = Logger.getLogger("com.jme3");

    private final List<SkinningControl> skins = new ArrayList<>();
    private final AnimComposer composer;
    private final Armature armature;

    /**
     * Loads a file. Its first animated skin is the one that is copied.
     *
     * @throws BadInputException if jMonkeyEngine cannot load it, or finds no animated skin
     */
    public JmeRig(Path file) {
        load(file).depthFirstTraversal(spatial -> {
            for (int i = 0; i < spatial.getNumControls(); i++) {
                if (spatial.getControl(i) instanceof SkinningControl skin) {
                    skins.add(skin);
                }
            }
        });
        SkinningControl first = skins.stream()
                .filter(skin -> skin.getSpatial().getControl(AnimComposer.class) != null)
                .findFirst()
                .orElseThrow(
                        () -> new BadInputException(file.toString(), "jMonkeyEngine finds no animated skin in it"));
        composer = first.getSpatial().getControl(AnimComposer.class);
        armature = first.getArmature();
    }

    private static Spatial load(Path file) {
        // The loader warns of every stepped channel.
        LOG.setLevel(Level.SEVERE);
        try {
            AssetManager assets = new DesktopAssetManager(true);
            assets.registerLocator(file.toAbsolutePath().resolveSibling("").toString(), FileLocator.class);
            return assets.loadModel(file.getFileName().toString());
        } catch (RuntimeException e) {
            throw new BadInputException(file.toString(), "jMonkeyEngine cannot load it: " + e.getMessage(), e);
        }
    }

    List<SkinningControl> skins() {
        return skins;
    }

    /** A new copy of the armature. */
    public Armature newArmature() {
        Joint[] copies = new Joint[armature.getJointCount()];
        for (Joint joint : armature.getJointList()) {
            Joint copy = new Joint(joint.getName());
            copy.setLocalTransform(joint.getInitialTransform());
            copy.setInverseModelBindMatrix(joint.getInverseModelBindMatrix());
            copies[joint.getId()] = copy;
        }
        for (Joint joint : armature.getJointList()) {
            joint.getChildren().forEach(child -> copies[joint.getId()].addChild(copies[child.getId()]));
        }
        return new Armature(copies);
    }

    /** A copy of a clip's joint tracks, bound to a copy of the armature. */
    AnimClip newClip(String name, Armature target) {
        List<String> names = List.copyOf(composer.getAnimClipsNames());
        AnimClip clip = composer.getAnimClip(names.get(Names.indexOf("clip", name, names)));
        List<TransformTrack> tracks = new ArrayList<>();
        for (AnimTrack<?> track : clip.getTracks()) {
            if (track instanceof TransformTrack keys && keys.getTarget() instanceof Joint joint) {
                TransformTrack copy = keys.jmeClone();
                copy.setTarget(target.getJoint(joint.getId()));
                tracks.add(copy);
            }
        }
        AnimClip copy = new AnimClip(name);
        copy.setTracks(tracks.toArray(TransformTrack[]::new));
        return copy;
    }
}
