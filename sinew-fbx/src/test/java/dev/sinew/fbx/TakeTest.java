package dev.sinew.fbx;

import static dev.sinew.fbx.Opened.assertNear;
import static dev.sinew.fbx.Opened.radians;
import static dev.sinew.fbx.SceneWriter.AUTO;
import static dev.sinew.fbx.SceneWriter.HOLD;
import static dev.sinew.fbx.SceneWriter.LEAP;
import static dev.sinew.fbx.SceneWriter.LINE;
import static dev.sinew.fbx.SceneWriter.SECOND;
import static dev.sinew.fbx.SceneWriter.USER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TakeTest {
    private static final String MOVE = "Lcl Translation";
    private static final String TURN = "Lcl Rotation";

    private final SceneWriter scene = new SceneWriter();
    private final FieldWriter node = scene.node("a", null);
    private final FieldWriter take = scene.take("take", 0, 4);
    private final FieldWriter base = scene.layer(take);

    /** Pairs of a time and the node's X then. */
    private void assertX(double... pairs) {
        Opened opened = Opened.of(scene);
        for (int i = 0; i < pairs.length; i += 2) {
            assertThat((double) opened.position("a", pairs[i]).x)
                    .as("at %s s", pairs[i])
                    .isCloseTo(pairs[i + 1], within(2e-3));
        }
    }

    @Test
    void takesAreClipsInOrderAndEachStartsAtItsOwnStart() {
        scene.animate(base, node, MOVE, "X", LINE, 0, 0, 10, 10);
        take.set("LocalStart", 3 * SECOND);
        scene.object("AnimationStack", "summarised", "");
        scene.root.add("Takes").add("Take", "summarised").with("LocalTime", SECOND, 3 * SECOND);
        scene.animate(scene.layer(scene.object("AnimationStack", "bare", "")), node, MOVE, "X", LINE, 2, 0, 7, 1);
        assertThat(Opened.of(scene).model().clips())
                .extracting(clip -> clip.name() + " " + clip.duration())
                .containsExactly("take 1.0", "summarised 2.0", "bare 5.0");
        assertX(0, 3, 1, 4);
    }

    @Test
    void anAxisWithNoCurveTakesTheCurveNodesValue() {
        FieldWriter curves = scene.attach("AnimationCurveNode", "", "", base).set("d|Y", 7.0);
        scene.connect(curves, node.set(MOVE, 1, 2, 3), MOVE);
        scene.curve(curves, "X", LINE, 0, 0, 4, 4);
        assertNear(Opened.of(scene).position("a", 2), 2, 7, 3);
    }

    @Test
    void aSteppedKeyShowsItsValueAtItsOwnFrame() {
        scene.animate(base, node, MOVE, "X", HOLD, 0, 0, 1 / 12.0, 5, 4, 9);
        assertX(0.08, 0, 0.08333333, 5, 3.99, 5, 4, 9);
    }

    @Test
    void aKeyThatStepsToTheNextLeavesItsValueAtOnce() {
        scene.animate(base, node, MOVE, "X", LEAP, 0, 0, 1, 5, 2, 9);
        assertX(0, 0, 0.01, 5, 1, 5, 1.01, 9);
    }

    @Test
    void cubicKeysFollowTheirSlopes() {
        // x = t^3 / 8
        scene.animate(base, node, MOVE, "X", USER, 0, 0, 4, 8)
                .with("KeyAttrDataFloat", new FieldWriter.Bits(0, 6, 0, 0));
        assertX(1, 0.125, 2, 1, 3.01, 3.01 * 3.01 * 3.01 / 8);
    }

    @Test
    void weightedTangentsBendTimeToo() {
        // Handles at 80% and 90% of the span: halfway along the Bezier curve is 3/8 * 1.7 + 1/8 of its time.
        scene.animate(base, node, MOVE, "X", USER | 0x3000000, 0, 0, 4, 2)
                .with("KeyAttrDataFloat", new FieldWriter.Bits(0, 0, Float.intBitsToFloat(1000 << 16 | 8000), 0));
        assertX(4 * 0.7625, 1);
    }

    /** Midway between keys, a cubic is the mean of its ends plus an eighth of the span times the slopes' difference. */
    @ParameterizedTest
    @CsvSource({
        "0x0000, 0, 1, 2.5", // the mean of the chords, 1 and 4
        "0x2000, 0, 1, 3", // from neighbour to neighbour
        "0x6000, 0, 0, 3",
        "0x0100, 0.5, 0.5, 1.25" // tension halves the slopes
    })
    void slopesThatTheFileLeavesOutAreWorkedOut(String extra, float tension, double first, double second) {
        int flags = tension > 0 ? 0x208 : AUTO | Integer.decode(extra);
        scene.animate(base, node, MOVE, "X", flags, 0, 0, 1, 1, 3, 9)
                .with("KeyAttrDataFloat", new FieldWriter.Bits(tension, 0, 0, 0));
        assertX(0.5, 0.5 + (first - second) / 8);
    }

    @Test
    void aClampedKeyDoesNotOvershootAPlateau() {
        scene.animate(base, node, MOVE, "X", AUTO | 0x6000, 0, 0, 1, 5, 2, 5, 3, 0);
        assertX(1.3, 5, 1.7, 5);
    }

    @ParameterizedTest
    @CsvSource({
        "C, -1, 0, 1, 1",
        "K, -1, -0.8, 1.2, 2.2",
        "R, -1, 0.2, 0.2, 0.2",
        "M, -1, 0.8, 0.8, 0.2",
        "A, -1, -0.8, 1.2, 2.2",
        "A, 1, -0.8, 1.2, 2"
    })
    void aCurveGoesOnOutsideItsKeysAsItSays(char type, int repeats, double before, double after, double later) {
        FieldWriter curve = scene.animate(base, node, MOVE, "X", LINE, 1, 0, 2, 1);
        curve.add("Pre-Extrapolation").with("Type", type).with("Repetition", repeats);
        curve.add("Post-Extrapolation").with("Type", type).with("Repetition", repeats);
        assertX(0.2, before, 2.2, after, 3.2, later);
    }

    @Test
    void twoKeysCanHoldManyTurnsAboutAPivot() {
        scene.animate(base, node.set("RotationPivot", 1, 0, 0), TURN, "Z", LINE, 0, 0, 4, 1440);
        Opened opened = Opened.of(scene);
        assertNear(opened.position("a", 1.5), 2, 0, 0);
        assertNear(opened.position("a", 3.25), 1, -1, 0);
    }

    @Test
    void anglesThatFlipBetweenSampledFramesDoNotSpinTheJoint() {
        scene.animate(base, node, TURN, "Z", LINE, 0, 179, 1 / 30.0, -179);
        assertNear(Opened.of(scene).matrix("a", 1 / 60.0), new Matrix4f().rotateZ(radians(180)));
    }

    @ParameterizedTest
    @CsvSource({"0, 4", "1, 8", "2, 3.5"})
    void aLayerAddsOverridesOrMixes(int mode, double x) {
        scene.animate(base, node, MOVE, "X", LINE, 0, 2);
        scene.animate(scene.layer(take).set("BlendMode", mode).set("Weight", 25), node, MOVE, "X", LINE, 0, 8);
        assertX(1, x);
    }

    @Test
    void aLayersWeightMayBeAnimated() {
        FieldWriter layer = scene.layer(take);
        scene.animate(layer, node.set(MOVE, 1, 0, 0), MOVE, "X", LINE, 0, 8);
        scene.animate(layer, layer, "Weight", "Weight", LINE, 0, 0, 4, 100);
        assertX(0, 1, 1, 3, 4, 9);
    }

    @Test
    void layersComposeRotationsAndScalesUnlessToldToAddChannels() {
        scene.animate(base, node, TURN, "X", LINE, 0, 90);
        scene.animate(base, node, "Lcl Scaling", "X", LINE, 0, 3);
        FieldWriter layer = scene.layer(take).set("Weight", 50);
        scene.animate(layer, node, TURN, "Y", LINE, 0, 60);
        scene.animate(layer, node, "Lcl Scaling", "X", LINE, 0, 4);
        assertNear(
                Opened.of(scene).matrix("a", 1),
                new Matrix4f().rotateX(radians(90)).rotateY(radians(30)).scale(6, 1, 1));
        layer.set("RotationAccumulationMode", 1).set("ScaleAccumulationMode", 1);
        assertNear(
                Opened.of(scene).matrix("a", 1),
                new Matrix4f().rotateY(radians(30)).rotateX(radians(90)).scale(new Vector3f(5, 1.5f, 1.5f)));
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 240})
    void aWholeRigKeyedOnceASecondIsWithinTheLimits(int seconds) {
        take.set("LocalStop", seconds * SECOND);
        double[] keys = new double[2 * seconds + 2];
        Arrays.setAll(keys, i -> i % 2 == 0 ? i / 2.0 : 80 * Math.sin(i));
        for (int joint = 0; joint < 60; joint++) {
            FieldWriter curves = scene.attach("AnimationCurveNode", "", "", base);
            scene.connect(curves, scene.node("joint" + joint, node), TURN);
            List.of("X", "Y", "Z").forEach(axis -> scene.curve(curves, axis, AUTO, keys));
        }
        assertThat(Opened.of(scene.binary(7700, true)).model().curves(0).channels())
                .hasSize(60)
                .allMatch(channel -> channel.curve().keyCount() > 20 * seconds);
    }

    @Test
    void aNewerHeaderMayChangeTheUnitOfTime() {
        scene.header.with("FBXHeaderVersion", 1004).add("OtherFlags").with("TCDefinition", 0);
        take.set("LocalStop", 141_120_000L);
        assertThat(Opened.of(scene).model().clips().get(0).duration()).isEqualTo(1);
    }
}
