package dev.sinew.soft.body;

import static dev.sinew.soft.body.Bodies.JELLY;
import static dev.sinew.soft.body.Bodies.at;
import static dev.sinew.soft.body.Surfaces.corner;
import static dev.sinew.soft.body.Surfaces.uv;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sinew.soft.Shapes;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.uv.WedgeUvLayout;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class WallUvTest {
    private static final TetMesh BOX = Shapes.block(5, 5, 5, 0.04f);

    /** Each face has UVs that are linear in the position, after a whole number in u that tells the faces apart. */
    private static TetMesh labelled() {
        float[] uvs = new float[WedgeUvLayout.floatCount(BOX.tetCount())];
        for (int wedge = 0; wedge < uvs.length / 2; wedge++) {
            int face = wedge / 3;
            int particle = BOX.faceCorner(face, wedge % 3);
            uvs[2 * wedge] = face + 0.25f + BOX.coordinate(particle, 0) + BOX.coordinate(particle, 2);
            uvs[2 * wedge + 1] = BOX.coordinate(particle, 1) - BOX.coordinate(particle, 2);
        }
        return BOX.withUvs(uvs);
    }

    private static void assertOwnUvs(RenderSurface surface, int corners) {
        for (int i = 0; i < corners; i++) {
            Vector3d at = corner(surface, i);
            int face = (int) uv(surface, i).x;
            assertThat(uv(surface, i).x - face).isCloseTo(0.25 + at.x + at.z, within(5e-4));
            assertThat(uv(surface, i).y).isCloseTo(at.y - at.z, within(1e-6));
            assertThat(BOX.neighbour(face) < 0).isEqualTo(i < 3 * surface.outsideTriangleCount());
            assertThat(BOX.position(BOX.faceCorner(face, 0), at(0, 0, 0))
                            .distance((float) at.x, (float) at.y, (float) at.z))
                    .isLessThan(0.07f);
        }
    }

    @Test
    void outsideTextureDoesNotMoveUnderCutsAndDrills() {
        TetMesh mesh = labelled();
        SoftBody body = new SoftBody(mesh, JELLY);
        int revision = body.surface().revision();
        body.cut(Cut.plane(at(0.1f, 0.1f, 0.1f), at(1, 2, 3)));
        body.surface();
        body.cut(Cut.blade(at(0.03f, 1, -1), at(0.03f, 0.1f, -1), at(0.15f, 1, 1), at(0.15f, 0.1f, 1)));
        body.drill(at(0.05f, -1, 0.15f), at(0.05f, 1, 0.15f), 0.01f);
        RenderSurface surface = body.surface();
        assertThat(surface.revision()).isNotEqualTo(revision);
        assertThat(surface.outsideTriangleCount()).isGreaterThan(300);
        assertOwnUvs(surface, 3 * surface.outsideTriangleCount());
        assertThat(body.mesh()).isSameAs(mesh);
    }

    @Test
    void facesOpenedBetweenTetsShowTheirWedgeUvs() {
        SoftBody body = new SoftBody(labelled(), JELLY);
        int opened = body.cut(Cut.plane(at(0.08f, 0, 0), at(1, 0, 0)));
        assertThat(body.surface().triangleCount()).isEqualTo(300 + 2 * opened).isEqualTo(400);
        assertOwnUvs(body.surface(), 3 * 400);
    }

    @Test
    void wallsAreNotStretchedWhetherFlatOrCurved() {
        SoftBody flat = new SoftBody(BOX, JELLY);
        flat.cut(Cut.plane(at(0.1f, 0.11f, 0.1f), at(1, 2, 3)));
        assertUnstretched(flat.surface(), 0.1);

        SoftBody curved = new SoftBody(BOX, JELLY);
        curved.drill(at(0.1f, 0.1f, 0.1f), at(0.13f, 0.3f, 0.1f), 0.06f);
        assertUnstretched(curved.surface(), 1.1);
    }

    private static void assertUnstretched(RenderSurface surface, double percent) {
        double diagonal = 0.2 * Math.sqrt(3);
        assertThat(Surfaces.wallTriangles(surface).count()).isGreaterThan(100);
        for (int i = 3 * surface.outsideTriangleCount(); i < 3 * surface.triangleCount(); i++) {
            int next = i % 3 == 2 ? i - 2 : i + 1;
            double length = corner(surface, i).distance(corner(surface, next));
            if (length > 1e-3) {
                assertThat(diagonal * uv(surface, i).distance(uv(surface, next)))
                        .isCloseTo(length, withinPercentage(percent));
            }
        }
    }

    @Test
    void eachRegionsWallsAreOneRunOfTriangles() {
        int[] layers = IntStream.range(0, BOX.tetCount())
                .map(tet -> tet / 30 % 5 < 2 ? 7 : 3)
                .toArray();
        SoftBody body = new SoftBody(BOX.withRegions(layers), JELLY);
        body.cut(Cut.plane(at(0.093f, 0, 0), at(1, 0, 0)));
        RenderSurface surface = body.surface();
        for (int region : new int[] {3, 7}) {
            int first = surface.firstInsideTriangle(region);
            double area = 0;
            for (int triangle = first; triangle < first + surface.insideTriangleCount(region); triangle++) {
                area += Surfaces.area(surface, triangle);
                assertThat(corner(surface, 3 * triangle).y)
                        .isBetween(region == 7 ? 0 : 0.0799, region == 7 ? 0.0801 : 0.2001);
            }
            assertThat(area).isCloseTo(2 * 0.2 * (region == 7 ? 0.08 : 0.12), withinPercentage(0.01));
        }
        assertThatThrownBy(() -> surface.insideTriangleCount(4)).hasMessageContaining("no region 4");
    }

    @Test
    void meshOfACutBodyKeepsItsVolumeAndOutsideUvs() {
        SoftBody body = new SoftBody(labelled(), JELLY);
        body.cut(Cut.plane(at(0.1f, 0.1f, 0.1f), at(3, 2, 1)));
        TetMesh mesh = body.toMesh();
        assertThat(mesh.volume()).isCloseTo(BOX.volume(), withinPercentage(0.001));
        float[] uvs = mesh.tetCornerUVs().orElseThrow();
        int checked = 0;
        for (int face = 0; face < 4 * mesh.tetCount(); face++) {
            int[] corners = {mesh.faceCorner(face, 0), mesh.faceCorner(face, 1), mesh.faceCorner(face, 2)};
            if (IntStream.of(corners).allMatch(particle -> mesh.coordinate(particle, 2) == 0)) {
                assertThat(uvs[6 * face + 1]).isCloseTo(mesh.coordinate(corners[0], 1), within(1e-6f));
                checked++;
            }
        }
        assertThat(checked).isGreaterThan(50);
    }
}
