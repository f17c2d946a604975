package dev.sinew.jme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.jme3.anim.AnimComposer;
import com.jme3.anim.Armature;
import com.jme3.anim.SkinningControl;
import com.jme3.anim.tween.action.BlendableAction;
import com.jme3.math.Transform;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Spatial;
import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.ClipSource;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.model.Model;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.snapshot.AnimSet;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.core.testing.Corpus;
import dev.sinew.gltf.Gltf;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two copies of a file from jMonkeyEngine's loader, one under its AnimComposer and one under Sinew, must agree. */
class LoadedModelTest {
    @ParameterizedTest
    @CsvSource({
        "humanoid/Knight.glb, Walking_A",
        "humanoid/Knight.glb, Running_A",
        "humanoid/Knight.glb, Idle",
        "khronos/Fox.glb, Walk"
    })
    void jointsAndPropsEqualAnimComposers(String name, String clip) {
        Path file = Corpus.file("gltf/" + name);
        Model model = Gltf.read(file);
        Spatial composed = Scenes.load(file);
        Spatial driven = Scenes.load(file);
        AnimSet clips = Scenes.loops(model, clip);
        SinewControl control = SinewControl.attach(driven, clips);
        Armature expected = Scenes.control(composed, SkinningControl.class).getArmature();
        Armature actual = Scenes.control(driven, SkinningControl.class).getArmature();

        for (float ratio = 0.03f; ratio < 1; ratio += 0.07f) {
            PackedSnapshot snapshot = Scenes.at(0, ratio);
            compose(composed, clip, snapshot.timeRatio(0) * model.clip(clip).duration());
            control.show(snapshot);
            Scenes.update(driven, 0);
            for (int joint = 0; joint < expected.getJointCount(); joint++) {
                assertClose(
                        actual.getJoint(joint).getLocalTransform(),
                        expected.getJoint(joint).getLocalTransform(),
                        model);
                assertClose(
                        actual.getJoint(joint).getModelTransform(),
                        expected.getJoint(joint).getModelTransform(),
                        model);
            }
            assertGeometriesAgree(driven, composed, model);
        }
    }

    @Test
    void morphWeightsEqualAnimComposers() {
        assertMovesAsUnderAnimComposer(Corpus.file("gltf/khronos/AnimatedMorphCube.glb"), "Square");
    }

    @Test
    void nodeOutsideAnyArmatureMovesAsUnderAnimComposer(@TempDir Path folder) {
        Skeleton skeleton = new Skeleton(List.of(new Joint("Lift", 0, -1, dev.sinew.core.skeleton.Transform.IDENTITY)));
        MeshPart floor = MeshPart.builder(
                        "Floor", new float[] {0, 0, 0, 0, 0, 1, 1, 0, 0}, new int[] {0, 1, 2}, Skin.rigid(0))
                .build();
        Curve rise = new Curve(Curve.Interpolation.LINEAR, 3, new float[] {0, 1}, new float[] {0, 0, 0, 0, 2, 0});
        ClipCurves clip = new ClipCurves("Rise", 1, List.of(new Channel(0, Channel.Kind.TRANSLATION, rise)), List.of());
        Path file = folder.resolve("Lift.glb");
        Gltf.write(
                new Model(
                        "Lift",
                        skeleton,
                        List.of(floor),
                        List.of(),
                        List.of(ClipSource.of(clip, ClipInfo.Playback.LOOP))),
                file);
        assertMovesAsUnderAnimComposer(file, "Rise");
    }

    private static void assertMovesAsUnderAnimComposer(Path file, String clip) {
        Model model = Gltf.read(file);
        Spatial composed = Scenes.load(file);
        Spatial driven = Scenes.load(file);
        PackedSnapshot snapshot = Scenes.at(0, 0.4f);
        SinewControl.attach(driven, Scenes.loops(model, clip)).show(snapshot);
        Scenes.update(driven, 0);
        Scenes.update(composed, 0);
        assertThatThrownBy(() -> assertGeometriesAgree(driven, composed, model)).isInstanceOf(AssertionError.class);

        compose(composed, clip, snapshot.timeRatio(0) * model.clip(clip).duration());
        assertGeometriesAgree(driven, composed, model);
    }

    @Test
    void anotherCharactersSkeletonIsRefusedWithTheNamesThatDiffer() {
        Spatial knight = Scenes.load(Corpus.file("gltf/humanoid/Knight.glb"));
        assertThatThrownBy(() -> SinewControl.attach(knight, Scenes.loops(Mannequin.create(), "Walk")))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("upperarm.l", "LeftUpperArm", " more");
    }

    private static void compose(Spatial model, String clip, float seconds) {
        model.depthFirstTraversal(spatial -> {
            AnimComposer composer = spatial.getControl(AnimComposer.class);
            if (composer != null && composer.hasAnimClip(clip)) {
                ((BlendableAction) composer.setCurrentAction(clip)).setTransitionLength(0);
                composer.setTime(seconds);
            }
        });
        Scenes.update(model, 0);
    }

    private static void assertGeometriesAgree(Spatial driven, Spatial composed, Model model) {
        List<Geometry> actual = geometries(driven);
        List<Geometry> expected = geometries(composed);
        assertThat(actual).isNotEmpty().hasSameSizeAs(expected);
        for (int i = 0; i < actual.size(); i++) {
            assertClose(actual.get(i).getWorldTransform(), expected.get(i).getWorldTransform(), model);
            assertThat(actual.get(i).getMorphState())
                    .containsExactly(expected.get(i).getMorphState(), within(0.005f));
        }
    }

    private static List<Geometry> geometries(Spatial model) {
        List<Geometry> found = new ArrayList<>();
        model.depthFirstTraversal(spatial -> {
            if (spatial instanceof Geometry geometry) {
                found.add(geometry);
            }
        });
        return found;
    }

    /** Within 0.1% of the size, at the origin and at points 5% of the size along each axis. */
    private static void assertClose(Transform actual, Transform expected, Model model) {
        for (Vector3f axis : List.of(Vector3f.ZERO, Vector3f.UNIT_X, Vector3f.UNIT_Y, Vector3f.UNIT_Z)) {
            Vector3f point = axis.mult(0.05f * model.size());
            assertThat(actual.transformVector(point, null).distance(expected.transformVector(point, null)))
                    .isLessThan(0.001f * model.size());
        }
    }
}
