package dev.sinew.soft.body;

import static dev.sinew.soft.body.Bodies.FRAME;
import static dev.sinew.soft.body.Bodies.JELLY;
import static dev.sinew.soft.body.Bodies.at;
import static dev.sinew.soft.body.Bodies.cube;
import static dev.sinew.soft.body.Bodies.momentum;
import static dev.sinew.soft.body.Bodies.position;
import static dev.sinew.soft.body.Bodies.run;
import static dev.sinew.soft.body.Bodies.weightless;
import static dev.sinew.soft.body.Surfaces.assertWatertight;
import static dev.sinew.soft.body.Surfaces.corner;
import static dev.sinew.soft.body.Surfaces.cutArea;
import static dev.sinew.soft.body.Surfaces.enclosedVolume;
import static dev.sinew.soft.body.Surfaces.worstOnWalls;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sinew.soft.Shapes;
import dev.sinew.soft.mesh.TetMesh;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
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

    @Property(tries = 6, seed = "7", shrinking = ShrinkingMode.OFF)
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
    void crossingPlanesLeaveFlatWalls() {
        SoftBody body = new SoftBody(Shapes.block(5, 5, 5, 0.04f), JELLY);
        body.cut(Cut.plane(at(0.093f, 0, 0), at(1, 0, 0)));
        body.cut(Cut.plane(at(0, 0.1f, 0.1f), at(0, 0.6f, 0.8f)));
        RenderSurface surface = body.surface();
        assertThat(body.pieceCount()).isEqualTo(4);
        assertThat(worstOnWalls(surface, p -> Math.min(Math.abs(p.x - 0.093), Math.abs(0.6 * p.y + 0.8 * p.z - 0.14))))
                .isLessThan(1e-6);
        assertThat(cutArea(surface)).isCloseTo(0.2 * 0.2 + 0.2 * 0.25, withinPercentage(0.01));
        assertWatertight(surface);
    }

    @Test
    void cutAddsNoSubsteps() {
        SoftBody body = new SoftBody(BLOCK, SoftMaterial.DEFAULT);
        int before = body.substeps(FRAME);
        body.add(Collider.ground(-0.01f));
        body.cut(Cut.plane(at(0.1f, 0.1f, 0.1f), at(0.05f, 1, 0.02f)));
        run(body, 0.3);
        assertThat(body.substeps(FRAME)).isEqualTo(before);
        assertThat(body.measure().invertedTets()).isZero();
        assertThat(body.measure().largestStrain()).isLessThan(0.1f);
    }

    @Test
    void pieceRestsOnItsWallAndNotOnItsTets() {
        SoftBody body = cube();
        body.cut(Cut.plane(at(0, 0.13f, 0), at(0, 1, 0)));
        body.pinWhere(p -> p.y() < 0.01f);
        run(body, 0.4);
        assertThat(position(body, 124).y).isCloseTo(0.2f, within(0.004f));
    }

    @Test
    void chipSmallerThanATetStaysOn() {
        SoftBody body = cube();
        assertThat(body.cut(Cut.plane(at(0.01f, 0, 0), at(1, 1, 1)))).isZero();
        assertThat(body.pieceCount()).isOne();
        assertThat(cutArea(body.surface())).isZero();
    }

    @Test
    void discCutsOnlyWithinItsRadius() {
        for (float radius : new float[] {0.002f, 0.06f}) {
            SoftBody body = cube();
            body.cut(Cut.disc(at(0.11f, 0.12f, 0.09f), at(3, 1, 0), radius));
            assertThat(cutArea(body.surface())).isCloseTo(Math.PI * radius * radius, withinPercentage(1));
            assertThat(worstOnWalls(body.surface(), p -> p.distance(0.11, 0.12, 0.09)))
                    .isCloseTo(radius, withinPercentage(4));
            assertThat(body.pieceCount()).isOne();
        }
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
    void onlyTheRegionWithALowLimitTears() {
        TetMesh bar = Shapes.block(8, 4, 2, 0.03f);
        int[] layers =
                IntStream.range(0, bar.tetCount()).map(tet -> tet / 48 % 4 / 2).toArray();
        SoftBody body = weightless(bar.withRegions(layers));
        body.setTearStrain(1, 0.2f);
        for (int frame = 0; frame < 40; frame++) {
            for (int particle = 0; particle < bar.particleCount(); particle++) {
                if (particle % 9 % 8 == 0) {
                    body.pinTo(particle, position(body, particle).add(particle % 9 == 0 ? 0 : 0.002f, 0, 0));
                }
            }
            body.step(FRAME);
        }
        assertThat(body.surface().insideTriangleCount(1)).isGreaterThan(8);
        // The strong layer may be laid bare, but is never entered.
        assertThat(IntStream.range(0, 4 * bar.tetCount())
                        .filter(corner -> layers[corner / 4] == 0)
                        .map(corner -> body.corner(corner / 4, corner % 4))
                        .distinct()
                        .count())
                .isEqualTo(9 * 3 * 3);
    }

    @Test
    void cutJustAbovePinsFreesWhatIsAboveIt() {
        SoftBody body = cube();
        body.setGravity(at(0, 9.81f, 0));
        body.pinWhere(p -> p.y() < 0.01f);
        body.cut(Cut.plane(at(0, 0.02f, 0), at(0, 1, 0)));
        run(body, 0.2);
        assertThat(position(body, 124).y).isCloseTo(0.2f + 9.81f * 0.04f / 2, within(0.01f));
        assertThat(body.measure().lowestPoint()).isZero();
    }

    @Test
    void grabKeepsItsOwnSideOfADividedTet() {
        for (float x : new float[] {0.11f, 0.14f}) {
            SoftBody body = weightless(Shapes.block(4, 4, 4, 0.05f));
            body.setSelfCollision(false);
            Grab grab = body.grab(body.pick(at(x, 1, 0.145f), at(0, -1, 0)).orElseThrow(), 0.08f);
            body.cut(Cut.plane(at(0.125f, 0, 0), at(1, 0, 0)));
            grab.moveTo(at(x, 0.21f, 0.145f));
            run(body, 0.2);
            assertThat(position(body, x < 0.125f ? 20 : 24).y).isGreaterThan(0.203f);
            assertThat(position(body, x < 0.125f ? 24 : 20).y).isCloseTo(0.2f, within(1e-4f));
        }
    }

    @Test
    void normalsPointOutAndKeepSharpEdges() {
        RenderSurface surface = cube().surface();
        for (int i = 0; i < 3 * surface.triangleCount(); i++) {
            int at = 3 * surface.triangles()[i];
            Vector3f normal = at(surface.normals()[at], surface.normals()[at + 1], surface.normals()[at + 2]);
            assertThat(corner(surface, i).sub(0.1, 0.1, 0.1).dot(new Vector3d(normal)))
                    .isCloseTo(0.1, within(1e-5));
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
