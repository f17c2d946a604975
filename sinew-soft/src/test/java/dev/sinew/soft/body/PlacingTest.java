package dev.sinew.soft.body;

import static dev.sinew.soft.body.Bodies.FRAME;
import static dev.sinew.soft.body.Bodies.JELLY;
import static dev.sinew.soft.body.Bodies.at;
import static dev.sinew.soft.body.Bodies.momentum;
import static dev.sinew.soft.body.Bodies.position;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.soft.Shapes;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PlacingTest {
    private static final float DEPTH = 0.002f;

    private final SoftWorld world = new SoftWorld();

    /** A stiff and weightless cube of 0.1 m and 1 kg, with its lowest corner, which is particle 0, at a height. */
    private SoftBody cube(float height) {
        SoftBody body = new SoftBody(
                Shapes.block(2, 2, 2, 0.05f).transformed(new Matrix4f().translation(0, height, 0)),
                JELLY.withYoungsModulus(5e7));
        body.setGravity(new Vector3f());
        return world.add(body);
    }

    private static void assertRestsAt(SoftBody body, float x, float y, float z) {
        assertThat(position(body, 0).distance(x, y, z)).isLessThan(5e-5f);
        assertThat(momentum(body).length()).isLessThan(2e-3);
    }

    /** Each reaches as far above y = 0, and all but the first three miss every vertex. */
    static Stream<Collider> sunkShapes() {
        float diagonal = 0.01f * (float) Math.sqrt(2);
        return Stream.of(
                Collider.ground(DEPTH),
                Collider.box(at(0, DEPTH - 0.5f, 0), at(1, 0.5f, 1), new Quaternionf()),
                Collider.sphere(at(0.05f, DEPTH - 0.05f, 0.05f), 0.05f),
                Collider.sphere(at(0.03f, DEPTH - 0.01f, 0.015f), 0.01f),
                Collider.capsule(at(0.02f, DEPTH - 0.01f, -1), at(0.02f, DEPTH - 0.01f, 1), 0.01f),
                Collider.capsule(at(0.03f, DEPTH - 0.0005f, 0.015f), at(0.03f, -1, 0.015f), 0.0005f),
                Collider.box(at(0.03f, DEPTH - 0.1f, 0.015f), at(0.002f, 0.1f, 0.002f), new Quaternionf()),
                Collider.box(
                        at(0.025f, DEPTH - diagonal, 0),
                        at(0.01f, 0.01f, 1),
                        new Quaternionf().rotationZ((float) Math.PI / 4)));
    }

    @ParameterizedTest
    @MethodSource("sunkShapes")
    void bodyLeavesAShapeByTheShortestWayWithNoSpeed(Collider shape) {
        SoftBody body = cube(0);
        world.add(shape);
        world.step(FRAME);
        assertRestsAt(body, 0, DEPTH, 0);
    }

    @Test
    void bodyLeavesACorner() {
        SoftBody body = cube(0);
        world.add(Collider.ground(DEPTH));
        world.add(Collider.plane(at(0.003f, 0, 0), at(1, 0, 0)));
        world.step(FRAME);
        assertRestsAt(body, 0.003f, DEPTH, 0);
    }

    @Test
    void bodyThatIsPutBackInTheGroundLeavesItAgainAndSoDoesItsSavedCopy() throws IOException {
        SoftBody body = cube(0);
        world.add(Collider.ground(0));
        world.step(FRAME);
        for (int p = 0; p < body.particleCount(); p++) {
            body.setPosition(p, position(body, p).sub(0, 0.3f, 0));
        }
        SoftWorld copy = SavedSession.read("placed", Theatre.bytes(world)).world();
        world.step(FRAME);
        copy.step(FRAME);
        assertRestsAt(body, 0, 0, 0);
        assertThat(Theatre.bytes(copy)).isEqualTo(Theatre.bytes(world));
    }

    @Test
    void stackIsRaisedFromTheGroundUp() {
        List<SoftBody> stack = List.of(cube(0.2f - 3 * DEPTH), cube(-DEPTH), cube(0.1f - 2 * DEPTH));
        world.add(Collider.ground(0));
        world.step(FRAME);
        assertRestsAt(stack.get(0), 0, 0.2f, 0);
        assertRestsAt(stack.get(1), 0, 0, 0);
        assertRestsAt(stack.get(2), 0, 0.1f, 0);
    }

    @Test
    void freeBodyGivesWayToAPinnedOne() {
        SoftBody free = cube(0);
        SoftBody pinned = cube(0.1f - DEPTH);
        pinned.pinWhere(point -> point.y() > 0.19f);
        world.step(FRAME);
        assertRestsAt(free, 0, -DEPTH, 0);
        assertRestsAt(pinned, 0, 0.1f - DEPTH, 0);
    }

    @Test
    void halvesOfACutBodyRiseTogether() {
        SoftBody body = cube(0);
        body.cut(Cut.plane(at(0, 0.03f, 0), at(0, 1, 0)));
        world.add(Collider.ground(DEPTH));
        world.step(FRAME);
        assertRestsAt(body, 0, DEPTH, 0);
        assertThat(position(body, 26).y).isCloseTo(0.1f + DEPTH, within(5e-5f));
    }

    @Test
    void probeThatIsPutInABodyOnTheGroundDentsIt() {
        SoftBody body = cube(0);
        world.add(Collider.ground(0));
        world.add(Collider.sphere(at(0.05f, 0.11f - DEPTH, 0.05f), 0.01f));
        world.step(1e-4f);
        assertThat(position(body, 0).length()).isLessThan(1e-5f);
        for (int frame = 0; frame < 3; frame++) {
            world.step(FRAME);
        }
        assertThat(body.pick(at(0.05f, 1, 0.05f), at(0, -1, 0))
                        .orElseThrow()
                        .point()
                        .y())
                .isCloseTo(0.1f - DEPTH, within(1e-4f));
    }

    @Test
    void pinnedBodyIsPressedWithoutAShock() {
        SoftBody body = cube(0);
        body.pinWhere(point -> point.y() == 0);
        world.add(Collider.plane(at(0, 0.095f, 0), at(0, -1, 0)));
        for (int step = 0; step < 40; step++) {
            world.step(0.001f);
            for (int p = 0; p < body.particleCount(); p++) {
                assertThat(body.velocity(p, new Vector3f()).length()).isLessThan(1.5f);
            }
        }
        assertThat(position(body, 26).y).isCloseTo(0.095f, within(1e-4f));
    }
}
