package dev.sinew.fbx;

import static dev.sinew.fbx.Opened.REST;
import static dev.sinew.fbx.Opened.assertNear;
import static dev.sinew.fbx.SceneWriter.LINE;
import static dev.sinew.fbx.SceneWriter.element;
import static dev.sinew.fbx.SceneWriter.translation;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Morph;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MeshTest {
    private static final int[] ALL = {0, 1, 2, 3};

    private final SceneWriter scene = new SceneWriter();
    private final FieldWriter node = scene.node("body", null);

    private MeshPart part() {
        return Opened.of(scene).model().parts().get(0);
    }

    /** Two triangles that share an edge. */
    private FieldWriter pair() {
        return scene.mesh(node, new double[] {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}, 0, 1, ~2, 0, 2, ~3);
    }

    private void assertTrianglesCover(double area, double... outline) {
        double[] points = new double[outline.length / 2 * 3];
        int[] corners = IntStream.range(0, outline.length / 2).toArray();
        for (int i : corners) {
            points[3 * i + 1] = outline[2 * i];
            points[3 * i + 2] = outline[2 * i + 1];
        }
        corners[corners.length - 1] ^= -1;
        scene.mesh(node, points, corners);
        List<Vector3f> vertices = Opened.of(scene).vertices(REST);
        MeshPart part = part();
        double sum = 0;
        for (int at = 0; at < part.triangles().limit(); at += 3) {
            Vector3f first = vertices.get(part.triangles().get(at));
            Vector3f side = vertices.get(part.triangles().get(at + 1)).sub(first, new Vector3f());
            float twice = side.cross(vertices.get(part.triangles().get(at + 2)).sub(first, new Vector3f())).x;
            assertThat(twice).isNotNegative();
            sum += twice / 2;
        }
        assertThat(sum).isCloseTo(area, within(1e-3));
    }

    @Test
    void aDartIsCutThroughItsHollowCorner() {
        assertTrianglesCover(2, 0, 0, 2, 1, 4, 0, 2, 2);
    }

    @Test
    void aDartIsNotCutAcrossItsMouthThoughThatIsShorter() {
        assertTrianglesCover(8, 0, 0, 1, 1, 2, 0, 1, 9);
    }

    @Test
    void aBentQuadIsCutAlongItsShorterDiagonal() {
        scene.mesh(node, new double[] {-3, 0, 1, 0, -1, 0, 3, 0, 1, 0, 1, 0}, 0, 1, 2, ~3);
        assertThat(part().triangles()).isEqualTo(IntBuffer.wrap(new int[] {1, 2, 3, 1, 3, 0}));
    }

    @Test
    void aLongCombIsCoveredWithNoTriangleOutsideIt() {
        int teeth = 300;
        double[] outline = new double[8 * teeth + 4];
        for (int i = 0; i < teeth; i++) {
            double x = 2.0 * (teeth - i);
            System.arraycopy(new double[] {x, 3, x - 1, 3, x - 1, 1, x - 2, 1}, 0, outline, 8 * i, 8);
        }
        outline[outline.length - 2] = 2 * teeth;
        assertTrianglesCover(4 * teeth, outline);
    }

    @Test
    void cornersShareAVertexOnlyIfTheyCarryTheSameValues() {
        FieldWriter normals = element(pair(), "Normal", "ByPolygon").with("Normals", new double[] {0, 0, 2, 0, 0, 2});
        assertThat(part().vertexCount()).isEqualTo(4);
        normals.with("Normals", new double[] {0, 0, 2, 0, 1, 0});
        assertThat(part().normals())
                .isEqualTo(FloatBuffer.wrap(new float[] {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 0, 1, 0}));
    }

    @Test
    void uvsAreIndexedAndTurnedToStartAtTheTop() {
        FieldWriter mesh = scene.quad(node);
        element(mesh, "UV", "ByPolygonVertex")
                .with("UV", new double[] {0, 0.25, 1, 1})
                .with("UVIndex", new int[] {1, 0, 0, -1});
        element(mesh, "Color", "AllSame").with("Colors", new double[] {1, 0.5, 0, 1});
        assertThat(part().uvs()).isEqualTo(FloatBuffer.wrap(new float[] {1, 0, 0, 0.75f, 0, 0.75f, 1, 0}));
        assertThat(part().colors().get(13)).isEqualTo(0.5f);
        assertThat(Opened.of(scene).warnings()).isEmpty();
    }

    @Test
    void eachMaterialGetsAPartAndEachInstanceItsOwnPlace() {
        FieldWriter mesh = pair();
        element(mesh, "Material", "ByPolygon").with("Materials", new int[] {1, 0});
        scene.attach("Material", "red", "", node);
        scene.attach("Material", "blue", "", node);
        scene.connect(
                mesh, scene.node("copy", null).set("Lcl Translation", 5, 0, 0).set("Visibility", 0.0));
        Opened opened = Opened.of(scene);
        assertThat(opened.model().parts())
                .extracting(part -> part.name() + " " + part.material().name() + " " + part.visible())
                .containsExactly("body red true", "body blue true", "copy default false");
        assertNear(opened.vertices(REST).get(2), 0, 1, 0);
        assertNear(opened.vertices(REST).get(7), 6, 0, 0);
    }

    @Test
    void onlyTheFinestLevelOfDetailIsShown() {
        FieldWriter group = scene.attach("Model", "levels", "LodGroup", null);
        scene.quad(scene.node("fine", group));
        scene.quad(scene.node("coarse", group));
        assertThat(Opened.of(scene).model().parts())
                .extracting(MeshPart::visible)
                .containsExactly(true, false);
    }

    /** The bone was bound at a height of 100 cm, and its default pose has it at 300 cm. */
    @ParameterizedTest
    @ValueSource(strings = {"Transform", "TransformLink", "Pose"})
    void theBindPoseIsApartFromTheDefaultPose(String statedIn) {
        scene.settings.set("UnitScaleFactor", 1.0);
        FieldWriter bone = scene.node("bone", null).set("Lcl Translation", 0, 300, 0);
        FieldWriter cluster =
                scene.cluster(scene.attach("Deformer", "", "Skin", scene.quad(node)), bone, ALL, 1, 1, 1, 1);
        if (statedIn.equals("Pose")) {
            scene.object("Pose", "", "BindPose")
                    .add("PoseNode")
                    .with("Node", bone.values.get(0))
                    .with("Matrix", translation(0, 100, 0));
        } else {
            cluster.with(statedIn, translation(0, statedIn.equals("Transform") ? -100 : 100, 0));
        }
        assertNear(Opened.of(scene).vertices(REST).get(2), 0.01, 2.01, 0);
    }

    @Test
    void weightsAreSharedOutAndUnclaimedVerticesFollowTheMeshsNode() {
        FieldWriter skin = scene.attach("Deformer", "", "Skin", scene.quad(node.set("Lcl Translation", 0, 0, -1)));
        for (int i = 1; i <= 5; i++) {
            FieldWriter bone = scene.node("bone" + i, null).set("Lcl Translation", 0, 0, i);
            scene.cluster(skin, bone, new int[] {0, 99}, 2, 1).with("Transform", translation(0, 0, 0));
        }
        List<Vector3f> vertices = Opened.of(scene).vertices(REST);
        assertNear(vertices.get(0), 0, 0, 3);
        assertNear(vertices.get(1), 1, 0, -1);
    }

    @Test
    void aDualQuaternionSkinIsDrawnAsLinearWithAWarning() {
        FieldWriter skin =
                scene.attach("Deformer", "", "Skin", scene.quad(node)).with("SkinningType", "DualQuaternion");
        scene.cluster(skin, scene.node("bone", null), ALL, 1, 1, 1, 1).with("Transform", translation(0, 0, 0));
        Opened opened = Opened.of(scene);
        assertThat(opened.warnings()).containsExactly("dual-quaternion skins are drawn as linear ones: 'body'");
        assertThat(opened.model().skeleton().joints()).extracting(Joint::name).containsExactly("bone");
    }

    @Test
    void aSliderPassesThroughItsInBetweenShapes() {
        FieldWriter channel =
                scene.blendChannel(scene.quad(node), "smile", 50, 100).set("DeformPercent", 25.0);
        scene.shape(channel, 0, 4, 0, 0);
        scene.shape(channel, 0, 0, 0, 2);
        scene.animate(
                scene.layer(scene.take("t", 0, 1)), channel, "DeformPercent", "DeformPercent", LINE, 0, 0, 1, 100);
        Opened opened = Opened.of(scene);
        assertThat(opened.model().skeleton().morphs())
                .containsExactly(new Morph("smile.0", 0.5f), new Morph("smile", 0));
        assertNear(opened.vertices(0.5).get(0), 4, 0, 0);
        assertNear(opened.vertices(0.75).get(0), 2, 0, 1);
        assertNear(opened.vertices(1).get(0), 0, 0, 2);
    }

    @Test
    void blendersFullWeightsScaleEachVertex() {
        scene.header.with("Creator", "Blender (stable FBX IO) - 4.0.2");
        scene.shape(scene.blendChannel(scene.quad(node), "smile", 50).with("DeformPercent", 100.0), 0, 0, 0, 4);
        assertNear(Opened.of(scene).vertices(REST).get(0), 0, 0, 2);
    }

    @Test
    void theShapesOfVersion71LieInsideTheMesh() {
        FieldWriter mesh = scene.quad(node);
        mesh.add("Shape", "smile").with("Indexes", new int[] {1}).with("Vertices", new double[] {0, 0, 4});
        scene.animate(scene.layer(scene.take("t", 0, 1)), mesh, "smile", "smile", LINE, 0, 0, 1, 100);
        assertNear(Opened.of(scene).vertices(0.5).get(1), 1, 0, 2);
    }

    @Test
    void whatCannotBeDrawnIsNamedInAWarning() {
        scene.mesh(node, new double[] {0, 0, 0, 1, 0, 0}, 0, ~1);
        scene.attach("Geometry", "", "NurbsSurface", scene.node("vase", null));
        element(scene.quad(scene.node("torn", null)), "Normal", "ByVertice").with("Normals", new double[] {0, 0, 1});
        assertThat(Opened.of(scene).warnings())
                .satisfiesExactly(
                        line -> assertThat(line).contains("no faces", "'body'"),
                        line -> assertThat(line).contains("NURBS", "'vase'"),
                        line -> assertThat(line).contains("Normals", "'torn'"));
    }
}
