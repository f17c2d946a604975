package dev.sinew.fbx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.format.ImportOptions;
import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Texture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.joml.Vector3f;
import org.joml.Vector4f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaterialTest {
    private static final byte[] IMAGE = {(byte) 0x89, 'P', 'N', 'G', 0};

    private final SceneWriter scene = new SceneWriter();
    private final FieldWriter node = scene.node("body", null);
    private final FieldWriter mesh = scene.quad(node);
    private final FieldWriter material = scene.attach("Material", "skin", "", node);
    private final List<String> warnings = new ArrayList<>();

    @TempDir
    Path folder;

    private Map<Material.Slot, Texture> texturesOnDisk(ImportOptions options) throws IOException {
        return Fbx.read(write("models/hero.fbx", scene.binary(7700, true)), options.withWarnings(warnings::add))
                .parts()
                .get(0)
                .material()
                .textures();
    }

    private Path write(String path, byte[] bytes) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        return Files.write(folder.resolve(path), bytes);
    }

    @Test
    void phongBecomesMetallicRoughness() {
        material.set("DiffuseColor", 1, 0.5, 0)
                .set("DiffuseFactor", 0.5)
                .set("EmissiveColor", 0, 0, 1)
                .set("ShininessExponent", 25)
                .set("TransparentColor", 0.25, 0.25, 0.25)
                .set("TransparencyFactor", 1);
        Material read = Opened.of(scene).model().parts().get(0).material();
        assertThat(read.color()).isEqualTo(new Vector4f(0.5f, 0.25f, 0, 0.75f));
        assertThat(read.emission()).isEqualTo(new Vector3f(0, 0, 1));
        assertThat(read.roughness()).isEqualTo(0.5f);
        assertThat(read.blend()).isEqualTo(Material.Blend.ALPHA);
    }

    @Test
    void anImageEmbeddedOnceServesEveryTextureThatNamesIt() {
        scene.texture(material.set("DiffuseColor", 0, 0, 0), "Maya|baseColor", "art\\skin.png")
                .set("WrapModeV", 1);
        scene.texture(material, "TransparentColor", "art\\skin.png");
        scene.object("Video", "", "Clip")
                .with("RelativeFilename", "art\\skin.png")
                .with("Content", IMAGE);
        for (byte[] file : List.of(scene.binary(7400, false), scene.text().getBytes(UTF_8))) {
            Material read = Opened.of(file).model().parts().get(0).material();
            Texture texture = read.textures().get(Material.Slot.COLOR);
            assertThat(texture.bytes()).isEqualTo(IMAGE);
            assertThat(List.of(texture.name(), texture.mimeType(), texture.wrapU(), texture.wrapV()))
                    .containsExactly("skin.png", "image/png", Texture.Wrap.REPEAT, Texture.Wrap.CLAMP);
            assertThat(read.color()).isEqualTo(new Vector4f(1));
            assertThat(read.blend()).isEqualTo(Material.Blend.MASK);
        }
    }

    @Test
    void theColourTextureChoosesAndPlacesTheUvs() {
        SceneWriter.element(mesh, "UV", "AllSame").with("Name", "light").with("UV", new double[] {9, 9});
        SceneWriter.element(mesh, "UV", "AllSame").with("Name", "paint").with("UV", new double[] {0.5, 0.25});
        FieldWriter layered = scene.object("LayeredTexture", "", "");
        scene.connect(layered, material, "DiffuseColor");
        FieldWriter texture = scene.attach("Texture", "", "", layered);
        texture.set("UVSet", "paint").set("Scaling", 2, 3, 1).set("Translation", 1, 0, 0);
        scene.attach("Video", "", "Clip", texture).with("Content", IMAGE);
        MeshPart part = Opened.of(scene).model().parts().get(0);
        assertThat(List.of(part.uvs().get(0), part.uvs().get(1))).containsExactly(2f, 0.25f);
    }

    @ParameterizedTest
    @ValueSource(strings = {"maps/Skin.PNG", "skin.png", "hero.fbm/skin.png", "Textures/skin.png"})
    void anImageIsFoundWhereItIsUsuallyKept(String place) throws IOException {
        scene.texture(material, "NormalMap", "maps\\skin.png").with("FileName", "C:\\Art\\maps\\skin.png");
        write("models/" + place, IMAGE);
        assertThat(texturesOnDisk(ImportOptions.DEFAULT)
                        .get(Material.Slot.NORMAL)
                        .bytes())
                .isEqualTo(IMAGE);
        assertThat(warnings).isEmpty();
    }

    @Test
    void aMissingImageIsLeftOutWithAWarning() throws IOException {
        scene.texture(material, "DiffuseColor", "skin.png");
        assertThat(texturesOnDisk(ImportOptions.DEFAULT)).isEmpty();
        assertThat(warnings).singleElement().asString().contains("not found", "'skin.png'");
    }

    @Test
    void anImageOutsideTheFolderIsReadOnlyIfAllowed() throws IOException {
        Path outside = write("private.png", IMAGE);
        scene.texture(material, "DiffuseColor", "..\\private.png").with("FileName", outside.toString());
        assertThat(texturesOnDisk(ImportOptions.DEFAULT)).isEmpty();
        assertThat(warnings).singleElement().asString().contains("outside", "'private.png'");
        assertThat(texturesOnDisk(ImportOptions.DEFAULT.withOutsidePaths(true))
                        .get(Material.Slot.COLOR)
                        .bytes())
                .isEqualTo(IMAGE);
    }
}
