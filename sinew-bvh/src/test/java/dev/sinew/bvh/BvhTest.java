package dev.sinew.bvh;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.BadInputException;
import dev.sinew.core.format.ImportOptions;
import dev.sinew.core.format.ModelFile;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.skeleton.Joint;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BvhTest {
    private static final String STILL = "0 0 0 0 0 0 0";

    private final List<String> warnings = new ArrayList<>();

    private Model read(byte[] bytes) {
        return new BvhFormat().read(ModelFile.of("wave.bvh", bytes), ImportOptions.DEFAULT.withWarnings(warnings::add));
    }

    private Model read(String text) {
        return read(text.getBytes(UTF_8));
    }

    private static void assertTip(Model model, float seconds, Vector3f wanted) {
        Pose pose = new Pose(model.skeleton());
        new Poser(model.skeleton()).layer(model.clip(0), seconds, 1).into(pose);
        Vector3f tip = pose.matrix(2, new Matrix4f()).getTranslation(new Vector3f());
        assertThat(tip.distance(wanted)).as("%s against %s", tip, wanted).isLessThan(2e-3f);
    }

    private void assertRefused(String text, String... words) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("wave.bvh: ")
                .hasMessageContainingAll(words);
    }

    @Test
    void jointsKeepTheirNamesAndTheClipIsNamedAfterTheFile() {
        Model model = read(BvhText.wave());
        assertThat(model.skeleton().joints())
                .extracting(Joint::name)
                .containsExactly("Hips", "Bip01 L Arm", "Bip01 L Arm_end");
        assertThat(new Pose(model.skeleton()).position(2, new Vector3f())).isEqualTo(new Vector3f(1, 7, 0));
        assertThat(model.clips().get(0).name()).isEqualTo("wave");
        assertThat(model.clips().get(0).duration()).isEqualTo(1);
        assertThat(warnings).isEmpty();
    }

    @Test
    void positionsTakeThePlaceOfTheOffset() {
        Model model = read(BvhText.wave());
        assertTip(model, 0, new Vector3f(1, 2, 0));
        assertTip(model, 0.5f, new Vector3f(-1, 3, 3));
        assertTip(model, 1, new Vector3f(2, 3, 6));
    }

    @ParameterizedTest
    @ValueSource(strings = {"XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX", "ZXZ"})
    void rotationsApplyInTheOrderListed(String order) {
        float[] degrees = {20, -50, 110};
        Matrix4f wanted = new Matrix4f();
        for (int i = 0; i < 3; i++) {
            wanted.rotate((float) Math.toRadians(degrees[i]), new Vector3f().setComponent(order.charAt(i) - 'X', 1));
        }
        assertTip(
                read(BvhText.arm(order, 1, "0 0 0 20 -50 110 0")), 0, wanted.transformPosition(new Vector3f(1, 2, 0)));
    }

    @Test
    void channelsOfAnyKindMayBeMixed() {
        String text = BvhText.arm("Z", 1, "0 0 0 0 2 90 7")
                .replace("CHANNELS 6", "CHANNELS 4")
                .replace("CHANNELS 1 Zrotation", "CHANNELS 3 Yscale Xrotation Yposition");
        assertTip(read(text), 0, new Vector3f(1, 7, 4));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4})
    void aFrameCountThatIsOffByALineGivesWayToTheLines(int stated) {
        assertThat(read(BvhText.arm("XYZ", stated, STILL, STILL, STILL))
                        .clips()
                        .get(0)
                        .duration())
                .isEqualTo(1);
        assertThat(warnings).singleElement().asString().contains(stated + " frames", "3 follow");
    }

    @Test
    void aFileWithNoFramesIsASkeleton() {
        assertThat(read(BvhText.arm("XYZ", 0)).clips()).isEmpty();
    }

    @Test
    void aFileReadsTheSameHoweverItWasSaved() {
        String clean = BvhText.wave();
        for (String saved : List.of(
                "\uFEFF" + clean.replace("\n", "\r\n"),
                clean.replace("\n", "\r"),
                clean.replace("\n", " \n\n").stripTrailing(),
                clean.toLowerCase(Locale.ROOT),
                clean.replaceAll("\n\t*\\{", " {").replace(": ", ":"),
                clean.replace(" 90 0", "\n90 0"),
                "# captured on Monday\n" + clean)) {
            assertTip(read(saved), 1, new Vector3f(2, 3, 6));
        }
        assertTip(read(clean.getBytes(UTF_16)), 1, new Vector3f(2, 3, 6));
        assertThat(warnings).isEmpty();
    }

    @Test
    void aFileCutAnywhereBeforeItsLastFrameIsRefused() {
        String whole = BvhText.wave();
        for (int length = 10; length < whole.indexOf("0 0 0\n2 4 6") + 4; length++) {
            assertRefused(whole.substring(0, length), "line ");
        }
    }

    @Test
    void faultsAreRefusedWithTheirLineAndCause() {
        String whole = BvhText.wave();
        assertRefused(whole.replace("1 2 3 90", "1 2 90"), "line 20", "6 numbers", "7 channels");
        assertRefused(whole.replace("1 2 3 90", "1 2 3 4 90"), "line 20", "8 numbers");
        assertRefused(whole.replace("1 2 3", "1 nan 3"), "line 20", "not a finite number");
        assertRefused(whole.replace("0.5", "0,5"), "line 18", "decimal comma");
        assertRefused(whole.replace("0.5", "0"), "line 18", "frame time");
        assertRefused(whole.replace("Frames: 3", "Frames: 2000000000"), "2000000000 frames", "cut short");
        assertRefused(whole.replace("Xposition", "Wposition"), "line 5", "'Wposition'");
        assertRefused(whole.replace("CHANNELS 6", "CHANNELS 999999999"), "line 5", "999999999 channels");
        assertRefused(whole.replace("}\nMOTION", "MOTION"), "line 15", "'Hips'", "'MOTION'");
        assertRefused("solid cube", "not a BVH file");
    }

    @Test
    void endlessNestingStopsAtTheLimitOnJoints() {
        assertRefused("HIERARCHY\n" + "JOINT a {\n".repeat(70_000), "line 65538", "65536");
    }
}
