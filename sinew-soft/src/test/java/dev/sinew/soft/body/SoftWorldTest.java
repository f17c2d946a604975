package dev.sinew.soft.body;

import static dev.sinew.soft.body.Bodies.FRAME;
import static dev.sinew.soft.body.Bodies.JELLY;
import static dev.sinew.soft.body.Bodies.momentum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sinew.soft.Shapes;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class SoftWorldTest {
    /** A slab of 2 kg on the ground, some way along x. */
    private static SoftBody slab(float x) {
        return new SoftBody(
                Shapes.block(4, 1, 4, 0.05f).transformed(new Matrix4f().translation(x, 0, 0)), JELLY.withDamping(100));
    }

    @Test
    void colliderThatABodyBringsBearsEveryBody() {
        SoftBody first = slab(0);
        Collider ground = first.add(Collider.ground(0));
        SoftWorld world = new SoftWorld();
        world.add(slab(1));
        world.add(first);
        for (int frame = 0; frame < 40; frame++) {
            world.step(FRAME);
        }
        assertThat(-ground.force(new Vector3f()).y).isCloseTo(4 * 9.81f, withinPercentage(2));
    }

    @Test
    void stiffestBodySetsTheSubsteps() {
        SoftWorld world = new SoftWorld();
        SoftBody soft = world.add(slab(0));
        SoftBody stiff = world.add(slab(1));
        stiff.setMaterial(JELLY.withYoungsModulus(1e8));
        assertThat(world.substeps(FRAME)).isEqualTo(stiff.substeps(FRAME)).isGreaterThan(soft.substeps(FRAME));
    }

    @Test
    void bodyInAWorldIsSteppedOnlyByIt() {
        SoftWorld world = new SoftWorld();
        SoftBody body = world.add(slab(0));
        assertThatThrownBy(() -> body.step(FRAME)).hasMessageContaining("step the world");
        assertThatThrownBy(() -> new SoftWorld().add(body)).hasMessageContaining("in a world already");
        assertThat(world.bodies()).containsExactly(body);
    }

    @Test
    void removedBodyLeavesTheWorldAndItsColliders() {
        SoftWorld world = new SoftWorld();
        world.add(Collider.ground(0));
        SoftBody body = world.add(slab(0));
        world.remove(body);
        world.step(0.1f);
        body.step(0.1f);
        assertThat(momentum(body).y).isCloseTo(-2 * 0.981, withinPercentage(0.1));
    }
}
