package dev.sinew.soft.body;

import static dev.sinew.soft.body.Bodies.JELLY;
import static dev.sinew.soft.body.Bodies.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.testing.OtherJvm;
import dev.sinew.soft.Shapes;
import java.util.HexFormat;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Recorded hashes of soft bodies' motion, in a JVM of its own for each vector width and each way that JOML rounds. */
class RecordedSoftHashKernelTest {
    /** A change to this is a change to the bits that machines which run one simulation must share. */
    private static final String RECORDED = "175bc62c66fd5e81";

    /** The same for contact, cuts and links. */
    private static final String RECORDED_OPERATION = "040fd3d5d27f3fbf";

    /** The same for a body with a flexure. */
    private static final String RECORDED_STIFF = "5900629205adf248";

    @ParameterizedTest
    @CsvSource({"scalar, 1, false", "scalar, 1, true", "vector, 4, false", "vector, 8, true", "vector, 16, false"})
    void theHashHoldsAtEveryWidth(String kernel, int lanes, boolean fused) {
        String output = OtherJvm.run(
                getClass(), "-Dsinew.lanes=" + lanes, "-Dsinew.kernel=" + kernel, "-Djoml.useMathFma=" + fused);
        assertThat(output)
                .contains("hash " + RECORDED + ", operation " + RECORDED_OPERATION + ", stiff " + RECORDED_STIFF)
                .contains(kernel.equals("scalar") ? "scalar, " : "vector, " + lanes + " lanes");
    }

    /** Repeats so that compiled code runs too, on the JDKs where the vector kernels compile to registers. */
    public static void main(String[] args) {
        long first = hash();
        long deadline = System.nanoTime() + (Runtime.version().feature() >= 25 ? 2_000_000_000L : 0);
        while (System.nanoTime() < deadline) {
            assertThat(hash()).isEqualTo(first);
        }
        HexFormat hex = HexFormat.of();
        System.out.println(Poser.kernel() + ", hash " + hex.toHexDigits(first) + ", operation "
                + hex.toHexDigits(operationHash()) + ", stiff " + hex.toHexDigits(stiffHash()));
    }

    private static long stiffHash() {
        SoftBody body =
                new SoftBody(Shapes.jittered(Shapes.block(1, 250, 1, 0.01f), 0.001f, 1), JELLY.withYoungsModulus(1e6));
        body.setSelfCollision(false);
        body.pin(0);
        assertThat(body.substeps(0.0005f)).isEqualTo(3);
        body.step(0.0005f);
        return mix(0, body);
    }

    private static long hash() {
        SoftBody held = new SoftBody(Shapes.jittered(Shapes.block(3, 2, 2, 0.05f), 0.012f, 1), JELLY);
        held.setSelfCollision(false);
        Pose pose =
                new Pose(new Skeleton(List.of(new Joint("root", 0, -1, Transform.translation(0.01f, 0.02f, 0.03f)))));
        BoneBinding binding = new BoneBinding(held, pose, shear(0));
        binding.attach(0, 0, 4, 12, 16);
        Grab grab = held.grab(held.pick(at(0.12f, 1, 0.06f), at(0, -1, 0)).orElseThrow(), 0.03f);
        long hash = 0;
        for (int step = 1; step <= 8; step++) {
            binding.follow(pose, shear(step));
            // Far enough at the end to strain some tets past what their pressure follows.
            grab.moveTo(at(0.12f, 0.1f + 0.006f * step * step, 0.06f), new Quaternionf(0.03f * step, 0.1f, 0, 1));
            if (step == 3) {
                held.setMaterial(JELLY.withYoungsModulus(1e6));
            }
            held.step(0.004f + 0.001f * (step % 3));
            hash = mix(
                    mix(mix(hash, grab.force(new Vector3f())), grab.torque(new Vector3f())),
                    held.pinForce(new Vector3f()));
        }
        return mix(hash, held);
    }

    private static long operationHash() {
        SoftWorld world = new SoftWorld();
        SoftBody lower = world.add(new SoftBody(Shapes.block(2, 1, 2, 0.05f), JELLY));
        SoftBody upper = world.add(new SoftBody(
                Shapes.block(1, 1, 1, 0.05f).transformed(new Matrix4f().translation(0.02f, 0.0501f, 0.03f)), JELLY));
        world.add(Collider.ground(0));
        Collider tool = world.add(Collider.capsule(at(-0.011f, 0.02f, 0.01f), at(-0.012f, 0.03f, 0.09f), 0.01f));
        Link link = world.link(lower.anchorAt(at(0.09f, 0.04f, 0.05f)), upper.anchorAt(at(0.05f, 0.09f, 0.05f)));
        for (int step = 1; step <= 6; step++) {
            link.setLength(link.restLength() - 0.0005f * step);
            tool.moveTo(at(-0.011f + 0.002f * step, 0.025f, 0.05f), new Quaternionf(1, 0.01f * step, 0, 1));
            if (step == 2) {
                assertThat(lower.cut(Cut.plane(at(0.06f, 0, 0.05f), at(3, 1, 0.5f))))
                        .isPositive();
            }
            world.step(0.004f);
        }
        assertThat(tool.force(new Vector3f()).x).isNegative();
        assertThat(link.tension()).isPositive();
        long forces = mix(Float.floatToIntBits(link.tension()), tool.force(new Vector3f()));
        return mix(mix(forces, lower), upper);
    }

    private static long mix(long hash, SoftBody body) {
        long mixed = hash;
        for (int p = 0; p < body.particleCount(); p++) {
            mixed = mix(mix(mixed, body.position(p, new Vector3f())), body.velocity(p, new Vector3f()));
        }
        return mixed;
    }

    private static Matrix4f shear(int step) {
        return new Matrix4f(
                1, 0.013f * step, 0, 0, 0.1f, 0.9f, 0.007f * step, 0, 0, 0.3f, 1.1f, 0, 0.001f * step, 0, 0, 1);
    }

    private static long mix(long hash, Vector3f vector) {
        assertThat(vector.isFinite()).isTrue();
        return 31 * (31 * (31 * hash + Float.floatToIntBits(vector.x)) + Float.floatToIntBits(vector.y))
                + Float.floatToIntBits(vector.z);
    }
}
