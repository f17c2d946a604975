package dev.sinew.gltf;

import static dev.sinew.gltf.Fixture.UNSIGNED_BYTE;
import static dev.sinew.gltf.Fixture.array;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.skeleton.Joint;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class ReadSkeletonTest {
    private static Fixture skinned(float... weights) {
        Fixture file = Fixture.triangle(",'JOINTS_0':1,'WEIGHTS_0':2", "");
        file.integers(UNSIGNED_BYTE, "VEC4", false, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 99, 99);
        file.floats("VEC4", weights);
        return file;
    }

    private static Fixture skinned() {
        return skinned(1, 0, 0, 0, 1, 0, 0, 0, 0.5f, 0.5f, 0, 0);
    }

    private static List<String> names(Model model) {
        return model.skeleton().joints().stream().map(Joint::name).toList();
    }

    @Test
    void jointOrderMayDifferFromTheSkins() {
        Model model = skinned()
                .with("nodes", "{'name':'hand'}", "{'mesh':0,'skin':0}", "{'name':'arm','children':[0]}")
                .with("skins", "{'joints':[0,2]}")
                .read();

        assertThat(names(model)).containsExactly("arm", "hand");
        assertThat(model.skeleton().joints()).extracting(Joint::source).containsExactly(2, 0);
        Skin skin = model.parts().get(0).skin();
        assertThat(new int[] {skin.joint(0), skin.joint(1)}).containsExactly(1, 0);
    }

    @Test
    void unanimatedParentsAreKept() {
        Model model = skinned()
                .with(
                        "nodes",
                        "{'name':'armature','scale':[2,2,2],'children':[1]}",
                        "{'name':'a','children':[2]}",
                        "{'name':'between','translation':[0,1,0],'children':[3]}",
                        "{'name':'b','translation':[1,0,0]}",
                        "{'mesh':0,'skin':0}")
                .with("skins", "{'joints':[1,3]}")
                .read();

        assertThat(names(model)).containsExactly("armature", "a", "between", "b");
        assertThat(Pose.restMatrices(model.skeleton())[3].getTranslation(new Vector3f()))
                .isEqualTo(new Vector3f(2, 2, 0));
    }

    @Test
    void severalRootsAndSkinsShareOneSkeleton() {
        Model model = skinned()
                .with("nodes", "{}", "{}", "{}", "{'mesh':0,'skin':0}", "{'mesh':0,'skin':1}")
                .with("skins", "{'joints':[0,1]}", "{'joints':[2,1]}")
                .read();

        assertThat(model.skeleton().joints()).extracting(Joint::parent).containsExactly(-1, -1, -1);
        assertThat(model.parts()).extracting(part -> part.skin().joint(0)).containsExactly(0, 2);
    }

    @Test
    void weightsThatDoNotSumToOneAreScaled() {
        Model model = skinned(3, 1, 0, 0, 0, 0, 0, 0, 0.25f, 0.25f, 0, 0)
                .with("nodes", "{}", "{}", "{'mesh':0,'skin':0}")
                .with("skins", "{'joints':[0,1]}")
                .read();

        assertThat(array(model.parts().get(0).weights()))
                .containsExactly(0.75f, 0.25f, 0, 0, 1, 0, 0, 0, 0.5f, 0.5f, 0, 0);
    }

    @Test
    void missingInverseBindMatricesAreTheIdentity() {
        Model model = skinned()
                .with("nodes", "{}", "{}", "{'mesh':0,'skin':0}")
                .with("skins", "{'joints':[0,1]}")
                .read();

        assertThat(model.parts().get(0).skin().inverseBind(1, new Matrix4f().zero()))
                .isEqualTo(new Matrix4f());
    }

    @Test
    void furtherSetsOfInfluencesAreRead() {
        Fixture file = Fixture.triangle(",'JOINTS_0':1,'WEIGHTS_0':3,'JOINTS_1':2,'WEIGHTS_1':3", "");
        file.integers(UNSIGNED_BYTE, "VEC4", false, new int[12]);
        file.integers(UNSIGNED_BYTE, "VEC4", false, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
        file.integers(UNSIGNED_BYTE, "VEC4", true, 100, 0, 0, 0, 100, 0, 0, 0, 100, 0, 0, 0);
        MeshPart part = file.with("nodes", "{}", "{}", "{'mesh':0,'skin':0}")
                .with("skins", "{'joints':[0,1]}")
                .read()
                .parts()
                .get(0);

        assertThat(part.influences()).isEqualTo(8);
        assertThat(array(part.slots())).startsWith(0, 0, 0, 0, 1, 0, 0, 0);
        assertThat(array(part.weights())).startsWith(0.5f, 0, 0, 0, 0.5f, 0, 0, 0);
    }

    @Test
    void aMeshWithASkinButNoWeightsFollowsItsNode() {
        Model model = Fixture.triangle("", "")
                .with("nodes", "{}", "{'name':'prop','mesh':0,'skin':0}")
                .with("skins", "{'joints':[0]}")
                .read();

        assertThat(model.parts().get(0).skin().joint(0))
                .isEqualTo(model.skeleton().jointIndex("prop"));
    }

    @Test
    void meshesOutsideTheDefaultSceneAreHidden() {
        Model model = Fixture.triangle()
                .with(
                        "nodes",
                        "{'mesh':0}",
                        "{'children':[3],'extensions':{'KHR_node_visibility':{'visible':false}}}",
                        "{'mesh':0}")
                .with("scenes", "{'nodes':[1,2]}", "{'nodes':[0]}")
                .read();

        assertThat(model.parts()).extracting(MeshPart::visible).containsExactly(false, true, false);
    }

    @Test
    void aChainOfSixtyThousandNodesNeedsNoDeepStack() {
        Fixture file = new Fixture().with("nodes", "{}");
        for (int node = 1; node < 60_000; node++) {
            file.add("nodes", "{'children':[" + (node - 1) + "]}");
        }

        assertThat(file.read().skeleton().joints().get(59_999).source()).isZero();
    }

    @Property(tries = 300, seed = "1")
    void aMatrixNodeKeepsItsMatrixEvenWhenMirroredOrFlat(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Matrix4f matrix = new Matrix4f()
                .translate(1, -2, 3)
                .rotateXYZ(
                        random.nextInt(8) * (float) Math.PI / 4,
                        random.nextInt(8) * (float) Math.PI / 4,
                        random.nextInt(3) * 2f)
                .scale(random.nextInt(-2, 3), random.nextInt(-2, 3), random.nextInt(-2, 3));
        float[] wanted = matrix.get(new float[16]);

        Model model = new Fixture()
                .with("nodes", "{'matrix':" + Arrays.toString(wanted) + "}")
                .read();

        assertThat(Pose.restMatrices(model.skeleton())[0].get(new float[16])).containsExactly(wanted, within(1e-5f));
    }
}
