package dev.sinew.soft.uv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.soft.Shapes;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.mesh.TriangleSurface;
import dev.sinew.soft.meshing.TetMesher;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.joml.Vector2f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class UvBakerTest {
    private static final TriangleSurface GLOBE = Shapes.spheres(0, 0);
    private static final TetMesh BALL = TetMesher.fill(GLOBE, 2000);

    private static Vector2f uv(float[] uvs, int face, int corner) {
        return new Vector2f(uvs[6 * face + 2 * corner], uvs[6 * face + 2 * corner + 1]);
    }

    private static Vector3f point(TetMesh mesh, int face, int corner) {
        return mesh.position(mesh.faceCorner(face, corner), new Vector3f());
    }

    private static int[] faces(TetMesh mesh, boolean boundary) {
        return IntStream.range(0, 4 * mesh.tetCount())
                .filter(face -> mesh.neighbour(face) < 0 == boundary)
                .toArray();
    }

    @Test
    void boundaryThatIsTheSurfaceKeepsEveryCornersUv() {
        TetMesh block = Shapes.jittered(Shapes.block(3, 3, 3, 1), 0.2f, 1);
        int[] boundary = faces(block, true);
        int[] triangles = IntStream.range(0, 3 * boundary.length)
                .map(i -> block.faceCorner(boundary[i / 3], i % 3))
                .toArray();
        float[] uvs = new float[2 * triangles.length];
        SplittableRandom random = new SplittableRandom(1);
        IntStream.range(0, uvs.length).forEach(i -> uvs[i] = random.nextFloat());
        UvBaker.Baked baked = UvBaker.bake(block, new TriangleSurface(Shapes.positions(block), triangles, uvs));
        float[] wedges = baked.mesh().tetCornerUVs().orElseThrow();
        assertThat(baked.projectedFaces()).isZero();
        for (int i = 0; i < triangles.length; i++) {
            assertThat(uv(wedges, boundary[i / 3], i % 3)).isEqualTo(uv(uvs, i / 3, i % 3));
        }
    }

    @Test
    void projectedFacesFollowTheSurfaceAndNeverCrossItsSeam() {
        float[] uvs = UvBaker.bake(BALL, GLOBE).mesh().tetCornerUVs().orElseThrow();
        int acrossTheSeam = 0;
        for (int face : faces(BALL, true)) {
            double[] around = IntStream.range(0, 3)
                    .mapToObj(c -> point(BALL, face, c))
                    .mapToDouble(p -> (Math.atan2(p.x, p.z) / (2 * Math.PI) + 1) % 1)
                    .toArray();
            boolean crosses = Math.abs(around[0] - around[1]) > 0.5 || Math.abs(around[0] - around[2]) > 0.5;
            for (int corner = 0; corner < 3 && Math.abs(point(BALL, face, 0).y) < 0.85; corner++) {
                assertThat(uv(uvs, face, corner).distance(uv(uvs, face, 0))).isLessThan(0.2f);
                if (crosses) {
                    acrossTheSeam++;
                } else {
                    double latitude = Math.acos(-point(BALL, face, corner).y) / Math.PI;
                    assertThat(uv(uvs, face, corner).distance((float) around[corner], (float) latitude))
                            .isLessThan(0.005f);
                }
            }
        }
        assertThat(acrossTheSeam).isGreaterThan(10);
    }

    @Test
    void interiorFacesAreUnstretched() {
        float[] uvs = UvBaker.bake(BALL, GLOBE).mesh().tetCornerUVs().orElseThrow();
        float size = BALL.bounds().size();
        for (int face : faces(BALL, false)) {
            for (int corner = 0; corner < 3; corner++) {
                float length = point(BALL, face, corner).distance(point(BALL, face, (corner + 1) % 3));
                assertThat(size * uv(uvs, face, corner).distance(uv(uvs, face, (corner + 1) % 3)))
                        .isCloseTo(length, within(1e-5f));
            }
        }
    }

    @Test
    void surfaceWithoutUvsGetsAnAtlasInWhichNoFaceIsFlat() {
        TriangleSurface bare =
                new TriangleSurface(new float[] {0, 0, 0, 1, 0, 0, 0, 1, 0}, new int[] {0, 1, 2}, new float[0]);
        float[] uvs = UvBaker.bake(BALL, bare).mesh().tetCornerUVs().orElseThrow();
        double covered = 0;
        for (int face : faces(BALL, true)) {
            Vector2f a = uv(uvs, face, 1).sub(uv(uvs, face, 0));
            Vector2f b = uv(uvs, face, 2).sub(uv(uvs, face, 0));
            assertThat(a.x * b.y - a.y * b.x).isPositive();
            covered += (a.x * b.y - a.y * b.x) / 2;
        }
        assertThat(covered).isBetween(0.2, 0.6);
        assertThat(IntStream.range(0, uvs.length)).allMatch(i -> uvs[i] >= 0 && uvs[i] <= 1);
    }
}
