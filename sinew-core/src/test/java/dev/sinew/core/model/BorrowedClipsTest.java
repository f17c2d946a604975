package dev.sinew.core.model;

import static dev.sinew.core.testing.Points.assertAt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.BadInputException;
import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipBinding;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.ClipSource;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.testing.Rigs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BorrowedClipsTest {
    private static final List<String> BONES = List.of("Hips", "Spine", "Neck", "Head");

    private final Model character = model("XBot", Rigs.chain(prefixed("mixamorig:")), clip("mixamo.com", 1));

    private static String[] prefixed(String prefix) {
        return BONES.stream().map(bone -> prefix + bone).toArray(String[]::new);
    }

    private static ClipCurves clip(String name, float duration, Channel... channels) {
        return new ClipCurves(name, duration, List.of(channels), List.of());
    }

    private static Model model(String name, Skeleton skeleton, ClipCurves... clips) {
        return new Model(
                name,
                skeleton,
                List.of(),
                List.of(),
                Arrays.stream(clips)
                        .map(c -> ClipSource.of(c, ClipInfo.Playback.LOOP))
                        .toList());
    }

    private static Pose end(Model model, String clip) {
        Pose pose = new Pose(model.skeleton());
        new Poser(model.skeleton())
                .layer(model.baker().withTolerance(1e-5f).bake(model.curves(model.clipIndex(clip))), 1, 1)
                .into(pose);
        return pose;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "mixamorig:",
                "mixamorig7:",
                "mixamorig",
                "mixamorig_",
                "Armature|rig:",
                "Bip01 ",
                "CC_Base_",
                "DEF-"
            })
    void jointsMatchWhateverThePrefix(String prefix) {
        Model both = character.withClipsFrom(model(
                "Bow", Rigs.chain(prefixed(prefix)), clip("bow", 1, Rigs.turned(1, Math.PI / 2))));
        assertAt(end(both, "bow"), 3, -2, 1, 0);
    }

    @Test
    void clipsWhoseNamesClashOrSayNothingAreNamedAfterTheirFile() {
        Skeleton same = Rigs.chain(prefixed(""));
        Model all = character
                .withClipsFrom(model("Running", same, clip("mixamo.com", 1), clip("Take 001", 3)))
                .withClipsFrom(model("Running", same, clip("Armature|mixamo.com|Layer0", 1)))
                .withClipsFrom(model("Pack", same, clip("Running", 1), clip("Jump", 1)));
        assertThat(all.clips())
                .extracting(ClipInfo::name)
                .containsExactly("mixamo.com", "Running", "Running/Take 001", "Running-2", "Pack/Running", "Jump");
        assertThat(all.clip("Running-2").name()).isEqualTo("Running-2");
    }

    @Test
    void aFileInOtherUnitsAndAxesMovesTheHipsAsFar() {
        Transform zUp =
                new Transform(new Vector3f(), new Quaternionf().rotateX((float) -Math.PI / 2), new Vector3f(0.01f));
        Quaternionf upright = new Quaternionf().rotateX((float) Math.PI / 2);
        List<Joint> joints = new ArrayList<>(List.of(
                new Joint("Armature", 0, -1, zUp),
                new Joint("Hips", 1, 0, new Transform(new Vector3f(), upright, new Vector3f(1)))));
        for (int j = 2; j < 5; j++) {
            joints.add(new Joint(BONES.get(j - 1), j, j - 1, Transform.translation(0, 50, 0)));
        }
        Model half = model(
                "Hop",
                new Skeleton(joints),
                clip(
                        "hop",
                        1,
                        Rigs.moving(1, 0, 0, 0, 0, -100, 25),
                        Rigs.held(1, Channel.Kind.ROTATION, upright.x, 0, 0, upright.w),
                        Rigs.held(2, Channel.Kind.TRANSLATION, 0, 50, 0)));
        Pose pose = end(character.withClipsFrom(half), "hop");
        assertAt(pose, 0, 0, 0.5, 2);
        assertAt(pose, 3, 0, 3.5, 2);
    }

    @Test
    void unmatchedJointsAreReportedAndTheirChannelsLeftOut() {
        Skeleton tailed = Rigs.chain("Hips", "Spine", "Tail");
        ClipBinding binding = new ClipBinding(tailed, character.skeleton());
        assertThat(binding.unmatchedJoints()).containsExactly("Tail");
        assertThat(binding.bind(Rigs.curves(1, Rigs.turned(1, 1), Rigs.turned(2, 1)))
                        .channels())
                .extracting(Channel::target)
                .containsExactly(1);
    }

    @Test
    void aFileWithNoMatchingJointIsRefused() {
        assertThatThrownBy(() -> character.withClipsFrom(model("Car", Rigs.chain("Wheel"))))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("Car: none of its joints");
    }

    @Test
    void anUnknownClipNameListsTheNearest() {
        Model model =
                model("m", Rigs.chain("a"), clip("Idle", 1), clip("Death", 1), clip("Running_A", 1), clip("Jump", 1));
        assertThatThrownBy(() -> model.clip("Runing_A"))
                .hasMessageStartingWith("no clip \"Runing_A\"; the nearest are \"Running_A\"");
    }

    @Test
    void aJointWithoutAChannelTakesTheRestRotationOfItsOwnFile() {
        List<Joint> joints = new ArrayList<>(Rigs.chain(prefixed("")).joints());
        Quaternionf bent = new Quaternionf().rotateZ((float) Math.PI / 2);
        joints.set(1, new Joint("Spine", 1, 0, new Transform(new Vector3f(0, 1, 0), bent, new Vector3f(1))));
        Model bowed = model("Bow", new Skeleton(joints), clip("bow", 1, Rigs.moving(0, 0, 0, 0, 0, 0, 1)));

        assertAt(end(character.withClipsFrom(bowed), "bow"), 3, -2, 1, 1);
    }

    @Test
    void keysThatOnlyRestateAnArmaturesAxesDoNotTurnTheCharacter() {
        Quaternionf zUp = new Quaternionf().rotateX((float) -Math.PI / 2);
        Skeleton upright = Rigs.chain("Armature", "Hips", "Spine", "Neck", "Head");
        List<Joint> joints = new ArrayList<>(upright.joints());
        joints.set(0, new Joint("Armature", 0, -1, new Transform(new Vector3f(), zUp, new Vector3f(1))));
        joints.set(
                1,
                new Joint(
                        "Hips",
                        1,
                        0,
                        new Transform(new Vector3f(0, 0, 1), new Quaternionf(zUp).invert(), new Vector3f(1))));
        Model hop = model(
                "Hop",
                new Skeleton(joints),
                clip(
                        "hop",
                        1,
                        Rigs.held(0, Channel.Kind.ROTATION, zUp.x, 0, 0, zUp.w),
                        Rigs.moving(1, 0, 0, 1, 0, -2, 1)));

        Pose pose = end(model("Bot", upright).withClipsFrom(hop), "hop");

        assertAt(pose, 4, 0, 4, 2);
        assertThat(pose.matrix(0, new Matrix4f())).isEqualTo(new Matrix4f());
    }

    @Test
    void jointsMatchThroughAConvertersSerialNumbers() {
        Skeleton numbered =
                Rigs.chain("mixamorig:Hips_01", "mixamorig:Spine_02", "mixamorig:Neck_03", "mixamorig:Head_04");

        assertThat(new ClipBinding(character.skeleton(), numbered).unmatchedJoints())
                .isEmpty();
    }

    @Test
    void aFileWithNoClipsIsRefused() {
        assertThatThrownBy(() -> character.withClipsFrom(model("TPose", Rigs.chain(prefixed("")))))
                .hasMessage("TPose: has no clips to take");
    }
}
