package dev.sinew.bench.peers;

import com.badlogic.gdx.graphics.g3d.Model;
import dev.sinew.gltf.Gltf;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The {@link Workload} in libGDX, which skins only on the GPU. A score is per character. */
@State(Scope.Thread)
public class GdxPosing {
    /** The path of a glTF file. */
    @Param({})
    public String model = "";

    /** Three clip names, joined by commas. */
    @Param({})
    public String clips = "";

    /** Model instances with the first clip. */
    @State(Scope.Thread)
    public static class Single {
        GdxCharacter[] instances = {};

        @Setup
        public void load(GdxPosing params) {
            instances = params.instances(1);
        }
    }

    /** Model instances with all three clips. */
    @State(Scope.Thread)
    public static class Blended {
        GdxCharacter[] instances = {};
        int frame;

        @Setup
        public void load(GdxPosing params) {
            instances = params.instances(Workload.LAYERS);
        }
    }

    /** The bytes that the clips keep on the heap, beyond their nodes. */
    public static long clipBytes(Path model, List<String> clips) {
        Model built = GdxRig.build(Gltf.read(model), clips);
        return Retained.bytes(built.animations, built.nodes);
    }

    private GdxCharacter[] instances(int layers) {
        Model built = GdxRig.build(
                Gltf.read(Path.of(model)), Workload.clipNames(clips).subList(0, layers));
        GdxCharacter[] instances = new GdxCharacter[Workload.CHARACTERS];
        Arrays.setAll(instances, index -> new GdxCharacter(built, index));
        return instances;
    }

    @Benchmark
    @OperationsPerInvocation(Workload.CHARACTERS)
    public void oneClip(Single state) {
        play(state.instances);
    }

    @Benchmark
    @OperationsPerInvocation(Workload.CHARACTERS)
    public void threeClips(Blended state) {
        play(state.instances);
    }

    @Benchmark
    @OperationsPerInvocation(Workload.CHARACTERS)
    public void randomTimes(Blended state) {
        state.frame++;
        for (int index = 0; index < state.instances.length; index++) {
            for (int layer = 0; layer < Workload.LAYERS; layer++) {
                state.instances[index].seek(layer, Workload.randomPhase(state.frame, index, layer));
            }
            state.instances[index].update(0);
        }
    }

    private static void play(GdxCharacter[] instances) {
        for (GdxCharacter instance : instances) {
            instance.update(Workload.TICK);
        }
    }
}
