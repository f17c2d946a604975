package dev.sinew.soft.body;

import static dev.sinew.soft.body.Bodies.JELLY;
import static dev.sinew.soft.body.Bodies.at;
import static dev.sinew.soft.body.Bodies.cube;
import static dev.sinew.soft.body.Bodies.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sinew.soft.Shapes;
import dev.sinew.soft.mesh.TetMesh;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class DrillTest {
    private static final TetMesh BOX = Shapes.block(3, 3, 3, 0.01f);

    @Test
    void twoMillimetreDrillMakesATwoMillimetreHoleAnywhere() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 8; i++) {
            // The first runs along edges of the mesh.
            float x = i == 0 ? 0.01f : random.nextFloat(0.003f, 0.027f);
            float z = i == 0 ? 0.01f : random.nextFloat(0.003f, 0.027f);
            SoftBody body = new SoftBody(BOX, JELLY);
            assertThat(body.drill(at(x, -1, z), at(x, 1, z), 0.001f)).isPositive();
            assertThat(BOX.volume() - Surfaces.enclosedVolume(body.surface()))
                    .isCloseTo(Math.PI * 1e-6 * 0.03, withinPercentage(2));
            assertThat(Surfaces.worstOnWalls(body.surface(), p -> Math.hypot(p.x - x, p.z - z) - 0.001))
                    .isLessThan(1e-4);
            assertThat(body.pick(at(x + 0.0009f, 1, z), at(0, -1, 0))).isEmpty();
            assertThat(body.pick(at(x + 0.0011f, 1, z), at(0, -1, 0))).isPresent();
            assertThat(body.pieceCount()).isOne();
            Surfaces.assertWatertight(body.surface());
        }
    }

    @Test
    void burrInsideOneTetLeavesABallOfAir() {
        SoftBody body = new SoftBody(BOX, JELLY);
        body.drill(at(0.012f, 0.015f, 0.018f), at(0.012f, 0.015f, 0.018f), 0.001f);
        assertThat(BOX.volume() - body.measure().restVolume()).isCloseTo(4 * Math.PI / 3 * 1e-9, withinPercentage(5));
    }

    @Test
    void shakyDrillFedFrameByFrameMakesOneHoleOfFewTriangles() {
        SoftBody body = new SoftBody(BOX, JELLY);
        SplittableRandom random = new SplittableRandom(2);
        for (int frame = 0; frame <= 24; frame++) {
            float x = 0.0137f + random.nextFloat(-1e-4f, 1e-4f);
            body.drill(at(x, 0.1f, 0.0161f), at(x, 0.031f - 0.0003f * frame, 0.0161f), 0.001f);
        }
        Pick floor = body.pick(at(0.0137f, 1, 0.0161f), at(0, -1, 0)).orElseThrow();
        assertThat(floor.point().y()).isBetween(0.0227f, 0.0235f);
        assertThat(Surfaces.worstOnWalls(body.surface(), p -> Math.hypot(p.x - 0.0137, p.z - 0.0161)))
                .isBetween(0.001, 0.0012);
        assertThat(body.surface().triangleCount()).isLessThan(5000);
        assertThat(Surfaces.enclosedVolume(body.surface()))
                .isCloseTo(body.measure().restVolume(), withinPercentage(0.001));
        Surfaces.assertWatertight(body.surface());
    }

    @Test
    void widerDrillReamsAHole() {
        SoftBody body = new SoftBody(BOX, JELLY);
        body.drill(at(0.0137f, -1, 0.0161f), at(0.0137f, 1, 0.0161f), 0.001f);
        body.drill(at(0.0137f, -1, 0.0161f), at(0.0137f, 1, 0.0161f), 0.0012f);
        assertThat(BOX.volume() - body.measure().restVolume()).isCloseTo(Math.PI * 1.44e-6 * 0.03, withinPercentage(2));
    }

    @Test
    void drillingRemovesMassAndTheRestCarriesOn() {
        SoftBody body = cube();
        body.add(Collider.ground(0));
        body.drill(at(0.075f, -1, 0.075f), at(0.075f, 1, 0.075f), 0.04f);
        run(body, 0.3);
        assertThat(body.measure().mass()).isCloseTo(8 - 1000 * Math.PI * 0.04 * 0.04 * 0.2, within(0.005));
        assertThat(body.remainingTets()).isEqualTo(384 - 4 * 6);
        assertThat(body.measure().volumeRatio()).isCloseTo(1, within(0.01));
        assertThat(body.pick(at(0.075f, 1, 0.075f), at(0, -1, 0))).isEmpty();
    }

    @Test
    void grabLetsGoWhenItsMaterialIsDrilledAway() {
        SoftBody body = new SoftBody(BOX, JELLY);
        Grab grab = body.grab(body.pick(at(0.012f, 1, 0.017f), at(0, -1, 0)).orElseThrow(), 0);
        body.drill(at(0.0145f, -1, 0.0185f), at(0.0145f, 1, 0.0185f), 0.001f);
        assertThat(grab.isHolding()).isTrue();
        body.drill(at(0.012f, -1, 0.017f), at(0.012f, 1, 0.017f), 0.001f);
        assertThat(grab.isHolding()).isFalse();
    }
}
