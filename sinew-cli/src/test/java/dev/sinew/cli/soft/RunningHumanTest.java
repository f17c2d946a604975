package dev.sinew.cli.soft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.clip.Clip;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.testing.Corpus;
import dev.sinew.gltf.Gltf;
import dev.sinew.soft.body.BoneBinding;
import dev.sinew.soft.body.RenderSurface;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.body.SoftMaterial;
import dev.sinew.soft.mesh.FineSurface;
import dev.sinew.soft.meshing.TetMesher;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class RunningHumanTest {
    @Test
    void aHumansWholeSkinRidesOnTetsThatFollowARunAndStayRightSideOut() {
        Model human = Gltf.read(Corpus.file("gltf/humanoid/M2MHuman.glb"));
        FineSurface skin = FineSurface.atRest(human);
        SoftBody body = new SoftBody(TetMesher.enclose(skin.triangles(), 12_000), SoftMaterial.DEFAULT);
        body.setSkin(skin);
        RenderSurface surface = body.surface();
        assertThat(body.mesh().tetCount()).isBetween(11_600, 12_400);
        assertThat(surface.triangleCount()).isEqualTo(13_713);
        assertThat(IntStream.range(0, 9 * 13_713)
                        .filter(i -> surface.positions()[3 * surface.triangles()[i / 3] + i % 3]
                                != skin.triangles().coordinate(i / 9, i / 3 % 3, i % 3)))
                .isEmpty();

        Pose pose = new Pose(human.skeleton());
        Poser poser = new Poser(human.skeleton());
        Clip run = human.clip("Run Anime");
        BoneBinding bones = new BoneBinding(body, pose, new Matrix4f());
        bones.attachNearBones(0.05f);
        Map<String, Integer> landmarks = new HashMap<>();
        for (String joint : "head lowerarm_l lowerarm_r hand_l hand_r calf_l calf_r ball_l ball_r".split(" ", -1)) {
            landmarks.put(
                    joint,
                    IntStream.range(0, surface.vertexCount())
                            .boxed()
                            .min(Comparator.comparingDouble(vertex -> distance(surface, vertex, pose, joint)))
                            .orElseThrow());
        }
        for (int frame = 1; frame <= 63; frame++) {
            poser.layer(run, frame / 60f % run.duration(), Math.min(1, frame / 30f))
                    .into(pose);
            bones.follow(pose, new Matrix4f());
            body.step(1 / 60f);
            assertThat(body.measure().invertedTets()).as("frame %d", frame).isZero();
            body.surface();
            landmarks.forEach((name, vertex) ->
                    assertThat(distance(surface, vertex, pose, name)).as(name).isLessThan(0.15));
        }
    }

    private static double distance(RenderSurface surface, int vertex, Pose pose, String joint) {
        float[] points = surface.positions();
        return pose.position(pose.skeleton().jointIndex(joint), new Vector3f())
                .distance(points[3 * vertex], points[3 * vertex + 1], points[3 * vertex + 2]);
    }
}
