package dev.sinew.rewind.hitbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.rewind.history.History;
import dev.sinew.rewind.history.Rewinder;
import dev.sinew.rewind.history.View;
import dev.sinew.rewind.history.Walls;
import dev.sinew.rewind.testing.Bodies;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlacedShapeTest {
    @Test
    void aCapsuleTouchesAShapeOnceItHasGrownByTheGap() {
        Random random = new Random(1);
        int apart = 0;
        for (int i = 0; i < 1000; i++) {
            PlacedShape shape = new PlacedShape(Bodies.shape(random));
            Point from = Bodies.point(random, 1);
            Point to = Bodies.point(random, 1);
            double gap = shape.gapTo(new PlacedShape(new Shape.Capsule(from, to, 0.1)));
            Ray ray = Ray.through(from, to, from.distance(to));
            assertThat(shape.distanceAlong(ray.withRadius(0.1 + gap + 1e-6))).isFinite();
            if (gap > 0) {
                assertThat(shape.distanceAlong(ray.withRadius(0.1 + gap - 1e-6)))
                        .isInfinite();
                apart++;
            }
        }
        assertThat(apart).isBetween(100, 900);
    }

    @Test
    void boxesAreMeasuredFromEdgeToFaceAndTouchWhenOneHoldsTheOther() {
        PlacedShape cube = new PlacedShape(new Shape.Box(Point.ZERO, new Point(1, 1, 1)));
        Shape.Rotation eighth = new Shape.Rotation(0, Math.sin(Math.PI / 8), 0, Math.cos(Math.PI / 8));

        assertThat(cube.gapTo(new PlacedShape(new Shape.Box(new Point(4, 0, 0), new Point(1, 3, 1), eighth))))
                .isCloseTo(3 - Math.sqrt(2), within(1e-8));
        assertThat(cube.gapTo(new PlacedShape(new Shape.Box(Point.ZERO, new Point(5, 5, 5), eighth))))
                .isZero();
    }

    @Test
    void aCharactersOwnScaleAndTiltAreRecordedAndInterpolated() {
        Body ball = Bodies.statue(new Shape.Sphere(new Point(0, 2, 0), 0.1), 1, 0);
        History history = new History(200, 20);
        for (int tick = 0; tick < 2; tick++) {
            history.beginTick(tick);
            history.record(
                    0,
                    new CharacterState(ball)
                            .setFacing(Math.PI / 2)
                            .setScale(1 + 18 * tick)
                            .setTilt(-2 * tick, 0));
            history.record(1, new CharacterState(ball).setTilt(0, Math.PI / 2));
            for (int id = 2; id < 200; id++) {
                history.record(id, new CharacterState(ball).setPosition(id, 0, 500));
            }
        }
        Rewinder rewinder = new Rewinder(history, Walls.NONE);
        Point down = new Point(0, -1, 0);

        // Ten times the size, and a radian forwards, which is towards +X.
        assertThat(rewinder.trace(new Ray(new Point(20 * Math.sin(1), 30, 0), down, 40), View.at(0.5))
                        .distance())
                .isCloseTo(30 - 20 * Math.cos(1) - 1, within(0.01));
        // Facing +Z, its right is at -X.
        assertThat(rewinder.trace(new Ray(new Point(-2, 5, 0), down, 9), View.at(0.5))
                        .distance())
                .isCloseTo(4.9, within(1e-6));
    }
}
