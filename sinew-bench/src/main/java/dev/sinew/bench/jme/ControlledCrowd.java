package dev.sinew.bench.jme;

import com.jme3.anim.SkinningControl;
import com.jme3.scene.Node;
import dev.sinew.bench.peers.JmeCharacter;
import dev.sinew.bench.peers.JmeRig;
import dev.sinew.bench.peers.Workload;
import dev.sinew.core.model.Model;
import dev.sinew.core.snapshot.AnimSet;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.gltf.Gltf;
import dev.sinew.jme.SinewControl;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * A scene of the workload's characters, each blending three clips. A frame is jMonkeyEngine's logical update of the
 * whole scene, so it ends with every armature in model space. A score is per character.
 */
@State(Scope.Thread)
public class ControlledCrowd {
    /** The path of a glTF file. */
    @Param({})
    public String model = "";

    /** Three clip names, joined by commas. */
    @Param({})
    public String clips = "";

    /** Characters under AnimComposer. */
    @State(Scope.Thread)
    public static class Composed {
        final Node scene = new Node();

        @Setup
        public void load(ControlledCrowd params) {
            JmeRig rig = new JmeRig(Path.of(params.model));
            for (int index = 0; index < Workload.CHARACTERS; index++) {
                JmeCharacter character = new JmeCharacter(rig, Workload.clipNames(params.clips), index);
                Node node = new Node();
                node.addControl(character.composer());
                node.addControl(new SkinningControl(character.armature()));
                scene.attachChild(node);
            }
        }
    }

    /** The same armatures under SinewControl. */
    @State(Scope.Thread)
    public static class Driven {
        final Node scene = new Node();
        final SinewControl[] controls = new SinewControl[Workload.CHARACTERS];
        final float[][] phases = new float[Workload.CHARACTERS][Workload.LAYERS];
        final float[] phasePerTick = new float[Workload.LAYERS];
        final PackedSnapshot snapshot = new PackedSnapshot();

        @Setup
        public void load(ControlledCrowd params) {
            JmeRig rig = new JmeRig(Path.of(params.model));
            AnimSet set = params.animSet();
            for (int index = 0; index < Workload.CHARACTERS; index++) {
                Node node = new Node(params.model);
                node.addControl(new SkinningControl(rig.newArmature()));
                controls[index] = SinewControl.attach(node, set);
                scene.attachChild(node);
                for (int layer = 0; layer < Workload.LAYERS; layer++) {
                    phases[index][layer] = Workload.phase(index, layer);
                    phasePerTick[layer] =
                            Workload.TICK / Math.max(set.table().entry(layer).duration(), Workload.TICK);
                }
            }
        }
    }

    AnimSet animSet() {
        Model read = Gltf.read(Path.of(model));
        List<AnimSet.Entry> entries = Workload.clipNames(clips).stream()
                .map(name -> AnimSet.Entry.loop(read.clip(name)))
                .toList();
        return new AnimSet(read.skeleton(), entries);
    }

    @Benchmark
    @OperationsPerInvocation(Workload.CHARACTERS)
    public void animComposer(Composed state) {
        state.scene.updateLogicalState(Workload.TICK);
    }

    @Benchmark
    @OperationsPerInvocation(Workload.CHARACTERS)
    public void sinewControl(Driven state) {
        for (int index = 0; index < Workload.CHARACTERS; index++) {
            float[] phases = state.phases[index];
            for (int layer = 0; layer < Workload.LAYERS; layer++) {
                float phase = phases[layer] + state.phasePerTick[layer];
                phases[layer] = phase < 1 ? phase : phase - 1;
                state.snapshot.set(layer, layer, phases[layer], Workload.weight(layer));
            }
            state.controls[index].show(state.snapshot);
        }
        state.scene.updateLogicalState(Workload.TICK);
    }
}
