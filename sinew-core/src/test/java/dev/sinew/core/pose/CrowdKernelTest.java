package dev.sinew.core.pose;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.clip.Baker;
import dev.sinew.core.clip.Clip;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.testing.Points;
import dev.sinew.core.testing.Rigs;
import java.util.List;
import java.util.Random;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A crowd against one poser at a time, on whichever kernels this JVM runs. */
class CrowdKernelTest {
    private static final int CHARACTERS = 19;

    @ParameterizedTest
    @CsvSource({"3, false", "8, true", "17, false", "43, true", "43, false"})
    void eachCharacterGetsTheBitsOfALonePoser(int joints, boolean scaled) {
        Random random = new Random(joints);
        Skeleton any = Rigs.skeleton(random, joints, false);
        Skeleton skeleton = scaled ? any : unscaled(any);
        List<Clip> clips = List.of(
                new Baker(skeleton, 2).withTolerance(1e-2f).bake(Rigs.curves(random, skeleton)),
                Rigs.bake(skeleton, 1, Rigs.turned(joints - 1, 1)),
                Rigs.bake(skeleton, 1, Rigs.moving(joints / 2, 0, 0, 0, 1, 0, 0)));
        JointMask mask = JointMask.subtree(skeleton, joints - 1);
        Skinner skinner = new Skinner(Rigs.part(random, skeleton, 20, 3));
        Crowd crowd = new Crowd(skeleton, CHARACTERS);
        Poser poser = new Poser(skeleton);
        Pose alone = new Pose(skeleton);
        assertThat(crowd.get(5).hash()).isEqualTo(alone.hash());

        for (int frame = 0; frame < 12; frame++) {
            long seed = random.nextLong();
            // In most frames few of a squad move or scale anything, which the kernel then skips.
            int rarity = 1 + frame % 4 * 8;
            Crowd.Director director = (character, itsPoser) -> {
                Random own = new Random(seed * (character + 1));
                itsPoser.layer(clips.get(1), own.nextFloat(), own.nextInt(2));
                for (Clip clip : clips) {
                    itsPoser.layer(clip, own.nextFloat(), own.nextInt(rarity) == 0 ? own.nextFloat() : 0);
                }
                itsPoser.override(clips.get(0), own.nextFloat(), own.nextInt(rarity) == 0 ? 0.5f : 0, mask);
            };
            crowd.pose((character, itsPoser) ->
                    director.direct(character, character % 5 == 2 ? itsPoser.only(mask) : itsPoser));
            for (int i = 0; i < CHARACTERS; i++) {
                director.direct(i, poser);
                poser.into(alone);
                Pose pose = crowd.get(i);
                assertThat(pose.matrix(joints - 1, new Matrix4f())).isEqualTo(alone.matrix(joints - 1, new Matrix4f()));
                if (i % 5 != 2) {
                    assertThat(pose.hash()).isEqualTo(alone.hash());
                    assertThat(skinned(skinner, pose)).isEqualTo(skinned(skinner, alone));
                }
            }
        }
    }

    private static Skeleton unscaled(Skeleton skeleton) {
        return new Skeleton(
                skeleton.joints().stream()
                        .map(joint -> new Joint(
                                joint.name(),
                                joint.source(),
                                joint.parent(),
                                new Transform(
                                        joint.rest().translation(), joint.rest().rotation(), new Vector3f(1))))
                        .toList(),
                skeleton.morphs());
    }

    private static float[][] skinned(Skinner skinner, Pose pose) {
        float[][] vertices = new float[2][60];
        skinner.skin(pose, vertices[0], vertices[1]);
        return vertices;
    }

    @Test
    void aPoserFillsOneOfACrowdsPosesAndLeavesTheOthers() {
        Skeleton skeleton = Rigs.chain("a", "b");
        Crowd crowd = new Crowd(skeleton, CHARACTERS);
        new Poser(skeleton)
                .layer(Rigs.bake(skeleton, 1, Rigs.moving(0, 0, 0, 0, 1, 0, 0)), 0.5f, 1)
                .into(crowd.get(3));
        for (int i = 0; i < CHARACTERS; i++) {
            Points.assertAt(crowd.get(i), 1, i == 3 ? 0.5 : 0, 1, 0);
        }
    }

    @Test
    void aDirectorSeesTheSamePosesOnEveryKernel() {
        Skeleton skeleton = Rigs.chain("a", "b");
        Clip slide = Rigs.bake(skeleton, 1, Rigs.moving(0, 0, 0, 0, 1, 0, 0));
        Crowd crowd = new Crowd(skeleton, CHARACTERS);
        int[] seen = new int[CHARACTERS];
        crowd.pose((character, poser) -> {
            for (int i = 0; i < CHARACTERS; i++) {
                seen[character] += Math.round(crowd.get(i).position(0, new Vector3f()).x);
            }
            poser.layer(slide, 1, 1);
        });
        assertThat(seen).containsExactly(0, 0, 0, 0, 0, 0, 0, 0, 8, 8, 8, 8, 8, 8, 8, 8, 16, 16, 16);
    }
}
