package dev.sinew.soft.body;

import static dev.sinew.soft.body.Bodies.FRAME;
import static dev.sinew.soft.body.Bodies.at;
import static dev.sinew.soft.body.Bodies.momentum;
import static dev.sinew.soft.body.Bodies.position;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sinew.soft.Shapes;
import dev.sinew.soft.mesh.TetMesh;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** Two cubes, one on the other, that are so stiff that the solver gives them many times their inertia. */
class FlightTest {
    private static final SoftMaterial HARD = new SoftMaterial(1e8, 0.45, 1000, 100);
    private static final TetMesh CUBE = Shapes.block(2, 2, 2, 0.02f);
    private static final float KILOGRAMS = 0.064f;

    private final SoftWorld world = new SoftWorld();
    private final SoftBody lower = world.add(new SoftBody(CUBE, HARD));
    private final SoftBody upper =
            world.add(new SoftBody(CUBE.transformed(new Matrix4f().translation(0.004f, 0.04f, 0.003f)), HARD));

    private void step(int frames) {
        for (int frame = 0; frame < frames; frame++) {
            world.step(FRAME);
        }
    }

    private void assertFreeFall() {
        step(6);
        assertThat((momentum(lower).y + momentum(upper).y) / (2 * KILOGRAMS)).isCloseTo(-0.981, withinPercentage(0.1));
    }

    @Test
    void bodiesThatTouchFallFreely() {
        assertFreeFall();
    }

    @Test
    void bodiesThatAreStitchedTogetherFallFreely() {
        Link stitch = world.link(lower.anchorAt(at(0.02f, 0.03f, 0.02f)), upper.anchorAt(at(0.02f, 0.05f, 0.02f)));
        stitch.setLength(0.019f);
        assertFreeFall();
        assertThat(stitch.tension()).isGreaterThan(5);
    }

    @Test
    void hardBodyThatStrikesASoftOneKeepsTheMomentumAndAddsNoEnergy() {
        lower.setMaterial(Bodies.JELLY);
        for (int particle = 0; particle < upper.particleCount(); particle++) {
            upper.setVelocity(particle, at(0, -1, 0));
        }
        step(3);
        double struck = momentum(lower).y / KILOGRAMS + 0.05 * 9.81;
        double striking = momentum(upper).y / KILOGRAMS + 0.05 * 9.81;
        assertThat(struck + striking).isCloseTo(-1, withinPercentage(0.1));
        assertThat(struck).isBetween(-1.0, -0.5);
    }

    @Test
    void stackWeighsWhatItShouldAndFallsOnceTheGroundIsGone() {
        Collider ground = world.add(Collider.ground(0));
        step(15);
        assertThat(-ground.force(new Vector3f()).y).isCloseTo(2 * KILOGRAMS * 9.81f, withinPercentage(2));
        world.remove(ground);
        assertFreeFall();
    }

    @Test
    void bodyThatHangsFromAPinnedOneWeighsWhatItShould() {
        upper.pinWhere(p -> p.y() > 0.07f);
        Link stitch = world.link(lower.anchorAt(at(0.02f, 0.03f, 0.02f)), upper.anchorAt(at(0.02f, 0.05f, 0.02f)));
        step(15);
        assertThat(stitch.tension()).isCloseTo(KILOGRAMS * 9.81f, withinPercentage(2));
    }

    @Test
    void bodiesWithOppositeGravitiesPullOnTheirStitchWithTheirWeight() {
        upper.setGravity(at(0, 9.81f, 0));
        // Right over the lower, or the stitch would tip them against each other and bear that too.
        for (int particle = 0; particle < upper.particleCount(); particle++) {
            upper.setPosition(particle, position(lower, particle).add(0, 0.04f, 0));
        }
        Link stitch = world.link(lower.anchorAt(at(0.02f, 0.03f, 0.02f)), upper.anchorAt(at(0.02f, 0.05f, 0.02f)));
        step(15);
        assertThat(stitch.tension()).isCloseTo(KILOGRAMS * 9.81f, withinPercentage(2));
    }
}
