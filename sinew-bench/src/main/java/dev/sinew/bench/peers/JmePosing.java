package dev.sinew.bench.peers;

import com.jme3.anim.AnimClip;
import com.jme3.anim.SkinningControl;
import com.jme3.anim.TransformTrack;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The {@link Workload} in jMonkeyEngine. A posing score is per character; a skinning score is per model. */
@State(Scope.Thread)
public class JmePosing {
    /** The path of a glTF file. */
    @Param({})
    public String model = "";

    /** Three clip names, joined by commas. */
    @Param({})
    public String clips = "";

    /** A crowd that plays the first clip. */
    @State(Scope.Thread)
    public static class Single {
        JmeCharacter[] crowd = {};

        @Setup
        public void load(JmePosing params) {
            crowd = params.crowd(1);
        }
    }

    /** A crowd that blends all three clips. */
    @State(Scope.Thread)
    public static class Blended {
        JmeCharacter[] crowd = {};
        int frame;

        @Setup
        public void load(JmePosing params) {
            crowd = params.crowd(Workload.LAYERS);
        }
    }

    /** One character's skinned meshes, without tangents, part way through the first clip. */
    @State(Scope.Thread)
    public static class Skinned {
        /** Private, and its public callers would pose the joints and search the scene as well. */
        private static final Method SKIN = softwareSkinning();

        List<SkinningControl> skins = List.of();

        @Setup
        public void load(JmePosing params) {
            JmeRig rig = new JmeRig(Path.of(params.model));
            JmeCharacter posed =
                    new JmeCharacter(rig, Workload.clipNames(params.clips).subList(0, 1), 0);
            posed.update(0);
            skins = rig.skins();
            for (SkinningControl skin : skins) {
                for (var joint : posed.armature().getJointList()) {
                    var same = skin.getArmature().getJoint(joint.getName());
                    if (same != null) {
                        same.setLocalTransform(joint.getLocalTransform());
                    }
                }
                skin.getArmature().update();
                for (Mesh mesh : skin.getTargets()) {
                    mesh.clearBuffer(VertexBuffer.Type.Tangent);
                    mesh.clearBuffer(VertexBuffer.Type.BindPoseTangent);
                    mesh.prepareForAnim(true);
                }
            }
        }

        private static Method softwareSkinning() {
            try {
                Method method = SkinningControl.class.getDeclaredMethod("controlRenderSoftware");
                method.setAccessible(true);
                return method;
            } catch (NoSuchMethodException e) {
                throw new LinkageError("this jMonkeyEngine skins in another way", e);
            }
        }
    }

    /** The bytes that the clips keep on the heap, beyond their armature. */
    public static long clipBytes(Path model, List<String> clips) {
        JmeRig rig = new JmeRig(model);
        List<AnimClip> copies = new ArrayList<>();
        for (String name : clips) {
            AnimClip copy = rig.newClip(name, rig.newArmature());
            // A joint leads to its class and from there to the whole JVM, whose size does not hold still.
            Arrays.stream(copy.getTracks()).forEach(track -> ((TransformTrack) track).setTarget(null));
            copies.add(copy);
        }
        return Retained.bytes(copies, clips.toArray());
    }

    /** The vertices that one {@link #skin} operation moves. Rigid props are not among them. */
    public static int skinnedVertices(Path model) {
        return new JmeRig(model)
                .skins().stream()
                        .flatMap(skin -> Arrays.stream(skin.getTargets()))
                        .mapToInt(Mesh::getVertexCount)
                        .sum();
    }

    private JmeCharacter[] crowd(int layers) {
        JmeRig rig = new JmeRig(Path.of(model));
        List<String> names = Workload.clipNames(clips).subList(0, layers);
        JmeCharacter[] crowd = new JmeCharacter[Workload.CHARACTERS];
        Arrays.setAll(crowd, index -> new JmeCharacter(rig, names, index));
        return crowd;
    }

    @Benchmark
    @OperationsPerInvocation(Workload.CHARACTERS)
    public void oneClip(Single state) {
        play(state.crowd);
    }

    @Benchmark
    @OperationsPerInvocation(Workload.CHARACTERS)
    public void threeClips(Blended state) {
        play(state.crowd);
    }

    @Benchmark
    @OperationsPerInvocation(Workload.CHARACTERS)
    public void randomTimes(Blended state) {
        state.frame++;
        for (int index = 0; index < state.crowd.length; index++) {
            for (int layer = 0; layer < Workload.LAYERS; layer++) {
                state.crowd[index].seek(layer, Workload.randomPhase(state.frame, index, layer));
            }
            state.crowd[index].update(0);
        }
    }

    @Benchmark
    public void skin(Skinned state) throws ReflectiveOperationException {
        for (SkinningControl skin : state.skins) {
            Skinned.SKIN.invoke(skin);
        }
    }

    private static void play(JmeCharacter[] crowd) {
        for (JmeCharacter character : crowd) {
            character.update(Workload.TICK);
        }
    }
}
