package dev.sinew.soft.body;

import static dev.sinew.soft.body.Bodies.FRAME;
import static dev.sinew.soft.body.Bodies.at;
import static dev.sinew.soft.body.Bodies.momentum;
import static dev.sinew.soft.body.Bodies.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sinew.soft.Shapes;
import java.io.IOException;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A slab so stiff that the particles which it lies on have many times its mass in extra inertia. */
class SlidingTest {
    private static final double G = 9.81;
    private static final double KILOGRAMS = 0.009;

    private final SoftBody slab = new SoftBody(Shapes.block(3, 1, 3, 0.01f), new SoftMaterial(1e8, 0.45, 1000, 10));
    private final Collider ground = slab.add(Collider.ground(0));

    private void send(float speed) {
        run(slab, 0.05);
        for (int particle = 0; particle < slab.particleCount(); particle++) {
            slab.setVelocity(particle, at(speed, 0, 0));
        }
    }

    private void tilt(double degrees) {
        double angle = Math.toRadians(degrees);
        slab.setGravity(at((float) (G * Math.sin(angle)), (float) (-G * Math.cos(angle)), 0));
    }

    @Test
    void slabStopsInCoulombsDistanceAndTheGroundTakesItsMomentum() {
        ground.setFriction(0.5f);
        send(1);
        double impulse = 0;
        for (int frame = 0; frame < 15; frame++) {
            slab.step(FRAME);
            impulse += FRAME * ground.force(new Vector3f()).x;
        }
        assertThat(slab.measure().centreOfMass().x() - 0.015).isCloseTo(1 / (2 * 0.5 * G), withinPercentage(1));
        assertThat(impulse).isCloseTo(KILOGRAMS, withinPercentage(1));
    }

    @ParameterizedTest
    @ValueSource(floats = {0, 0.5f})
    void slabSpeedsDownASlopeAsARigidOneWould(float friction) {
        ground.setFriction(friction);
        tilt(35);
        run(slab, 0.2);
        double acceleration = G * (Math.sin(Math.toRadians(35)) - friction * Math.cos(Math.toRadians(35)));
        assertThat(momentum(slab).x / KILOGRAMS).isCloseTo(0.2 * acceleration, withinPercentage(3));
    }

    @Test
    void slabStaysOnASlopeThatFrictionCanHoldItOn() {
        ground.setFriction(0.5f);
        tilt(22);
        run(slab, 0.2);
        assertThat(slab.measure().centreOfMass().x() - 0.015).isBetween(0.0, 1e-4);
    }

    @Test
    void slabThatSpinsOnTheSpotIsNotDrivenAlong() {
        slab.setMaterial(new SoftMaterial(1e9, 0.45, 1000, 10));
        run(slab, 0.05);
        for (int particle = 0; particle < slab.particleCount(); particle++) {
            Vector3f arm = Bodies.position(slab, particle).sub(0.015f, 0, 0.015f);
            slab.setVelocity(particle, at(0.02f + 30 * arm.z, 0, -30 * arm.x));
        }
        run(slab, 0.1);
        // Its rattling may add a little, but the rim moves at 0.45.
        assertThat(Math.hypot(momentum(slab).x, momentum(slab).z) / KILOGRAMS).isLessThan(0.05);
    }

    @Test
    void piecesSlideEachByItself() {
        ground.setFriction(0.5f);
        slab.cut(Cut.plane(at(0, 0, 0.013f), at(0, 0, 1)));
        slab.setSelfCollision(false);
        send(1);
        run(slab, 0.1);
        assertThat(slab.pieceCount()).isEqualTo(2);
        assertThat(momentum(slab).x / KILOGRAMS).isCloseTo(1 - 0.5 * G * 0.1, withinPercentage(2));
    }

    @Test
    void sessionSavedInMidSlideGoesOnWithTheSameBits() throws IOException {
        send(1);
        slab.step(FRAME);
        SoftWorld loaded =
                SavedSession.read("slab", Theatre.bytes(slab.world())).world();
        slab.step(FRAME);
        loaded.step(FRAME);
        assertThat(Shapes.positions(loaded.bodies().get(0).toMesh())).containsExactly(Shapes.positions(slab.toMesh()));
    }
}
