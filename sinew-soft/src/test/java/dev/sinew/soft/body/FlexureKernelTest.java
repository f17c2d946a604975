package dev.sinew.soft.body;

import static dev.sinew.soft.body.Bodies.FRAME;
import static dev.sinew.soft.body.Bodies.at;
import static dev.sinew.soft.body.Bodies.momentum;
import static dev.sinew.soft.body.Bodies.position;
import static dev.sinew.soft.body.Bodies.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sinew.core.testing.Garbage;
import dev.sinew.soft.Shapes;
import dev.sinew.soft.internal.solver.Kernels;
import dev.sinew.soft.mesh.TetMesh;
import java.io.IOException;
import java.util.Arrays;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A bar of just over 1,000 particles, so stiff that it takes under two thirds of the substeps that it needs. */
class FlexureKernelTest {
    private static final TetMesh BAR = Shapes.block(3, 62, 3, 0.01f);
    private static final double LENGTH = 0.62;
    private static final double KILOGRAMS = 0.558;

    /** Metres a second. */
    private static final double SOUND = 55;

    private static final SoftMaterial RUBBER = new SoftMaterial(1000 * SOUND * SOUND, 0, 1000, 0);

    /** Seconds until a momentum has changed its sign so many times, between steps of a length. */
    private static double secondsToReverse(SoftBody body, int times, double lowest, float seconds) {
        double before = 0;
        int left = times;
        for (int step = 0; step < 100; step++) {
            body.step(seconds);
            double now = 0;
            for (int particle = 0; particle < body.particleCount(); particle++) {
                if (body.mesh().coordinate(particle, 1) >= lowest) {
                    now += body.mass(particle) * body.velocity(particle, new Vector3f()).y;
                }
            }
            if (now * before < 0 && --left == 0) {
                return seconds * (step + before / (before - now));
            }
            before = now;
        }
        return Double.POSITIVE_INFINITY;
    }

    @Test
    void onlyAFineMeshWithoutManySliversGoesWithFewerSubsteps() {
        assertThat(new SoftBody(BAR, RUBBER).substeps(FRAME)).isEqualTo(90);
        assertThat(new SoftBody(Shapes.block(3, 60, 3, 0.01f), RUBBER).substeps(FRAME))
                .isGreaterThan(140);
        float[] positions = Shapes.positions(BAR);
        for (int y = 1; y < positions.length; y += 3) {
            positions[y] = positions[y] == 0 ? 0.00998f : positions[y];
        }
        assertThat(new SoftBody(TetMesh.of(positions, Shapes.corners(BAR)), RUBBER).substeps(FRAME))
                .isGreaterThan(140);
    }

    @Test
    void hangingBarBobsWithThePeriodOfTheFormula() {
        SoftBody body = new SoftBody(BAR, RUBBER);
        body.pinWhere(p -> p.y() > LENGTH - 0.001);
        assertThat(secondsToReverse(body, 1, 0, 0.001f)).isCloseTo(2 * LENGTH / SOUND, withinPercentage(2));
    }

    @Test
    void largeFineBarTakesFewerSubstepsThanAnySmallBodyAndKeepsItsPeriod() {
        SoftBody body = new SoftBody(Shapes.block(5, 62, 5, 0.08f), RUBBER.withYoungsModulus(4000 * SOUND * SOUND));
        body.pinWhere(p -> p.y() > 8 * LENGTH - 0.001);
        assertThat(body.substeps(FRAME)).isLessThan(25);
        assertThat(secondsToReverse(body, 1, 0, FRAME)).isCloseTo(16 * LENGTH / (2 * SOUND), withinPercentage(2));
    }

    /** A cube that is divided into tasks, and whose particles strike a slope one after another. */
    private static float[] landCube(Kernels kernels, int threads) {
        SoftBody body = new SoftBody(Shapes.block(15, 15, 15, 0.01f), RUBBER, kernels);
        body.add(Collider.plane(at(0, 0, 0), at(0.002f, 1, 0.003f)));
        for (int particle = 0; particle < body.particleCount(); particle++) {
            body.setVelocity(particle, at(0, -0.5f, 0));
        }
        try (SolverThreads team = new SolverThreads(threads)) {
            body.step(0.001f, team);
            body.step(0.001f, team);
        }
        assertThat(momentum(body).y).isGreaterThan(-0.45 * body.measure().mass());
        return Shapes.positions(body.toMesh());
    }

    @Test
    void threadsLeaveOutTheSameParticles() {
        assertThat(Arrays.mismatch(landCube(Kernels.BEST, 2), landCube(Kernels.PLAIN, 1)))
                .isEqualTo(-1);
    }

    @Test
    void freeBarRingsWithThePeriodOfTheFormulaAndKeepsItsFlight() {
        SoftBody body = new SoftBody(BAR, RUBBER);
        body.setGravity(at(9.81f, 0, 0));
        for (int particle = 0; particle < body.particleCount(); particle++) {
            double along = BAR.coordinate(particle, 1) / LENGTH;
            body.setPosition(particle, position(body, particle).add(0, (float) (1e-3 * Math.cos(Math.PI * along)), 0));
        }
        double seconds = secondsToReverse(body, 2, LENGTH / 2, 0.001f);
        assertThat(seconds).isCloseTo(2 * LENGTH / SOUND, withinPercentage(2));
        assertThat(momentum(body).div(KILOGRAMS).distance(9.81e-3 * Math.ceil(1000 * seconds), 0, 0))
                .isLessThan(1e-4);
    }

    @Test
    void handThatSpeedsTheBarUpFeelsItsTrueMass() {
        SoftBody body = new SoftBody(BAR, RUBBER);
        body.setGravity(at(0, 0, 0));
        Pick top = body.pick(at(0.015f, 1, 0.015f), at(0, -1, 0)).orElseThrow();
        Grab grab = body.grab(top, 0.1f);
        double impulse = 0;
        for (int step = 1; step <= 20; step++) {
            grab.moveTo(new Vector3f(top.point()).add(0, 1e-5f * step * step, 0));
            body.step(0.002f);
            impulse -= 0.002 * grab.force(new Vector3f()).y;
        }
        assertThat(impulse).isCloseTo(momentum(body).y, withinPercentage(2));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 100})
    void pinsThatSpeedTheBarUpFeelTheMomentumThatItGains(double damping) {
        SoftBody body = new SoftBody(BAR, RUBBER.withDamping(damping));
        body.setGravity(at(0, 0, 0));
        double impulse = 0;
        for (int step = 1; step <= 8; step++) {
            for (int particle = 0; particle < body.particleCount(); particle++) {
                if (BAR.coordinate(particle, 0) == 0) {
                    body.pinTo(particle, BAR.position(particle, new Vector3f()).add(0, 0, 1e-5f * step * step));
                }
            }
            body.step(0.001f);
            impulse -= 0.001 * body.pinForce(new Vector3f()).z;
        }
        assertThat(momentum(body).z).isCloseTo(KILOGRAMS * 0.15, withinPercentage(15));
        assertThat(impulse).isCloseTo(momentum(body).z, withinPercentage(0.1));
    }

    @Test
    void barOnTheGroundComesToRestWithItsWeight() {
        SoftBody body = new SoftBody(BAR, RUBBER.withDamping(300));
        body.setGravity(at(-9.81f, 0, 0));
        Collider ground = body.add(Collider.plane(at(0, 0, 0), at(1, 0, 0)));
        run(body, 0.05);
        assertThat(-ground.force(new Vector3f()).x).isCloseTo((float) (9.81 * KILOGRAMS), withinPercentage(1));
        for (int particle = 0; particle < body.particleCount(); particle++) {
            assertThat(body.velocity(particle, new Vector3f()).length()).isLessThan(3e-3f);
        }
    }

    /** One half is pinned and strained, and the other lands on the ground and is notched. */
    private static SoftWorld cutInTwo(Kernels kernels) {
        SoftWorld world = new SoftWorld();
        SoftBody body = world.add(new SoftBody(Shapes.jittered(BAR, 0.001f, 1), RUBBER, kernels));
        world.add(Collider.ground(-0.001f));
        for (int particle = 0; particle < body.particleCount(); particle++) {
            body.setVelocity(particle, at(0, -1, 0));
        }
        int top = body.particleCount() - 1;
        body.pinTo(top, position(body, top).add(0, 0.003f, 0));
        world.step(0.001f);
        body.cut(Cut.plane(at(0, 0.305f, 0), at(0.1f, 1, 0.2f)));
        world.step(0.001f);
        Cut notch = Cut.blade(at(-1, 0.153f, -1), at(0.014f, 0.153f, -1), at(-1, 0.153f, 1), at(0.014f, 0.153f, 1));
        assertThat(body.cut(notch)).isPositive();
        world.step(0.001f);
        return world;
    }

    private static float[] later(SoftWorld world) {
        world.step(0.001f);
        return Shapes.positions(world.bodies().get(0).toMesh());
    }

    @Test
    void eitherKernelAndASavedSessionGiveTheSameBits() throws IOException {
        SoftWorld world = cutInTwo(Kernels.PLAIN);
        SoftWorld loaded = SavedSession.read("bar", Theatre.bytes(world)).world();
        float[] plain = later(world);
        assertThat(Arrays.mismatch(later(loaded), plain)).isEqualTo(-1);
        assertThat(Arrays.mismatch(later(cutInTwo(Kernels.vector())), plain)).isEqualTo(-1);
    }

    @Test
    void stepsOfChangingLengthMakeNoGarbage() {
        SoftBody body = new SoftBody(BAR, RUBBER, Kernels.PLAIN);
        body.pinWhere(p -> p.y() > LENGTH - 0.001);
        assertThat(Garbage.bytes(5, () -> {
                    body.step(0.0009f);
                    body.step(0.0011f);
                }))
                .isZero();
    }
}
