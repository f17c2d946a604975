package dev.sinew.gltf;

import static dev.sinew.gltf.Fixture.array;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.BadInputException;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Skinner;
import dev.sinew.core.support.Json;
import dev.sinew.core.support.JsonDialect;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/** An export keeps what it was given, or says what it does not. */
class ExportKeepsTest {
    private static Model sample(String name) throws IOException {
        try (InputStream in = ExportKeepsTest.class.getResourceAsStream(name)) {
            return Gltf.read(in.readAllBytes(), name);
        }
    }

    private static Json documentOf(Model model) {
        byte[] glb = Samples.export(model);
        int length = ByteBuffer.wrap(glb).order(ByteOrder.LITTLE_ENDIAN).getInt(12);
        return Json.parse("export", new String(glb, 20, length, StandardCharsets.UTF_8), JsonDialect.exported(1 << 30));
    }

    private static Json primitive(Json document, int mesh) {
        return document.get("meshes").at(mesh).get("primitives").at(0);
    }

    @Test
    void creditExtrasFiltersStrengthsAttributesAndLinesSurvive() throws IOException {
        Json export = documentOf(sample("core.gltf"));

        assertThat(export.get("asset").get("copyright").text()).isEqualTo("CC-BY Somebody");
        assertThat(export.get("asset").get("extras").get("license").text()).isEqualTo("CC-BY-4.0");
        assertThat(export.get("nodes").at(0).get("extras").plain()).isEqualTo(Map.of("hitbox", "torso"));
        assertThat(export.get("samplers").at(0).get("magFilter").count()).isEqualTo(9728);
        assertThat(export.get("samplers").at(0).get("minFilter").count()).isEqualTo(9728);
        assertThat(export.get("materials")
                        .at(0)
                        .get("normalTexture")
                        .get("scale")
                        .number())
                .isEqualTo(0.1f);
        assertThat(export.get("materials")
                        .at(0)
                        .get("occlusionTexture")
                        .get("strength")
                        .number())
                .isEqualTo(0.25f);
        assertThat(primitive(export, 0).get("attributes").members().stream().map(Json::name))
                .containsExactlyInAnyOrder("POSITION", "NORMAL", "TANGENT", "TEXCOORD_0", "TEXCOORD_1", "COLOR_0");
        assertThat(primitive(export, 1).get("mode").count()).isOne();
        assertThat(primitive(export, 1).get("material").present()).isFalse();
        assertThat(array(Samples.readBack(sample("core.gltf")).parts().get(1).lines()))
                .containsExactly(0, 1, 1, 2);
    }

    @Test
    void whatIsStillLeftOutIsListed() throws IOException {
        assertThat(Gltf.write(sample("core.gltf"), OutputStream.nullOutputStream(), WriteOptions.DEFAULT)
                        .leftOut())
                .containsExactly(
                        "the vertex attribute COLOR_1",
                        "the vertex attribute _WIND",
                        "1 camera",
                        "1 further scene",
                        "1 hidden mesh part (Armour)");
    }

    @Test
    void extrasKeepTheirEmptyValuesAndNulls() {
        Model model = Fixture.triangle("", ",'extras':{'a':[],'b':{},'c':null,'d':[1,{'e':true}]}")
                .with("nodes", "{'mesh':0}")
                .read();

        assertThat(primitive(documentOf(model), 0).get("extras").plain())
                .hasToString("{a=[], b={}, c=null, d=[1, {e=true}]}");
    }

    @Test
    void aGlowOnTheSecondUvSetKeepsItsTexture() throws IOException {
        Json export = documentOf(sample("glow_uv1.gltf"));

        assertThat(export.get("materials")
                        .at(0)
                        .get("emissiveTexture")
                        .get("texCoord")
                        .count())
                .isOne();
        assertThat(primitive(export, 0).get("attributes").get("TEXCOORD_1").present())
                .isTrue();
    }

    @Test
    void aGlowWhoseImageIsMissingGoesDark() throws IOException {
        Texture missing = new Texture("glow", "image/png", Texture.Wrap.REPEAT, Texture.Wrap.REPEAT, () -> {
            throw new BadInputException("glow.png", "is missing");
        });
        Material glowing =
                sample("glow_uv1.gltf").parts().get(0).material().withTexture(Material.Slot.EMISSION, missing);
        MeshPart part = Samples.triangle(Skin.rigid(0))
                .uvs(new float[6])
                .material(glowing)
                .build();

        assertThat(Samples.readBack(Samples.model(Samples.arm(), List.of(part)))
                        .parts()
                        .get(0)
                        .material()
                        .emission()
                        .length())
                .isZero();
    }

    @Test
    void aNormalMapKeepsItsOwnTiling() throws IOException {
        MeshPart part = Samples.readBack(sample("tiled.gltf")).parts().get(0);
        float[] tiled = array(part.uvs(
                part.material().textures().get(Material.Slot.NORMAL).use().uvSet()));
        float[] plain = array(part.uvs());

        assertThat(plain).contains(1);
        for (int i = 0; i < plain.length; i++) {
            assertThat(tiled[i]).isEqualTo(4 * plain[i]);
        }
    }

    @Test
    void glossyGoldIsGoldMetal() throws IOException {
        Material gold = Samples.readBack(sample("glossy.gltf")).parts().get(0).material();

        assertThat(new float[] {gold.color().x(), gold.color().y(), gold.color().z(), gold.metallic()})
                .containsExactly(new float[] {1, 0.77f, 0.34f, 1}, within(1e-6f));
    }

    @Test
    void aSpecularImageDecidesWhatIsMetal() throws IOException {
        // Left: no diffuse light, and a white, glossy reflection. Right: red paint that reflects 4%, and is matt.
        Map<Material.Slot, Texture> textures = glossy(image(0xFF000000, 0xFFC00000), image(0xFFFFFFFF, 0x00383838))
                .parts()
                .get(0)
                .material()
                .textures();

        assertThat(texels(textures.get(Material.Slot.COLOR))).containsExactly(0xFFFFFFFF, 0xFFC00000);
        assertThat(texels(textures.get(Material.Slot.METALLIC_ROUGHNESS))).containsExactly(0xFF0000FF, 0xFF00FF00);
    }

    @Test
    void aGreySpecularImageIsNotBrightened() throws IOException {
        // 0x38 in sRGB is the 4% that paint reflects.
        BufferedImage grey = new BufferedImage(2, 1, BufferedImage.TYPE_BYTE_GRAY);
        grey.getRaster().setPixels(0, 0, 2, 1, new int[] {0xFF, 0x38});
        Map<Material.Slot, Texture> textures = glossy(image(0xFF000000, 0xFFC00000), image(grey))
                .parts()
                .get(0)
                .material()
                .textures();

        assertThat(texels(textures.get(Material.Slot.COLOR))).containsExactly(0xFFFFFFFF, 0xFFC00000);
        assertThat(texels(textures.get(Material.Slot.METALLIC_ROUGHNESS))).containsExactly(0xFF0000FF, 0xFF000000);
    }

    @Test
    void aWebpDiffuseImageSurvivesAsPaint() throws IOException {
        byte[] webp = "RIFF....WEBP".getBytes(StandardCharsets.US_ASCII);
        Model model = glossy(
                "{'uri':'data:image/webp;base64," + Base64.getEncoder().encodeToString(webp) + "'}", image(-1, -1));
        Material paint = Samples.readBack(model).parts().get(0).material();

        assertThat(paint.textures()).containsOnlyKeys(Material.Slot.COLOR);
        assertThat(paint.textures().get(Material.Slot.COLOR).bytes()).isEqualTo(webp);
        assertThat(paint.metallic()).isZero();
        assertThat(Gltf.write(model, OutputStream.nullOutputStream(), WriteOptions.DEFAULT)
                        .skippedTextures())
                .hasSize(1);
    }

    private static Model glossy(String diffuse, String specular) {
        Fixture file = Fixture.triangle(",'TEXCOORD_0':1", ",'material':0").with("nodes", "{'mesh':0}");
        file.floats("VEC2", new float[6]);
        return file.with(
                        "materials",
                        "{'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseTexture':{'index':0},"
                                + "'specularGlossinessTexture':{'index':1}}}}")
                .with("textures", "{'source':0}", "{'source':1}")
                .with("images", diffuse, specular)
                .read();
    }

    @Test
    void aPartIsShownInJustItsClips() {
        MeshPart prop = Samples.triangle(Skin.rigid(1))
                .visible(false)
                .shownIn(clip -> clip == 1)
                .build();
        var turn = Samples.turn(0, Curve.Interpolation.SLERP, 1, 1);
        Model source = Samples.model(
                Samples.arm(), List.of(prop), Samples.clip("Stand", 1, turn), Samples.clip("Fish", 1, turn));
        Model export = Samples.readBack(source);

        assertThat(vertices(export, 1)).containsExactly(vertices(source, 1), within(1e-3f));
        float[] hidden = vertices(export, 0);
        for (int i = 3; i < hidden.length; i++) {
            assertThat(hidden[i]).isCloseTo(hidden[i % 3], within(1e-6f));
        }
    }

    private static float[] vertices(Model model, int clip) {
        float[] positions = new float[9];
        new Skinner(model.parts().get(0)).skin(Samples.poses(model, clip, 0.5f).get(0), positions);
        return positions;
    }

    private static String image(int... texels) throws IOException {
        BufferedImage image = new BufferedImage(texels.length, 1, BufferedImage.TYPE_INT_ARGB);
        image.setRGB(0, 0, texels.length, 1, texels, 0, texels.length);
        return image(image);
    }

    private static String image(BufferedImage image) throws IOException {
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(image, "png", png);
        return "{'uri':'data:image/png;base64," + Base64.getEncoder().encodeToString(png.toByteArray()) + "'}";
    }

    private static int[] texels(Texture texture) throws IOException {
        return ImageIO.read(new ByteArrayInputStream(texture.bytes())).getRGB(0, 0, 2, 1, null, 0, 2);
    }
}
