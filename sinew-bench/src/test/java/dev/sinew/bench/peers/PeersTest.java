package dev.sinew.bench.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import dev.sinew.core.clip.Clip;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.pose.Skinner;
import dev.sinew.core.testing.Corpus;
import dev.sinew.gltf.Gltf;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A peer's time means something only if it arrives at Sinew's pose. Errors are shares of the model's size. */
class PeersTest {
    private static final Map<String, List<String>> CLIPS = Map.of(
            "Knight", List.of("Walking_A", "Running_A", "Idle"),
            "M2MHuman", List.of("Dance Reach Hip", "Dance Charleston", "Jumping Jacks"));
    private static final Map<String, Model> MODELS = new HashMap<>();
    private static final Map<String, JmeRig> JME_RIGS = new HashMap<>();

    /** Blending two at a time only comes near to a weighted sum, so three clips get a wider margin. */
    @ParameterizedTest
    @CsvSource({"Knight, 1, 0.001", "Knight, 3, 0.01", "M2MHuman, 1, 0.001", "M2MHuman, 3, 0.02"})
    void jmePlaysToSinewsJoints(String name, int layers, float margin) {
        Model model = MODELS.computeIfAbsent(name, key -> Gltf.read(humanoid(key)));
        JmeRig rig = JME_RIGS.computeIfAbsent(name, key -> new JmeRig(humanoid(key)));
        List<String> clips = CLIPS.get(name).subList(0, layers);
        for (int index = 0; index < 5; index++) {
            JmeCharacter character = new JmeCharacter(rig, clips, index);
            character.update(Workload.TICK);
            character.update(Workload.TICK);
            Pose pose = pose(model, clips, index, 2 * Workload.TICK, clip -> jmeLength(rig, clip));
            assertThat(character.armature().getJointCount()).isGreaterThan(40);
            for (var joint : character.armature().getJointList()) {
                var actual = joint.getModelTransform().getTranslation();
                Vector3f expected = pose.position(model.skeleton().jointIndex(joint.getName()), new Vector3f());
                assertThat(expected.distance(actual.x, actual.y, actual.z) / model.size())
                        .as(joint.getName())
                        .isLessThan(margin);
            }
        }
    }

    /** The margins are wider than jMonkeyEngine's, as libGDX leaves a blend of near rotations short of unit length. */
    @ParameterizedTest
    @CsvSource({"Knight, 1, 0.004", "Knight, 3, 0.03", "M2MHuman, 1, 0.004", "M2MHuman, 3, 0.05"})
    void gdxPlaysToSinewsJoints(String name, int layers, float margin) {
        Model model = MODELS.computeIfAbsent(name, key -> Gltf.read(humanoid(key)));
        List<String> clips = CLIPS.get(name).subList(0, layers);
        var rig = GdxRig.build(model, clips);
        for (int index = 0; index < 5; index++) {
            GdxCharacter character = new GdxCharacter(rig, index);
            character.update(Workload.TICK);
            character.update(Workload.TICK);
            Pose pose = pose(model, clips, index, 2 * Workload.TICK, Clip::duration);
            assertThat(character.target.animations.first().nodeAnimations.size).isGreaterThan(40);
            for (var track : character.target.animations.first().nodeAnimations) {
                float[] actual = track.node.globalTransform.val;
                Vector3f expected = pose.position(Integer.parseInt(track.node.id), new Vector3f());
                assertThat(expected.distance(actual[12], actual[13], actual[14]) / model.size())
                        .as("joint %s", track.node.id)
                        .isLessThan(margin);
            }
        }
    }

    @Test
    void jmeSkinsToSinewsVerticesHoweverOftenItRuns() throws ReflectiveOperationException {
        JmePosing benchmark = new JmePosing();
        benchmark.model = humanoid("M2MHuman").toString();
        benchmark.clips = String.join(",", CLIPS.get("M2MHuman"));
        JmePosing.Skinned state = new JmePosing.Skinned();
        state.load(benchmark);
        benchmark.skin(state);
        benchmark.skin(state);

        Model model = Gltf.read(Path.of(benchmark.model));
        JmeRig rig = JME_RIGS.computeIfAbsent("M2MHuman", key -> new JmeRig(humanoid(key)));
        Pose pose = pose(model, CLIPS.get("M2MHuman").subList(0, 1), 0, 0, clip -> jmeLength(rig, clip));
        Mesh[] meshes = state.skins.get(0).getTargets();
        assertThat(meshes).hasSameSizeAs(model.parts());
        for (int index = 0; index < meshes.length; index++) {
            MeshPart part = model.parts().get(index);
            float[] expected = new float[3 * part.vertexCount()];
            new Skinner(part).skin(pose, expected);
            FloatBuffer actual = meshes[index].getFloatBuffer(VertexBuffer.Type.Position);
            float worst = 0;
            for (int i = 0; i < expected.length; i++) {
                worst = Math.max(worst, Math.abs(actual.get(i) - expected[i]));
            }
            assertThat(worst / model.size()).isLessThan(0.001f);
        }
        assertThat(JmePosing.skinnedVertices(Path.of(benchmark.model)))
                .isEqualTo(
                        model.parts().stream().mapToInt(MeshPart::vertexCount).sum());
    }

    @Test
    void retainedBytesLeaveOutWhatIsShared() {
        long[] shared = new long[100_000];
        assertThat(Retained.bytes(new Object[] {shared, new long[1000]}, shared))
                .isBetween(8000L, 8100L);
    }

    @Test
    void clipBytesCountTheNamedClipsOnly() {
        Path file = humanoid("Knight");
        List<String> three = CLIPS.get("Knight");
        assertThat(JmePosing.clipBytes(file, three)).isGreaterThan(2 * JmePosing.clipBytes(file, List.of("Running_A")));
        assertThat(GdxPosing.clipBytes(file, three)).isGreaterThan(2 * GdxPosing.clipBytes(file, List.of("Running_A")));
    }

    @Test
    void workloadTakesExactlyThreeClips() {
        assertThat(Workload.clipNames(" Walk, Jumping Jacks ,Run")).containsExactly("Walk", "Jumping Jacks", "Run");
        assertThatThrownBy(() -> Workload.clipNames("Walk,Run")).hasMessageContaining("3 clip names");
    }

    private static Path humanoid(String name) {
        return Corpus.file("gltf/humanoid/" + name + ".glb");
    }

    /** jMonkeyEngine counts a clip's length from its first key, which need not be at 0. */
    private static double jmeLength(JmeRig rig, Clip clip) {
        return rig.newClip(clip.name(), rig.newArmature()).getLength();
    }

    private static Pose pose(
            Model model, List<String> clips, int character, float elapsed, ToDoubleFunction<Clip> length) {
        Poser poser = new Poser(model.skeleton());
        for (int layer = 0; layer < clips.size(); layer++) {
            Clip clip = model.clip(clips.get(layer));
            double seconds = length.applyAsDouble(clip);
            float time = (float) ((Workload.phase(character, layer) * seconds + elapsed) % seconds);
            poser.layer(clip, time, clips.size() == 1 ? 1 : Workload.weight(layer));
        }
        Pose pose = new Pose(model.skeleton());
        poser.into(pose);
        return pose;
    }
}
