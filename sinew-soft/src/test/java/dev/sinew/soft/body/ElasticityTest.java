package dev.sinew.soft.body;

import static dev.sinew.soft.body.Bodies.FRAME;
import static dev.sinew.soft.body.Bodies.JELLY;
import static dev.sinew.soft.body.Bodies.at;
import static dev.sinew.soft.body.Bodies.cube;
import static dev.sinew.soft.body.Bodies.momentum;
import static dev.sinew.soft.body.Bodies.position;
import static dev.sinew.soft.body.Bodies.run;
import static dev.sinew.soft.body.Bodies.weightless;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sinew.soft.Shapes;
import dev.sinew.soft.mesh.TetMesh;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.joml.Matrix4f;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.junit.jupiter.api.Test;

class ElasticityTest {
    private static final SoftMaterial STEEL = new SoftMaterial(2e11, 0.3, 7800, 10);

    private static double meanShift(SoftBody body, int axis, IntPredicate which) {
        return IntStream.range(0, body.particleCount())
                .filter(which)
                .mapToDouble(p -> position(body, p).get(axis) - body.mesh().coordinate(p, axis))
                .average()
                .orElseThrow();
    }

    @Test
    void hangingBarStretchesAsTheFormulaSays() {
        TetMesh bar = Shapes.block(2, 20, 2, 0.05f);
        SoftBody body = new SoftBody(bar, new SoftMaterial(1e6, 0, 1000, 30));
        body.pinWhere(p -> p.y() > 0.99f);
        run(body, 1);
        assertThat(-meanShift(body, 1, p -> bar.coordinate(p, 1) == 0))
                .isCloseTo(1000 * 9.81 / 2e6, withinPercentage(2));
    }

    @Test
    void eachRegionStretchesByItsOwnMaterial() {
        TetMesh bar = Shapes.block(2, 20, 2, 0.05f);
        int[] tags = IntStream.range(0, bar.tetCount())
                .map(tet -> tet / 12 % 20 < 10 ? 7 : 9)
                .toArray();
        SoftBody body = new SoftBody(bar.withRegions(tags), new SoftMaterial(1e6, 0, 1000, 30));
        body.setMaterial(7, new SoftMaterial(2.5e5, 0, 500, 30));
        body.pinWhere(p -> p.y() > 0.99f);
        run(body, 1);
        double lower = 500 * 9.81 * 0.25 / (2 * 2.5e5);
        double upper = (1000 * 9.81 * 0.25 / 2 + 500 * 9.81 * 0.25) / 1e6;
        assertThat(-meanShift(body, 1, p -> bar.coordinate(p, 1) == 0)).isCloseTo(lower + upper, withinPercentage(2));
    }

    @Test
    void bodyAtRestDoesNotDrift() {
        SoftBody body = weightless(Shapes.jittered(Shapes.block(3, 3, 3, 0.05f), 0.012f, 1));
        run(body, 10);
        for (int p = 0; p < body.particleCount(); p++) {
            assertThat(position(body, p).distance(body.mesh().position(p, new Vector3f())))
                    .isLessThan(1e-5f);
        }
    }

    @Test
    void tinyLoadIsNotRoundedAwayFarFromTheOrigin() {
        SoftBody body = weightless(Shapes.block(2, 2, 2, 0.05f).transformed(new Matrix4f().translation(0, 10, 0)));
        body.setGravity(at(0, -0.001f, 0));
        run(body, 2);
        assertThat(-meanShift(body, 1, p -> true)).isCloseTo(0.001 * 2 * 2 / 2, withinPercentage(2));
    }

    @Test
    void bodySquashedFlatRecovers() {
        SoftBody body = weightless(Shapes.block(4, 4, 4, 0.05f));
        for (int p = 0; p < body.particleCount(); p++) {
            body.setPosition(p, position(body, p).mul(1, 0, 1));
        }
        assertThat(body.measure().volume()).isZero();
        run(body, 3);
        assertThat(body.measure().invertedTets()).isZero();
        assertThat(body.measure().largestStrain()).isLessThan(0.02f);
    }

    @Property(tries = 20, seed = "5")
    void sliversNeverGiveNaN(@ForAll long seed, @ForAll @IntRange(max = 12) int exponent) {
        TetMesh block = Shapes.block(3, 3, 3, 0.05f);
        float[] positions = Shapes.positions(block);
        SplittableRandom random = new SplittableRandom(seed);
        for (int i = 0; i < 12; i++) {
            // Presses a particle to within a hair of the next one's plane, or onto it.
            positions[random.nextInt(positions.length)] += 0.05f - (float) Math.pow(10, -2 - exponent);
        }
        SoftBody body = new SoftBody(TetMesh.of(positions, Shapes.corners(block)), JELLY);
        body.add(Collider.ground(-0.05f));
        run(body, 0.4);
        assertThat(body.toMesh().bounds().size()).isLessThan(0.5f);
    }

    @Test
    void bodyTooStiffForItsSubstepsComesToRestAllTheSame() {
        SoftBody body = new SoftBody(
                Shapes.jittered(Shapes.block(6, 3, 6, 0.03f), 0.009f, 1), SoftMaterial.DEFAULT.withYoungsModulus(1e8));
        body.limitSubsteps(10, 10);
        body.pinWhere(p -> p.y() < 0.01f);
        run(body, 2);
        assertThat(body.measure().invertedTets()).isZero();
        for (int p = 0; p < body.particleCount(); p++) {
            assertThat(body.velocity(p, new Vector3f()).length()).isLessThan(0.005f);
        }
    }

    @Test
    void dampingLeavesFlightAndSpinAlone() {
        SoftBody body = cube();
        for (int p = 0; p < body.particleCount(); p++) {
            body.setVelocity(p, at(0, 2, 0).cross(position(body, p).sub(0.1f, 0.1f, 0.1f)));
        }
        run(body, 1);
        assertThat(momentum(body).y / 8).isCloseTo(-9.81, withinPercentage(0.1));
        Vector3f velocity = body.velocity(0, new Vector3f());
        assertThat(Math.hypot(velocity.x, velocity.z)).isCloseTo(2 * Math.hypot(0.1, 0.1), withinPercentage(2));
    }

    @Test
    void bodyWithFarTooFewSubstepsKeepsItsFlightAndSpin() {
        SoftBody body = new SoftBody(Shapes.jittered(Shapes.block(4, 2, 3, 0.05f), 0.01f, 2), STEEL);
        body.limitSubsteps(20, 20);
        Vector3f centre = new Vector3f(body.measure().centreOfMass());
        for (int p = 0; p < body.particleCount(); p++) {
            body.setVelocity(p, at(1, 2, 3).cross(position(body, p).sub(centre)));
        }
        Vector3d before = spin(body);
        run(body, 1);
        assertThat(momentum(body).div(body.measure().mass()).distance(0, -9.81, 0))
                .isLessThan(0.01);
        assertThat(spin(body).distance(before)).isLessThan(0.01 * before.length());
    }

    private static Vector3d spin(SoftBody body) {
        Vector3fc centre = body.measure().centreOfMass();
        Vector3d sum = new Vector3d();
        for (int p = 0; p < body.particleCount(); p++) {
            sum.fma(body.mass(p), position(body, p).sub(centre).cross(body.velocity(p, new Vector3f())));
        }
        return sum;
    }

    @Test
    void barWithFarTooFewSubstepsStretchesAsFarAsItShould() {
        TetMesh bar = Shapes.block(1, 10, 1, 0.1f);
        SoftBody body = new SoftBody(bar, new SoftMaterial(1e8, 0, 1000, 10));
        body.limitSubsteps(20, 20);
        body.pinWhere(p -> p.y() > 0.99f);
        run(body, 3);
        assertThat(-meanShift(body, 1, p -> bar.coordinate(p, 1) == 0))
                .isCloseTo(1000 * 9.81 / 2e8, withinPercentage(2));
    }

    @Test
    void bodyYankedToManyTimesItsSizeRecovers() {
        SoftBody body = weightless(Shapes.block(4, 4, 4, 0.05f));
        body.setSelfCollision(false);
        body.pinWhere(p -> p.y() == 0);
        Grab grab = body.grab(body.pick(at(0.1f, 1, 0.101f), at(0, -1, 0)).orElseThrow(), 0.03f);
        for (int frame = 0; frame < 10; frame++) {
            grab.moveTo(at(frame % 2 == 0 ? 2 : -2, 1 + frame % 3, 0));
            body.step(FRAME);
        }
        assertThat(body.measure().largestStrain()).isGreaterThan(10);
        grab.release();
        run(body, 2);
        assertThat(body.measure().invertedTets()).isZero();
        assertThat(body.measure().largestStrain()).isLessThan(0.01f);
    }

    @Test
    void stiffenedBodyEndsAsStiffAsOneMadeSo() {
        TetMesh bar = Shapes.block(1, 10, 1, 0.1f);
        SoftBody body = new SoftBody(bar, new SoftMaterial(1e5, 0, 1000, 30));
        body.pinWhere(p -> p.y() > 0.99f);
        run(body, 1);
        body.setMaterial(new SoftMaterial(1e7, 0, 1000, 30));
        for (int frame = 0; frame < 120; frame++) {
            body.step(FRAME);
            assertThat(meanShift(body, 1, p -> bar.coordinate(p, 1) == 0)).isNegative();
        }
        assertThat(-meanShift(body, 1, p -> bar.coordinate(p, 1) == 0))
                .isCloseTo(1000 * 9.81 / 2e7, withinPercentage(2));
    }

    @Test
    void changingTheStepKeepsTheVelocity() {
        SoftBody body = cube();
        for (float seconds : new float[] {0.1f, 0.003f, 0, 0.047f, 0.05f}) {
            body.step(seconds);
        }
        assertThat(momentum(body).y / 8).isCloseTo(-9.81 * 0.2, withinPercentage(0.1));
    }

    @Test
    void limitOnSubstepsThatSlowsTheWobbleIsReported() {
        SoftBody body = cube();
        assertThat(body.softnessWarning(FRAME)).isEmpty();
        body.limitSubsteps(1, 2);
        assertThat(body.substeps(FRAME)).isEqualTo(2);
        assertThat(body.softnessWarning(FRAME).orElseThrow()).contains("softer", "limited to 2");
    }

    @Test
    void impossibleMaterialsAreNamed() {
        assertThatThrownBy(() -> JELLY.withPoissonRatio(0.5)).hasMessageContaining("Poisson's ratio is 0.5");
        assertThatThrownBy(() -> JELLY.withYoungsModulus(Double.NaN)).hasMessageContaining("Young's modulus");
        assertThatThrownBy(() -> JELLY.withDensity(0)).hasMessageContaining("Density");
        assertThatThrownBy(() -> JELLY.withDamping(-1)).hasMessageContaining("Damping");
    }
}
