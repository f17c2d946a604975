package dev.sinew.core.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.clip.Baker;
import dev.sinew.core.clip.Clip;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.pose.AimChain;
import dev.sinew.core.pose.JointMask;
import dev.sinew.core.pose.Limb;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.pose.Skinner;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.testing.OtherJvm;
import dev.sinew.core.testing.Rigs;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One recorded hash of baking, every stage of posing, and skinning, in a JVM of its own for each vector width. */
class RecordedHashKernelTest {
    /** A change to this is a change to the bits that clients and servers of different releases must share. */
    private static final String RECORDED = "f62e0e5eaa991b05";

    @ParameterizedTest
    @CsvSource({"scalar, 1", "vector, 4", "vector, 8", "vector, 16"})
    void theHashHoldsAtEveryWidth(String kernel, int lanes) {
        String output = OtherJvm.run(getClass(), "-Dsinew.lanes=" + lanes, "-Dsinew.kernel=" + kernel);
        assertThat(output)
                .contains("hash " + RECORDED)
                .contains(kernel.equals("scalar") ? "scalar, " : "vector, " + lanes + " lanes");
    }

    @Test
    @EnabledOnOs(architectures = {"amd64", "x86_64"})
    @EnabledForJreRange(minVersion = 21)
    void aProcessorWithoutAvx2GetsThePlainKernels() {
        assertThat(OtherJvm.run(getClass(), "-XX:UseAVX=1"))
                .contains("scalar, ")
                .contains("hash " + RECORDED);
    }

    /** Repeats so that compiled code runs too, on the JDKs where the vector kernels compile to registers. */
    public static void main(String[] args) {
        Random random = new Random(7);
        Skeleton skeleton = Rigs.skeleton(random, 67, true);
        MeshPart part = Rigs.part(random, skeleton, 50, 6);
        Baker baker = new Baker(skeleton, 2).withTolerance(2e-3f);
        List<Clip> clips = IntStream.range(0, 4)
                .mapToObj(i -> baker.bake(Rigs.curves(random, skeleton)))
                .toList();
        Scene scene = new Scene(skeleton, clips, part);
        long first = scene.hash();
        long deadline = System.nanoTime() + (Runtime.version().feature() >= 21 ? 3_000_000_000L : 0);
        for (int round = 0; round < 1500 && (round < 5 || System.nanoTime() < deadline); round++) {
            assertThat(scene.hash()).isEqualTo(first);
        }
        System.out.println(Poser.kernel() + ", hash " + HexFormat.of().toHexDigits(first));
    }

    private static final class Scene {
        final List<Clip> clips;
        final Poser poser;
        final Pose pose;
        final Skinner skinner;
        final JointMask mask;
        final AimChain chain;
        final Limb limb;
        final float[][] vertices = new float[2][150];

        Scene(Skeleton skeleton, List<Clip> clips, MeshPart part) {
            this.clips = clips;
            poser = new Poser(skeleton);
            pose = new Pose(skeleton);
            skinner = new Skinner(part);
            int middle = skeleton.joints().get(66).parent();
            int upper = skeleton.joints().get(middle).parent();
            mask = JointMask.subtree(skeleton, upper).with(3, 0.5f);
            chain = new AimChain(skeleton, new int[] {upper, middle}, new float[] {1, 2});
            limb = new Limb(skeleton, upper, middle, 66);
        }

        long hash() {
            Random random = new Random(8);
            long hash = 0;
            for (int n = 0; n < 20; n++) {
                for (int layer = 0; layer < n % 5; layer++) {
                    poser.layer(clips.get(layer), random.nextFloat(), n % 3 == 0 ? 1 : random.nextFloat());
                }
                if (n % 2 == 1) {
                    poser.override(clips.get(1), random.nextFloat(), random.nextFloat(), mask)
                            .additive(clips.get(2), random.nextFloat(), random.nextFloat(), mask)
                            .aim(chain, random.nextFloat(), -random.nextFloat());
                }
                if (n % 7 == 0) {
                    poser.loop(clips.get(3), 1e5 * random.nextDouble())
                            .lookAt(chain, new Vector3f(1, 2, 3), 0.7f)
                            .reach(limb, new Vector3f(0.1f, 0.2f, 0), new Vector3f(0, 0, 1), 0.9f);
                }
                poser.into(pose);
                skinner.skin(pose, vertices[0], vertices[1]);
                hash = 31 * (31 * hash + pose.hash()) + Arrays.deepHashCode(vertices);
            }
            return hash;
        }
    }
}
