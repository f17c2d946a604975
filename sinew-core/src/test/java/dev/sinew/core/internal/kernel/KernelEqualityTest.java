package dev.sinew.core.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.support.KernelChoice;
import dev.sinew.core.testing.Rigs;
import java.util.ArrayList;
import java.util.BitSet;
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
        Layout layout = Layout.of(skeleton);
        List<RowPacker> clips = List.of(randomRows(random, layout), randomRows(random, layout));

        assertThat(stages(VECTOR, skeleton, clips, new Random(seed)))
                .isEqualTo(stages(PoseKernel.PLAIN, skeleton, clips, new Random(seed)));
    }

    /** Numbers at rest, still and moving, mixed in any proportion, with fields of every width. */
    static RowPacker randomRows(Random random, Layout layout) {
        float[] low = layout.rest.clone();
        float[] high = layout.rest.clone();
        double[] steps =
                random.doubles(low.length).map(d -> Math.pow(2, -26 * d)).toArray();
        float changed = random.nextFloat();
        for (int i = 0; i < low.length; i++) {
            if (random.nextFloat() < changed * changed && layout.holdsNumber(i)) {
                low[i] -= 0.2f * random.nextFloat();
                high[i] = random.nextInt(4) == 0 ? low[i] : high[i] + 0.2f * random.nextFloat();
            }
        }
        float[] times = {0, 0.3f, 0.3f, 0.8f, 1};
        RowPacker packer = new RowPacker(layout, times, low, high, steps);
        for (int row = 0; row < times.length; row++) {
            float[] locals = low.clone();
            for (int i = 0; i < locals.length; i++) {
                locals[i] += (high[i] - low[i]) * random.nextFloat();
            }
            packer.put(row, locals);
        }
        return packer;
    }

    private static float[] withoutPadding(Layout layout, float[] locals) {
        float[] copy = locals.clone();
        for (int lane = layout.joints; lane < layout.blocks * Layout.GROUP; lane++) {
            for (int at = 0; at < Layout.BLOCK; at += Layout.GROUP) {
                copy[Layout.local(lane) + at] = 0;
            }
        }
        return copy;
    }

    /** The numbers after each stage. */
    private static float[][] stages(PoseKernel kernel, Skeleton skeleton, List<RowPacker> clips, Random random) {
        Layout layout = Layout.of(skeleton);
        float[] locals = layout.rest.clone();
        float[] sample = layout.rest.clone();
        Sampling.Scratch scratch = new Sampling.Scratch(layout);
        List<float[]> stages = new ArrayList<>();
        for (int layer = 0; layer < 3; layer++) {
            Rows clip = clips.get(layer % 2).finish(new BitSet(), kernel.lanes());
            sample = layout.rest.clone();
            Sampling.sample(kernel, clip, random.nextFloat(), sample, scratch);
            stages.add(withoutPadding(layout, sample));
            int row = random.nextInt(4);
            Sampling.mix(
                    kernel,
                    clip,
                    row,
                    random.nextFloat(),
                    random.nextFloat(),
                    layer == 0,
                    locals,
                    locals.length,
                    scratch);
            stages.add(withoutPadding(layout, locals));
        }
        float[] mask = new float[layout.blocks * Layout.GROUP];
        for (int lane = 0; lane < mask.length; lane++) {
            mask[lane] = random.nextInt(3) / 2f;
        }
        kernel.override(sample, mask, random.nextBoolean() ? 1 : random.nextFloat(), locals, layout.joints);
        stages.add(withoutPadding(layout, locals));
        kernel.normalise(locals, locals, layout.joints);
        stages.add(withoutPadding(layout, locals));
        float[] matrices = layout.restPose.clone();
        new HierarchyWalk(layout, joint -> true)
                .run(kernel, locals, layout.joints, new LocalMatrices(layout), matrices);
        for (int lastRow = 3; lastRow < matrices.length; lastRow += 4) {
            matrices[lastRow] = 0;
        }
        stages.add(matrices);
        return stages.toArray(float[][]::new);
    }

    @Provide
    Arbitrary<Integer> vertexCounts() {
        return Arbitraries.oneOf(awkward(), Arbitraries.of(511, 512, 513, 1041));
    }

    @Property(tries = 60, seed = "2")
    void skinningGivesTheSameBits(
            @ForAll("vertexCounts") int count,
            @ForAll @IntRange(min = 1, max = 9) int influences,
            @ForAll boolean sorted,
            @ForAll long seed) {
        Random random = new Random(seed);
        Layout layout = Layout.of(Rigs.skeleton(new Random(seed), 20, false));
        MeshPart mixed = Rigs.part(random, Rigs.skeleton(new Random(seed), 20, false), count, influences);
        MeshPart part = sorted ? mixed.sortedByJoints() : mixed;
        SkinnedVertices single = new SkinnedVertices(layout, part, 1);
        SkinnedVertices vertices = new SkinnedVertices(layout, part, VECTOR.lanes());
        single.bind(layout.restPose);
        vertices.bind(layout.restPose);
        float[][] plain = new float[2][3 * count];
        float[][] vector = new float[2][3 * count];
        SkinKernel.PLAIN.skin(single, plain[0], plain[1]);
        VECTOR_SKIN.skin(vertices, vector[0], vector[1]);
        assertThat(vector).isEqualTo(plain);
    }
}
