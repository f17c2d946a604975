package dev.sinew.soft.body;

import static dev.sinew.soft.body.Bodies.FRAME;
import static dev.sinew.soft.body.Bodies.JELLY;
import static dev.sinew.soft.body.Bodies.at;
import static dev.sinew.soft.body.Bodies.momentum;
import static dev.sinew.soft.body.Bodies.position;
import static dev.sinew.soft.body.Bodies.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sinew.soft.Shapes;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The body is stiff enough for its particles to have several times their true inertia. */
class LimitedGrabTest {
    private static final float WEIGHT = 9.81f;

    /** A cube of 0.1 m and 1 kg. */
    private final SoftBody body = new SoftBody(
            Shapes.block(2, 2, 2, 0.05f), JELLY.withYoungsModulus(2e8).withDamping(100));

    private Grab grabTop(float x, float radius, float limit) {
        return body.grab(body.pick(at(x, 1, 0.0501f), at(0, -1, 0)).orElseThrow(), radius)
                .limitForce(limit);
    }

    @ParameterizedTest
    @ValueSource(floats = {0.01f, 0.08f, 1})
    void bodyGainsTheMomentumOfTheWholeLimit(float radius) {
        Grab grab = grabTop(0.05f, radius, 1.5f * WEIGHT);
        grab.moveTo(at(0.05f, 100, 0.05f));
        for (int frame = 0; frame < 6; frame++) {
            body.step(FRAME);
            assertThat(-grab.force(new Vector3f()).y).isCloseTo(1.5f * WEIGHT, withinPercentage(0.1));
        }
        assertThat(momentum(body).y).isCloseTo(0.5 * WEIGHT * 0.1, withinPercentage(1));
    }

    @Test
    void softBodyGainsItThoughThePatchIsDrawnFarOut() {
        body.setMaterial(JELLY.withYoungsModulus(2e3));
        grabTop(0.05f, 0, 1.5f * WEIGHT).moveTo(at(0.05f, 100, 0.05f));
        run(body, 0.5);
        assertThat(momentum(body).y).isCloseTo(0.5 * WEIGHT * 0.5, withinPercentage(1));
    }

    @Test
    void twoGrabsAddUpThoughTheyShareAParticle() {
        grabTop(0.001f, 0, WEIGHT).moveTo(at(0, 100, 0.05f));
        grabTop(0.099f, 0, WEIGHT).moveTo(at(0.1f, 100, 0.05f));
        run(body, 0.1);
        assertThat(momentum(body).y).isCloseTo(WEIGHT * 0.1, withinPercentage(1));
    }

    @Test
    void pullOffCentreGivesTheSpinOfItsTorque() {
        body.setGravity(new Vector3f());
        Grab grab = grabTop(0.05f, 0.06f, 1);
        Vector3f hand = at(10, 0.1f, 0.05f);
        grab.moveTo(hand);
        body.step(FRAME);
        double before = spinAbout(hand);
        body.step(FRAME);
        assertThat(spinAbout(hand) - before)
                .isCloseTo(-grab.torque(new Vector3f()).z * FRAME, within(0.02 * 0.05 * FRAME));
    }

    private double spinAbout(Vector3f point) {
        double sum = 0;
        for (int p = 0; p < body.particleCount(); p++) {
            sum += body.mass(p) * position(body, p).sub(point).cross(body.velocity(p, new Vector3f())).z;
        }
        return sum;
    }

    @Test
    void stalledGrabPullsThePinsSteadilyWithItsLimit() {
        body.pinWhere(point -> point.y() == 0);
        Grab grab = grabTop(0.05f, 0.08f, 3 * WEIGHT);
        grab.moveTo(at(0.05f, 1, 0.05f));
        run(body, 0.1);
        for (int step = 0; step < 20; step++) {
            body.step(0.001f);
            assertThat(-grab.force(new Vector3f()).y).isCloseTo(3 * WEIGHT, withinPercentage(0.1));
            assertThat(body.pinForce(new Vector3f()).y).isCloseTo(2 * WEIGHT, withinPercentage(1));
        }
    }

    @Test
    void grabThatIsStalledByAnotherPullsItSteadily() {
        body.setGravity(new Vector3f());
        Grab firm = body.grab(body.pick(at(0.05f, -1, 0.0501f), at(0, 1, 0)).orElseThrow(), 0.06f);
        grabTop(0.05f, 0, WEIGHT).moveTo(at(0.05f, 1, 0.05f));
        run(body, 0.2);
        for (int step = 0; step < 20; step++) {
            body.step(0.001f);
            assertThat(firm.force(new Vector3f()).y).isCloseTo(WEIGHT, withinPercentage(1));
        }
    }

    @Test
    void bodyWithFarTooFewSubstepsIsNotShakenByItsGrab() {
        body.limitSubsteps(1, 10);
        grabTop(0.05f, 0.06f, 1.5f * WEIGHT).moveTo(at(0.05f, 0.12f, 0.05f));
        for (int frame = 0; frame < 60; frame++) {
            body.step(FRAME);
            // Half of gravity over 20 mm gives 0.44 m/s.
            assertThat(momentum(body).length()).isLessThan(0.5);
        }
    }

    @Test
    void pieceOfACutBodyIsDraggedOverTheGround() {
        body.setMaterial(JELLY);
        body.setSelfCollision(false);
        body.cut(Cut.plane(at(0.025f, 0, 0), at(1, 0, 0)));
        body.add(Collider.ground(0).setFriction(0));
        grabTop(0.075f, 1, 1).moveTo(at(100, 0.1f, 0.05f));
        run(body, 0.2);
        assertThat(momentum(body).x).isCloseTo(0.2, withinPercentage(3));
    }

    @Test
    void draggedBodyGainsTheLimitLessFriction() {
        body.add(Collider.ground(0).setFriction(0.1f));
        run(body, 0.1);
        grabTop(0.05f, 0.08f, 3).moveTo(at(100, 0.1f, 0.05f));
        run(body, 0.2);
        assertThat(momentum(body).x).isCloseTo((3 - 0.1 * WEIGHT) * 0.2, withinPercentage(5));
    }

    @Test
    void groundFeelsTheLimitOfAGrabThatPressesOnIt() {
        Collider ground = body.add(Collider.ground(0));
        grabTop(0.05f, 1, WEIGHT).moveTo(at(0.05f, -1, 0.05f));
        run(body, 0.1);
        for (int step = 0; step < 20; step++) {
            body.step(0.001f);
            assertThat(-ground.force(new Vector3f()).y).isCloseTo(2 * WEIGHT, withinPercentage(1));
        }
    }
}
