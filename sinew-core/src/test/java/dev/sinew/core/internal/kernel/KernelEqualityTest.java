package dev.sinew.core.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.clip.Baker;
import dev.sinew.core.clip.Clip;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.testing.Rigs;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** Runs the vector kernels on any JDK, boxed where it must be, against the plain ones. */
class KernelEqualityTest {
    private static final PoseKernel VECTOR = KernelChoice.loadVector(PoseKernel.class, "VectorPoseKernel");
    private static final SkinKernel VECTOR_SKIN = KernelChoice.loadVector(SkinKernel.class, "VectorSkinKernel");

    @Provide
    Arbitrary<Integer> awkward() {
        return Arbitraries.of(1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 47, 49, 65, 129);
    }

    @Property(tries = 40, seed = "1")
    void posingGivesTheSameBits(@ForAll("awkward") int joints, @ForAll long seed) {
        Random random = new Random(seed);
        Skeleton skeleton = Rigs.skeleton(random, joints, true);
        Baker baker = new Baker(skeleton, 2).withTolerance(random.nextBoolean() ? 1e-2f : 1e-3f);
        List<Clip> clips =
                List.of(baker.bake(Rigs.curves(random, skeleton)), baker.bake(Rigs.curves(random, skeleton)));
        assertThat(stages(VECTOR, skeleton, clips, new Random(seed)))
                .isEqualTo(stages(PoseKernel.PLAIN, skeleton, clips, new Random(seed)));
    }

    /** The numbers after each stage. */
    private static float[][] stages(PoseKernel kernel, Skeleton skeleton, List<Clip> clips, Random random) {
        Layout layout = Layout.of(skeleton);
        float[] locals = layout.rest.clone();
        float[] sample = layout.rest.clone();
        List<float[]> stages = new ArrayList<>();
        for (int layer = 0; layer < 3; layer++) {
            Clip clip = clips.get(layer % 2);
            Sampling.sample(kernel, clip, random.nextFloat(), sample, sample.length);
            stages.add(sample.clone());
            kernel.addRotations(
                    sample,
                    random.nextFloat(),
                    layer == 0 ? random.nextFloat() : PoseKernel.AS_THEY_ARE,
                    locals,
                    layout.blocks);
            Sampling.addLinear(kernel, clip, sample, random.nextFloat(), locals, locals.length);
            stages.add(locals.clone());
        }
        float[] mask = new float[layout.blocks * Layout.GROUP];
        for (int lane = 0; lane < mask.length; lane++) {
            mask[lane] = random.nextInt(3) / 2f;
        }
        kernel.override(sample, mask, random.nextBoolean() ? 1 : random.nextFloat(), locals, layout.blocks);
        stages.add(locals.clone());
        float[] matrices = layout.restPose.clone();
        new Walk(layout, joint -> true).run(kernel, locals, new Terms(layout), matrices);
        for (int lastRow = 3; lastRow < matrices.length; lastRow += 4) {
            matrices[lastRow] = 0;
        }
        stages.add(matrices);
        return stages.toArray(float[][]::new);
    }

    @Property(tries = 60, seed = "2")
    void skinningGivesTheSameBits(
            @ForAll("awkward") int count, @ForAll @IntRange(min = 1, max = 9) int influences, @ForAll long seed) {
        Random random = new Random(seed);
        Layout layout = Layout.of(Rigs.skeleton(new Random(seed), 20, false));
        SkinnedVertices vertices = new SkinnedVertices(
                layout, Rigs.part(random, Rigs.skeleton(new Random(seed), 20, false), count, influences));
        vertices.bind(layout.restPose);
        float[][] plain = new float[2][3 * count];
        float[][] vector = new float[2][3 * count];
        SkinKernel.PLAIN.skin(vertices, plain[0], plain[1]);
        VECTOR_SKIN.skin(vertices, vector[0], vector[1]);
        assertThat(vector).isEqualTo(plain);
    }
}
