package dev.sinew.soft.body;

import static dev.sinew.soft.body.Bodies.FRAME;
import static dev.sinew.soft.body.Bodies.at;
import static dev.sinew.soft.body.Bodies.position;
import static dev.sinew.soft.body.Bodies.weightless;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.sun.management.ThreadMXBean;
import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.soft.Shapes;
import dev.sinew.soft.io.SurfaceExport;
import dev.sinew.soft.mesh.FineSurface;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.mesh.TriangleSurface;
import dev.sinew.soft.meshing.TetMesher;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class SkinTest {
    private static final Material RED = Material.matt("red", 1, 0, 0);
    private static final Material BLUE = Material.matt("blue", 0, 0, 1);

    /** A cube from 0.03 to 0.15, inside {@link Bodies#cube}. */
    private static final FineSurface BOX = painted(Shapes.block(6, 6, 6, 0.02f)
            .transformed(new Matrix4f().translation(0.03f, 0.03f, 0.03f))
            .boundary());

    /** Its u and v are x and y, its red is z, and its second half is blue. */
    static FineSurface painted(TriangleSurface shape) {
        int count = shape.triangleCount();
        float[] positions = new float[9 * count];
        float[] uvs = new float[6 * count];
        float[] colors = new float[12 * count];
        for (int corner = 0; corner < 3 * count; corner++) {
            for (int axis = 0; axis < 3; axis++) {
                positions[3 * corner + axis] = shape.coordinate(corner / 3, corner % 3, axis);
            }
            System.arraycopy(positions, 3 * corner, uvs, 2 * corner, 2);
            colors[4 * corner] = positions[3 * corner + 2];
        }
        return new FineSurface(
                new TriangleSurface(positions, IntStream.range(0, 3 * count).toArray(), uvs),
                new float[0],
                colors,
                List.of(RED, BLUE),
                IntStream.range(0, count).map(t -> 2 * t / count).toArray());
    }

    private static SoftBody boxed() {
        SoftBody body = weightless(Shapes.jittered(Shapes.block(4, 4, 4, 0.05f), 0.008f, 1));
        body.setSkin(BOX);
        return body;
    }

    static void assertShowsExactly(RenderSurface surface, TriangleSurface source) {
        assertThat(surface.triangleCount()).isEqualTo(source.triangleCount());
        assertThat(IntStream.range(0, 9 * source.triangleCount())
                        .filter(i -> surface.positions()[3 * surface.triangles()[i / 3] + i % 3]
                                != source.coordinate(i / 9, i / 3 % 3, i % 3)))
                .isEmpty();
    }

    /** Zero for a surface without holes, wherever its triangles meet. */
    private static double openArea(RenderSurface surface) {
        Vector3d sum = new Vector3d();
        for (int i = 0; i < 3 * surface.triangleCount(); i += 3) {
            sum.add(Surfaces.corner(surface, i + 1)
                    .sub(Surfaces.corner(surface, i))
                    .cross(Surfaces.corner(surface, i + 2).sub(Surfaces.corner(surface, i))));
        }
        return sum.length() / 2;
    }

    private static void bendAndPart(SoftBody body) {
        for (int particle = 0; particle < body.particleCount(); particle++) {
            Vector3f place = position(body, particle);
            body.setPosition(
                    particle,
                    place.add(body.piece(particle), 0.02f * (float) Math.sin(30 * place.z), 2 * place.x * place.x));
        }
    }

    @Test
    void atRestItIsTheSourceToTheBitWithItsOwnMaterials() {
        RenderSurface surface = boxed().surface();
        assertShowsExactly(surface, BOX.triangles());
        assertThat(surface.vertexCount()).isLessThan(surface.triangleCount());
        assertThat(SurfaceExport.toModel("box", surface, RED, region -> RED).parts())
                .extracting(MeshPart::material)
                .containsExactly(RED, BLUE);
        assertThat(surface.firstSkinTriangle(1)).isEqualTo(216);
        assertThat(surface.skinTriangleCount(1)).isEqualTo(216);
    }

    @Test
    void pointsAndNormalsFollowAnAffineMotion() {
        SoftBody body = boxed();
        float[] points = body.surface().positions().clone();
        float[] normals = body.surface().normals().clone();
        Matrix4f motion = new Matrix4f()
                .translation(1, 2, 3)
                .rotateXYZ(1, 2, 3)
                .scale(1, 2, 0.5f)
                .rotateY(1);
        for (int particle = 0; particle < body.particleCount(); particle++) {
            body.setPosition(particle, motion.transformPosition(position(body, particle)));
        }
        RenderSurface surface = body.surface();
        Matrix4f turn = motion.normal(new Matrix4f());
        for (int i = 0; i < 3 * surface.vertexCount(); i += 3) {
            assertThat(motion.transformPosition(vector(points, i)).distance(vector(surface.positions(), i)))
                    .isLessThan(1e-5f);
            assertThat(turn.transformDirection(vector(normals, i)).normalize().distance(vector(surface.normals(), i)))
                    .isLessThan(1e-3f);
        }
    }

    private static Vector3f vector(float[] values, int at) {
        return at(values[at], values[at + 1], values[at + 2]);
    }

    @Test
    void aCutLeavesItsPaintInPlaceAndCapsItWithWalls() {
        SoftBody body = boxed();
        body.surface();
        body.cut(Cut.plane(at(0.093f, 0.09f, 0.09f), at(1, 0.3f, 0)));
        RenderSurface surface = body.surface();
        assertThat(Surfaces.cutArea(surface)).isCloseTo(0.12 * 0.12 * Math.hypot(1, 0.3), withinPercentage(0.5));
        assertThat(Surfaces.enclosedVolume(surface)).isCloseTo(0.12 * 0.12 * 0.12, withinPercentage(0.01));
        for (int i = 0; i < 3 * surface.outsideTriangleCount(); i++) {
            Vector3d place = Surfaces.corner(surface, i);
            assertThat(Surfaces.uv(surface, i).distance(place.x, place.y)).isLessThan(1e-6);
            assertThat((double) surface.colors()[4 * surface.triangles()[i]]).isCloseTo(place.z, within(1e-6));
        }
    }

    @Test
    void cutAndDrilledPiecesStayClosedWhenBentAndParted() {
        SoftBody body = boxed();
        body.cut(Cut.plane(at(0.043f, 0.09f, 0.09f), at(1, 0.1f, 0.05f)));
        body.surface();
        body.cut(Cut.disc(at(0.13f, 0.15f, 0.15f), at(1, 0, 0.2f), 0.03f));
        body.drill(at(0.1f, 0.05f, -1), at(0.1f, 0.05f, 1), 0.01f);
        assertThat(0.12 * 0.12 * 0.12 - Surfaces.enclosedVolume(body.surface()))
                .isCloseTo(Math.PI * 0.01 * 0.01 * 0.12, withinPercentage(8));
        bendAndPart(body);
        assertThat(openArea(body.surface())).isLessThan(2e-7);
        assertNothingSpansPieces(body.surface());
    }

    private static void assertNothingSpansPieces(RenderSurface surface) {
        for (int i = 0; i < 3 * surface.triangleCount(); i++) {
            assertThat(Surfaces.corner(surface, i).distance(Surfaces.corner(surface, i - i % 3)))
                    .isLessThan(0.3);
        }
    }

    @Test
    void aSkinOnOrBeyondTheMeshesBoundaryIsKeptWholeAndCutToo() {
        TetMesh mesh = Shapes.block(4, 4, 4, 0.05f);
        for (float scale : new float[] {1, 1.07f}) {
            SoftBody body = weightless(mesh);
            FineSurface skin =
                    painted(mesh.boundary()).transformed(new Matrix4f().scaleAround(scale, 0.1f, 0.1f, 0.1f));
            body.setSkin(skin);
            assertShowsExactly(body.surface(), skin.triangles());
            body.cut(Cut.plane(at(0.1f, 0.1f, 0.1f), at(1, 0.3f, 0.2f)));
            RenderSurface surface = body.surface();
            assertThat(IntStream.range(0, surface.outsideTriangleCount())
                            .mapToDouble(t -> Surfaces.area(surface, t))
                            .sum())
                    .isCloseTo(0.24 * scale * scale, withinPercentage(0.01));
            bendAndPart(body);
            assertNothingSpansPieces(body.surface());
        }
    }

    @Test
    void trianglesMuchLongerThanTheTetsBendWithThem() {
        SoftBody body = weightless(Shapes.block(24, 1, 1, 0.01f));
        body.setSkin(painted(Shapes.block(1, 1, 1, 0.01f)
                .transformed(new Matrix4f().scaling(24, 1, 1))
                .boundary()));
        for (int particle = 0; particle < body.particleCount(); particle++) {
            Vector3f place = position(body, particle);
            body.setPosition(particle, place.add(0, 0.12f - Math.abs(place.x - 0.12f), 0));
        }
        RenderSurface surface = body.surface();
        assertThat(IntStream.range(0, 3 * surface.triangleCount())
                        .mapToDouble(i -> Surfaces.corner(surface, i).y)
                        .max()
                        .orElseThrow())
                .isCloseTo(0.13, within(1e-5));
        assertThat(openArea(surface)).isLessThan(1e-8);
    }

    @Test
    void anEnclosingMeshHoldsWhatIsFarThinnerThanATet() {
        TetMesh wire = Shapes.block(20, 1, 1, 0.01f).transformed(new Matrix4f().scaling(1, 0.1f, 0.1f));
        TetMesh mesh = TetMesher.enclose(wire.boundary(), 200);
        assertThat(mesh.tetCount()).isBetween(150, 250);
        SoftBody body = weightless(mesh);
        assertThat(body.pieceCount()).isEqualTo(1);
        body.setSkin(painted(wire.boundary()));
        for (float x : new float[] {0.003f, 0.077f, 0.196f}) {
            body.cut(Cut.plane(at(x, 0, 0), at(1, 0, 0)));
        }
        assertThat(Surfaces.cutArea(body.surface())).isCloseTo(3e-6, withinPercentage(2));
    }

    @Test
    void aFrameMakesNoGarbage() {
        SoftBody body = boxed();
        body.cut(Cut.plane(at(0.09f, 0.09f, 0.09f), at(1, 0.3f, 0)));
        body.step(FRAME);
        body.surface();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int frame = 0; frame < 200; frame++) {
            body.surface();
        }
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(200 * 16);
    }

    @Test
    void aSkinInOtherUnitsIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Bodies.cube().setSkin(BOX.transformed(new Matrix4f().scaling(100))))
                .withMessageContaining("same units");
    }
}
