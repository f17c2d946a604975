package dev.sinew.bench.peers;

import com.jme3.anim.AnimComposer;
import com.jme3.anim.AnimLayer;
import com.jme3.anim.Armature;
import com.jme3.anim.tween.action.ClipAction;
import java.util.List;

/** One of the workload's characters in jMonkeyEngine: an {@link AnimComposer} with a layer for each clip. */
public final class JmeCharacter {
    private final Armature armature;
    private final AnimComposer composer = new AnimComposer();
    private final AnimLayer[] layers;

    /** Starts the clips at the phases of the workload's character {@code index}. */
    public JmeCharacter(JmeRig rig, List<String> clips, int index) {
        armature = rig.newArmature();
        layers = new AnimLayer[clips.size()];
        for (int layer = 0; layer < layers.length; layer++) {
            String name = layer == 0 ? AnimComposer.DEFAULT_LAYER : "Layer " + layer;
            ClipAction action = new ClipAction(rig.newClip(clips.get(layer), armature));
            action.setTransitionLength(0);
            action.setMaxTransitionWeight(Workload.shareOverEarlierLayers(layer));
            composer.makeLayer(name, null);
            layers[layer] = composer.getLayer(name);
            layers[layer].setCurrentAction(action);
            seek(layer, Workload.phase(index, layer));
        }
    }

    /** The composer, for a benchmark that runs it as a scene's control. */
    public AnimComposer composer() {
        return composer;
    }

    /** The character's own armature. */
    public Armature armature() {
        return armature;
    }

    void seek(int layer, float phase) {
        layers[layer].setTime(phase * layers[layer].getCurrentAction().getLength());
    }

    /** Moves the clips on, and poses the joints in model space. */
    void update(float seconds) {
        composer.update(seconds);
        armature.update();
    }
}
