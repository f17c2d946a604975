package dev.sinew.bench.jme;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.anim.Joint;
import com.jme3.anim.SkinningControl;
import com.jme3.scene.Node;
import dev.sinew.bench.peers.RigOptions;
import dev.sinew.bench.peers.Workload;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.junit.jupiter.api.Test;

class ControlledCrowdTest {
    @Test
    void bothScenesReachTheSamePoses() {
        RigOptions.Rig mannequin = new RigOptions().open();
        ControlledCrowd benchmark = new ControlledCrowd();
        benchmark.model = mannequin.file().toString();
        benchmark.clips = "Walk,Run,Idle";
        ControlledCrowd.Composed composed = new ControlledCrowd.Composed();
        ControlledCrowd.Driven driven = new ControlledCrowd.Driven();
        composed.load(benchmark);
        driven.load(benchmark);
        for (int frame = 0; frame < 5; frame++) {
            benchmark.animComposer(composed);
            benchmark.sinewControl(driven);
        }

        DoubleSummaryStatistics metres = new DoubleSummaryStatistics();
        for (int character = 0; character < Workload.CHARACTERS; character++) {
            List<Joint> actual = joints(driven.scene, character);
            for (Joint joint : joints(composed.scene, character)) {
                metres.accept(joint.getModelTransform()
                        .getTranslation()
                        .distance(actual.get(joint.getId()).getModelTransform().getTranslation()));
            }
        }
        assertThat(metres.getCount()).isGreaterThan(20_000);
        // AnimComposer blends two clips at a time, and drops the rest of a frame when a clip wraps.
        assertThat(metres.getAverage()).isLessThan(0.002);
    }

    private static List<Joint> joints(Node scene, int character) {
        return scene.getChild(character)
                .getControl(SkinningControl.class)
                .getArmature()
                .getJointList();
    }
}
