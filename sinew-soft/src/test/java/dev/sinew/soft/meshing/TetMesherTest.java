package dev.sinew.soft.meshing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sinew.core.testing.Corpus;
import dev.sinew.soft.Shapes;
import dev.sinew.soft.body.Collider;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.io.SurfaceFiles;
import dev.sinew.soft.mesh.MeshQuality;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.mesh.TriangleSurface;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.joml.Matrix4f;
import org.junit.jupiter.api.Test;

class TetMesherTest {
    private static final double BALL = 4 * Math.PI / 3;

    private static void assertWellShaped(TetMesh mesh) {
        MeshQuality quality = MeshQuality.of(mesh);
        assertThat(quality.smallestDihedral()).isGreaterThan(10);
        assertThat(quality.largestDihedral()).isLessThan(165);
        assertThat(quality.negativeTets() + quality.unusedParticles()).isZero();
    }

    /** Tets that disagreed on a diagonal would leave faces open inside, and change this from 1. */
    private static int eulerCharacteristic(TetMesh mesh) {
        return mesh.particleCount()
                - mesh.edgeCount()
                + (4 * mesh.tetCount() + mesh.boundaryFaceCount()) / 2
                - mesh.tetCount();
    }

    @Test
    void spotKeepsItsVolumeWithGoodAngles() {
        TetMesh mesh = TetMesher.fill(SurfaceFiles.read(Corpus.file("tet/spot.obj")), 20_000);
        assertWellShaped(mesh);
        assertThat(mesh.tetCount()).isCloseTo(20_000, withinPercentage(5));
        assertThat(mesh.volume()).isCloseTo(0.71826, withinPercentage(3));
    }

    @Test
    void holeInTheSurfaceDoesNoHarm() {
        TetMesh mesh = TetMesher.fill(Shapes.spheres(3, 0), 5000);
        assertWellShaped(mesh);
        assertThat(eulerCharacteristic(mesh)).isOne();
        assertThat(mesh.volume()).isCloseTo(BALL, withinPercentage(3));
        assertThat(TetMesher.enclosedVolume(Shapes.spheres(3, 0))).isCloseTo(BALL, withinPercentage(1.5));
    }

    @Test
    void overlappingPartsGiveTheirUnion() {
        TetMesh mesh = TetMesher.fill(Shapes.spheres(0, 0, 1), 6000);
        assertWellShaped(mesh);
        assertThat(eulerCharacteristic(mesh)).isOne();
        assertThat(mesh.volume()).isCloseTo(2 * BALL - 5 * Math.PI / 12, withinPercentage(3));
    }

    @Property(tries = 6, seed = "3")
    void anglesHoldForAnyShapeEvenInsideOut(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Matrix4f matrix = new Matrix4f()
                .rotateXYZ(random.nextFloat(6), random.nextFloat(6), 0)
                .scale(-1, random.nextFloat(0.2f, 1), 1);
        assertWellShaped(
                TetMesher.fill(Shapes.spheres(0, 0, random.nextFloat(2.5f)).transformed(matrix), 800));
    }

    /** A surface turned about the x axis, from pairs of x and radius. Every other ring of quads may face inward. */
    private static TriangleSurface turned(boolean mixed, double... profile) {
        int around = 24;
        IntList positions = new IntList();
        IntList triangles = new IntList();
        for (int i = 0; i < around * profile.length / 2; i++) {
            int ring = i / around;
            double angle = 2 * Math.PI * (i % around) / around;
            positions.addFloat((float) profile[2 * ring]);
            positions.addFloat((float) (profile[2 * ring + 1] * Math.cos(angle)));
            positions.addFloat((float) (profile[2 * ring + 1] * Math.sin(angle)));
            int next = ring * around + (i + 1) % around;
            int[] quad = {i - around, next - around, next, i - around, next, i};
            for (int corner = 0; ring > 0 && corner < 6; corner++) {
                triangles.add(quad[mixed && ring % 2 == 0 ? 5 - corner : corner]);
            }
        }
        return new TriangleSurface(positions.toFloats(), triangles.toArray(), new float[0]);
    }

    @Test
    void necksThinnerThanATetStillJoinTheirParts() {
        double neck = 0.01;
        TriangleSurface beads =
                turned(false, 0, 0, 0, 1, 2, 1, 2, neck, 5, neck, 5, 1, 7, 1, 7, neck, 8, neck, 8, 0.7, 9, 0.7, 9, 0);
        double disc = 12 * Math.sin(Math.PI / 12);
        TetMesh mesh = TetMesher.fill(beads, 3000);

        assertThat(mesh.pieces()).containsOnly(0);
        assertWellShaped(mesh);
        assertThat(mesh.volume()).isCloseTo(disc * 4.49, withinPercentage(8));
        assertThat(TetMesher.enclosedVolume(beads)).isCloseTo(disc * (4.49 + 4 * neck * neck), withinPercentage(0.01));
    }

    @Test
    void partsThatDoNotTouchStayApart() {
        assertThat(TetMesher.fill(Shapes.spheres(0, 0, 3), 1000).pieces()).containsOnly(0, 1);
    }

    @Test
    void patchesWoundBothWaysFillAsOneShell() {
        double[] can = {0, 0, 0, 1, 1, 1, 2, 1, 2, 0};

        assertThat(TetMesher.fill(turned(true, can), 2000).volume())
                .isCloseTo(24 * Math.sin(Math.PI / 12), withinPercentage(6));
    }

    @Test
    void theEnclosedVolumeOfOverlappingPartsIsTheirUnion() {
        assertThat(TetMesher.enclosedVolume(Shapes.spheres(0, 0, 1)))
                .isCloseTo(2 * BALL - 5 * Math.PI / 12, withinPercentage(2));
    }

    @Test
    void sheetIsRefused() {
        TriangleSurface sheet =
                new TriangleSurface(new float[] {0, 0, 0, 1, 0, 1, 0, 1, 1}, new int[] {0, 1, 2}, new float[0]);
        assertThatThrownBy(() -> TetMesher.fill(sheet, 500)).hasMessageContaining("encloses nothing");
    }

    @Test
    void sampleMelonIsTexturedAndSettlesOnTheGround() throws IOException {
        SampleBody melon = SampleBody.melon(1000);
        assertThat(melon.mesh().tetCornerUVs()).isPresent();
        assertThat(ImageIO.read(new ByteArrayInputStream(melon.inside().bytes()))
                        .getWidth())
                .isEqualTo(512);
        SoftBody body = new SoftBody(melon.mesh(), melon.material());
        body.add(Collider.ground(0));
        body.step(0.5f);
        assertThat(body.measure().volumeRatio()).isBetween(0.97, 1.01);
        assertThat(body.measure().lowestPoint()).isCloseTo(0, within(0.01f));
    }

    @Test
    void shapeThinnerThanItsTetsIsRefusedAndNotLeftAsScraps() {
        TriangleSurface flake = Shapes.spheres(0, 0)
                .transformed(new Matrix4f().rotateXYZ(0.6f, 0.7f, 0).scale(1, 0.01f, 1));

        assertThatThrownBy(() -> TetMesher.fill(flake, 2000)).hasMessageContaining("thin");
    }

    @Test
    void crumbsAreSweptWithTheirParticles() {
        TetMesh block = Shapes.block(1, 1, 1, 1);
        float[] positions = Arrays.copyOf(Shapes.positions(block), 33);
        System.arraycopy(new float[] {-1, 0, 0, 0, -1, 0, 0, 0, -1}, 0, positions, 24, 9);
        int[] corners = IntStream.concat(IntStream.of(0, 8, 9, 10), IntStream.of(Shapes.corners(block)))
                .toArray();

        TetMesh swept = Crumbs.sweep(TetMesh.of(positions, corners)).orElseThrow();

        assertThat(List.of(swept.tetCount(), swept.particleCount())).containsExactly(6, 8);
        assertThat(swept.volume()).isCloseTo(1, withinPercentage(0.01));
    }

    @Test
    void rodAcrossItsBoxGetsTheFinestLatticeAllowed() {
        TriangleSurface rod = Shapes.spheres(0, 0)
                .transformed(new Matrix4f().rotateXYZ(0.6f, 0.7f, 0.5f).scale(1, 0.025f, 0.025f));

        assertThat(TetMesher.fill(rod, 2000).volume()).isCloseTo(BALL * 0.025 * 0.025, withinPercentage(35));
    }
}
