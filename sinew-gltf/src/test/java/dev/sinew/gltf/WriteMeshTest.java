package dev.sinew.gltf;

import static dev.sinew.gltf.Fixture.array;
import static dev.sinew.gltf.Samples.arm;
import static dev.sinew.gltf.Samples.identities;
import static dev.sinew.gltf.Samples.model;
import static dev.sinew.gltf.Samples.readBack;
import static dev.sinew.gltf.Samples.triangle;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.BadInputException;
import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.model.Model;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.joml.Vector4f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriteMeshTest {
    @TempDir
    Path scratch;

    private static MeshPart exported(MeshPart.Builder part) {
        return readBack(model(arm(), List.of(part.build()))).parts().get(0);
    }

    private static MeshPart textured(Texture texture) {
        return triangle(Skin.rigid(0))
                .material(Material.matt("m", 1, 1, 1).withTexture(Material.Slot.COLOR, texture))
                .build();
    }

    @Test
    void influencesAreMergedAndSortedHeaviestFirst() {
        MeshPart part = exported(triangle(new Skin(new int[] {0, 1, 2}, identities(3)))
                .influences(5, new int[] {0, 1, 2, 1, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0}, new float[] {
                    1, 2, 3, 2, 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0
                }));

        assertThat(array(part.slots())).containsExactly(1, 2, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0);
        assertThat(array(part.weights()))
                .containsExactly(new float[] {0.5f, 0.375f, 0.125f, 0, 1, 0, 0, 0, 1, 0, 0, 0}, within(1e-6f));
    }

    @Test
    void aSkinThatRepeatsAJointOrSpansRootsGetsTheNodesThatGltfDemands() {
        Skeleton twoRoots = new Skeleton(
                List.of(new Joint("a", 0, -1, Transform.IDENTITY), new Joint("b", 1, -1, Transform.IDENTITY)));

        Model copy = readBack(model(
                twoRoots,
                List.of(triangle(new Skin(new int[] {0, 1, 1}, identities(3))).build())));

        Skin skin = copy.parts().get(0).skin();
        assertThat(copy.skeleton().joints())
                .filteredOn(joint -> joint.parent() < 0)
                .hasSize(1);
        assertThat(copy.skeleton().joints().get(skin.joint(2)).parent()).isEqualTo(skin.joint(1));
    }

    @Test
    void aRigidPartStaysOnItsJointAndAHiddenOneIsLeftOut() {
        Model copy = readBack(model(
                arm(),
                List.of(
                        triangle(Skin.rigid(1)).visible(false).build(),
                        triangle(Skin.rigid(3)).build())));

        assertThat(copy.parts())
                .extracting(part -> part.skin().joint(0))
                .containsExactly(copy.skeleton().jointIndex("hand"));
    }

    @Test
    void normalsAndColoursAreBroughtIntoRange() {
        float[] colors = new float[12];
        colors[0] = 2;
        MeshPart part = exported(triangle(Skin.rigid(0))
                .normals(new float[] {0, 0, 5, 0, 0, 0, 3, 4, 0})
                .colors(colors));

        assertThat(array(part.normals())).containsExactly(0, 0, 1, 0, 1, 0, 0.6f, 0.8f, 0);
        assertThat(array(part.colors())).startsWith(1, 0);
    }

    @Test
    void aPartOfManyVerticesGetsWideIndices() {
        MeshPart part =
                exported(MeshPart.builder("big", new float[3 * 70_000], new int[] {0, 65_535, 69_999}, Skin.rigid(0)));

        assertThat(array(part.triangles())).containsExactly(0, 65_535, 69_999);
    }

    @Test
    void aSparseMorphTargetAndATextureComeBack() {
        MeshPart part = Gltf.read(Samples.EXPORT, "a").parts().get(0);

        assertThat(array(part.morphTargets().get(0).positions())).containsExactly(1, 0, 0, 0, 0, 0, 0, 0, 0);
        Texture texture = part.material().textures().get(Material.Slot.COLOR);
        assertThat(texture).usingRecursiveComparison().ignoringFields("reader").isEqualTo(Samples.TEXTURE);
        assertThat(texture.bytes()).isEqualTo(Samples.TEXTURE.bytes());
    }

    @Test
    void everyKindOfBlendingComesBack() {
        for (Material.Blend blend : Material.Blend.values()) {
            Material material = new Material(
                    "m",
                    new Vector4f(0.1f, 0.2f, 0.3f, 0.4f),
                    new Vector3f(1, 0, 0),
                    0.25f,
                    0.75f,
                    Map.of(),
                    blend,
                    0.5f,
                    true,
                    true);

            assertThat(exported(triangle(Skin.rigid(0)).material(material)).material())
                    .isEqualTo(material);
        }
    }

    @Test
    void anImageIsStoredOnceAndOneThatCannotBeIsReported() {
        Texture.Wrap wrap = Texture.Wrap.REPEAT;
        Texture twin = new Texture("twin", "image/jpeg", wrap, wrap, Samples.TEXTURE::bytes);
        Texture foreign = new Texture("foreign", "image/png", wrap, wrap, () -> Fixture.ascii("DDS "));
        Texture missing = new Texture("missing", "image/png", wrap, wrap, () -> {
            throw new BadInputException("a.blp", "is missing");
        });
        Path file = scratch.resolve("a.glb");

        ExportReport report = Gltf.write(
                model(
                        arm(),
                        Stream.of(Samples.TEXTURE, twin, foreign, missing)
                                .map(WriteMeshTest::textured)
                                .toList()),
                file);

        assertThat(report.images()).isEqualTo(1);
        assertThat(report.skippedTextures())
                .extracting(ExportReport.Skipped::name)
                .containsExactly("foreign", "missing");
        assertThat(Gltf.read(file).parts())
                .extracting(part -> part.material().textures().size())
                .containsExactly(1, 1, 0, 0);
    }

    @Test
    void aModelWithNothingInItHasNoEmptyArrays() throws IOException {
        byte[] glb = Samples.export(model(new Skeleton(List.of()), List.of()));

        assertThat(Fixture.documentOf(glb)).containsOnlyKeys("asset", "scene", "scenes");
        assertThat(Gltf.read(glb, "a").skeleton().jointCount()).isZero();
    }

    @Test
    void aFailedExportLeavesTheOldFile() throws IOException {
        Path file = Files.writeString(scratch.resolve("a.glb"), "old");

        assertThatThrownBy(() -> Gltf.write(model(arm(), List.of()), file, WriteOptions.DEFAULT.withClips(List.of(3))))
                .hasMessageContaining("clip 3 is out of range");
        assertThat(file).hasContent("old");
    }
}
