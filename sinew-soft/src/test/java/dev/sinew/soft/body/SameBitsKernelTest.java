package dev.sinew.soft.body;

import static dev.sinew.soft.body.Bodies.FRAME;
import static dev.sinew.soft.body.Bodies.JELLY;
import static dev.sinew.soft.body.Bodies.at;
import static dev.sinew.soft.body.Bodies.cube;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.testing.Garbage;
import dev.sinew.soft.Shapes;
import dev.sinew.soft.internal.solver.Kernels;
import dev.sinew.soft.mesh.TetMesh;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.joml.Matrix4f;
import org.junit.jupiter.api.Test;

class SameBitsKernelTest {
    private static final Kernels PLAIN = Kernels.PLAIN;
    private static final Kernels VECTOR = Kernels.vector();

    private static float[] dropAndCut(TetMesh mesh, Kernels kernel, int threads) {
        SoftBody body = new SoftBody(mesh, JELLY, kernel);
        body.limitSubsteps(4, 4);
        body.add(Collider.ground(0));
        try (SolverThreads team = new SolverThreads(threads)) {
            body.step(0.004f, team);
            body.cut(Cut.plane(mesh.bounds().centre(), at(1, 2, 3)));
            body.removeTets(0);
            for (int move = 0; move < 2; move++) {
                float x = 0.03f * move;
                float next = 0.03f * (move + 1);
                body.cut(Cut.blade(at(x, -1, 0.12f), at(x, 0.04f, 0.12f), at(next, -1, 0.12f), at(next, 0.04f, 0.12f)));
                body.step(0.004f, team);
            }
        }
        return Shapes.positions(body.toMesh());
    }

    @Property(tries = 12, seed = "11")
    void vectorKernelGivesThePlainKernelsBits(
            @ForAll @IntRange(min = 1, max = 7) int x, @ForAll @IntRange(min = 1, max = 7) int y, @ForAll long seed) {
        TetMesh mesh = Shapes.jittered(Shapes.block(x, y, 5, 0.05f), 0.02f, seed);
        assertThat(dropAndCut(mesh, VECTOR, 1)).containsExactly(dropAndCut(mesh, PLAIN, 1));
    }

    private static float[] stackAndStitch(Kernels kernel) {
        SoftWorld world = new SoftWorld();
        TetMesh mesh = Shapes.jittered(Shapes.block(3, 2, 3, 0.02f), 0.003f, 2);
        SoftBody lower = world.add(new SoftBody(mesh, JELLY, kernel));
        SoftBody upper = world.add(
                new SoftBody(mesh.transformed(new Matrix4f().translation(0.007f, 0.044f, 0.004f)), JELLY, kernel));
        world.add(Collider.ground(-0.003f));
        world.add(Collider.sphere(at(0.03f, 0.09f, 0.03f), 0.002f)).moveTo(at(0.03f, 0.08f, 0.03f));
        world.link(lower.anchorAt(at(0.02f, 0.03f, 0.02f)), upper.anchorAt(at(0.03f, 0.05f, 0.03f)))
                .setLength(0.02f);
        world.step(FRAME);
        upper.cut(Cut.plane(at(0.035f, 0, 0), at(1, 0.1f, 0.2f)));
        world.step(FRAME);
        return Shapes.positions(upper.toMesh());
    }

    @Test
    void contactsAndLinksGiveTheSameBitsOnEitherKernel() {
        assertThat(stackAndStitch(VECTOR)).containsExactly(stackAndStitch(PLAIN));
    }

    @Test
    void anyNumberOfThreadsGivesTheSameBits() {
        TetMesh mesh = Shapes.jittered(Shapes.block(18, 18, 18, 0.05f), 0.01f, 1);
        float[] alone = dropAndCut(mesh, PLAIN, 1);
        assertThat(Arrays.mismatch(dropAndCut(mesh, PLAIN, 2), alone)).isEqualTo(-1);
        assertThat(Arrays.mismatch(dropAndCut(mesh, Kernels.BEST, 3), alone)).isEqualTo(-1);
    }

    /** Two rough slabs, each with enough triangles for threads to share its search. The lower is cut. */
    private static float[] pressSlabs(int threads) {
        SoftWorld world = new SoftWorld();
        TetMesh mesh = Shapes.jittered(Shapes.block(32, 1, 32, 0.01f), 0.001f, 3);
        SoftBody lower = world.add(new SoftBody(mesh, JELLY, PLAIN));
        SoftBody upper = world.add(
                new SoftBody(mesh.transformed(new Matrix4f().translation(0.003f, 0.0105f, 0.004f)), JELLY, PLAIN));
        for (int particle = 0; particle < upper.particleCount(); particle++) {
            upper.setVelocity(particle, at(0, -2, 0));
        }
        lower.setGravity(at(0, 0, 0));
        lower.cut(Cut.plane(at(0.155f, 0, 0), at(1, 0.1f, 0.2f)));
        try (SolverThreads team = new SolverThreads(threads)) {
            world.step(0.001f, team);
        }
        assertThat(Bodies.momentum(lower).y).isLessThan(-1e-3);
        return Shapes.positions(lower.toMesh());
    }

    @Test
    void threadsThatShareASearchFindTheSameContacts() {
        assertThat(Arrays.mismatch(pressSlabs(3), pressSlabs(1))).isEqualTo(-1);
    }

    @Test
    void updatingOnlyWhatACutTouchedGivesTheBitsOfUpdatingEverything() {
        List<float[]> results = new ArrayList<>();
        for (boolean everything : new boolean[] {false, true}) {
            SoftBody body = cube();
            body.limitSubsteps(2, 2);
            body.add(Collider.ground(0));
            body.step(FRAME);
            body.cut(Cut.plane(at(0.1f, 0.1f, 0.1f), at(1, 2, 3)));
            body.removeTets(5);
            body.pin(124);
            if (everything) {
                body.setMaterial(JELLY);
            }
            body.step(FRAME);
            results.add(Shapes.positions(body.toMesh()));
        }
        assertThat(results.get(0)).containsExactly(results.get(1));
    }

    @Test
    void stepMakesNoGarbage() {
        SoftBody body = cube();
        body.add(Collider.ground(0));
        body.pin(0);
        body.setTearStrain(5);
        body.grab(body.pick(at(0.11f, 1, 0.12f), at(0, -1, 0)).orElseThrow(), 0.05f);
        assertThat(Garbage.bytes(20, () -> {
                    body.step(FRAME);
                    body.surface();
                }))
                .isZero();
    }
}
