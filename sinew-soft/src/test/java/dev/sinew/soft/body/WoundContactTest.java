package dev.sinew.soft.body;

import static dev.sinew.soft.body.Bodies.FRAME;
import static dev.sinew.soft.body.Bodies.JELLY;
import static dev.sinew.soft.body.Bodies.at;
import static dev.sinew.soft.body.Bodies.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sinew.core.testing.Garbage;
import dev.sinew.soft.Shapes;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The two walls of a cut, which are kept apart as twins until they have slid, and then like any surfaces. */
class WoundContactTest {
    @Test
    void squeezedCutsThatCrossComeToRestWithTheirLipsUncrossed() {
        SoftBody body = new SoftBody(
                Shapes.jittered(Shapes.block(4, 3, 4, 0.012f), 0.002f, 7), new SoftMaterial(5e3, 0.45, 1000, 10));
        body.pinWhere(p -> p.y() < 0.003f || Math.abs(p.x() - 0.024f) > 0.021f || Math.abs(p.z() - 0.024f) > 0.021f);
        body.setGravity(at(0, -40, 0));
        SplittableRandom random = new SplittableRandom(2);
        Anchor[] lips = new Anchor[16];
        Vector3f[] normals = new Vector3f[lips.length / 2];
        for (int i = 0; i < normals.length; i++) {
            Vector3f along = at(1, 0, 0).rotateY((float) random.nextDouble(Math.PI));
            Vector3f middle = at((float) random.nextDouble(0.02, 0.03), 0.016f, (float) random.nextDouble(0.02, 0.03));
            Vector3f from = new Vector3f(middle).fma(-0.012f, along);
            Vector3f to = new Vector3f(middle).fma(0.012f, along);
            body.cut(Cut.blade(at(0, 0.1f, 0).add(from), from, at(0, 0.1f, 0).add(to), to));
            normals[i] = along.cross(0, 1, 0);
            lips[2 * i] = body.anchorAt(at(0, 0.015f, 0).add(middle).fma(-1e-5f, normals[i]));
            lips[2 * i + 1] = body.anchorAt(at(0, 0.015f, 0).add(middle).fma(1e-5f, normals[i]));
        }
        run(body, 1);
        for (int particle = 0; particle < body.particleCount(); particle++) {
            assertThat(body.velocity(particle, new Vector3f()).length()).isLessThan(0.002f);
        }
        for (int i = 0; i < normals.length; i++) {
            Vector3f across = lips[2 * i + 1].position(new Vector3f()).sub(lips[2 * i].position(new Vector3f()));
            assertThat(across.dot(normals[i])).isGreaterThan(-1e-4f);
        }
        assertThat(Garbage.bytes(3, () -> body.step(FRAME))).isZero();
    }

    @ParameterizedTest
    @ValueSource(floats = {0.0002f, 0.0005f, 0.001f})
    void filmThatACutLeavesOnPinsComesToRest(float thickness) {
        SoftBody body = new SoftBody(Shapes.block(2, 1, 2, 0.01f), new SoftMaterial(5e3, 0.45, 1000, 10));
        for (int particle = 0; particle < body.particleCount(); particle++) {
            body.setPosition(particle, Bodies.position(body, particle).mul(1, 1.1f, 1));
        }
        body.pinWhere(p -> p.y() == 0);
        body.setSelfCollision(false);
        body.cut(Cut.plane(at(0, thickness, 0), at(0, 1, 0)));
        run(body, 0.3);
        assertThat(IntStream.range(0, body.particleCount()).filter(particle -> body.piece(particle) == body.piece(0)))
                .hasSize(18)
                .allMatch(particle -> body.velocity(particle, new Vector3f()).length() < 0.002f);
    }

    @ParameterizedTest
    @ValueSource(floats = {0.00025f, 0.00035f, 0.00065f, 0.00085f, 0.0011f})
    void filmThatACutLeavesOnTheGroundComesToRestAndThenSlidesByCoulombsLaw(float thickness) {
        SoftBody body = new SoftBody(Shapes.block(2, 1, 2, 0.01f), new SoftMaterial(5e3, 0.45, 1000, 10));
        for (int particle = 0; particle < body.particleCount(); particle++) {
            body.setPosition(particle, Bodies.position(body, particle).mul(1, 1.1f, 1));
        }
        body.setSelfCollision(false);
        Collider ground = Collider.ground(0);
        body.add(ground);
        body.cut(Cut.plane(at(0, thickness, 0), at(0, 1, 0)));
        Anchor rider = body.anchorAt(at(0.01f, thickness / 2, 0.01f));
        run(body, 1);
        assertThat(IntStream.range(0, body.particleCount()).filter(particle -> body.piece(particle) == body.piece(0)))
                .hasSize(18)
                .allMatch(particle -> body.velocity(particle, new Vector3f()).length() < 0.002f);

        float start = rider.position(new Vector3f()).x;
        ground.setFriction(0.2f);
        body.setGravity(at(3, -9, 0));
        float seconds = 13 * FRAME;
        run(body, seconds);
        assertThat(rider.position(new Vector3f()).x - start)
                .isCloseTo((3 - 0.2f * 9) * seconds * seconds / 2, withinPercentage(3));
    }

    @Test
    void severedPieceSlidesOverSeveralTetsByCoulombsLawAndStaysOnTop() {
        SoftBody body = new SoftBody(Shapes.block(10, 3, 3, 0.01f), JELLY.withDamping(100));
        body.pinWhere(p -> p.y() == 0);
        body.setFriction(0.2f);
        body.cut(Cut.plane(at(0, 0.016f, 0), at(0, 1, 0)));
        Anchor rider = body.anchorAt(at(0.04f, 0.0161f, 0.015f));
        body.setGravity(at(3, -9, 0));
        for (int frame = 0; frame < 13; frame++) {
            body.step(FRAME);
            assertThat(rider.position(new Vector3f()).y).isCloseTo(0.0161f, within(1e-4f));
        }
        float seconds = 13 * FRAME;
        assertThat(rider.position(new Vector3f()).x - 0.04f)
                .isCloseTo((3 - 0.2f * 9) * seconds * seconds / 2, withinPercentage(10));
    }

    @Test
    void pieceThatIsLiftedClearComesBackToLieOnItsWall() {
        SoftBody body = new SoftBody(Shapes.block(3, 3, 3, 0.01f), JELLY.withDamping(100));
        body.pinWhere(p -> p.y() == 0);
        body.cut(Cut.plane(at(0, 0.016f, 0), at(0.1f, 1, 0)));
        Grab hand = body.grab(body.pick(at(0.015f, 1, 0.015f), at(0, -1, 0)).orElseThrow(), 0.012f);
        Anchor top = body.anchorAt(at(0.015f, 0.029f, 0.015f));
        for (int frame = 1; frame <= 30; frame++) {
            hand.moveTo(at(0.015f, 0.06f - 0.002f * Math.abs(frame - 15), 0.015f));
            body.step(FRAME);
            if (frame == 15) {
                assertThat(top.position(new Vector3f()).y).isGreaterThan(0.055f);
            }
        }
        hand.release();
        run(body, 0.3);
        assertThat(top.position(new Vector3f()).y).isCloseTo(0.029f, within(2e-4f));
    }
}
