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
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sinew.core.pose.Pose;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.soft.Shapes;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class HoldingTest {
    private static final Skeleton POST =
            new Skeleton(List.of(new Joint("post", 0, -1, Transform.translation(0, 0, 0))));

    @Test
    void pinsAtTwoEndsShareTheWeightByTheLeverRule() {
        SoftBody beam = new SoftBody(
                Shapes.block(8, 2, 2, 0.05f), JELLY.withYoungsModulus(2e6).withDamping(60));
        // Along two lines, which cannot bear a moment: at one end, and three quarters of the way to the other.
        beam.pinWhere(p -> p.y() > 0.09f && (p.x() == 0 || Math.abs(p.x() - 0.3f) < 0.01f));
        run(beam, 1);
        Vector3f near = new Vector3f();
        for (int p = 0; p < beam.particleCount(); p++) {
            near.add(beam.mesh().coordinate(p, 0) == 0 ? beam.pinForce(p, new Vector3f()) : new Vector3f());
        }
        assertThat(beam.pinForce(new Vector3f()).distance(0, -4 * 9.81f, 0)).isLessThan(0.05f);
        assertThat(-near.y).isCloseTo(4 * 9.81f / 3, withinPercentage(1));
    }

    @Test
    void pinsThatAccelerateABodyFeelItsWholeMass() {
        SoftBody body = weightless(Shapes.block(2, 2, 2, 0.1f));
        for (int frame = 1; frame <= 90; frame++) {
            float time = frame * FRAME;
            for (int p = 0; p < 9; p++) {
                body.pinTo(p, body.mesh().position(p, new Vector3f()).add(0, 0, time * time));
            }
            body.step(FRAME);
        }
        assertThat(body.pinForce(new Vector3f()).z).isCloseTo(-8 * 2f, withinPercentage(2));
    }

    @Test
    void freedPinReportsNoForce() {
        SoftBody body = cube();
        body.pin(0);
        body.step(FRAME);
        assertThat(body.pinForce(0, new Vector3f()).y).isNegative();
        body.unpin(0);
        assertThat(body.pinForce(0, new Vector3f())).isEqualTo(new Vector3f());
        assertThat(body.pinForce(new Vector3f())).isEqualTo(new Vector3f());
    }

    @Test
    void grabTurnsAFreeBodyAboutTheHand() {
        SoftBody body = weightless(Shapes.block(4, 4, 4, 0.05f));
        body.setMaterial(JELLY.withYoungsModulus(1e6).withDamping(100));
        Pick pick = body.pick(at(0.1f, 1, 0.1001f), at(0, -1, 0)).orElseThrow();
        Grab grab = body.grab(pick, 0.12f);
        for (int frame = 1; frame <= 120; frame++) {
            float share = (float) (1 - Math.cos(Math.PI * Math.min(1, frame / 60.0))) / 2;
            grab.moveTo(at(0.1f + share, 0.2f, 0.1f), new Quaternionf().rotationZ(share * (float) Math.PI / 2));
            body.step(FRAME);
        }
        assertThat(position(body, 0).distance(1.3f, 0.1f, 0)).isLessThan(0.002f);
    }

    @Test
    void grabFeelsTheMomentOfWhatItHoldsOut() {
        SoftBody beam = new SoftBody(
                Shapes.block(4, 2, 2, 0.05f), JELLY.withYoungsModulus(5e6).withDamping(1000));
        Grab grab = beam.grab(beam.pick(at(-1, 0.05f, 0.0501f), at(1, 0, 0)).orElseThrow(), 0.08f);
        run(beam, 1);
        assertThat(grab.torque(new Vector3f()).z).isCloseTo(-2 * 9.81f * 0.1f, withinPercentage(2));
        assertThatThrownBy(() -> grab.moveTo(at(0, 0, 0), new Quaternionf(0, 0, 0, 0)))
                .hasMessageContaining("rotation");
    }

    @Test
    void detachedFleshFalls() {
        SoftBody body = cube();
        BoneBinding binding = new BoneBinding(body, new Pose(POST), new Matrix4f());
        binding.attach(0, 0, 4, 100, 104);
        run(body, 0.5);
        assertThat(position(body, 0)).isEqualTo(new Vector3f());
        double before = momentum(body).y;
        binding.detach();
        binding.follow(new Pose(POST), new Matrix4f());
        run(body, 0.5);
        assertThat((momentum(body).y - before) / 8).isCloseTo(-9.81 / 2, within(0.01));
    }

    @Test
    void jointScaledToNothingCannotCarryFlesh() {
        BoneBinding binding = new BoneBinding(cube(), new Pose(POST), new Matrix4f().scaling(1, 0, 1));
        assertThatThrownBy(() -> binding.attach(0, 0)).hasMessageContaining("scaled to nothing");
    }
}
