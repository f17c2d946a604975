package dev.sinew.fbx;

import static dev.sinew.fbx.Opened.REST;
import static dev.sinew.fbx.Opened.assertNear;
import static dev.sinew.fbx.Opened.radians;
import static dev.sinew.fbx.SceneWriter.LINE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TransformTest {
    private final SceneWriter scene = new SceneWriter();

    /** The rotation that turns about each axis of an order in turn. */
    private static Matrix4f euler(String order, double... degrees) {
        Matrix4f rotation = new Matrix4f();
        for (int i = 2; i >= 0; i--) {
            int axis = order.charAt(i) - 'X';
            rotation.rotate(radians(degrees[axis]), new Vector3f().setComponent(axis, 1));
        }
        return rotation;
    }

    @ParameterizedTest
    @CsvSource({"0, XYZ", "1, XZY", "2, YZX", "3, YXZ", "4, ZXY", "5, ZYX", "6, XYZ"})
    void pivotsOffsetsAndAllThreeRotationsCompose(int number, String order) {
        scene.node("a", null)
                .set("RotationOrder", number)
                .set("Lcl Translation", 1, 2, 3)
                .set("RotationOffset", 0.1, 0.2, 0.3)
                .set("RotationPivot", -1, 0.5, 2)
                .set("PreRotation", 10, 20, 30)
                .set("Lcl Rotation", 40, -70, 100)
                .set("PostRotation", -25, 15, 5)
                .set("ScalingOffset", 0.4, 0, -0.4)
                .set("ScalingPivot", 0, 1, 1)
                .set("Lcl Scaling", 2, 3, 0.5);
        assertNear(
                Opened.of(scene).matrix("a", REST),
                new Matrix4f()
                        .translate(1.1f, 2.2f, 3.3f)
                        .translate(-1, 0.5f, 2)
                        .mul(euler("XYZ", 10, 20, 30))
                        .mul(euler(order, 40, -70, 100))
                        .mul(euler("XYZ", -25, 15, 5).invert())
                        .translate(1, -0.5f, -2)
                        .translate(0.4f, 1, 0.6f)
                        .scale(2, 3, 0.5f)
                        .translate(0, -1, -1));
    }

    @ParameterizedTest
    @EnumSource
    void anglesAreRecoveredFromARotationEvenInGimbalLock(RotationOrder order) {
        for (Vec angles : List.of(new Vec(10, -40, 70), new Vec(90, 90, 90), new Vec(-90, 170, -90))) {
            Quat rotation = order.rotation(angles);
            Vec found = order.degrees(rotation);
            assertNear(
                    euler(order.name(), found.x, found.y, found.z), euler(order.name(), angles.x, angles.y, angles.z));
        }
    }

    @Test
    void aTemplateThatLeavesRotationInactiveTurnsPreRotationOff() {
        scene.definitions
                .add("ObjectType", "Model")
                .add("PropertyTemplate", "FbxNode")
                .set("RotationActive", 0);
        scene.node("off", null).set("PreRotation", 0, 0, 90);
        scene.node("on", null).set("PreRotation", 0, 0, 90).set("RotationActive", 1);
        Opened opened = Opened.of(scene);
        assertNear(opened.matrix("off", REST), new Matrix4f());
        assertNear(opened.matrix("on", REST), new Matrix4f().rotateZ(radians(90)));
    }

    @Test
    void inchesWithZUpBecomeMetresWithYUpAndNoScale() {
        scene.settings
                .set("UnitScaleFactor", 2.54)
                .set("UpAxis", 2)
                .set("FrontAxis", 1)
                .set("FrontAxisSign", -1);
        FieldWriter head = scene.node("head", scene.node("hips", null).set("Lcl Translation", 0, 0, 40));
        scene.quad(head.set("Lcl Translation", 10, -20, 30));
        Opened opened = Opened.of(scene);
        assertNear(opened.position("head", REST), 0.254, 1.778, 0.508);
        assertNear(opened.matrix("head", REST).getScale(new Vector3f()), 1, 1, 1);
        assertNear(opened.vertices(REST).get(2), 0.2794, 1.778, 0.4826);
    }

    @Test
    void aLeftHandedFileIsMirroredAndItsFacesStillFaceOut() {
        scene.settings.set("FrontAxisSign", -1);
        scene.quad(scene.node("a", null).set("Lcl Translation", 1, 2, 3).set("Lcl Rotation", 0, 0, 90));
        Opened opened = Opened.of(scene);
        List<Vector3f> vertices = opened.vertices(REST);
        assertNear(vertices.get(1), 1, 3, -3);
        assertThat(opened.matrix("a", REST).determinant()).isPositive();
        MeshPart part = opened.model().parts().get(0);
        Vector3f first = vertices.get(part.triangles().get(0));
        Vector3f side = vertices.get(part.triangles().get(1)).sub(first);
        assertNear(side.cross(vertices.get(part.triangles().get(2)).sub(first)), 0, 0, -1);
    }

    @Test
    void aGeometricTransformMovesTheMeshButNotTheChildren() {
        FieldWriter node = scene.node("a", null)
                .set("GeometricTranslation", 0, 0, 5)
                .set("GeometricRotation", 0, 0, 90)
                .set("GeometricScaling", 2, 1, 1);
        scene.quad(node);
        scene.node("child", node);
        Opened opened = Opened.of(scene);
        assertNear(opened.vertices(REST).get(2), -1, 2, 5);
        assertNear(opened.position("child", REST), 0, 0, 0);
    }

    /** The child is turned a quarter about Z, so its X lies along the parent's Y. */
    @ParameterizedTest
    @CsvSource({"0, 2, 3, 2, 3", "1, 2, 3, 3, 2", "2, 2, 3, 1, 1", "0, 2, 2, 2, 2", "2, 2, 2, 1, 1", "2, 0, 0, 1, 1"})
    void eachKindOfInheritanceTakesItsShareOfTheParentsScale(int type, double x, double y, float alongX, float alongY) {
        FieldWriter parent = scene.node("parent", null).set("Lcl Scaling", x, y, x);
        scene.node("child", parent)
                .set("InheritType", type)
                .set("Lcl Translation", 1, 1, 0)
                .set("Lcl Rotation", 0, 0, 90);
        Opened opened = Opened.of(scene);
        assertNear(
                opened.matrix("child", REST),
                new Matrix4f()
                        .translate((float) x, (float) y, 0)
                        .rotateZ(radians(90))
                        .scale(alongX, alongY, type == 2 ? 1 : (float) x));
        assertThat(opened.model().skeleton().jointCount()).isEqualTo(type == 1 || (x == y && x > 0) ? 2 : 3);
    }

    @Test
    void aScaleThatOnlyATakeMakesUnevenStretchesItsOwnMeshAndNotItsChild() {
        FieldWriter parent = scene.node("parent", null);
        scene.quad(parent);
        scene.node("child", parent)
                .set("InheritType", 2)
                .set("Lcl Translation", 1, 0, 0)
                .set("Lcl Rotation", 0, 0, 45);
        scene.animate(scene.layer(scene.take("stretch", 0, 1)), parent, "Lcl Scaling", "X", LINE, 0, 1, 1, 5);
        Opened opened = Opened.of(scene);
        assertThat(opened.model().skeleton().joints())
                .extracting(Joint::name)
                .containsExactly("parent", "parent_scale", "child");
        assertNear(
                opened.matrix("child", 0.5), new Matrix4f().translate(3, 0, 0).rotateZ(radians(45)));
        assertNear(opened.vertices(0.5).get(2), 3, 1, 0);
    }

    @Test
    void parentsComeFirstAndNamesAreKept() {
        FieldWriter hand = scene.object("Model", "rig:Hand \"L\" é", "LimbNode");
        scene.connect(hand, scene.node("rig::Arm", null));
        assertThat(Opened.of(scene).model().skeleton().joints())
                .extracting(joint -> joint.name() + " " + joint.source() + " " + joint.parent())
                .containsExactly("rig::Arm 1 -1", "rig:Hand \"L\" é 0 0");
    }
}
