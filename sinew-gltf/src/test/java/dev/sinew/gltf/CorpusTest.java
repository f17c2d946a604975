package dev.sinew.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.testing.Corpus;
import java.util.function.IntFunction;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CorpusTest {
    private static Model read(String name) {
        return Gltf.read(Corpus.file("gltf/" + name));
    }

    private static double area(Model model) {
        double area = 0;
        for (MeshPart part : model.parts()) {
            float[] p = Fixture.array(part.positions());
            int[] corners = Fixture.array(part.triangles());
            Matrix4f toModel = Pose.restMatrices(model.skeleton())[part.skin().joint(0)].mul(
                    part.skin().inverseBind(0, new Matrix4f()));
            IntFunction<Vector3f> at = c -> toModel.transformPosition(
                    new Vector3f(p[3 * corners[c]], p[3 * corners[c] + 1], p[3 * corners[c] + 2]));
            for (int c = 0; c < corners.length; c += 3) {
                area += at.apply(c + 1)
                                .sub(at.apply(c))
                                .cross(at.apply(c + 2).sub(at.apply(c)))
                                .length()
                        / 2;
            }
        }
        return area;
    }

    @ParameterizedTest
    @CsvSource({
        "derived/M2M-meshopt.glb, derived/M2M-cubicspline.glb",
        "derived/M2M-quantized.glb, derived/M2M-cubicspline.glb",
        "khronos/RiggedFigure-Draco/RiggedFigure.gltf, khronos/RiggedFigure.glb"
    })
    void aCompressedModelHasTheSurfaceOfItsPlainTwin(String compressed, String plain) {
        assertThat(area(read(compressed)) / area(read(plain))).isCloseTo(1, within(2e-3));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "khronos/CesiumMan.glb",
                "khronos/InterpolationTest.glb",
                "khronos/MorphStressTest.glb",
                "varied/RobotExpressive-FBX2glTF-Draco.glb"
            })
    void anExportReadsBackAsItsSource(String name) {
        Model source = read(name);

        Model copy = Samples.readBack(source);

        assertThat(copy.clips()).isEqualTo(source.clips());
        assertThat(copy.skeleton().morphs())
                .containsExactlyInAnyOrderElementsOf(source.skeleton().morphs());
        assertThat(copy.skeleton().jointCount()).isEqualTo(source.skeleton().jointCount());
        assertThat(area(copy) / area(source)).isCloseTo(1, within(1e-5));
        float halfway = source.clips().get(0).duration() / 2;
        assertThat(Samples.poses(copy, 0, halfway).get(0).hash())
                .isEqualTo(Samples.poses(source, 0, halfway).get(0).hash());
    }
}
