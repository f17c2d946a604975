package dev.sinew.soft.body;

import static dev.sinew.soft.body.Bodies.FRAME;
import static dev.sinew.soft.body.Bodies.JELLY;
import static dev.sinew.soft.body.Bodies.at;
import static dev.sinew.soft.body.Bodies.cube;
import static dev.sinew.soft.body.Surfaces.assertWatertight;
import static dev.sinew.soft.body.Surfaces.cutArea;
import static dev.sinew.soft.body.Surfaces.worstOnWalls;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sinew.soft.Shapes;
import dev.sinew.soft.mesh.TetMesh;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class BladeTest {
    /** A 72 mm cube from the origin, with edges of about a liver's 11 mm. */
    private static final TetMesh BLOCK = Shapes.jittered(Shapes.block(8, 8, 8, 0.009f), 0.0015f, 5);

    /** The same with flat sides, whose cuts have known areas. */
    private static final TetMesh BOX = Shapes.block(8, 8, 8, 0.009f);

    private static final Vector3f UP = at(0, 0.2f, 0);

    /** Draws the tip of an upright blade along a path, from 0 to 1. */
    private static void draw(SoftBody body, int frames, DoubleFunction<Vector3f> tip, Runnable eachFrame) {
        for (int frame = 0; frame < frames; frame++) {
            Vector3f from = tip.apply((double) frame / frames);
            Vector3f to = tip.apply((frame + 1.0) / frames);
            body.cut(Cut.blade(new Vector3f(from).add(UP), from, new Vector3f(to).add(UP), to));
            eachFrame.run();
        }
    }

    private static Vector3f point(double x, double y, double z) {
        return at((float) x, (float) y, (float) z);
    }

    @Test
    void bladeCutsOnlyWhatItSweeps() {
        SoftBody body = cube();
        int first = body.cut(Cut.blade(at(0.1f, 0.3f, -1), at(0.1f, 0.3f, 1), at(0.1f, 0.1f, -1), at(0.1f, 0.1f, 1)));
        assertThat(first).isEqualTo(2 * 4 * 2);
        assertThat(body.pieceCount()).isOne();
        body.cut(Cut.blade(at(0.1f, 0.1f, -1), at(0.1f, 0.1f, 1), at(0.1f, -0.1f, -1), at(0.1f, -0.1f, 1)));
        assertThat(body.pieceCount()).isEqualTo(2);
        assertThat(body.particleCount()).isEqualTo(125 + 25);
    }

    @Test
    void incisionHasTheBladesDepthAndLengthensInEveryFrame() {
        // The second runs exactly along faces of the mesh.
        for (double z : new double[] {0.0313, 4 * 0.009f}) {
            SoftBody body = new SoftBody(BOX, JELLY);
            int[] frame = {0};
            draw(body, 120, t -> point(0.005 + 0.06 * t, 0.05, z), () -> {
                double swept = 0.022 * 0.0005 * ++frame[0];
                assertThat(cutArea(body.surface())).isCloseTo(swept, within(0.022 * 0.0002));
            });
            assertThat(worstOnWalls(body.surface(), p -> p.z - z)).isLessThan(1e-4);
            assertThat(worstOnWalls(body.surface(), p -> 0.072 - p.y)).isCloseTo(0.022, within(1e-4));
            assertThat(body.pieceCount()).isOne();
            assertThat(Surfaces.wallTriangles(body.surface()).count()).isLessThan(400);
            assertWatertight(body.surface());
        }
    }

    @Test
    void incisionGapesWhenTheTissueIsStretched() {
        SoftBody body = Bodies.weightless(BOX);
        draw(body, 30, t -> point(-0.01 + 0.1 * t, 0.03, 0.0313), () -> {});
        for (int particle = 0; particle < BOX.particleCount(); particle++) {
            float z = BOX.coordinate(particle, 2);
            if (z < 0.001f || z > 0.071f) {
                body.pinTo(particle, Bodies.position(body, particle).add(0, 0, z < 0.001f ? -0.004f : 0.004f));
            }
        }
        Bodies.run(body, 0.2);
        Pick floor = body.pick(at(0.036f, 1, 0.0313f), at(0, -1, 0)).orElseThrow();
        assertThat(floor.point().y()).isBetween(0.025f, 0.05f);
        assertThat(body.pieceCount()).isOne();
    }

    @Test
    void circleFreesAPlugWithinHalfAMillimetreOfItsPath() {
        SoftBody body = new SoftBody(BLOCK, JELLY);
        double radius = 0.015;
        draw(
                body,
                100,
                t -> point(0.036 + radius * Math.cos(6.5 * t), -0.1, 0.036 + radius * Math.sin(6.5 * t)),
                () -> {});
        assertThat(body.pieceCount()).isEqualTo(2);
        assertThat(worstOnWalls(body.surface(), p -> Math.hypot(p.x - 0.036, p.z - 0.036) - radius))
                .isLessThan(5e-4);
        assertWatertight(body.surface());
    }

    @Test
    void sharpCornerIsNotCutShort() {
        SoftBody body = new SoftBody(BLOCK, JELLY);
        draw(
                body,
                80,
                t -> point(0.031 - Math.max(0, 0.1 * (0.5 - t)), -0.1, 0.04 - Math.max(0, 0.1 * (t - 0.5))),
                () -> {});
        assertThat(body.pieceCount()).isEqualTo(2);
        assertThat(worstOnWalls(body.surface(), p -> Math.max(p.x - 0.031, p.z - 0.04)))
                .isLessThan(5e-4);
    }

    @Test
    void bladeThatTremblesOnTheSpotStopsAddingTrianglesAndStillCutsThrough() {
        SoftBody body = new SoftBody(BLOCK, JELLY);
        DoubleFunction<Vector3f> tremor =
                t -> point(0.036 + 3e-4 * Math.sin(97 * t), -0.1, 0.03 + 3e-4 * Math.sin(61 * t));
        draw(body, 10, t -> tremor.apply(0).add((float) (0.05 * (t - 1)), 0, 0), () -> {});
        draw(body, 100, tremor, () -> {});
        int early = body.surface().triangleCount();
        draw(body, 100, t -> tremor.apply(1 + t), () -> {});
        assertThat(body.surface().triangleCount()).isLessThan(early + early / 10);
        draw(body, 10, t -> tremor.apply(2).add((float) (0.05 * t), 0, 0), () -> {});
        assertThat(body.pieceCount()).isEqualTo(2);
    }

    @Test
    void crossingStrokesMakeFourPieces() {
        SoftBody body = new SoftBody(BLOCK, JELLY);
        draw(body, 25, t -> point(-0.01 + 0.1 * t, -0.1, 0.03), () -> {});
        draw(body, 25, t -> point(0.041, -0.1, -0.01 + 0.1 * t), () -> {});
        assertThat(body.pieceCount()).isEqualTo(4);
        assertThat(worstOnWalls(body.surface(), p -> Math.min(Math.abs(p.x - 0.041), Math.abs(p.z - 0.03))))
                .isLessThan(1e-4);
        assertWatertight(body.surface());
    }

    @Test
    void deeperPassesAlongOneLineCutThrough() {
        SoftBody body = new SoftBody(BLOCK, JELLY);
        for (int pass = 1; pass <= 4; pass++) {
            assertThat(body.pieceCount()).isOne();
            double depth = 0.02 * pass;
            draw(body, 20, t -> point(-0.01 + 0.1 * t, 0.072 - depth, 0.03 + 0.01 * t), () -> {});
        }
        assertThat(body.pieceCount()).isEqualTo(2);
    }

    @Test
    void shortBladeCutsOnlyBetweenItsHeelAndItsTip() {
        SoftBody body = new SoftBody(BOX, JELLY);
        for (int frame = 0; frame < 40; frame++) {
            float x = 0.01f + 0.001f * frame;
            float next = 0.01f + 0.001f * (frame + 1);
            body.cut(Cut.blade(
                    at(x, 0.04f, 0.03f), at(x, 0.033f, 0.03f), at(next, 0.04f, 0.03f), at(next, 0.033f, 0.03f)));
        }
        assertThat(cutArea(body.surface())).isCloseTo(0.04 * 0.007, withinPercentage(3));
        assertThat(worstOnWalls(body.surface(), p -> p.y - 0.0365)).isCloseTo(0.0035, within(1e-4));
    }

    @Test
    void bottomOfAnIncisionFollowsATipThatRisesAndFalls() {
        SoftBody body = new SoftBody(BOX, JELLY);
        DoubleFunction<Double> depth = x -> 0.04 + 0.008 * Math.sin(100 * x);
        draw(body, 100, t -> point(-0.01 + 0.09 * t, depth.apply(-0.01 + 0.09 * t), 0.03), () -> {});
        assertThat(worstOnWalls(body.surface(), p -> Math.min(0, p.y - depth.apply(p.x))))
                .isLessThan(5e-4);
        assertThat(cutArea(body.surface()))
                .isCloseTo(0.072 * 0.032 + 0.008 * (Math.cos(100 * 0.072) - 1) / 100, withinPercentage(3));
    }

    @Test
    void twoBladesCanCutInTheSameFrames() {
        SoftBody body = Bodies.weightless(BLOCK);
        for (int frame = 0; frame < 25; frame++) {
            float x = -0.01f + 0.004f * frame;
            float next = -0.01f + 0.004f * (frame + 1);
            for (float z : new float[] {0.02f, 0.05f}) {
                body.cut(Cut.blade(at(x, 1, z), at(x, -1, z), at(next, 1, z), at(next, -1, z)));
            }
            sway(body, frame, 0.002f);
        }
        assertThat(body.pieceCount()).isEqualTo(3);
    }

    @Property(tries = 8, seed = "3", shrinking = ShrinkingMode.OFF)
    void shakySweepThroughSwayingTissueGivesTwoPieces(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double slant = random.nextDouble(-0.02, 0.02);
        double[] shake = random.doubles(61, -2e-4, 2e-4).toArray();
        SoftBody body = new SoftBody(BLOCK, JELLY);
        int[] frame = {0};
        draw(
                body,
                60,
                t -> point(-0.015 + 0.1 * t, -0.1, 0.036 + slant * (t - 0.5) + shake[(int) Math.round(60 * t)]),
                () -> sway(body, frame[0]++, 0.003f));
        assertThat(body.pieceCount()).isEqualTo(2);
        assertThat(body.measure().mass()).isCloseTo(1000 * BLOCK.volume(), withinPercentage(0.001));
    }

    @Test
    void tissueThatFallsOntoAStillBladeIsCut() {
        SoftBody body = new SoftBody(BLOCK, JELLY);
        Cut wire = Cut.blade(at(0.03f, -0.01f, -1), at(0.03f, -0.01f, 1), at(0.03f, -0.01f, -1), at(0.03f, -0.01f, 1));
        for (int frame = 0; frame < 12; frame++) {
            body.cut(wire);
            body.step(FRAME);
        }
        assertThat(body.pieceCount()).isEqualTo(2);
    }

    @Test
    void overlappingMovesCarryOnOneStroke() {
        SoftBody body = new SoftBody(BLOCK, JELLY);
        for (int frame = 0; frame < 25; frame++) {
            float to = -0.01f + 0.004f * frame;
            float from = to - 0.007f;
            body.cut(Cut.blade(at(from, 1, 0.03f), at(from, -1, 0.03f), at(to, 1, 0.03f), at(to, -1, 0.03f)));
            sway(body, frame, 0.003f);
        }
        assertThat(body.pieceCount()).isEqualTo(2);
    }

    @Test
    void bladeAtRestInTissueAtRestChangesNothing() {
        SoftBody body = new SoftBody(BLOCK, JELLY);
        draw(body, 10, t -> point(0.03 * t, 0.04, 0.03), () -> {});
        int revision = body.surface().revision();
        Vector3f tip = point(0.03, 0.04, 0.03);
        Vector3f heel = new Vector3f(tip).add(UP);
        assertThat(body.cut(Cut.blade(heel, tip, heel, tip))).isZero();
        assertThat(body.surface().revision()).isEqualTo(revision);
    }

    /** Shifts each particle by a wave that depends on where it is. */
    private static void sway(SoftBody body, int frame, float reach) {
        Vector3f at = new Vector3f();
        for (int particle = 0; particle < body.particleCount(); particle++) {
            body.position(particle, at);
            double phase = 0.2 * frame + 20 * (at.x + at.y);
            body.setPosition(
                    particle, at.fma(0.2f * reach, point(Math.cos(phase), Math.sin(phase), Math.cos(phase + 1))));
        }
    }
}
