package dev.sinew.jme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.anim.Armature;
import com.jme3.anim.SkinningControl;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.material.RenderState.BlendMode;
import com.jme3.renderer.queue.RenderQueue.Bucket;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial.CullHint;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import dev.sinew.core.BadInputException;
import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.ClipSource;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.MorphTarget;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.core.skeleton.Attachment;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Morph;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.snapshot.AnimSet;
import dev.sinew.core.testing.Corpus;
import dev.sinew.gltf.Gltf;
import dev.sinew.m2.model.M2Model;
import dev.sinew.soft.meshing.SampleBody;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.imageio.ImageIO;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector4f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BuiltCharacterTest {
    private static final Joint ROOT = new Joint("root", 0, -1, Transform.IDENTITY);
    private static final Channel TILT = new Channel(0, Channel.Kind.ROTATION, Curve.constant(0.6f, 0, 0, 0.8f));

    @Test
    void mannequinSkinsAsSinewDoes() {
        assertSkinsAsSinewDoes(Mannequin.create(), "Run");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "gltf/humanoid/Knight.glb",
                "gltf/khronos/Fox.glb",
                "gltf/khronos/SimpleSkin.gltf",
                "m2/v264-hobgoblin/Hobgoblin.M2",
                "m2/v264-trike/GoblinTrike01.M2",
                "m2/v256-dwarfmale/DwarfMale.m2",
                "m2/v256-backport/Wolf.m2"
            })
    void realModelsSkinAsSinewDoes(String name) {
        Model model = name.startsWith("m2") ? M2Model.open(Corpus.file(name)).model() : Gltf.read(Corpus.file(name));
        assertSkinsAsSinewDoes(
                model,
                model.clips().stream()
                        .filter(clip -> !clip.streamed())
                        .findFirst()
                        .orElseThrow()
                        .name());
    }

    @ParameterizedTest
    @EnumSource(Joint.Ignore.class)
    void jointThatIgnoresItsParentCarriesItsChildren(Joint.Ignore ignored) {
        List<Joint> joints = List.of(
                ROOT,
                new Joint("loose", 1, 0, Transform.translation(0, 1, 0), Set.of(ignored)),
                new Joint("tip", 2, 1, Transform.translation(0, 0, 1)));
        Channel grow = new Channel(0, Channel.Kind.SCALE, Curve.constant(2, 2, 2));
        Channel move = new Channel(0, Channel.Kind.TRANSLATION, Curve.constant(3, 0, 0));
        Model model =
                model(new Skeleton(joints), List.of(triangle(Skin.rigid(2)).build()), TILT, grow, move);
        assertSkinsAsSinewDoes(model, "clip");

        // An armature from jMonkeyEngine's loaders would have the joint under its parent.
        Node node = SinewSpatials.character(model, Scenes.ASSETS);
        Armature flat = node.getControl(SkinningControl.class).getArmature();
        flat.getJoint("root").addChild(flat.getJoint("loose"));
        node.removeControl(SkinningControl.class);
        node.addControl(new SkinningControl(new Armature(flat.getJointList().toArray(com.jme3.anim.Joint[]::new))));
        assertSkinsAsSinewDoes(node, model, "clip");
    }

    @Test
    void unevenScaleShearsTheJointsBelowIt() {
        Skeleton skeleton = new Skeleton(List.of(
                new Joint("same", 0, -1, scaled(1, 3, 1)), new Joint("same", 1, 0, Transform.translation(0, 1, 0))));
        Channel tilt = new Channel(1, Channel.Kind.ROTATION, TILT.curve());
        assertSkinsAsSinewDoes(model(skeleton, List.of(triangle(Skin.rigid(1)).build()), tilt), "clip");
    }

    @Test
    void twoSkinsMayBindOneJointDifferently() {
        Skin shifted =
                new Skin(new int[] {0}, new Matrix4f().translation(0, 5, 0).get(new float[16]));
        List<MeshPart> parts =
                List.of(triangle(Skin.rigid(0)).build(), triangle(shifted).build());
        assertSkinsAsSinewDoes(model(new Skeleton(List.of(ROOT)), parts, TILT), "clip");
    }

    @Test
    void vertexKeepsItsFourHeaviestInfluences() {
        float[] weights = {0, 1, 4, 2, 8, 6, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0};
        Mesh mesh = geometry(triangle(Skin.rigid(0)).influences(6, new int[18], weights))
                .getMesh();
        assertThat(mesh.getFloatBuffer(VertexBuffer.Type.BoneWeight).array())
                .containsExactly(new float[] {0.4f, 0.3f, 0.2f, 0.1f, 1, 0, 0, 0, 1, 0, 0, 0}, within(1e-6f));
    }

    @Test
    void partWithoutNormalsGetsThoseOfItsTriangles() {
        Mesh mesh = geometry(triangle(Skin.rigid(0))).getMesh();
        assertThat(BufferUtils.getFloatArray(mesh.getFloatBuffer(VertexBuffer.Type.Normal)))
                .containsExactly(0, 0, 1, 0, 0, 1, 0, 0, 1);
    }

    @Test
    void mirroredPartIsWoundTheOtherWay() {
        Skeleton mirror = new Skeleton(List.of(new Joint("root", 0, -1, scaled(-1, 1, 1))));
        Node node = SinewSpatials.character(
                model(mirror, List.of(triangle(Skin.rigid(0)).build())), Scenes.ASSETS);
        int[] corners = new int[3];
        ((Geometry) node.getChild(0)).getMesh().getTriangle(0, corners);
        assertThat(corners).containsExactly(2, 1, 0);
    }

    @Test
    void hiddenPartIsCulled() {
        assertThat(geometry(triangle(Skin.rigid(0)).visible(false)).getLocalCullHint())
                .isEqualTo(CullHint.Always);
    }

    @Test
    void morphTargetsWithOneNameFollowTheirOwnWeights() {
        Skeleton skeleton = new Skeleton(List.of(ROOT), List.of(new Morph("Smile", 0.25f), new Morph("Smile", 0)));
        MeshPart part = triangle(Skin.rigid(0))
                .morphTarget(new MorphTarget(1, new float[9], new float[0]))
                .morphTarget(new MorphTarget(0, new float[9], new float[0]))
                .build();
        Model model = model(skeleton, List.of(part), new Channel(1, Channel.Kind.MORPH, Curve.constant(0.75f)));
        Node node = SinewSpatials.character(model, Scenes.ASSETS);
        SinewControl.attach(node, Scenes.loops(model, "clip")).show(Scenes.at(0, 0));
        Node copy = node.clone(false);
        Scenes.update(copy, 0);
        assertThat(((Geometry) copy.getChild(0)).getMorphState())
                .containsExactly(new float[] {0.75f, 0.25f}, within(1e-4f));
        assertThat(((Geometry) node.getChild(0)).getMorphState()).containsExactly(0, 0);
    }

    @Test
    void textureKeepsItsTopRowAtVZeroAndSurvivesSaving() throws IOException {
        BufferedImage image = new BufferedImage(1, 2, BufferedImage.TYPE_3BYTE_BGR);
        image.setRGB(0, 0, 0xFF0000);
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(image, "png", png);
        Geometry geometry = BinaryExporter.saveAndLoad(Scenes.ASSETS, textured(png::toByteArray));
        var texture = geometry.getMaterial().getTextureParam("BaseColorMap").getTextureValue();
        assertThat(com.jme3.texture.image.ImageRaster.create(texture.getImage()).getPixel(0, 0).r)
                .isEqualTo(1);
        assertThat(texture.getWrap(com.jme3.texture.Texture.WrapAxis.T))
                .isEqualTo(com.jme3.texture.Texture.WrapMode.EdgeClamp);
    }

    @Test
    void missingOrDamagedTextureLeavesThePlainColour() {
        Supplier<byte[]> missing = () -> {
            throw new BadInputException("skin.blp", "there is no such file");
        };
        assertThat(textured(missing).getMaterial().getTextureParam("BaseColorMap"))
                .isNull();
        assertThat(textured(() -> new byte[9]).getMaterial().getTextureParam("BaseColorMap"))
                .isNull();
    }

    @Test
    void anEmissionTextureGlowsOnlyWithItsFactor() {
        Texture image = SampleBody.melon(50).outside();
        for (float factor : new float[] {0, 1}) {
            Material material = new Material(
                    "m",
                    new Vector4f(1),
                    new Vector3f(factor),
                    0,
                    1,
                    Map.of(Material.Slot.EMISSION, image),
                    Material.Blend.OPAQUE,
                    0.5f,
                    false,
                    false);
            Geometry geometry =
                    geometry(triangle(Skin.rigid(0)).uvs(new float[6]).material(material));

            assertThat(geometry.getMaterial().getTextureParam("EmissiveMap") != null)
                    .isEqualTo(factor > 0);
        }
    }

    @Test
    void glowIsAddedAfterTheSolidParts() {
        Material glow = new Material(
                "glow", new Vector4f(1), new Vector3f(), 0, 1, Map.of(), Material.Blend.ADD, 0.5f, true, true);
        Geometry geometry = geometry(triangle(Skin.rigid(0)).material(glow));
        assertThat(geometry.getQueueBucket()).isEqualTo(Bucket.Transparent);
        assertThat(geometry.getMaterial().getMaterialDef().getName()).isEqualTo("Unshaded");
        assertThat(geometry.getMaterial().getAdditionalRenderState().getBlendMode())
                .isEqualTo(BlendMode.AlphaAdditive);
    }

    @Test
    void attachmentFollowsItsPoint() {
        Model model = Mannequin.create();
        Attachment grip = model.attachments().get(1);
        Node node = SinewSpatials.character(model, Scenes.ASSETS);
        Node held = SinewSpatials.attachment(node, grip);
        AnimSet clips = Scenes.loops(model, "Wave");
        SinewControl.attach(node, clips).show(Scenes.at(0, 0.3f));
        Scenes.update(node, 0);
        Vector3f expected = Scenes.pose(clips, Scenes.at(0, 0.3f), 0)
                .matrix(grip, new Matrix4f())
                .getTranslation(new Vector3f());
        var actual = held.getWorldTranslation();
        assertThat(expected.distance(actual.x, actual.y, actual.z)).isLessThan(1e-5f);
    }

    private static void assertSkinsAsSinewDoes(Model model, String clip) {
        assertSkinsAsSinewDoes(SinewSpatials.character(model, Scenes.ASSETS), model, clip);
    }

    private static void assertSkinsAsSinewDoes(Node node, Model model, String clip) {
        AnimSet clips = Scenes.loops(model, clip);
        SinewControl control = SinewControl.attach(node, clips);
        assertThat(node.getChildren()).isNotEmpty();
        assertThat(node.getControl(SkinningControl.class).getTargets()).hasSameSizeAs(model.parts());
        for (float ratio : new float[] {0.2f, 0.7f}) {
            control.show(Scenes.at(0, ratio));
            control.setClock(10 * ratio);
            Scenes.update(node, 0);
            Scenes.skin(node);
            Pose pose = Scenes.pose(clips, Scenes.at(0, ratio), 10 * ratio);
            for (int part = 0; part < model.parts().size(); part++) {
                assertThat(Scenes.error(
                                (Geometry) node.getChild(part), model.parts().get(part), pose))
                        .as("part %d", part)
                        .isLessThan(1e-4f * model.size());
            }
        }
    }

    private static Transform scaled(float x, float y, float z) {
        return new Transform(new Vector3f(), new Quaternionf(), new Vector3f(x, y, z));
    }

    private static MeshPart.Builder triangle(Skin skin) {
        return MeshPart.builder("triangle", new float[] {0, 0, 1, 1, 0, 1, 0, 1, 1}, new int[] {0, 1, 2}, skin);
    }

    private static Geometry textured(Supplier<byte[]> png) {
        Texture texture = new Texture("skin", "image/png", Texture.Wrap.REPEAT, Texture.Wrap.CLAMP, png);
        Material material = Material.matt("skin", 1, 1, 1).withTexture(Material.Slot.COLOR, texture);
        return geometry(triangle(Skin.rigid(0)).uvs(new float[6]).material(material));
    }

    private static Geometry geometry(MeshPart.Builder part) {
        Model model = model(new Skeleton(List.of(ROOT)), List.of(part.build()));
        return (Geometry) SinewSpatials.character(model, Scenes.ASSETS).getChild(0);
    }

    private static Model model(Skeleton skeleton, List<MeshPart> parts, Channel... channels) {
        ClipSource clip =
                ClipSource.of(new ClipCurves("clip", 1, List.of(channels), List.of()), ClipInfo.Playback.LOOP);
        return new Model("model", skeleton, parts, List.of(), List.of(clip));
    }
}
