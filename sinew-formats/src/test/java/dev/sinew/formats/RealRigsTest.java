package dev.sinew.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.ClipSource;
import dev.sinew.core.model.Model;
import dev.sinew.core.testing.Corpus;
import dev.sinew.core.testing.Posed;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RealRigsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "gltf/humanoid/Knight.glb",
                "gltf/khronos/CesiumMan.glb",
                "m2/v264-hobgoblin/Hobgoblin.M2",
                "vrm/cryptovoxels.vrm",
                "fbx/maya_kenney_character_7700_binary.fbx"
            })
    void aCapturedJumpKeepsItsLimbsAndItsPlantedFeet(String file) {
        Model capture = Models.open(Corpus.file("bvh/01_01.bvh"));
        ClipCurves opening = new ClipCurves("jump", 3, capture.curves(0).channels(), List.of());
        Model lender = new Model(
                "capture",
                capture.skeleton(),
                List.of(),
                List.of(),
                List.of(ClipSource.of(opening, ClipInfo.Playback.ONCE)));
        Posed source = new Posed(lender);

        Posed borrowed = new Posed(Models.open(Corpus.file(file)).withClipsFrom(lender));

        assertThat(borrowed.limbAngle(source)).isLessThan(15);
        assertThat(borrowed.slide(source)).isLessThan(0.02);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gltf/khronos/Fox.glb", "m2/v256-backport/Wolf.m2", "m2/v264-trike/GoblinTrike01.M2"})
    void beastsAndMachinesAreNotHumanoids(String file) {
        assertThat(Models.open(Corpus.file(file)).humanoid()).isEmpty();
    }
}
