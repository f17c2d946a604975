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
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sinew.soft.Shapes;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.uv.WedgeUvLayout;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class CuttingTest {
    private static final TetMesh BLOCK = Shapes.jittered(Shapes.block(5, 5, 5, 0.04f), 0.008f, 2);

    /** Every two tets that share a particle are linked by a chain of tets that share whole faces. */
    private static void assertNoHinges(SoftBody body) {
        TetMesh mesh = body.toMesh();
        int[] group = IntStream.range(0, mesh.tetCount()).toArray();
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int face = 0; face < 4 * mesh.tetCount(); face++) {
                int other = mesh.neighbour(face);
                if (other >= 0 && group[other / 4] < group[face / 4]) {
                    group[face / 4] = group[other / 4];
                    changed = true;
                }
            }
        }
        Map<Integer, Integer> groupAt = new HashMap<>();
        for (int i = 0; i < 4 * mesh.tetCount(); i++) {
            int own = group[i / 4];
            assertThat(groupAt.computeIfAbsent(mesh.corner(i / 4, i % 4), particle -> own))
                    .isEqualTo(own);
        }
        assertThat(IntStream.of(group).distinct().count()).isEqualTo(body.pieceCount());
    }

    private static Vector3f corner(RenderSurface surface, int index) {
        int at = 3 * surface.triangles()[index];
        return at(surface.positions()[at], surface.positions()[at + 1], surface.positions()[at + 2]);
    }

    private static double enclosedVolume(RenderSurface surface) {
        return IntStream.range(0, surface.triangleCount())
                .mapToDouble(t ->
                        corner(surface, 3 * t).cross(corner(surface, 3 * t + 1)).dot(corner(surface, 3 * t + 2)) / 6)
                .sum();
    }

    @Test
    void cutPieceFallsAwayFromThePinnedOne() {
        SoftBody body = new SoftBody(BLOCK, JELLY);
        body.setSelfCollision(false);
        body.pinWhere(p -> p.y() > 0.19f);
        run(body, 0.1);
        body.cut(Cut.plane(at(0, 0.1f, 0), at(0.1f, 1, 0.2f)));
        run(body, 0.5);
        assertThat(body.pieceCount()).isEqualTo(2);
        assertThat(position(body, 0).y).isCloseTo(-9.81f * 0.25f / 2, within(0.05f));
        assertThat(position(body, BLOCK.particleCount() - 1).y).isGreaterThan(0.19f);
    }

    @Property(tries = 15, seed = "7")
    void cutsKeepMassAndMomentumAndLeaveNoHinges(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Supplier<Vector3f> inside = () -> at(random.nextFloat(0.2f), random.nextFloat(0.2f), random.nextFloat(0.2f));
        SoftBody body = new SoftBody(BLOCK, JELLY);
        for (int i = 0; i < 6; i++) {
            body.step(FRAME);
            Vector3d before = momentum(body);
            Vector3f normal = inside.get().sub(inside.get());
            body.cut(
                    switch (i % 3) {
                        case 0 -> Cut.plane(inside.get(), normal);
                        case 1 -> Cut.disc(inside.get(), normal, 0.08f);
                        default -> Cut.blade(inside.get(), inside.get(), inside.get(), inside.get());
                    });
            assertThat(momentum(body).distance(before)).isLessThan(1e-4);
        }
        assertThat(body.measure().mass()).isCloseTo(1000 * BLOCK.volume(), withinPercentage(0.001));
        assertThat(enclosedVolume(body.surface())).isCloseTo(BLOCK.volume(), withinPercentage(0.1));
        assertNoHinges(body);
        body.drill(inside.get(), inside.get(), 0.04f);
        assertNoHinges(body);
    }

    @Test
    void planeLeavesNoCrumbs() {
        SplittableRandom random = new SplittableRandom(4);
        for (int i = 0; i < 30; i++) {
            SoftBody body = new SoftBody(BLOCK, JELLY);
            body.cut(Cut.plane(at(0.1f, 0.1f, 0.1f), at(random.nextFloat(), random.nextFloat(), random.nextFloat())));
            assertThat(body.pieceCount()).isEqualTo(2);
        }
    }

    @Test
    void bladeCutsOnlyWhatItSweeps() {
        SoftBody body = cube();
        int first = body.cut(Cut.blade(at(0.1f, 0.3f, -1), at(0.1f, 0.3f, 1), at(0.1f, 0.1f, -1), at(0.1f, 0.1f, 1)));
        assertThat(first).isEqualTo(2 * 4 * 2);
        assertThat(body.pieceCount()).isOne();
        body.cut(Cut.blade(at(0.1f, 0.1f, -1), at(0.1f, 0.1f, 1), at(0.1f, -0.1f, -1), at(0.1f, -0.1f, 1)));
        assertThat(body.pieceCount()).isEqualTo(2);
        assertThat(body.particleCount()).isEqualTo(125 + 25);
    }

    @Test
    void discCutsOnlyWithinItsRadius() {
        SoftBody body = cube();
        assertThat(body.cut(Cut.disc(at(0.1f, 0.1f, 0.1f), at(1, 0, 0), 0.05f))).isEqualTo(8);
        assertThat(body.particleCount()).isEqualTo(125 + 1);
    }

    @Test
    void drillingRemovesTetsWithTheirMassAndTheRestCarriesOn() {
        SoftBody body = cube();
        body.add(Collider.ground(0));
        assertThat(body.drill(at(0.075f, -1, 0.075f), at(0.075f, 1, 0.075f), 0.025f))
                .isEqualTo(4 * 6);
        run(body, 0.3);
        assertThat(body.measure().mass()).isCloseTo(7.5, withinPercentage(0.001));
        assertThat(body.measure().volumeRatio()).isCloseTo(1, within(0.01));
        assertThat(body.pick(at(0.075f, 1, 0.075f), at(0, -1, 0))).isEmpty();
    }

    @Test
    void bodyWithEveryTetRemovedStillSteps() {
        SoftBody body = cube();
        Grab grab = body.grab(body.pick(at(0.11f, 1, 0.12f), at(0, -1, 0)).orElseThrow(), 0);
        body.removeTets(IntStream.range(0, 384).toArray());
        body.step(FRAME);
        assertThat(grab.isHolding()).isFalse();
        assertThat(body.surface().triangleCount() + body.pieceCount()).isZero();
    }

    @Test
    void overstretchedBarTearsInTwoAndKeepsItsMass() {
        TetMesh bar = Shapes.jittered(Shapes.block(12, 3, 3, 0.03f), 0.005f, 3);
        SoftBody body = weightless(bar);
        body.setTearStrain(0.4f);
        body.pinWhere(p -> p.x() < 0.01f);
        int[] end = IntStream.range(0, bar.particleCount())
                .filter(p -> bar.coordinate(p, 0) > 0.35f)
                .toArray();
        for (int frame = 0; frame < 120; frame++) {
            for (int particle : end) {
                body.pinTo(particle, position(body, particle).add(0.003f, 0, 0));
            }
            body.step(FRAME);
            assertThat(frame > 15 || body.particleCount() == bar.particleCount())
                    .isTrue();
        }
        assertThat(body.piece(0)).isNotEqualTo(body.piece(end[0]));
        assertThat(body.measure().largestStrain()).isLessThan(0.4f);
        assertThat(body.measure().mass()).isCloseTo(1000 * bar.volume(), withinPercentage(0.001));
        assertNoHinges(body);
    }

    @Test
    void openedFacesShowTheirOwnWedgeUvs() {
        float[] uvs = new float[24 * BLOCK.tetCount()];
        for (int wedge = 0; wedge < uvs.length / 2; wedge++) {
            uvs[2 * wedge] = wedge;
        }
        SoftBody body = new SoftBody(BLOCK.withUvs(uvs), JELLY);
        int revision = body.surface().revision();
        int opened = body.cut(Cut.plane(at(0.1f, 0.1f, 0.1f), at(1, 2, 3)));
        body.step(FRAME);
        RenderSurface surface = body.surface();
        assertThat(surface.revision()).isNotEqualTo(revision);
        assertThat(surface.outsideTriangleCount()).isEqualTo(6 * 25 * 2);
        assertThat(surface.triangleCount()).isEqualTo(300 + 2 * opened);
        for (int i = 0; i < 3 * surface.triangleCount(); i++) {
            int wedge = (int) surface.uvs()[2 * surface.triangles()[i]];
            int particle = body.corner(wedge / 12, WedgeUvLayout.tetCorner(wedge / 3 % 4, wedge % 3));
            assertThat(corner(surface, i)).isEqualTo(position(body, particle));
            assertThat(BLOCK.neighbour(wedge / 3) < 0).isEqualTo(i < 3 * 300);
        }
    }

    @Test
    void normalsPointOutAndKeepSharpEdges() {
        RenderSurface surface = cube().surface();
        for (int i = 0; i < 3 * surface.triangleCount(); i++) {
            int at = 3 * surface.triangles()[i];
            Vector3f normal = at(surface.normals()[at], surface.normals()[at + 1], surface.normals()[at + 2]);
            assertThat(corner(surface, i).sub(0.1f, 0.1f, 0.1f).dot(normal)).isCloseTo(0.1f, within(1e-5f));
        }
    }

    @Test
    void grabAndPinsStayWithTheRightSideOfACut() {
        SoftBody body = weightless(Shapes.block(4, 4, 4, 0.05f));
        body.setSelfCollision(false);
        Grab grab = body.grab(body.pick(at(0.09f, 1, 0.11f), at(0, -1, 0)).orElseThrow(), 0.08f);
        body.cut(Cut.plane(at(0.1f, 0, 0), at(1, 0, 0)));
        for (int frame = 1; frame <= 30; frame++) {
            grab.moveTo(at(0.09f, 0.2f + 0.01f * frame, 0.11f));
            body.step(FRAME);
        }
        assertThat(position(body, 0).y).isGreaterThan(0.2f);
        assertThat(position(body, 4).y).isCloseTo(0, within(1e-4f));

        SoftBody hung = cube();
        hung.pinWhere(p -> Math.abs(p.x() - 0.1f) < 0.01f);
        hung.cut(Cut.plane(at(0.1f, 0, 0), at(1, 0, 0)));
        run(hung, 0.3);
        assertThat(hung.measure().lowestPoint()).isGreaterThan(-0.05f);
        hung.unpin(IntStream.range(0, 125).toArray());
        run(hung, 0.3);
        assertThat(momentum(hung).y / 8).isCloseTo(-9.81 * 0.3, withinPercentage(3));
    }

    @Test
    void cutPartsTetsThatTheMeshJoinsByOnePoint() {
        // A tet hangs from the block's corner at the origin.
        int count = BLOCK.particleCount();
        float[] positions = Arrays.copyOf(Shapes.positions(BLOCK), 3 * count + 9);
        System.arraycopy(new float[] {-0.1f, 0, 0, 0, -0.1f, 0, 0, 0, -0.1f}, 0, positions, 3 * count, 9);
        int[] corners = IntStream.concat(
                        IntStream.of(Shapes.corners(BLOCK)), IntStream.of(0, count, count + 1, count + 2))
                .toArray();
        SoftBody body = new SoftBody(TetMesh.of(positions, corners), JELLY);
        assertThat(body.pieceCount()).isOne();

        body.cut(Cut.plane(at(0, 0.1f, 0), at(0, 1, 0)));

        assertThat(body.pieceCount()).isEqualTo(3);
        assertNoHinges(body);
    }
}
