package dev.sinew.gltf;

import static dev.sinew.core.clip.Channel.Kind.MORPH;
import static dev.sinew.core.clip.Channel.Kind.SCALE;
import static dev.sinew.core.clip.Channel.Kind.TRANSLATION;
import static dev.sinew.core.clip.Curve.Interpolation.CUBIC;
import static dev.sinew.core.clip.Curve.Interpolation.LINEAR;
import static dev.sinew.core.clip.Curve.Interpolation.NLERP;
import static dev.sinew.core.clip.Curve.Interpolation.SLERP;
import static dev.sinew.core.clip.Curve.Interpolation.STEP;
import static dev.sinew.gltf.Samples.arm;
import static dev.sinew.gltf.Samples.assertPosesSurviveExport;
import static dev.sinew.gltf.Samples.channel;
import static dev.sinew.gltf.Samples.clip;
import static dev.sinew.gltf.Samples.global;
import static dev.sinew.gltf.Samples.model;
import static dev.sinew.gltf.Samples.readBack;
import static dev.sinew.gltf.Samples.turn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.BadInputException;
import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipEvent;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.ClipSource;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.MorphTarget;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.core.skeleton.Attachment;
import dev.sinew.core.skeleton.Joint;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WriteClipTest {
    private static final float[] SECOND = {0, 1};

    private static Curve exported(float duration, Channel channel) {
        return readBack(model(arm(), List.of(), clip("a", duration, channel)))
                .curves(0)
                .channels()
                .get(0)
                .curve();
    }

    private static float[] sample(Curve curve, float seconds) {
        float[] value = new float[curve.width()];
        curve.sample(seconds, value, 0);
        return value;
    }

    private static ExportReport report(Model model) throws IOException {
        return Gltf.write(model, OutputStream.nullOutputStream(), WriteOptions.DEFAULT);
    }

    @Test
    void theMannequinPosesAsBefore() {
        Model mannequin = Mannequin.create();

        Model copy = assertPosesSurviveExport(mannequin, mannequin.clipIndex("Run"));

        assertThat(copy.clips()).isEqualTo(mannequin.clips());
        assertThat(copy.attachments())
                .extracting(Attachment::name)
                .containsExactlyInAnyOrderElementsOf(
                        mannequin.attachments().stream().map(Attachment::name).toList());
        assertThat(copy.skeleton().jointCount()).isEqualTo(mannequin.skeleton().jointCount());
        assertThat(copy.size()).isCloseTo(mannequin.size(), within(1e-5f));
    }

    @Test
    void keysThatGltfCanHoldAreCopiedExactly() {
        Channel cubic = channel(1, TRANSLATION, CUBIC, SECOND, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 1, 1, 0, 0, 0);

        Curve curve = exported(1, cubic);

        assertThat(curve.interpolation()).isEqualTo(CUBIC);
        assertThat(curve.values()).isEqualTo(cubic.curve().values());
    }

    @Test
    void aNormalisedLerpGainsKeysWhereASlerpWouldStray() {
        Channel wide = turn(1, NLERP, 1, 2.8f);

        Curve curve = exported(1, wide);

        for (int step = 0; step <= 100; step++) {
            assertThat(sample(curve, step / 100f)).containsExactly(sample(wide.curve(), step / 100f), within(1e-4f));
        }
        assertThat(exported(1, turn(1, NLERP, 1, 0.1f)).keyCount()).isEqualTo(2);
    }

    @Test
    void aJumpStaysSharpAtStrictlyRisingTimes() {
        Curve curve =
                exported(2, channel(1, SCALE, LINEAR, new float[] {0, 1, 1, 2}, 1, 1, 1, 2, 2, 2, 5, 5, 5, 5, 5, 5));

        assertThat(curve.times()).isSorted().doesNotHaveDuplicates();
        assertThat(sample(curve, 0.9999f)[0]).isCloseTo(2, within(1e-3f));
        assertThat(sample(curve, 1)[0]).isEqualTo(5);
    }

    @Test
    void keysOutsideTheClipAreCutOff() {
        Curve curve = exported(1, channel(1, TRANSLATION, LINEAR, new float[] {-1, 3}, 0, 0, 0, 4, 0, 0));

        assertThat(curve.times()).containsExactly(0, 1);
        assertThat(curve.values()).containsExactly(1, 0, 0, 2, 0, 0);
    }

    @Test
    void aClipLastsAsLongWhenItsKeysEndEarlyOrItHasNone() {
        Channel cubic = channel(1, TRANSLATION, CUBIC, SECOND, 9, 9, 9, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 2, 3, 9, 9, 9);
        Model copy = readBack(model(arm(), List.of(), clip("early", 3, cubic), clip("empty", 2), clip("pose", 0)));

        assertThat(copy.clips()).extracting(ClipInfo::duration).containsExactly(3f, 2f, 0f);
        assertThat(sample(copy.curves(0).channels().get(0).curve(), 2)).containsExactly(1, 2, 3);
    }

    @Test
    void weightsWithDifferentKeysShareOneChannel() {
        MeshPart face = Samples.triangle(Skin.rigid(0))
                .morphTarget(new MorphTarget(0, new float[0], new float[0]))
                .morphTarget(new MorphTarget(1, new float[9], new float[0]))
                .build();
        Model copy = readBack(model(
                arm(), List.of(face), clip("a", 1, channel(0, MORPH, STEP, new float[] {0, 0.5f}, 0, 1))));

        List<Pose> poses = Samples.poses(copy, 0, 0.49f, 0.5f);
        assertThat(copy.skeleton().morphs()).isEqualTo(arm().morphs());
        assertThat(new float[] {
                    poses.get(0).morphWeight(0),
                    poses.get(1).morphWeight(0),
                    poses.get(1).morphWeight(1)
                })
                .containsExactly(new float[] {0, 1, 0.25f}, within(1e-3f));
    }

    @Test
    void aGlobalLoopIsAClipOfItsOwnAndStillRunsOnTheClock() {
        Model source = model(
                arm(), List.of(), clip("walk", 1, turn(1, SLERP, 1, 1)), global("spin", 0.4f, turn(3, SLERP, 0.4f, 3)));

        Model copy = assertPosesSurviveExport(source, 0);

        assertThat(copy.clips()).isEqualTo(source.clips());
        assertThat(copy.curves(0).channels()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TRANSLATION",
                "ROTATION",
                "SCALE",
                "TRANSLATION ROTATION",
                "TRANSLATION SCALE",
                "ROTATION SCALE",
                "TRANSLATION ROTATION SCALE"
            })
    void aJointThatIgnoresItsParentPosesAsBefore(String names) throws IOException {
        Joint.Ignore[] ignored =
                Stream.of(names.split(" ")).map(Joint.Ignore::valueOf).toArray(Joint.Ignore[]::new);
        Model source = model(
                arm(ignored),
                List.of(),
                clip(
                        "swing",
                        1,
                        turn(0, NLERP, 1, -1),
                        turn(1, NLERP, 1, 2.5f),
                        channel(0, TRANSLATION, STEP, new float[] {0, 0.4f}, 0, 0, 0, 1, 0, 1),
                        channel(1, SCALE, LINEAR, SECOND, 1, 1, 1, 2, 2, 2),
                        channel(2, TRANSLATION, LINEAR, SECOND, 1, 0, 0, 1, 1, 0)),
                global("spin", 0.7f, turn(2, SLERP, 0.7f, 3)));

        assertThat(assertPosesSurviveExport(source, 0).skeleton().joints())
                .extracting(Joint::name)
                .contains("lower.mount");
        assertThat(report(source).inexactJoints()).isEmpty();
    }

    @Test
    void aJointWithNothingToIgnoreGetsNoMount() {
        Model source = model(arm(Joint.Ignore.SCALE), List.of(), clip("swing", 1, turn(1, SLERP, 1, 2)));

        assertThat(assertPosesSurviveExport(source, 0).skeleton().jointCount()).isEqualTo(4);
    }

    @Test
    void aGlobalLoopCarriesTheCorrectionForItsOwnMotion() throws IOException {
        Model source = model(
                arm(Joint.Ignore.ROTATION), List.of(), clip("idle", 2), global("wheel", 0.7f, turn(1, SLERP, 0.7f, 3)));

        assertPosesSurviveExport(source, 0);
        assertThat(report(source).inexactJoints()).isEmpty();
    }

    @Test
    void aCorrectionOnTwoClocksHoldsWhileTheyAgreeAndIsReported() throws IOException {
        Model source = model(
                arm(Joint.Ignore.ROTATION),
                List.of(),
                clip("lean", 1, turn(0, SLERP, 1, 1)),
                global("wheel", 0.7f, turn(1, SLERP, 0.7f, 3)));

        assertPosesSurviveExport(source, 0);
        assertThat(report(source).inexactJoints()).containsExactly("lower");
    }

    @Test
    void shearAndAParentOfNoSizeAreReported() throws IOException {
        Channel stretch = channel(1, SCALE, LINEAR, SECOND, 1, 1, 1, 3, 1, 1);
        Channel vanish = channel(1, SCALE, LINEAR, SECOND, 1, 1, 1, 0, 0, 0);

        assertThat(report(model(arm(Joint.Ignore.ROTATION), List.of(), clip("a", 1, stretch, turn(1, SLERP, 1, 1))))
                        .inexactJoints())
                .containsExactly("lower");
        assertThat(report(model(arm(Joint.Ignore.ROTATION, Joint.Ignore.SCALE), List.of(), clip("a", 1, vanish)))
                        .inexactJoints())
                .containsExactly("lower");
    }

    @Test
    void aClipThatCannotBeReadIsSkippedAndVariationsLinkPastIt() throws IOException {
        ClipCurves steps = new ClipCurves("first", 1, List.of(), List.of(new ClipEvent("step", 0.5f)));
        Model source = model(
                arm(),
                List.of(),
                new ClipSource(new ClipInfo("first", 1, ClipInfo.Playback.ONCE, false, 1), () -> steps),
                new ClipSource(new ClipInfo("gone", 1, ClipInfo.Playback.ONCE, true, 2), () -> {
                    throw new BadInputException("gone.anim", "is missing");
                }),
                clip("last", 1));

        Model copy = readBack(source);

        assertThat(report(source).skippedClips())
                .containsExactly(new ExportReport.Skipped("gone", "gone.anim: is missing"));
        assertThat(copy.clips())
                .containsExactly(
                        new ClipInfo("first", 1, ClipInfo.Playback.ONCE, false, 1),
                        new ClipInfo("last", 1, ClipInfo.Playback.LOOP));
        assertThat(copy.curves(0).events()).isEqualTo(steps.events());
    }

    @Test
    void onlyChosenClipsAreReadAndTheyKeepTheModelsOrder() throws IOException {
        ClipSource unwanted = new ClipSource(new ClipInfo("b", 1, ClipInfo.Playback.LOOP), () -> {
            throw new AssertionError("a clip that was not chosen was read");
        });
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        ExportReport report = Gltf.write(
                model(arm(), List.of(), clip("a", 1), unwanted, clip("c", 1)),
                out,
                WriteOptions.DEFAULT.withClips(List.of(2, 0)));

        assertThat(Gltf.read(out.toByteArray(), "a").clips())
                .extracting(ClipInfo::name)
                .containsExactly("a", "c");
        assertThat(report.bytes()).isEqualTo(out.size());
    }
}
