package dev.sinew.core.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.skeleton.Humanoid;
import dev.sinew.core.skeleton.Humanoid.Evidence;
import dev.sinew.core.testing.HumanRig;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HumanoidTest {
    private static final List<String> MIXAMO = List.of(
            "UpLeg", "Leg", "Foot", "ToeBase", "Shoulder", "Arm", "ForeArm", "Hand", "HandThumb1", "HandIndex1");
    private static final List<String> BONES = List.of(
            "UpperLeg",
            "LowerLeg",
            "Foot",
            "Toes",
            "Shoulder",
            "UpperArm",
            "LowerArm",
            "Hand",
            "ThumbMetacarpal",
            "IndexProximal");

    private static Map<String, String> names(Model model) {
        Map<String, String> names = new HashMap<>();
        model.humanoid()
                .orElseThrow()
                .joints()
                .forEach((bone, joint) -> names.put(
                        bone.key(), model.skeleton().joints().get(joint).name()));
        return names;
    }

    private static UnaryOperator<String> numbering() {
        List<String> seen = new ArrayList<>();
        return name -> {
            if (!seen.contains(name)) {
                seen.add(name);
            }
            return "Bone" + seen.indexOf(name);
        };
    }

    /** The side is {@code %s}, and the parts follow the order of {@link #MIXAMO}. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            mixamorig:%s%s; Left; Right; UpLeg,Leg,Foot,ToeBase,Shoulder,Arm,ForeArm,Hand,HandThumb1,HandIndex1
            %2$s_%1$s; l; r; thigh,calf,foot,ball,clavicle,upperarm,lowerarm,hand,thumb_01,index_01
            DEF-%2$s.%1$s; L; R; thigh,shin,foot,toe,shoulder,upper_arm,forearm,hand,thumb.01,f_index.01
            Bip01 %s %s; L; R; Thigh,Calf,Foot,Toe0,Clavicle,UpperArm,Forearm,Hand,Finger0,Finger1
            CC_Base_%s_%s; L; R; Thigh,Calf,Foot,ToeBase,Clavicle,Upperarm,Forearm,Hand,Thumb1,Index1
            %s%s; l; r; ThighBend,Shin,Foot,Toe,Collar,ShldrBend,ForearmBend,Hand,Thumb1,Index1
            %s%s; l; r; femur,tibia,foot,toes,clavicle,humerus,radius,wrist,thumb,Index
            %s_%s; left; right; hip,knee,ankle,foot,collar,shoulder,elbow,wrist,thumb1,index1
            %s %s_042; Left; Right; leg,knee,ankle,toe,shoulder,arm,elbow,wrist,Thumb0,IndexFinger1
            """)
    void limbsAreFoundByTheNamesThatToolsGive(String format, String left, String right, String parts) {
        UnaryOperator<String> numbering = numbering();
        UnaryOperator<String> renaming = name -> {
            int part = MIXAMO.indexOf(name.replaceFirst("Left|Right", ""));
            return part < 0
                    ? numbering.apply(name)
                    : format.formatted(name.startsWith("Left") ? left : right, parts.split(",", -1)[part]);
        };
        // Arms in different poses leave the search by shape nothing to go on.
        Model model =
                new HumanRig().turn("LeftArm", -60, 0, 0, 1).rename(renaming).model("m");

        assertThat(model.humanoid().orElseThrow().evidence()).isEqualTo(Evidence.NAMES);
        for (int part = 0; part < BONES.size(); part++) {
            assertThat(names(model))
                    .containsEntry("left" + BONES.get(part), renaming.apply("Left" + MIXAMO.get(part)))
                    .containsEntry("right" + BONES.get(part), renaming.apply("Right" + MIXAMO.get(part)));
        }
        assertThat(names(model)).containsEntry("hips", renaming.apply("Hips"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 90, 180, 270})
    void aSkeletonWhoseNamesSayNothingIsMappedByItsShape(int turned) {
        HumanRig rig = new HumanRig()
                .pair("Wing", "Spine2", 0.1f, 1.45f, -0.15f)
                .pair("WingBend", "Wing", 0.4f, 1.7f, -0.4f)
                .pair("WingTip", "WingBend", 0.8f, 1.5f, -0.6f)
                .turn("Armature", turned, 0, 1, 0);
        Humanoid named = rig.model("named").humanoid().orElseThrow();

        Humanoid shaped = rig.rename(numbering()).model("m").humanoid().orElseThrow();

        assertThat(shaped.evidence()).isEqualTo(Evidence.SHAPE);
        assertThat(shaped.joints()).hasSize(52).isEqualTo(named.joints());
        assertThat(shaped.facing()).isEqualTo((360 - turned) % 360);
    }

    @Test
    void armsThatReachBelowTheToesAreNotTakenForLegs() {
        HumanRig ape = new HumanRig(0.1f, 0.2f, 0.15f, 3)
                .pair("Claw", "HandMiddle3", 1.2f, 0.95f, 0)
                .turn("LeftArm", -80, 0, 0, 1)
                .turn("RightArm", 80, 0, 0, 1);
        Humanoid named = ape.model("named").humanoid().orElseThrow();

        Humanoid shaped = ape.rename(numbering()).model("m").humanoid().orElseThrow();

        assertThat(shaped.joint(HumanBone.LEFT_FOOT)).isEqualTo(named.joint(HumanBone.LEFT_FOOT));
    }

    @Test
    void aJointThatMovesTheMeshWinsOverAControlOfItsName() {
        Model model = new HumanRig()
                .bind()
                .pair("Hand.001", "Armature", 0.74f, 1.5f, 0)
                .hang("Hips", "RightHand.001")
                .pair("FootIK", "Armature", 0.1f, 0.1f, 0)
                .model("m");

        assertThat(names(model)).containsEntry("leftHand", "LeftHand").containsEntry("leftFoot", "LeftFoot");
    }

    @Test
    void bipedsLegsHangFromTheSpineAndItsArmsFromTheNeck() {
        HumanRig rig = new HumanRig();
        for (String side : List.of("Left", "Right")) {
            rig.hang(side + "UpLeg", "Spine").hang(side + "Shoulder", "Neck");
        }

        assertThat(names(rig.model("m")))
                .containsAllEntriesOf(Map.of("hips", "Hips", "spine", "Spine", "upperChest", "Spine2", "neck", "Neck"));
    }

    @Test
    void sidesThatAreNamedTheWrongWayRoundAreExchanged() {
        Model model = new HumanRig()
                .rename(name -> name.startsWith("Left") ? name.replace("Left", "Right") : name.replace("Right", "Left"))
                .model("m");

        assertThat(names(model)).containsEntry("leftFoot", "RightFoot");
        assertThat(model.humanoid().orElseThrow().facing()).isZero();
    }

    @Test
    void aBeastOnAllFoursIsNoHumanoidWhateverItsNames() {
        HumanRig beast = new HumanRig()
                .turn("LeftArm", -90, 0, 1, 0)
                .turn("RightArm", 90, 0, 1, 0)
                .turn("Spine", 90, 1, 0, 0);

        assertThat(beast.model("named").humanoid()).isEmpty();
        assertThat(beast.rename(numbering()).model("numbered").humanoid()).isEmpty();
    }

    @Test
    void aDeclaredMapReplacesTheFoundOneAndIsChecked() {
        Model model = new HumanRig().model("m");
        Map<HumanBone, Integer> joints =
                new HashMap<>(model.humanoid().orElseThrow().joints());
        joints.remove(HumanBone.NECK);

        assertThat(model.withHumanoid(joints).humanoid()).contains(new Humanoid(joints, Evidence.DECLARED, 0));
        joints.put(HumanBone.NECK, joints.get(HumanBone.HEAD));
        assertThatThrownBy(() -> model.withHumanoid(joints)).hasMessageContaining("joint Head cannot be head and");
        joints.keySet().removeAll(List.of(HumanBone.NECK, HumanBone.LEFT_FOOT));
        assertThatThrownBy(() -> model.withHumanoid(joints)).hasMessage("a humanoid needs a joint for leftFoot");
    }
}
