package dev.sinew.rewind.hitbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.testing.Garbage;
import dev.sinew.rewind.testing.Bodies;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class PosedBodyTest {
    private static Vector3d vector(Point point) {
        return new Vector3d(point.x(), point.y(), point.z());
    }

    /** The distance from a point to a shape, worked out apart from the code under test. */
    private static double gap(Shape shape, Point point) {
        Vector3d p = vector(point).sub(vector(shape.centre()));
        if (shape instanceof Shape.Box box) {
            Shape.Rotation q = box.rotation();
            p.rotate(new Quaterniond(q.x(), q.y(), q.z(), q.w()).normalize().conjugate());
            return p.absolute().sub(vector(box.halfSize())).max(new Vector3d()).length();
        }
        if (shape instanceof Shape.Capsule capsule) {
            Vector3d half = vector(capsule.to()).sub(vector(shape.centre()));
            return p.distance(half.mul(Math.max(-1, Math.min(1, p.dot(half) / half.lengthSquared()))))
                    - capsule.radius();
        }
        return p.length() - shape.reach();
    }

    /** Steps along the ray by the distance to the shape, which can never step through it. */
    private static double march(Shape shape, Ray ray) {
        double along = 0;
        while (along <= ray.length()) {
            double gap = gap(shape, ray.at(along)) - ray.radius();
            if (gap < 1e-9) {
                return along;
            }
            along += gap;
        }
        return Double.POSITIVE_INFINITY;
    }

    private static PosedBody posed(CharacterState state) {
        return new PosedBody(state.body()).pose(state, 0.4);
    }

    @Property(seed = "1", tries = 1500)
    void raysAndSweptSpheresStopWhereMarchingDoes(@ForAll long seed) {
        Random random = new Random(seed);
        Shape shape = Bodies.shape(random);
        Point origin = Bodies.point(random, random.nextBoolean() ? 0.6 : 3);
        Ray ray = Ray.through(origin, Bodies.point(random, 0.6), 1 + 4 * random.nextDouble())
                .withRadius(0.2 * random.nextInt(2));
        PosedBody body = posed(new CharacterState(Bodies.statue(shape, 1, 0)));
        double wanted = march(shape, ray);
        assertThat(body.trace(ray)).isEqualTo(wanted <= ray.length() ? 0 : -1);
        assertThat(Math.min(body.distance(), 99)).isCloseTo(Math.min(wanted, 99), within(1e-5));
    }

    @Test
    void raysAlongAnAxisMeetCapsAndFaces() {
        Ray down = new Ray(new Point(0, 5, 0), new Point(0, -1, 0), 10);
        for (Shape shape : List.of(
                new Shape.Capsule(Point.ZERO, new Point(0, 1, 0), 0.5),
                new Shape.Box(Point.ZERO, new Point(0, 1.5, 1)))) {
            PosedBody body = posed(new CharacterState(Bodies.statue(shape, 1, 0)));
            assertThat(body.trace(down)).isZero();
            assertThat(body.distance()).isCloseTo(3.5, within(1e-9));
        }
    }

    @Test
    void scaleAndBothFacingsPlaceAHitbox() {
        Body body = Bodies.statue(new Shape.Sphere(new Point(0, 100, 50), 10), 0.01, Math.PI);
        Shape placed = posed(new CharacterState(body).setPosition(1e6, 2, 0).setFacing(Math.PI / 2))
                .shape(0);
        assertThat(placed.centre().distance(new Point(1e6 - 0.5, 3, 0))).isLessThan(1e-6);
        assertThat(placed.reach()).isCloseTo(0.1, within(1e-9));
    }

    @Property(seed = "2", tries = 150)
    void theShapesDrawnAreTheShapesTracedAndStayInsideTheBounds(@ForAll long seed) {
        Random random = new Random(seed);
        Body body = random.nextInt(8) == 0 ? Bodies.HUMAN : Bodies.monster(random);
        Point centre = new Point(0, body.boundsHeight(), 0);
        for (int round = 0; round < 20; round++) {
            PosedBody posed = posed(Bodies.scramble(new CharacterState(body), random));
            List<Shape> shapes = IntStream.range(0, body.hitboxes().size())
                    .mapToObj(posed::shape)
                    .toList();
            Ray ray = Ray.through(Bodies.point(random, 9), shapes.get(0).centre(), 100);
            assertThat(posed.trace(ray)).isNotNegative();
            assertThat(posed.distance())
                    .isCloseTo(
                            shapes.stream()
                                    .mapToDouble(shape -> march(shape, ray))
                                    .min()
                                    .orElseThrow(),
                            within(1e-4));
            for (Shape shape : shapes) {
                double farthest = shape instanceof Shape.Capsule capsule
                        ? Math.max(capsule.from().distance(centre), capsule.to().distance(centre)) + capsule.radius()
                        : shape.centre().distance(centre) + shape.reach();
                assertThat(farthest).isLessThanOrEqualTo(body.boundsRadius());
            }
        }
    }

    @Test
    void aHumansBoundsAreNotMuchTallerThanItIs() {
        assertThat(Bodies.HUMAN.height()).isBetween(1.6, 2.0);
        assertThat(Bodies.HUMAN.boundsRadius()).isLessThan(2.5);
    }

    @Test
    void posingAndTracingMakeNoGarbage() {
        CharacterState state = Bodies.scramble(new CharacterState(Bodies.HUMAN), new Random(1));
        PosedBody body = posed(state);
        Ray ray = Ray.through(new Point(3, 1, 3), body.shape(1).centre(), 9);
        assertThat(Garbage.bytes(1000, () -> body.pose(state, 0).trace(ray))).isZero();
    }
}
