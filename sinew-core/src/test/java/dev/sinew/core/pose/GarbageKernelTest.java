package dev.sinew.core.pose;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.clip.Baker;
import dev.sinew.core.clip.Clip;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.testing.Garbage;
import dev.sinew.core.testing.Rigs;
import java.util.Random;
import org.joml.Vector3f;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GarbageKernelTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFrameMakesNoGarbage(boolean ignoring) {
        Random random = new Random(1);
        Skeleton skeleton = Rigs.skeleton(random, 40, ignoring);
        Clip clip = new Baker(skeleton, 2).bake(Rigs.curves(random, skeleton));
        JointMask mask = JointMask.subtree(skeleton, 2);
        int middle = skeleton.joints().get(39).parent();
        AimChain chain = new AimChain(skeleton, new int[] {middle, 39}, new float[] {1, 1});
        Limb limb = new Limb(skeleton, skeleton.joints().get(middle).parent(), middle, 39);
        Vector3f point = new Vector3f(1, 2, 3);
        Crowd crowd = new Crowd(skeleton, 9);
        Crowd.Director director = (character, poser) -> poser.layer(clip, 0.1f, 0.5f)
                .layer(clip, 0.4f, 0.3f)
                .override(clip, 0.5f, 0.5f, mask)
                .additive(clip, 0.7f, 1, mask)
                .loop(clip, character)
                .aim(chain, 2, 1)
                .lookAt(chain, point, 1)
                .reach(limb, point, point, 1);
        Skinner skinner = new Skinner(Rigs.part(random, skeleton, 40, 6));
        float[] vertices = new float[120];
        assertThat(Garbage.bytes(500, () -> {
                    crowd.pose(director, Runnable::run, 2);
                    skinner.skin(crowd.get(0), vertices);
                }))
                .isZero();
    }
}
