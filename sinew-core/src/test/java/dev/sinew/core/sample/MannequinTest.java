package dev.sinew.core.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipEvent;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.skeleton.Joint;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MannequinTest {
    private static final Model MODEL = Mannequin.create();
    private static final float TOE_HEIGHT = 0.025f;

    @Test
    void standsOnTheGroundFacingPlusZ() {
        DoubleSummaryStatistics heights = new DoubleSummaryStatistics();
        for (MeshPart part : MODEL.parts()) {
            for (int v = 0; v < part.vertexCount(); v++) {
                heights.accept(vector(part.positions(), v).y);
            }
        }
        assertThat(heights.getMin()).isCloseTo(0, within(0.001));
        assertThat(heights.getMax()).isCloseTo(1.8, within(0.005));
        Matrix4f[] rest = Pose.restMatrices(MODEL.skeleton());
        assertThat(rest[joint("LeftToes")].m32()).isGreaterThan(rest[joint("LeftFoot")].m32());
        assertThat(rest[joint("LeftHand")].m30()).isPositive().isEqualTo(-rest[joint("RightHand")].m30());
    }

    @Test
    void isBoundInItsRestPose() {
        Matrix4f[] rest = Pose.restMatrices(MODEL.skeleton());
        for (int j = 0; j < rest.length; j++) {
            Matrix4f skinning = rest[j].mul(MODEL.parts().get(0).skin().inverseBind(j, new Matrix4f()));
            assertThat(skinning.equals(new Matrix4f(), 1e-5f)).as("joint %d", j).isTrue();
        }
    }

    @Test
    void trianglesFaceOutwardAndAgreeWithTheirNormals() {
        double litres = 0;
        for (MeshPart part : MODEL.parts()) {
            for (int at = 0; at < part.triangles().limit(); at += 3) {
                Vector3f a = vector(part.positions(), part.triangles().get(at));
                Vector3f b = vector(part.positions(), part.triangles().get(at + 1));
                Vector3f c = vector(part.positions(), part.triangles().get(at + 2));
                Vector3f area = b.sub(a).cross(c.sub(a));
                assertThat(area.dot(vector(part.normals(), part.triangles().get(at))))
                        .isPositive();
                litres += 1000 * area.dot(a) / 6;
            }
        }
        assertThat(litres).isBetween(55.0, 85.0);
    }

    @Test
    void onlyJumpPlaysOnce() {
        assertThat(MODEL.clips())
                .extracting(ClipInfo::name)
                .containsExactly("Idle", "Walk", "Run", "StrafeLeft", "StrafeRight", "Crouch", "Jump", "Wave");
        assertThat(MODEL.clips())
                .filteredOn(clip -> clip.playback() == ClipInfo.Playback.ONCE)
                .extracting(ClipInfo::name)
                .containsExactly("Jump");
    }

    @ParameterizedTest
    @CsvSource({"Walk, 0, 1.3", "Run, 0, 4", "StrafeLeft, 2, 0", "StrafeRight, -2, 0", "Idle, 0, 0", "Crouch, 0, 0"})
    void toesOnTheGroundStayPutWhenTheBodyMovesAtTheClipsSpeed(String name, float speedX, float speedZ) {
        ClipCurves clip = clip(name);
        for (String side : List.of("Left", "Right")) {
            float start = side.equals("Left") ? 0.12f : 0.62f;
            Vector3f first = null;
            for (float phase = start; phase < start + 0.14f; phase += 0.005f) {
                float time = phase * clip.duration();
                Vector3f toes = position(clip, side + "Toes", time).add(speedX * time, 0, speedZ * time);
                first = first == null ? toes : first;
                assertThat(toes.y).isCloseTo(TOE_HEIGHT, within(0.003f));
                assertThat(toes.distance(first)).isLessThan(0.003f);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Walk", "Run", "StrafeLeft", "StrafeRight"})
    void gaitsLandTheLeftFootAtTheStartAndTheRightHalfWay(String name) {
        ClipCurves clip = clip(name);
        assertThat(clip.events())
                .containsExactly(new ClipEvent("LeftFootfall", 0), new ClipEvent("RightFootfall", clip.duration() / 2));
        assertThat(heel(clip, "Left", 0.9f)).isGreaterThan(0.01f);
        assertThat(heel(clip, "Left", 0)).isCloseTo(0, within(0.002f));
        assertThat(heel(clip, "Right", 0.4f)).isGreaterThan(0.01f);
        assertThat(heel(clip, "Right", 0.5f)).isCloseTo(0, within(0.002f));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Idle", "Walk", "Run", "StrafeLeft", "StrafeRight", "Crouch", "Jump"})
    void kneesNeverLockAndFeetNeverSinkOrMeet(String name) {
        ClipCurves clip = clip(name);
        for (float time = 0; time < clip.duration(); time += 0.01f) {
            for (String side : List.of("Left", "Right")) {
                float leg = position(clip, side + "UpperLeg", time).distance(position(clip, side + "Foot", time));
                assertThat(leg).as("%s leg at %s s", side, time).isLessThan(0.8445f);
                assertThat(position(clip, side + "Toes", time).y).isGreaterThan(TOE_HEIGHT - 0.005f);
            }
            assertThat(position(clip, "LeftFoot", time).distance(position(clip, "RightFoot", time)))
                    .isGreaterThan(0.1f);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Idle", "Walk", "Run", "StrafeLeft", "StrafeRight", "Crouch", "Wave"})
    void loopsHaveNoJumpAtTheirSeam(String name) {
        ClipCurves clip = clip(name);
        for (Joint joint : MODEL.skeleton().joints()) {
            Vector3f before = position(clip, joint.name(), clip.duration() - 1 / 60f);
            Vector3f after = position(clip, joint.name(), 1 / 60f);
            assertThat(before.lerp(after, 0.5f).distance(position(clip, joint.name(), 0)))
                    .as(joint.name())
                    .isLessThan(0.025f);
        }
    }

    @Test
    void jumpFliesUnderGravityAndCrouchIsLow() {
        ClipCurves jump = clip("Jump");
        float fall =
                position(jump, "Hips", 0.55f).y - 2 * position(jump, "Hips", 0.65f).y + position(jump, "Hips", 0.75f).y;
        assertThat(fall / 0.01f).isCloseTo(-9.81f, within(0.05f));
        assertThat(position(jump, "LeftToes", 0.65f).y).isGreaterThan(0.4f);
        assertThat(position(clip("Crouch"), "Head", 0).y).isLessThan(1.2f);
    }

    @Test
    void waveLiftsTheRightHandAndLeavesHipsAndLegsAlone() {
        ClipCurves wave = clip("Wave");
        assertThat(position(wave, "RightHand", 0).y).isGreaterThan(1.65f);
        assertThat(wave.channels())
                .extracting(c -> MODEL.skeleton().joints().get(c.target()).name())
                .noneMatch(name -> name.matches("Hips|.*(Leg|Foot|Toes)"));
    }

    @Test
    void clipsHaveTheRecordedBitsOnEveryJvm() {
        int hash = 0;
        for (int index = 0; index < MODEL.clips().size(); index++) {
            for (Channel channel : MODEL.curves(index).channels()) {
                hash = 31 * hash + Arrays.hashCode(channel.curve().values());
            }
        }
        assertThat(hash).isEqualTo(-306974465);
    }

    private static ClipCurves clip(String name) {
        return MODEL.curves(MODEL.clipIndex(name));
    }

    private static int joint(String name) {
        return MODEL.skeleton().jointIndex(name);
    }

    private static Vector3f vector(FloatBuffer values, int index) {
        return new Vector3f(values.get(3 * index), values.get(3 * index + 1), values.get(3 * index + 2));
    }

    private static float heel(ClipCurves clip, String side, float phase) {
        return matrix(clip, joint(side + "Foot"), phase * clip.duration())
                .transformPosition(new Vector3f(0, -0.085f, -0.045f))
                .y;
    }

    private static Vector3f position(ClipCurves clip, String joint, float time) {
        return matrix(clip, joint(joint), time).getTranslation(new Vector3f());
    }

    private static Matrix4f matrix(ClipCurves clip, int index, float time) {
        Joint joint = MODEL.skeleton().joints().get(index);
        Vector3f translation = new Vector3f(joint.rest().translation());
        Quaternionf rotation = new Quaternionf(joint.rest().rotation());
        float[] value = new float[4];
        for (Channel channel : clip.channels()) {
            if (channel.target() == index) {
                channel.curve().sample(time, value, 0);
                if (channel.kind() == Channel.Kind.ROTATION) {
                    rotation.set(value[0], value[1], value[2], value[3]);
                } else {
                    translation.set(value);
                }
            }
        }
        Matrix4f parent = joint.parent() < 0 ? new Matrix4f() : matrix(clip, joint.parent(), time);
        return parent.translate(translation).rotate(rotation);
    }
}
