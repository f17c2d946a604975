package dev.sinew.soft.body;

import static dev.sinew.soft.body.Bodies.FRAME;
import static dev.sinew.soft.body.Bodies.at;
import static dev.sinew.soft.body.Bodies.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.soft.Shapes;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.mesh.TriangleSurface;
import java.io.IOException;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tissue lands as fast as from a metre, which squashes it flat and turns some of it inside out. */
class HardLandingTest {
    /** The lowest point of each one's upper side is at a height of 0. */
    enum Floor {
        OPEN_MESH,
        THICK_MESH,
        THIN_MESH,
        THIN_BOX,
        FUNNEL,
        ROUGH_MESH;

        Collider collider() {
            return switch (this) {
                case OPEN_MESH -> fan(0);
                case THICK_MESH -> table(0.1f);
                case THIN_MESH -> table(0.001f);
                case THIN_BOX -> Collider.box(at(0, -5e-5f, 0), at(0.5f, 5e-5f, 0.5f), new Quaternionf());
                case FUNNEL -> fan(0.04f);
                case ROUGH_MESH -> rough();
            };
        }

        private static Collider fan(float rim) {
            float[] corners = {0, 0, 0, 0.5f, rim, 0, 0, rim, 0.5f, -0.5f, rim, 0, 0, rim, -0.5f};
            int[] triangles = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1};
            return Collider.mesh(new TriangleSurface(corners, triangles, new float[0]), at(0, 0, 0), new Quaternionf());
        }

        /** Facets of 8 mm, whose corners are up to 2 mm high. */
        private static Collider rough() {
            int side = 31;
            float[] corners = new float[3 * side * side];
            IntList triangles = new IntList();
            for (int corner = 0; corner < side * side; corner++) {
                int x = corner / side;
                int z = corner % side;
                corners[3 * corner] = 0.008f * (x - side / 2);
                corners[3 * corner + 1] = 0.001f * (float) (1 + StrictMath.sin(2.1 * x + 1.3 * z * z));
                corners[3 * corner + 2] = 0.008f * (z - side / 2);
                if (x > 0 && z > 0) {
                    for (int back : new int[] {0, 1, side + 1, 0, side + 1, side}) {
                        triangles.add(corner - back);
                    }
                }
            }
            return Collider.mesh(
                    new TriangleSurface(corners, triangles.toArray(), new float[0]), at(0, 0, 0), new Quaternionf());
        }

        private static Collider table(float thickness) {
            return Collider.mesh(
                    Shapes.block(1, 1, 1, 1).boundary().transformed(new Matrix4f().scaling(1, thickness, 1)),
                    at(-0.5f, -thickness, -0.5f),
                    new Quaternionf());
        }
    }

    private static SoftBody thrownAt(Floor floor, TetMesh mesh, double youngs) {
        SoftBody body = new SoftBody(
                mesh.transformed(new Matrix4f().translation(-0.012f, 0.02f, -0.013f)),
                SoftMaterial.DEFAULT.withYoungsModulus(youngs));
        for (int particle = 0; particle < body.particleCount(); particle++) {
            body.setVelocity(particle, at(0, -4.4f, 0));
        }
        body.add(floor.collider());
        return body;
    }

    private static SoftBody cubeThrownAt(Floor floor) {
        return thrownAt(floor, Shapes.block(3, 3, 3, 0.01f), 1e3);
    }

    private static void assertRecoversAboveTheFloor(SoftBody body) {
        run(body, 0.4);
        assertThat(body.measure().lowestPoint()).isGreaterThan(-2e-5f);
        assertThat(body.measure().invertedTets()).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void verySoftCubeRecoversAboveTheFloor(Floor floor) {
        assertRecoversAboveTheFloor(cubeThrownAt(floor));
    }

    @ParameterizedTest
    @EnumSource
    void sheetThinnerThanASubstepsTravelRecoversAboveTheFloor(Floor floor) {
        TetMesh sheet = Shapes.block(4, 1, 4, 0.01f).transformed(new Matrix4f().scaling(1, 0.2f, 1));
        assertRecoversAboveTheFloor(thrownAt(floor, sheet, 2e4));
    }

    @Test
    void sessionSavedDuringTheBlowGoesOnWithTheSameBits() throws IOException {
        SoftWorld world = cubeThrownAt(Floor.FUNNEL).world();
        world.step(FRAME);
        assertThat(world.bodies().get(0).measure().invertedTets()).isPositive();
        SoftWorld restored = SavedSession.read("blow", Theatre.bytes(world)).world();
        for (int frame = 0; frame < 3; frame++) {
            world.step(FRAME);
            restored.step(FRAME);
        }
        assertThat(Theatre.bytes(restored)).isEqualTo(Theatre.bytes(world));
    }

    @Test
    void bodyThatIsPutOnTheOtherSideOfAMeshIsLeftThere() {
        SoftBody body = Bodies.weightless(
                Shapes.block(1, 1, 1, 0.01f).transformed(new Matrix4f().translation(0.1f, 1e-4f, 0.1f)));
        body.add(Floor.OPEN_MESH.collider());
        body.step(FRAME);
        for (int particle = 0; particle < body.particleCount(); particle++) {
            body.setPosition(particle, Bodies.position(body, particle).sub(0, 0.0111f, 0));
        }
        run(body, 0.1);
        assertThat(body.measure().lowestPoint()).isCloseTo(-0.011f, within(1e-5f));
    }
}
